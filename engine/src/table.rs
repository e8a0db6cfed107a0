//! The hash table that all threads share.
//!
//! Nothing is locked. An entry's check bits and data are stored apart, so a reader can get a
//! mixed pair; that is no worse than a key collision, and every hash move is validated.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use memmap2::MmapRaw;
use twofold_rules::{Geometry, Move, Position};

use crate::score::is_decisive;
use crate::{Bound, pages};

const SLOTS: usize = 3;
const AGES: u8 = 32;
/// Added to a stored depth, so that a used slot is never all zeros.
const DEPTH_OFFSET: i32 = 2;
const NO_SCORE: i16 = i16::MIN;

/// The hash table could not get its memory.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate a hash table of {megabytes} MB")]
pub struct HashError {
    pub(crate) megabytes: usize,
}

/// What is known about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// Zero if there is none.
    pub packed_move: u16,
    /// None if the position was only evaluated.
    pub result: Option<(i32, Bound)>,
    /// Before any correction; none when in check.
    pub evaluation: Option<i32>,
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub was_principal: bool,
}

#[repr(C, align(32))]
struct Bucket {
    data: [AtomicU64; SLOTS],
    checks: [AtomicU16; SLOTS],
}

pub(crate) struct Table {
    memory: MmapRaw,
    age: u8,
    is_used: bool,
}

/// A proven score counts plies from the root, but is stored as counted from its own position.
fn shift_proven(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}

impl Entry {
    /// The stored move, unless a collision has made it another position's.
    #[inline]
    pub fn legal_move<G: Geometry>(self, position: &Position<G>) -> Option<Move> {
        if self.packed_move == 0 { None } else { position.unpack(self.packed_move) }
    }

    /// An evaluation, or the stored score where its bound shows that to be nearer the truth.
    #[inline]
    pub fn refine(entry: Option<Self>, evaluation: i32) -> i32 {
        match entry.and_then(|entry| entry.result) {
            Some((score, bound)) if !is_decisive(score) && bound.settles(score, evaluation) => {
                score
            }
            _ => evaluation,
        }
    }

    #[inline]
    fn encode(self, ply: usize, age: u8) -> u64 {
        let score =
            self.result.map_or(NO_SCORE, |(score, _)| shift_proven(score, ply as i32) as i16);
        let bound = self.result.map_or(0, |(_, bound)| bound as u8);
        let flags = age << 3 | u8::from(self.was_principal) << 2 | bound;
        u64::from(self.packed_move)
            | u64::from(score as u16) << 16
            | u64::from(self.evaluation.map_or(NO_SCORE, |value| value as i16) as u16) << 32
            | u64::from((self.depth + DEPTH_OFFSET).min(255) as u8) << 48
            | u64::from(flags) << 56
    }

    #[inline]
    fn decode(data: u64, ply: usize) -> Self {
        let score_at = |shift: u32| {
            Some((data >> shift) as i16).filter(|&score| score != NO_SCORE).map(i32::from)
        };
        let bound =
            [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Upper][(data >> 56) as usize % 4];
        Self {
            packed_move: data as u16,
            result: score_at(16).map(|score| (shift_proven(score, -(ply as i32)), bound)),
            evaluation: score_at(32),
            depth: depth_of(data),
            was_principal: data >> 58 & 1 == 1,
        }
    }
}

fn depth_of(data: u64) -> i32 {
    i32::from((data >> 48) as u8) - DEPTH_OFFSET
}

impl Table {
    pub fn new(megabytes: usize) -> Result<Self, HashError> {
        let bytes = megabytes.max(1).checked_mul(1 << 20);
        let memory = bytes.and_then(pages::map).ok_or(HashError { megabytes })?;
        Ok(Self { memory: memory.into(), age: 0, is_used: false })
    }

