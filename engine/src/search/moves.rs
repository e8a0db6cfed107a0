//! The loop over a node's moves, and the tests that skip the hopeless ones.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;
use twofold_rules::{Geometry, Move, Position};

use super::Searcher;
use super::depth::base_reduction;
use super::node::{Node, Outlook, Step};
use crate::exchange::gains_at_least;
use crate::history::{Context, QuietMove};
use crate::parameters::move_pruning::*;
use crate::parameters::reduction;
use crate::picker::{Picker, is_noisy};
use crate::score::{DRAW, INFINITE, is_loss, mated_at};
use crate::threats::Threats;

/// A move that is about to be searched.
pub(super) struct Candidate {
    pub chosen: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    /// None for a capture or promotion.
    pub quiet: Option<QuietMove>,
    pub history: i32,
    pub extension: i32,
}

/// The best that a node's moves have achieved.
pub(super) struct Best {
    pub score: i32,
    /// None while no move has raised alpha.
    pub chosen: Option<Move>,
}

impl Searcher<'_> {
    #[inline(always)]
    pub(super) fn search_moves<G: Geometry>(
        &mut self,
        position: &Position<G>,
        mut node: Node,
        outlook: &Outlook,
        extension: i32,
    ) -> Step<Best> {
        self.memory.history.prefetch_replies::<G>(position.turn(), self.recent(node.ply));
        let context =
            Context { threats: Threats::against_mover(position), recent: self.recent(node.ply) };
        let mut picker =
            Picker::all(&self.memory.stack, outlook.hash_move, self.frames[node.ply].killer);
        let mut best = Best { score: -INFINITE, chosen: None };
        let mut failures = ArrayVec::<Move, 32>::new();
        let mut number = 0;
        // Nothing is skipped until a move escapes mate, nor on the way to mating a bare king,
        // which takes quiet moves that the evaluation barely tells apart.
        let is_mating = node.is_principal() && !position.side(!position.turn()).several();
        let may_skip = |best: &Best| !is_mating && !is_loss(best.score);
        while node.alpha < node.beta
            && !self.is_aborted
            && let Some(chosen) = picker.next(self.sources(), position, &context)
        {
            if Some(chosen) == node.excluded {
                continue;
            }
            number += 1;
            let mut candidate = self.describe(position, &context, chosen, number);
            if Some(chosen) == outlook.hash_move {
                candidate.extension = extension;
            }
            let is_skipped = may_skip(&best)
                && !picker.is_on_good_captures()
                && self.is_hopeless(position, &node, outlook, &context, &candidate);
            if !is_skipped {
                let score = self.search_candidate(position, &node, outlook, &candidate, best.score);
                if !self.accept(&mut node, &mut best, chosen, score) {
                    // Beyond the first few, a failure is not worth recording.
                    let _ = failures.try_push(chosen);
                }
            }
            if may_skip(&best) && has_had_enough(&node, outlook, number) {
                picker.skip_quiets();
            }
        }
        picker.finish(&mut self.memory.stack);

        if self.is_aborted {
            return Break(DRAW);
        }
        if number == 0 {
            let game_over = if position.in_check() { mated_at(node.ply) } else { DRAW };
            return Break(if node.excluded.is_some() { node.alpha } else { game_over });
        }
        self.learn_ordering(position, &node, &context, &best, &failures);
        Continue(best)
    }

    #[inline(always)]
    pub(super) fn describe<G: Geometry>(
        &self,
        position: &Position<G>,
        context: &Context,
        chosen: Move,
        number: i32,
    ) -> Candidate {
        let (is_noisy, history) = (is_noisy(position, chosen), &self.memory.history);
        let mover = position.mover(chosen);
        let history = if is_noisy {
            history.noisy(position, mover, chosen)
        } else {
            history.quiet::<G>(position.turn(), context)(mover, chosen)
        };
        let quiet = (!is_noisy).then(|| QuietMove::new(&context.threats, chosen));
        Candidate { chosen, number, quiet, history, extension: 0 }
    }

    /// Takes in a move's score, and says whether it raised alpha.
    #[inline(always)]
    pub(super) fn accept(
        &mut self,
        node: &mut Node,
        best: &mut Best,
        chosen: Move,
        score: i32,
    ) -> bool {
        best.score = best.score.max(score);
        if score <= node.alpha {
            return false;
        }
        (node.alpha, best.chosen) = (score, Some(chosen));
        if node.is_principal() {
            self.extend_line(node.ply, chosen);
        }
        true
    }

    /// Futility, history and exchange pruning.
    #[inline(always)]
    fn is_hopeless<G: Geometry>(
        &self,
        position: &Position<G>,
        node: &Node,
        outlook: &Outlook,
        context: &Context,
        candidate: &Candidate,
    ) -> bool {
        let may_lose = |loss: i32| {
            !context.threats.is_attacked(candidate.chosen.to())
                || gains_at_least(
                    self.memory.scorer.piece_values(),
                    position,
                    candidate.chosen,
                    -loss,
                )
        };
        if candidate.quiet.is_none() {
            return !may_lose(NOISY_EXCHANGE_LOSS * node.depth);
        }
        let depth = reduced_depth(node, candidate.number, candidate.history);
        node.depth <= HISTORY_DEPTH && candidate.history < -HISTORY_MARGIN * node.depth
            || is_futile(node, outlook, depth) && !gives_direct_check(position, candidate.chosen)
            || !may_lose(QUIET_EXCHANGE_LOSS * depth * depth)
    }
}

/// The depth that a quiet move would be searched to, roughly.
#[inline(always)]
fn reduced_depth(node: &Node, number: i32, history: i32) -> i32 {
    let reduction = base_reduction(node.depth, number) - history / reduction::HISTORY_DIVISOR;
    (node.depth - reduction / reduction::PLY).max(0)
}

#[inline(always)]
fn is_futile(node: &Node, outlook: &Outlook, depth: i32) -> bool {
    let is_far_behind =
        |evaluation| evaluation + FUTILITY_BASE + FUTILITY_MARGIN * depth <= node.alpha;
    depth <= FUTILITY_DEPTH && outlook.evaluation.is_some_and(is_far_behind)
}

/// Whether the quiet moves after this many are too late, or futile even with a good history.
/// Asking before they are generated saves scoring some sixty moves.
#[inline(always)]
fn has_had_enough(node: &Node, outlook: &Outlook, number: i32) -> bool {
    let enough =
        (LATE_MOVE_BASE + node.depth * node.depth) / if outlook.is_improving { 1 } else { 2 };
    number >= enough || is_futile(node, outlook, reduced_depth(node, number + 1, 0))
}

fn gives_direct_check<G: Geometry>(position: &Position<G>, chosen: Move) -> bool {
    let us = position.turn();
    position
        .attacks(us, position.mover(chosen), chosen.to(), position.occupied())
        .contains(position.king(!us))
}
