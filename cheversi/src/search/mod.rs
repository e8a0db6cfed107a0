//! The solvers that all three versions share.
//!
//! Each version is a [`Task`]: some pieces stand still, and each of the others must be given a
//! square. Annealing finds good answers quickly; [`walk`] is the exhaustive branch and bound that
//! proves them. In Version III they choose only where the pieces end: a legal order exists unless
//! the moves wait for each other in a cycle, and a greedy pass finds it.

mod anneal;
mod attack_search;
mod beams;
mod cover_search;
mod square_values;
mod task;
#[cfg(test)]
mod tests;
mod walk;

use rayon::prelude::*;

use crate::{Advice, Score, Solution};
use anneal::{Aim, anneal};
use task::{Arrangement, Scored};
pub(crate) use task::{Slot, Task};
use walk::STOP;
pub(crate) use walk::walk;

// Effort is set in nodes and steps, not seconds, so that every machine gives the same answer.
const QUICK_NODES: u64 = 100_000;
const PATIENT_NODES: u64 = 1_000_000;
const REFUTING_NODES: u64 = 40_000_000;
const QUICK_STEPS: u32 = 20_000;
const PATIENT_STEPS: u32 = 250_000;
const MAXIMISING_RUNS: u64 = 96;
const AIMING_RUNS: u32 = 24;

/// The highest-scoring solution, however long that takes. The task must have one.
pub(crate) fn best(task: &Task) -> Solution {
    let start = any_arrangement(task).expect("the pieces fit on the board");
    task.solution(&improve(task, start, u64::MAX).0)
}

/// The highest-scoring solution that limited effort finds.
pub(crate) fn best_within_budget(task: &Task) -> Advice {
    let Some(start) = any_arrangement(task) else {
        return Advice { solution: None, proven: true };
    };
    let (mut best, mut proven) = improve(task, start, QUICK_NODES);
    if !proven {
        let runs = (0..MAXIMISING_RUNS).into_par_iter();
        let results = runs.map(|seed| anneal(task, best, Aim::Highest, PATIENT_STEPS, seed));
        best = results.max_by_key(|result| result.score).unwrap_or(best);
        proven = best.score == task.ceiling();
    }
    Advice { solution: Some(task.solution(&best)), proven }
}

/// Whether any solution scores `floor` or more.
pub(crate) fn can_reach(task: &Task, floor: Score) -> bool {
    first_match(task, floor, u64::MAX, |_| true).0.is_some()
}

/// A solution that scores exactly `goal`, if limited effort finds one.
pub(crate) fn exactly(task: &Task, goal: Score) -> Advice {
    let (found, is_exhausted) = find_exactly(task, goal);
    Advice {
        solution: found.map(|found| task.solution(&found)),
        proven: found.is_some() || is_exhausted,
    }
}

/// Alternates annealing, which finds solutions, with exhaustive search, which proves that there are
/// none. A short round of each comes before a long one.
fn find_exactly(task: &Task, goal: Score) -> (Option<Scored>, bool) {
    let is_possible = (0..=task.ceiling()).contains(&goal);
    let Some(start) = is_possible.then(|| any_arrangement(task)).flatten() else {
        return (None, true);
    };
    let aim = |steps, seed: u32| anneal(task, start, Aim::Exactly(goal), steps, seed.into());
    let exhaust = |nodes| first_match(task, goal, nodes, |score| score == goal);

    let nearest = aim(QUICK_STEPS, 0);
    if nearest.score == goal {
        return (Some(nearest), false);
    }
    if let settled @ (_, true) = exhaust(QUICK_NODES) {
        return settled;
    }
    let seeds = (1..AIMING_RUNS).into_par_iter().by_exponential_blocks();
    if let Some(found) =
        seeds.map(|seed| aim(PATIENT_STEPS, seed)).find_first(|end| end.score == goal)
    {
        return (Some(found), false);
    }
    // Pruning uses upper bounds, so a long search is worthwhile only for a goal that is too high.
    let is_high = nearest.score < goal && !task.count.is_distinct();
    exhaust(if is_high { REFUTING_NODES } else { PATIENT_NODES })
}

/// Returns the best arrangement seen within `nodes`, and whether it is the best of all.
fn improve(task: &Task, start: Scored, nodes: u64) -> (Scored, bool) {
    // The higher the score to beat, the more the exhaustive search can skip.
    let mut best = anneal(task, start, Aim::Highest, QUICK_STEPS, 0);
    let walked = walk(task, best.score + 1, nodes, &mut |&arrangement, score| {
        best = Scored { arrangement, score };
        score + 1
    });
    (best, walked.is_complete)
}

fn any_arrangement(task: &Task) -> Option<Scored> {
    first_match(task, 0, u64::MAX, |_| true).0
}

/// Returns the first arrangement with a score that is at least `floor` and is wanted, and whether
/// the search ended within `nodes`.
fn first_match(
    task: &Task,
    floor: Score,
    nodes: u64,
    is_wanted: impl Fn(Score) -> bool,
) -> (Option<Scored>, bool) {
    let mut found = None;
    let walked = walk(task, floor, nodes, &mut |&arrangement: &Arrangement, score| {
        if !is_wanted(score) {
            return floor;
        }
        found = Some(Scored { arrangement, score });
        STOP
    });
    (found, walked.is_complete)
}
