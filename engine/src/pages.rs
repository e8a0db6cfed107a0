//! Memory for the large tables. It is mapped and not allocated: the system supplies zeroed pages
//! as they are touched, and can make them huge ones, which spares most misses of the address cache.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// Zeroed memory, if the system has that much.
pub(crate) fn map(bytes: usize) -> Option<MmapMut> {
    let memory = MmapMut::map_anon(bytes).ok()?;
    #[cfg(target_os = "linux")]
    if let Err(error) = memory.advise(memmap2::Advice::HugePage) {
        log::debug!("there are no huge pages: {error}");
    }
    Some(memory)
}

/// Starts to bring a value into the cache.
#[inline(always)]
#[allow(unsafe_code, reason = "docs/performance.md has the measured gain")]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it reads and writes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// One value in mapped memory, as a box would hold it.
pub(crate) struct Mapped<T>(MmapMut, PhantomData<T>);

impl<T: Pod> Mapped<T> {
    pub fn zeroed() -> Option<Self> {
        Some(Self(map(size_of::<T>())?, PhantomData))
    }
}

impl<T: Pod> Deref for Mapped<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        bytemuck::from_bytes(&self.0)
    }
}

impl<T: Pod> DerefMut for Mapped<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        bytemuck::from_bytes_mut(&mut self.0)
    }
}
