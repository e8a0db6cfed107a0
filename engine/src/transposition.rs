//! The transposition table (hash table, TT) that all threads share.
//!
//! Nothing is locked: an entry is one atomic word. It holds only part of its key, so it may be
//! another position's, and every hash move is validated.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};
use twofold_rules::{Geometry, Move, Position};

use crate::platform::{SharedPages, zeroed_pages};
use crate::score::is_decisive;
use crate::{Bound, pages};

const SLOTS: usize = 4;
const AGES: u8 = 32;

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
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

#[repr(C, align(32))]
struct Bucket([AtomicU64; SLOTS]);

/// An entry as it is stored. All zeros is an empty slot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Packed {
    /// The low bits of the key.
    check: u16,
    packed_move: u16,
    score: i16,
    /// One more than the entry's, so that no entry is all zeros.
    depth: u8,
    /// The age, then one bit for `was_pv`, then two for the bound.
    flags: u8,
}

pub(crate) struct TranspositionTable {
    memory: SharedPages,
    age: u8,
    /// Whether every slot is empty and its page is in memory.
    is_clear: bool,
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

    /// Whether it knows more than a quiescence search can, so that even a PV node takes its score.
    #[inline]
    pub fn is_final(self) -> bool {
        self.bound == Bound::Exact && self.depth > 0
            || is_decisive(self.score) && self.bound.settles(self.score, 0)
    }

    /// An evaluation, or the stored score where its bound shows that to be nearer the truth.
    #[inline]
    pub fn refine(entry: Option<Self>, evaluation: i32) -> i32 {
        entry
            .filter(|entry| {
                !is_decisive(entry.score) && entry.bound.settles(entry.score, evaluation)
            })
            .map_or(evaluation, |entry| entry.score)
    }
}

impl Packed {
    #[inline(always)]
    fn new(key: u64, ply: usize, age: u8, entry: Entry) -> Self {
        Self {
            check: key as u16,
            packed_move: entry.packed_move,
            score: shift_proven(entry.score, ply as i32) as i16,
            depth: (entry.depth + 1).min(255) as u8,
            flags: age << 3 | u8::from(entry.was_pv) << 2 | entry.bound as u8,
        }
    }

    #[inline(always)]
    fn load(slot: &AtomicU64) -> Self {
        bytemuck::cast(slot.load(Relaxed))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.depth == 0
    }

    #[inline(always)]
    fn unpack(self, ply: usize) -> Entry {
        Entry {
            packed_move: self.packed_move,
            score: shift_proven(self.score.into(), -(ply as i32)),
            bound: [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Upper]
                [usize::from(self.flags % 4)],
            depth: i32::from(self.depth) - 1,
            was_pv: self.flags & 4 != 0,
        }
    }
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Result<Self, HashError> {
        let bytes = megabytes.max(1).checked_mul(1 << 20);
        let memory = bytes.and_then(zeroed_pages).ok_or(HashError { megabytes })?;
        Ok(Self { memory: memory.into(), age: 0, is_clear: false })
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

    fn slots(&self) -> impl Iterator<Item = &AtomicU64> {
        self.buckets().iter().flat_map(|bucket| &bucket.0)
    }

    /// The high bits of a key choose the bucket, and the low ones are the check.
    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = self.buckets();
        // The same on every target, and with no 128-bit product, which WebAssembly lacks.
        let (share, count) = (key >> 32, buckets.len() as u64);
        &buckets[(share * (count >> 32) + ((share * (count as u32 as u64)) >> 32)) as usize]
    }

    /// Starts to fetch a key's bucket, while the move that leads there is still being played.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        pages::prefetch(self.bucket(key));
    }

    /// Writing every slot also makes the system supply the pages of a new table.
    pub fn clear(&mut self) {
        if !std::mem::replace(&mut self.is_clear, true) {
            self.slots().for_each(|slot| slot.store(0, Relaxed));
        }
        self.age = 0;
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
        self.is_clear = false;
    }

    /// How many searches ago a slot was written.
    #[inline(always)]
    fn staleness(&self, packed: Packed) -> i32 {
        i32::from(self.age.wrapping_sub(packed.flags >> 3) % AGES)
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        // Which slot it is cannot be predicted, so nothing branches on that.
        let mut word = 0;
        for slot in self.bucket(key).0.iter().rev() {
            let old = slot.load(Relaxed);
            word = select_unpredictable(
                bytemuck::cast::<_, Packed>(old).check == key as u16,
                old,
                word,
            );
        }
        let own: Packed = bytemuck::cast(word);
        (!own.is_empty()).then(|| own.unpack(ply))
    }

    /// Replaces the position's own entry unless that is much deeper, or else the least useful one.
    #[inline]
    pub fn store(&self, key: u64, ply: usize, entry: Entry) {
        let (bucket, mut new) = (&self.bucket(key).0, Packed::new(key, ply, self.age, entry));
        let usefulness = |slot: &&AtomicU64| match Packed::load(slot) {
            old if old.check == new.check => i32::MIN,
            old if old.is_empty() => i32::MIN + 1,
            old => i32::from(old.depth) - 4 * self.staleness(old),
        };
        let slot = bucket.iter().min_by_key(usefulness).unwrap_or(&bucket[0]);
        let old = Packed::load(slot);
        if old.check == new.check {
            let lead = i32::from(old.depth) - i32::from(new.depth);
            let is_much_deeper = lead > 3 + 2 * i32::from(entry.was_pv);
            if is_much_deeper && entry.bound != Bound::Exact && self.staleness(old) == 0 {
                return;
            }
            if new.packed_move == 0 {
                new.packed_move = old.packed_move;
            }
        }
        slot.store(bytemuck::cast(new), Relaxed);
    }

    /// How much of the table the current search has written, by a sample.
    pub fn permille_full(&self) -> u32 {
        const SAMPLE: usize = 250;
        let sample = self.slots().take(SAMPLE).map(Packed::load);
        let fresh = sample.filter(|&packed| !packed.is_empty() && self.staleness(packed) == 0);
        (fresh.count() * 1000 / SAMPLE) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::MATE;

    #[test]
    fn a_mate_is_counted_from_wherever_its_position_is_found() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.begin_search();
        let entry =
            Entry { packed_move: 77, score: MATE - 9, bound: Bound::Lower, depth: 0, was_pv: true };
        table.store(42, 4, entry);
        assert_eq!(table.probe(42, 6), Some(Entry { score: MATE - 11, ..entry }));
        table.clear();
        assert_eq!(table.probe(42, 6), None);
    }
}
