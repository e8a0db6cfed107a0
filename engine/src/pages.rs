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
