//! Branch and bound for the counts of attacks.
//!
//! A piece's *gain* on a square is what it would attack from there, less the attacks that it would
//! absorb. No finish can score more than the count so far plus the best gains of the pieces left,
//! each on a square of its own kind's choosing. The *slack* is how far that bound passes the floor.

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use shakmaty::{Bitboard, Square};

use super::beams::{Beams, Tables};
use super::square_values::{Highest, SquareValues};
use super::task::MAX_SLOTS;
use super::walk::{Group, Groups, Walk, remaining};
use crate::Score;

/// Searches from the task's fixed pieces.
#[inline(always)]
pub(super) fn start<S: Simd>(simd: S, walk: &mut Walk<'_>, mut groups: Groups) {
    let tables = Tables::of(walk.task.count);
    let mut position = Beams::empty(simd, tables);
    for (square, piece) in &walk.task.fixed {
        position = position.with(tables, piece.role, square);
    }
    Search { simd, tables, walk }.consider(&position, &mut groups);
}

struct Search<'a, 'task, S: Simd> {
    simd: S,
    tables: &'static Tables,
    walk: &'a mut Walk<'task>,
}

/// The group to place next.
struct Branch<S: Simd> {
    group: usize,
    gains: SquareValues<S>,
    /// The node's bound without this group's gains.
    bound_of_rest: Score,
}

impl<S: Simd> Search<'_, '_, S> {
    #[inline(always)]
    fn consider(&mut self, position: &Beams<S>, groups: &mut Groups) {
        if groups.is_empty() {
            self.walk.arrive(position.score);
        } else if let Some(branch) = self.narrow(position, groups)
            && self.walk.is_playable()
        {
            self.descend(position, groups, &branch);
        }
    }

    /// Recursion cannot be inlined, so it must ask for the processor's features again.
    fn descend(&mut self, position: &Beams<S>, groups: &mut Groups, branch: &Branch<S>) {
        self.simd.vectorize(
            #[inline(always)]
            || self.try_squares(position, groups, branch),
        );
    }

    /// Strikes off the squares that cost more than the slack, and picks the group with the fewest
    /// good squares for each piece. Returns nothing if the floor is out of reach.
    #[inline(always)]
    fn narrow(&self, position: &Beams<S>, groups: &mut Groups) -> Option<Branch<S>> {
        let losses = position.losses(self.tables);
        let mut best_gains = [Highest::default(); MAX_SLOTS];
        let mut bound = position.score;
        for (group, best) in groups.iter().zip(&mut best_gains) {
            *best =
                (position.mobility(group.role) - losses).highest(group.squares, group.pieces)?;
            bound += best.sum;
        }
        let slack = bound - self.walk.floor;
        if slack < 0 {
            return None;
        }
        let mut narrowest = (usize::MAX, 0);
        for (index, (group, best)) in groups.iter_mut().zip(best_gains).enumerate() {
            let gains = position.mobility(group.role) - losses;
            group.squares &= gains.at_least(best.least - slack);
            narrowest = narrowest.min((width(group, gains, best, slack), index));
        }
        let (_, group) = narrowest;
        let gains = position.mobility(groups[group].role) - losses;
        Some(Branch { group, gains, bound_of_rest: bound - best_gains[group].sum })
    }

    /// Tries each square as the best one that the group takes, so its other pieces take later ones.
    #[inline(always)]
    fn try_squares(&mut self, position: &Beams<S>, groups: &mut Groups, branch: &Branch<S>) {
        let group = groups[branch.group];
        let squares = best_first(group.squares, branch.gains);
        for taken in squares.windows(group.pieces.into()) {
            let gain: Score = taken.iter().map(|&square| branch.gains.at(square)).sum();
            if branch.bound_of_rest + gain < self.walk.floor {
                break;
            }
            let square = taken[0];
            groups[branch.group].squares.discard(square);
            self.walk.enter(&group, square);
            let next = position.with(self.tables, group.role, square);
            self.consider(&next, &mut remaining(groups, branch.group, square));
        }
        self.walk.leave(&group);
    }
}

/// Estimates how widely a group branches: its squares for each piece, among those that use no
/// more than half of a piece's share of the slack.
#[inline(always)]
fn width<S: Simd>(group: &Group, gains: SquareValues<S>, best: Highest, slack: Score) -> usize {
    /// Divisible by every size of group.
    const SCALE: usize = 12;
    let allowance = slack / (2 * Score::from(group.pieces));
    let good = group.squares & gains.at_least(best.least - allowance);
    good.count() * SCALE / usize::from(group.pieces)
}

#[inline(always)]
fn best_first<S: Simd>(mut squares: Bitboard, gains: SquareValues<S>) -> ArrayVec<Square, 64> {
    let mut sorted = ArrayVec::new();
    let mut level = gains.peak(squares);
    while squares.any() {
        let reaching = squares & gains.at_least(level);
        for square in reaching {
            sorted.push(square);
        }
        squares ^= reaching;
        level -= 1;
    }
    sorted
}
