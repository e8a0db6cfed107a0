//! One thread's recent static evaluations. Each iteration meets most positions of the one before.

use bytemuck::{Pod, Zeroable};

use crate::pages::prefetch;

const SLOTS: usize = 1 << 18;
const SCORE_BITS: u64 = u16::MAX as u64;

/// A slot is a key with a score in place of its lowest bits, which also chose the slot. So nearly
/// the whole key is compared, and the cache changes no search.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct EvaluationCache([u64; SLOTS]);

impl EvaluationCache {
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.0[key as usize % SLOTS]);
    }

    #[inline(always)]
    pub fn get_or_insert_with(&mut self, key: u64, evaluate: impl FnOnce() -> i32) -> i32 {
        let slot = &mut self.0[key as usize % SLOTS];
        if (*slot ^ key) & !SCORE_BITS != 0 {
            *slot = key & !SCORE_BITS | u64::from(evaluate() as u16);
        }
        (*slot as i16).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_kept_until_another_key_takes_its_slot() {
        let (mut cache, key) = (bytemuck::zeroed_box::<EvaluationCache>(), 0x1234_5678_9abc_def0);
        assert_eq!(cache.get_or_insert_with(key, || -15_000), -15_000);
        assert_eq!(cache.get_or_insert_with(key, || 1), -15_000);
        assert_eq!(cache.get_or_insert_with(key ^ 1 << 40, || 2), 2);
        assert_eq!(cache.get_or_insert_with(key, || 3), 3);
    }
}
