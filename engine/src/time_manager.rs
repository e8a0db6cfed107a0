//! Time management. The hard limit aborts an iteration; the soft limit stops the next from starting.

use std::time::Duration;

use twofold_eval::MAX_PLY;
use twofold_rules::{Geometry, Size};

use crate::parameters::parameters;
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

/// Left on the clock, so that a run of hard moves and a pause of the machine lose no game.
const RESERVE: Duration = Duration::from_millis(600);
/// On a short clock the reserve is only this part of it.
const MOST_RESERVED: f64 = 0.8;
/// A forced move is searched only to report a true score.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(20);

fn share(percent: i32) -> f64 {
    f64::from(percent) / 100.0
}

/// The time that a move should take, and the most that it may.
fn allot(size: Size, clock: Clock, overhead: Duration) -> (Duration, Duration) {
    // Far beyond any real clock, and safe to multiply.
    const LONGEST: Duration = Duration::from_secs(1 << 32);
    let tuned = parameters(size);
    let usable = clock.remaining.min(LONGEST).saturating_sub(overhead);
    let moves = clock.moves_to_go.unwrap_or(u32::MAX).clamp(1, tuned.time_moves_ahead as u32);
    let income = clock.increment.min(LONGEST).saturating_sub(overhead / 2);
    let even = usable / moves + income.mul_f64(share(tuned.time_increment_percent));
    let spendable = usable - RESERVE.min(usable.mul_f64(MOST_RESERVED));
    let hard = even
        .mul_f64(share(tuned.time_hard_percent))
        .min(spendable.mul_f64(share(tuned.time_most_of_clock_percent)));
    (even.min(hard).mul_f64(share(tuned.time_soft_percent)).min(hard), hard)
}

impl TimeManager {
    pub fn new(size: Size, limits: Limits) -> Self {
        let allotted = limits.clock.map(|clock| allot(size, clock, limits.move_overhead));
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
    pub fn allows_another<G: Geometry>(
        &mut self,
        control: &Control,
        iteration: &Iteration,
    ) -> bool {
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
            Some(_) if is_mate_settled => true,
            Some(soft) if iteration.is_only_move => {
                control.elapsed() >= FORCED_MOVE_TIME.min(soft / 8)
            }
            Some(soft) => control.elapsed() >= soft.mul_f64(difficulty(G::SIZE, iteration)),
            None => is_mate_settled && self.hard_time.is_some(),
        };
        !self.is_spent(control)
    }
}

/// More time when the best move is new, has rivals or is getting worse; less when it is obvious.
fn difficulty(size: Size, iteration: &Iteration) -> f64 {
    const INSTABILITY_DECAY: f64 = 0.6;
    let tuned = parameters(size);
    let instability = INSTABILITY_DECAY.powi(iteration.stability as i32);
    let stability = share(tuned.time_unstable_percent) * instability
        + share(tuned.time_stable_percent) * (1.0 - instability);
    let rivalry = share(tuned.time_rivalry_base_percent)
        + share(tuned.time_rivalry_slope_percent) * (1.0 - iteration.node_share);
    let drop = iteration.score_drop.clamp(-20, 60) * tuned.time_score_drop_permille;
    stability * rivalry * (1.0 + f64::from(drop) / 1000.0)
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
            remaining -= allot(Size::Ten, clock, Duration::from_millis(10)).1;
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
                    let (soft, hard) =
                        allot(Size::Ten, Clock { remaining, increment, moves_to_go }, overhead);
                    assert!(soft <= hard && hard <= remaining.saturating_sub(overhead));
                }
            }
        }
    }
}