    #[inline]
    #[allow(unsafe_code, reason = "huge pages; docs/performance.md has the measured gain")]
    fn buckets(&self) -> &[Bucket] {
        // SAFETY: the mapping is ours alone, page-aligned, this long, and lives as long as `self`.
        // A bucket holds only atomics, for which any bits are valid and shared writing is sound.
        unsafe {
            std::slice::from_raw_parts(
                self.memory.as_mut_ptr().cast(),
                self.memory.len() / size_of::<Bucket>(),
            )
        }
    }

    /// The high bits of a key choose the bucket, and the low ones are the check.
    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = self.buckets();
        &buckets[((u128::from(key) * buckets.len() as u128) >> 64) as usize]
    }

    /// Starts to fetch a key's bucket, while the move that leads there is still being played.
    #[inline]
    #[allow(unsafe_code, reason = "docs/performance.md has the measured gain")]
    pub fn prefetch(&self, key: u64) {
        let bucket: *const Bucket = self.bucket(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has the instruction, and it reads and writes nothing.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(bucket.cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = bucket;
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_used) {
            for bucket in self.buckets() {
                bucket.data.iter().for_each(|data| data.store(0, Relaxed));
                bucket.checks.iter().for_each(|check| check.store(0, Relaxed));
            }
        }
        self.age = 0;
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
        self.is_used = true;
    }

    /// How many searches ago a slot was written.
    fn staleness(&self, data: u64) -> i32 {
        i32::from(self.age.wrapping_sub((data >> 59) as u8) % AGES)
    }

    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let bucket = self.bucket(key);
        let slot = bucket.checks.iter().position(|check| check.load(Relaxed) == key as u16)?;
        let data = bucket.data[slot].load(Relaxed);
        (data != 0).then(|| Entry::decode(data, ply))
    }

    /// Replaces the position's own entry unless that is much deeper, or else the least useful one.
    #[inline]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let bucket = self.bucket(key);
        let own = bucket.checks.iter().position(|check| check.load(Relaxed) == key as u16);
        if let Some(old) = own.map(|slot| bucket.data[slot].load(Relaxed)) {
            let is_exact = matches!(entry.result, Some((_, Bound::Exact)));
            if !is_exact
                && self.staleness(old) == 0
                && depth_of(old) > entry.depth + 3 + 2 * i32::from(entry.was_principal)
            {
                return;
            }
            if entry.packed_move == 0 {
                entry.packed_move = old as u16;
            }
        }
        let usefulness = |&slot: &usize| match bucket.data[slot].load(Relaxed) {
            0 => i32::MIN,
            data => depth_of(data) - 4 * self.staleness(data),
        };
        let slot = own.or_else(|| (0..SLOTS).min_by_key(usefulness)).unwrap_or(0);
        bucket.checks[slot].store(key as u16, Relaxed);
        bucket.data[slot].store(entry.encode(ply, self.age), Relaxed);
    }

    /// How much of the table the current search has written, by a sample.
    pub fn permille_full(&self) -> u32 {
        const SAMPLE: usize = 250;
        let sample = self.buckets().iter().flat_map(|bucket| &bucket.data).take(SAMPLE);
        let fresh = sample
            .map(|data| data.load(Relaxed))
            .filter(|&data| data != 0 && self.staleness(data) == 0);
        (fresh.count() * 1000 / SAMPLE) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::MATE;

    #[test]
    fn a_mate_is_counted_from_wherever_its_position_is_found() {
        let mut table = Table::new(1).unwrap();
        table.begin_search();
        let mate_in = |plies| Some((MATE - plies, Bound::Lower));
        let entry = Entry {
            packed_move: 77,
            result: mate_in(9),
            evaluation: Some(-40),
            depth: 0,
            was_principal: true,
        };
        table.store(42, 4, entry);
        assert_eq!(table.probe(42, 6), Some(Entry { result: mate_in(11), ..entry }));
        table.clear();
        assert_eq!(table.probe(42, 6), None);
    }
}
