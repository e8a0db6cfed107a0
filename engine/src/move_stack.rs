//! The moves of every node on the current line, end to end, to keep them off the call stack.

use std::ops::Range;

use twofold_eval::MAX_PLY;
use twofold_rules::{CheckSquares, Geometry, MAX_MOVES, Move, MoveFilter, Position, Role};
use wide::f32x4;

/// A key is a score above the move's place in its stage, so that finding the best move is a plain
/// maximum of vectors.
const PLACE_BITS: u32 = MAX_MOVES.next_power_of_two().trailing_zeros();
/// Enough places for any stage.
const ROOM: usize = 1 << PLACE_BITS;
const PLACES: usize = (MAX_PLY + 1) * ROOM;
/// Stages are padded to whole blocks, so that the maximum needs no loop over a remainder.
const BLOCK: usize = 8;
/// Keeps every key positive. Their bits then sort as those of floats do, whose vector maximum is one
/// instruction on every processor.
const BIAS: i32 = 3 << 29;
const DEMOTION: i32 = 1 << 30;
const TAKEN: i32 = 0;

/// The places of moves that were generated together.
pub(crate) type Batch = Range<usize>;

pub(crate) struct MoveStack {
    moves: Box<[Move; PLACES]>,
    keys: Box<[i32; PLACES]>,
    height: usize,
}

/// Fills the room above the stack's height.
struct Writer<'a> {
    moves: &'a mut [Move],
    keys: &'a mut [i32],
    count: usize,
}

impl Writer<'_> {
    #[inline(always)]
    fn push(&mut self, found: Move, score: i32) {
        self.moves[self.count] = found;
        self.keys[self.count] = BIAS + (score << PLACE_BITS) + self.count as i32;
        self.count += 1;
    }

    /// Pads the last block, and gives the number of places used.
    #[inline(always)]
    fn finish(self) -> usize {
        self.keys[self.count..][..BLOCK].fill(TAKEN);
        self.count.next_multiple_of(BLOCK)
    }
}

impl MoveStack {
    pub fn new() -> Self {
        let moves = vec![Move::NULL; PLACES].try_into().expect("the lengths agree");
        Self { moves, keys: bytemuck::zeroed_box(), height: 0 }
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn truncate(&mut self, height: usize) {
        self.height = height;
    }

    #[inline(always)]
    pub fn generate<G: Geometry>(
        &mut self,
        position: &Position<G>,
        selection: MoveFilter,
        score: impl Fn(Role, Move) -> i32,
    ) -> Batch {
        let mut writer = self.writer();
        position.for_each_move(
            selection,
            #[inline(always)]
            |mover, found| writer.push(found, score(mover, found)),
        );
        let length = writer.finish();
        self.claim(length)
    }

    #[inline(always)]
    pub fn generate_checks<G: Geometry>(
        &mut self,
        position: &Position<G>,
        checks: &CheckSquares<G>,
        score: impl Fn(Role, Move) -> i32,
    ) -> Batch {
        let mut writer = self.writer();
        position
            .for_each_quiet_check(checks, |mover, found| writer.push(found, score(mover, found)));
        let length = writer.finish();
        self.claim(length)
    }

    #[inline(always)]
    fn writer(&mut self) -> Writer<'_> {
        let start = self.height;
        Writer {
            moves: &mut self.moves[start..][..ROOM],
            keys: &mut self.keys[start..][..ROOM],
            count: 0,
        }
    }

    #[inline(always)]
    fn claim(&mut self, length: usize) -> Batch {
        self.height += length;
        self.height - length..self.height
    }

    /// Takes every move of a batch but those to keep.
    #[inline(always)]
    pub fn retain(&mut self, batch: &Batch, keep: impl Fn(Move) -> bool) {
        for (key, &found) in self.keys[batch.clone()].iter_mut().zip(&self.moves[batch.clone()]) {
            if *key != TAKEN && !keep(found) {
                *key = TAKEN;
            }
        }
    }

    /// As [`MoveStack::retain`], but in a few vector operations.
    #[inline(always)]
    pub fn retain_odd_scores(&mut self, batch: &Batch) {
        for block in self.keys[batch.clone()].as_chunks_mut::<BLOCK>().0 {
            *block = block.map(|key| if key >> PLACE_BITS & 1 == 1 { key } else { TAKEN });
        }
    }

    /// Where the best move of a batch lies, unless all are taken.
    #[inline(always)]
    pub fn best(&self, batch: &Batch) -> Option<usize> {
        self.best_above(batch, TAKEN)
    }

    /// As [`MoveStack::best`], among the moves that have not been demoted.
    #[inline(always)]
    pub fn best_undemoted(&self, batch: &Batch) -> Option<usize> {
        self.best_above(batch, BIAS - DEMOTION / 2)
    }

    #[inline(always)]
    fn best_above(&self, batch: &Batch, floor: i32) -> Option<usize> {
        let mut lanes = f32x4::ZERO;
        for &block in self.keys[batch.clone()].as_chunks::<BLOCK>().0 {
            let [low, high]: [f32x4; 2] = bytemuck::cast(block);
            lanes = lanes.fast_max(low.fast_max(high));
        }
        let larger = |first: f32, second: f32| if first > second { first } else { second };
        let [first, second, third, fourth] = lanes.to_array();
        let key = larger(larger(first, third), larger(second, fourth)).to_bits() as i32;
        (key > floor).then(|| batch.start + key as usize % ROOM)
    }

    #[inline(always)]
    pub fn peek(&self, place: usize) -> Move {
        self.moves[place]
    }

    #[inline(always)]
    pub fn take(&mut self, place: usize) -> Move {
        self.keys[place] = TAKEN;
        self.moves[place]
    }

    /// Puts a move behind all that have not been demoted.
    #[inline(always)]
    pub fn demote(&mut self, place: usize) {
        self.keys[place] -= DEMOTION;
    }
}
