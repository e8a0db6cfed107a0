//! Branch and bound for the counts of distinct squares.
//!
//! A *gap* is a scoring square that nothing attacks. The final count is the ceiling less the gaps
//! that are left, so the search takes the gap that is hardest to close and tries every way of
//! closing it, and then leaving it open.

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use shakmaty::{Bitboard, Board, Color, Square, attacks};

use super::square_values::SquareValues;
use super::task::MAX_SLOTS;
use super::walk::{Group, Groups, Walk, remaining};
use crate::Score;
use crate::count::attacked_squares;

/// Searches from `board`.
pub(super) fn search<S: Simd>(simd: S, walk: &mut Walk<'_>, board: &Board, groups: Groups) {
    // Recursion cannot be inlined, so each node must ask for the processor's features again.
    simd.vectorize(
        #[inline(always)]
        || Node::new(simd, walk, board, groups).expand(walk),
    );
}

struct Node<'a, S: Simd> {
    simd: S,
    board: &'a Board,
    groups: Groups,
    gaps: Bitboard,
    /// Whether standing on a gap closes it, as it does where only empty squares score.
    filling_closes: bool,
}

/// What the pieces that are left can do about the gaps.
struct Survey {
    /// No finish leaves fewer gaps.
    fewest_gaps: Score,
    /// The gap with the fewest ways to close it, among those that have any.
    hardest: Option<Square>,
}

impl<'a, S: Simd> Node<'a, S> {
    #[inline(always)]
    fn new(simd: S, walk: &Walk<'_>, board: &'a Board, groups: Groups) -> Self {
        let count = walk.task.count;
        let gaps = count.counted_squares(board.occupied()) & !attacked_squares(board);
        Self { simd, board, groups, gaps, filling_closes: !count.includes_occupied() }
    }

    #[inline(always)]
    fn expand(mut self, walk: &mut Walk<'_>) {
        let ceiling = walk.task.ceiling();
        if self.groups.is_empty() {
            return walk.arrive(ceiling - self.gaps.count() as Score);
        }
        // Each pass strikes off every way to close one gap, so the next pass leaves it open.
        while let Some(Survey { fewest_gaps, hardest }) = self.survey() {
            let bound = ceiling - fewest_gaps;
            let Some(gap) = hardest else {
                // Nothing is left to gain, but the other pieces must still stand somewhere.
                return self.try_squares(walk, 0, self.groups[0].squares, bound);
            };
            for index in 0..self.groups.len() {
                self.try_squares(walk, index, self.closers(&self.groups[index], gap), bound);
            }
            if bound < walk.floor || ceiling <= walk.floor {
                return;
            }
        }
    }

    #[inline(always)]
    fn try_squares(&mut self, walk: &mut Walk<'_>, index: usize, squares: Bitboard, bound: Score) {
        let group = self.groups[index];
        for square in squares {
            if bound < walk.floor {
                break;
            }
            self.groups[index].squares.discard(square);
            walk.enter(&group, square);
            if walk.is_playable() {
                let mut board = self.board.clone();
                board.set_piece_at(square, group.role.of(Color::White));
                search(self.simd, walk, &board, remaining(&self.groups, index, square));
            }
        }
        walk.leave(&group);
    }

    /// Returns nothing if some group has run out of squares.
    #[inline(always)]
    fn survey(&self) -> Option<Survey> {
        let mut gaps_closed = ArrayVec::<_, MAX_SLOTS>::new();
        for _ in &self.groups {
            gaps_closed.push(SquareValues::zero(self.simd));
        }
        let mut hopeless = 0;
        let mut hardest = (usize::MAX, None);
        for gap in self.gaps {
            let mut ways = 0;
            for (group, closed) in self.groups.iter().zip(&mut gaps_closed) {
                let closers = self.closers(group, gap);
                closed.add_on(closers, 1);
                ways += closers.count();
            }
            match ways {
                0 => hopeless += 1,
                _ if ways < hardest.0 => hardest = (ways, Some(gap)),
                _ => {}
            }
        }
        let mut left_open = self.gaps.count() as Score;
        for (group, closed) in self.groups.iter().zip(&gaps_closed) {
            left_open -= closed.highest(group.squares, group.pieces)?.sum;
        }
        Some(Survey { fewest_gaps: left_open.max(hopeless), hardest: hardest.1 })
    }

    /// The squares from which a piece of `group` would close `gap`. More pieces add none.
    #[inline(always)]
    fn closers(&self, group: &Group, gap: Square) -> Bitboard {
        // Attacks are symmetric, so look outwards from the gap.
        let mut squares = attacks::attacks(gap, group.role.of(Color::White), self.board.occupied());
        squares.set(gap, self.filling_closes);
        squares & group.squares
    }
}
