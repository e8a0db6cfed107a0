//! All that the search needs of the system: a clock, and zeroed memory.
//!
//! A browser has neither for WebAssembly. There the memory comes from the heap, and the embedder
//! supplies the clock as the import `twofold.now`, in milliseconds.

pub(crate) use system::{Instant, Pages, SharedPages, zeroed_pages};

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod system {
    pub use std::time::Instant;

    pub use memmap2::{MmapMut as Pages, MmapRaw as SharedPages};

    /// The memory is mapped and not allocated: the system supplies zeroed pages as they are
    /// touched, and can make them huge ones, which spares most misses of the address cache.
    pub fn zeroed_pages(bytes: usize) -> Option<Pages> {
        let memory = Pages::map_anon(bytes).ok()?;
        #[cfg(target_os = "linux")]
        if let Err(error) = memory.advise(memmap2::Advice::HugePage) {
            log::debug!("there are no huge pages: {error}");
        }
        Some(memory)
    }
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod system {
    use std::ops::{Deref, DerefMut};
    use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
    use std::time::Duration;

    use bytemuck::{Pod, Zeroable};

    const PAGE_BYTES: usize = 4096;

    // SAFETY: the function takes nothing, and any number that it returns is valid.
    #[allow(unsafe_code, reason = "importing a function counts as unsafe")]
    #[link(wasm_import_module = "twofold")]
    unsafe extern "C" {
        safe fn now() -> f64;
    }

    #[derive(Clone, Copy, Debug)]
    pub struct Instant(f64);

    impl Instant {
        pub fn now() -> Self {
            Self(now())
        }

        pub fn elapsed(&self) -> Duration {
            Duration::try_from_secs_f64((now() - self.0) / 1000.0).unwrap_or_default()
        }
    }

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C, align(4096))]
    struct Page([u8; PAGE_BYTES]);

    pub struct Pages {
        pages: Vec<Page>,
        bytes: usize,
    }

    pub fn zeroed_pages(bytes: usize) -> Option<Pages> {
        Some(Pages { pages: bytemuck::try_zeroed_vec(bytes.div_ceil(PAGE_BYTES)).ok()?, bytes })
    }

    impl Deref for Pages {
        type Target = [u8];

        #[inline(always)]
        fn deref(&self) -> &[u8] {
            &bytemuck::cast_slice(&self.pages)[..self.bytes]
        }
    }

    impl DerefMut for Pages {
        #[inline(always)]
        fn deref_mut(&mut self) -> &mut [u8] {
            &mut bytemuck::cast_slice_mut(&mut self.pages)[..self.bytes]
        }
    }

    /// Pages that are reached only through a pointer, so that they can be written while shared.
    pub struct SharedPages {
        start: AtomicPtr<u8>,
        owner: Pages,
    }

    impl From<Pages> for SharedPages {
        fn from(mut owner: Pages) -> Self {
            Self { start: AtomicPtr::new(owner.pages.as_mut_ptr().cast()), owner }
        }
    }

    impl SharedPages {
        pub fn as_mut_ptr(&self) -> *mut u8 {
            self.start.load(Relaxed)
        }

        pub fn len(&self) -> usize {
            self.owner.bytes
        }
    }
}
