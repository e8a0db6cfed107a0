//! The move loop, with late move pruning (LMP) and futility, history and SEE pruning.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;
use twofold_eval::MAX_EVALUATION;
use twofold_rules::{Geometry, Move, Position};

use super::Searcher;
use super::depth::base_reduction;
use super::node::{Node, NodeFacts, Step};
use crate::history::{ButterflyIndex, Context};
use crate::king_danger::leaves_few_flights;
use crate::parameters::{PLY, parameters};
use crate::picker::{MovePicker, Quiets, is_noisy};
use crate::score::{DRAW, INFINITE, is_loss, mated_at};
use crate::see::see_at_least;
use crate::threats::Threats;

/// A weakened player who has no playable move yet keeps looking, after overlooking this many.
const MOST_OVERLOOKED_IN_NEED: u32 = 3;
/// What it costs to be mated in every line that such a player sees.
const SEEMING_MATE: i32 = 600;
/// The score of a pruned move that is taken to be no better than those before it.
const HOPELESS: i32 = -INFINITE;

/// A move that is about to be searched.
pub(super) struct Candidate {
    pub chosen: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    /// None for a capture or promotion.
    pub quiet: Option<ButterflyIndex>,
    pub history: i32,
    pub extension: i32,
    pub is_check: bool,
    /// A check that leaves the king few squares. It is never pruned, and seldom reduced.
    pub is_forcing: bool,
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
        facts: &NodeFacts,
        extension: i32,
    ) -> Step<Best> {
        self.history.prefetch_replies::<G>(position.turn(), self.recent(node.ply));
        let threats = Threats::against_mover(position);
        let context = Context::new(position, &threats, self.recent(node.ply));
        let mut picker = MovePicker::all(self.stack, facts.hash_move, self.frames[node.ply].killer);

        let mut best = Best { score: -INFINITE, chosen: None };
        let mut failures = ArrayVec::<Move, 32>::new();
        let (mut number, mut overlooked) = (0, 0);
        // Nothing is skipped until a move escapes mate, nor in check, nor on the way to mating a
        // bare king, which takes quiet moves that the evaluation barely tells apart.
        let is_mating = node.is_pv() && !position.side(!position.turn()).more_than_one();
        let may_skip = |best: &Best| !is_mating && !position.in_check() && !is_loss(best.score);
        while node.alpha < node.beta
            && !self.is_aborted
            && let Some(chosen) = picker.next(self.sources(), position, &context)
        {
            if Some(chosen) == node.excluded {
                continue;
            }
            if self.overlooks(position, node.ply, chosen)
                && (overlooked < MOST_OVERLOOKED_IN_NEED || !is_loss(best.score))
            {
                overlooked += 1;
                continue;
            }
            number += 1;
            self.prefetch(position, chosen);
            let mut candidate = self.describe(position, &context, chosen, number);
            if Some(chosen) == facts.hash_move {
                candidate.extension = extension;
            }
            let may_prune = may_skip(&best) && !picker.is_on_good_captures();
            if may_prune
                && let Some(most) = self.prune_move(position, &node, facts, &context, &candidate)
            {
                best.score = best.score.max(most);
            } else {
                let score =
                    self.principal_variation_search(position, &node, facts, &candidate, best.score);
                if !self.accept(&mut node, &mut best, chosen, score) {
                    // Beyond the first few, a failure is not worth recording.
                    let _ = failures.try_push(chosen);
                }
            }
            if may_skip(&best)
                && let Some(most) = prune_quiets::<G>(&node, facts, number)
            {
                best.score = best.score.max(most);
                // After a sacrifice every move looks futile, the mating check too.
                picker.want_quiets(Quiets::Checks);
            }
        }
        picker.finish(self.stack);

        if self.is_aborted {
            return Break(DRAW);
        }
        if overlooked > 0 && is_loss(best.score) {
            // The player believes in the attack, but has proved no mate.
            let doom = if number > 0 { SEEMING_MATE } else { 0 };
            return Break((facts.evaluation.unwrap_or(DRAW) - doom).max(-MAX_EVALUATION));
        }
        if number == 0 {
            let game_over = if position.in_check() { mated_at(node.ply) } else { DRAW };
            return Break(if node.excluded.is_some() { node.alpha } else { game_over });
        }
        self.update_histories(position, &node, &context, &best, &failures);
        Continue(best)
    }

    #[inline(always)]
    pub(super) fn describe<G: Geometry>(
        &self,
        position: &Position<G>,
        context: &Context<G>,
        chosen: Move,
        number: i32,
    ) -> Candidate {
        let (is_noisy, history) = (is_noisy(position, chosen), &*self.history);
        let mover = position.moved_role(chosen);
        let history = if is_noisy {
            history.noisy(position, mover, chosen)
        } else {
            history.quiet::<G>(position.turn(), context.threats, context.recent)(mover, chosen)
        };
        let quiet = (!is_noisy).then(|| ButterflyIndex::new(context.threats, chosen));
        let tuned = parameters(G::SIZE);
        let is_check = context.checks.is_check(position, chosen);
        let flights =
            if is_noisy { tuned.forcing_capture_flights } else { tuned.forcing_quiet_flights };
        let is_forcing = is_check && leaves_few_flights(position, chosen, flights);
        Candidate { chosen, number, quiet, history, extension: 0, is_check, is_forcing }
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
        if node.is_pv() {
            self.update_pv(node.ply, chosen);
        }
        true
    }

    /// Futility, history and exchange pruning. A move that is pruned gets a score in place of a search.
    #[inline(always)]
    fn prune_move<G: Geometry>(
        &self,
        position: &Position<G>,
        node: &Node,
        facts: &NodeFacts,
        context: &Context<G>,
        candidate: &Candidate,
    ) -> Option<i32> {
        let by_exchange = |allowed: i32| {
            let values = self.scorer.piece_values();
            let loses_more = context.threats.is_attacked(candidate.chosen.to())
                && !see_at_least(values, position, candidate.chosen, -allowed);
            loses_more.then_some(HOPELESS)
        };
        let tuned = parameters(G::SIZE);
        if candidate.is_forcing {
            return None;
        }
        if candidate.quiet.is_none() || candidate.is_check {
            let allowed =
                tuned.noisy_see_loss * node.depth + candidate.history / tuned.history_per_see_loss;
            let futile = candidate.quiet.and_then(|_| futility::<G>(node, facts, node.depth + 1));
            return futile.or_else(|| by_exchange(allowed.max(0)));
        }
        let depth = reduced_depth::<G>(node, candidate.number, candidate.history);
        if node.depth <= tuned.history_pruning_depth
            && candidate.history < -tuned.history_pruning_margin * node.depth
        {
            return Some(HOPELESS);
        }
        futility::<G>(node, facts, depth)
            .or_else(|| by_exchange(tuned.quiet_see_loss * depth * depth))
    }
}

