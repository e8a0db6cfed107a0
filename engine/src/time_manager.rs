//! Time management. The hard limit aborts an iteration; the soft limit stops the next from starting.

use std::time::Duration;

use twofold_eval::MAX_PLY;

use crate::parameters::time;
use crate::{Clock, Control, Limits, Score};

/// What an iteration says about how hard the position is.
pub(crate) struct Iteration {
    pub depth: u32,
    pub score: i32,
    /// How many iterations in a row have kept the best move.
    pub stability: u32,
    /// The best move's part of all nodes.
    pub node_share: f64,
    /// How far the score has fallen below its recent average.
    pub score_drop: i32,
    pub is_only_move: bool,
}

pub(crate) struct TimeManager {
    limits: Limits,
    soft_time: Option<Duration>,
    hard_time: Option<Duration>,
    /// The soft limit has passed. While pondering, this makes a ponder hit end the search at once.
    is_satisfied: bool,
}

/// The time that a move should take, and the most that it may.
fn allot(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    // Far beyond any real clock, and safe to multiply.
    const LONGEST: Duration = Duration::from_secs(1 << 32);
    let usable = clock.remaining.min(LONGEST).saturating_sub(overhead);
    let moves =
        clock.moves_to_go.map_or(time::MOVES_AHEAD, |moves| moves.clamp(1, time::MOVES_AHEAD));
    let income =
        clock.increment.min(LONGEST).saturating_sub(overhead / 2).mul_f64(time::INCREMENT_SHARE);
    let spendable = usable - time::RESERVE.min(usable.mul_f64(time::MOST_RESERVED));
    let hard = (usable / moves + income)
        .mul_f64(time::HARD_FACTOR)
        .min(spendable.mul_f64(time::MOST_OF_CLOCK));
    ((usable / moves + income).min(hard).mul_f64(time::SOFT_FACTOR), hard)
}

impl TimeManager {
    pub fn new(limits: Limits) -> Self {
        let allotted = limits.clock.map(|clock| allot(clock, limits.move_overhead));
        let move_time =
            limits.move_time.map(|time| time.saturating_sub(limits.move_overhead).max(time / 2));
        let hard_time = [allotted.map(|(_, hard)| hard), move_time].into_iter().flatten().min();
        Self { limits, soft_time: allotted.map(|(soft, _)| soft), hard_time, is_satisfied: false }
    }

    pub fn deepest(&self) -> u32 {
        // Reductions hide a mate for some plies beyond its length.
        let for_mate = self.limits.mate.map(|moves| moves.saturating_mul(4).saturating_add(12));
        [self.limits.depth, for_mate]
            .into_iter()
            .flatten()
            .fold(MAX_PLY as u32 - 1, u32::min)
            .max(1)
    }

    pub fn nodes_left(&self, control: &Control) -> u64 {
        self.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(control.nodes()))
    }

    pub fn is_spent(&self, control: &Control) -> bool {
        let is_late = |used| self.is_satisfied || self.hard_time.is_some_and(|hard| used >= hard);
        self.nodes_left(control) == 0 || control.time_on_clock().is_some_and(is_late)
    }

    /// Whether to search one ply deeper.
    pub fn allows_another(&mut self, control: &Control, iteration: &Iteration) -> bool {
        let mate_moves = match Score::from_search(iteration.score) {
            Score::Mate(moves) => Some(moves),
            Score::Centipawns(_) => None,
        };
        let has_wanted_mate = mate_moves
            .zip(self.limits.mate)
            .is_some_and(|(found, wanted)| found > 0 && found as u32 <= wanted);
        if has_wanted_mate || self.limits.soft_nodes.is_some_and(|limit| control.nodes() >= limit) {
            return false;
        }
        let is_mate_settled =
            mate_moves.is_some_and(|moves| iteration.depth >= 4 * moves.unsigned_abs() + 8);
        self.is_satisfied = match self.soft_time {
            Some(soft) => {
                iteration.is_only_move
                    || is_mate_settled
                    || control.elapsed() >= soft.mul_f64(difficulty(iteration))
            }
            None => is_mate_settled && self.hard_time.is_some(),
        };
        !self.is_spent(control)
    }
}

/// More time when the best move is new, has rivals or is getting worse; less when it is obvious.
fn difficulty(iteration: &Iteration) -> f64 {
    let stability =
        time::BY_STABILITY[(iteration.stability as usize).min(time::BY_STABILITY.len() - 1)];
    let rivalry = time::RIVALRY_BASE + time::RIVALRY_SLOPE * (1.0 - iteration.node_share);
    let worry = 1.0 + f64::from(iteration.score_drop.clamp(-20, 60)) * time::PER_CENTIPAWN_DROPPED;
    stability * rivalry * worry
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_thought_on_every_move_leaves_a_margin() {
        let increment = Duration::from_millis(50);
        let mut remaining = Duration::from_secs(5);
        for _ in 0..200 {
            let clock = Clock { remaining, increment, moves_to_go: None };
            remaining -= allot(clock, Duration::from_millis(10)).1;
            assert!(remaining > Duration::from_millis(300));
            remaining += increment;
        }
    }

    #[test]
    fn no_clock_is_overdrawn() {
        let overhead = Duration::from_millis(10);
        for remaining in [0, 1, 15, 1_000, 3_600_000, u64::MAX].map(Duration::from_millis) {
            for increment in [Duration::ZERO, Duration::from_secs(60), Duration::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(u32::MAX)] {
                    let (soft, hard) = allot(Clock { remaining, increment, moves_to_go }, overhead);
                    assert!(soft <= hard && hard <= remaining.saturating_sub(overhead));
                }
            }
        }
    }
}
