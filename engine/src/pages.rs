//! Memory for the large tables, and fetching from it ahead of time.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use crate::platform::{Pages, zeroed_pages};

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
pub(crate) struct Mapped<T>(Pages, PhantomData<T>);

impl<T: Pod> Mapped<T> {
    pub fn zeroed() -> Option<Self> {
        Some(Self(zeroed_pages(size_of::<T>())?, PhantomData))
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