/// The depth that a quiet move would be searched to, roughly.
#[inline(always)]
fn reduced_depth<G: Geometry>(node: &Node, number: i32, history: i32) -> i32 {
    let by_history = history / parameters(G::SIZE).reduction_history_divisor;
    (node.depth - (base_reduction::<G>(node.depth, number) - by_history) / PLY).max(0)
}

/// The most that a quiet move might score at this depth, if even that is too little. The node's
/// upper bound must allow for it.
#[inline(always)]
fn futility<G: Geometry>(node: &Node, facts: &NodeFacts, depth: i32) -> Option<i32> {
    let tuned = parameters(G::SIZE);
    let most = facts.estimate? + tuned.futility_base + tuned.futility_margin * depth;
    (depth <= tuned.futility_depth && most <= node.alpha).then_some(most.min(MAX_EVALUATION))
}

/// A score for the quiet moves after this many, if they are too late, or futile even with a good
/// history. Asking before they are generated saves scoring some sixty moves.
#[inline(always)]
fn prune_quiets<G: Geometry>(node: &Node, facts: &NodeFacts, number: i32) -> Option<i32> {
    let enough = (parameters(G::SIZE).late_move_base + node.depth * node.depth)
        >> u32::from(!facts.is_improving);
    futility::<G>(node, facts, reduced_depth::<G>(node, number + 1, 0))
        .or((number >= enough).then_some(HOPELESS))
}
