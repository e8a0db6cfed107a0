//! Pruning before the move loop: reverse futility (RFP), razoring, null move (NMP) and ProbCut.

use std::ops::ControlFlow::{Break, Continue};

use twofold_rules::{Geometry, Move, Position, Role};

use super::Searcher;
use super::node::{Node, NodeFacts, NodeType, Step};
use crate::Bound;
use crate::history::Context;
use crate::king_danger::is_king_cornered;
use crate::parameters::parameters;
use crate::picker::MovePicker;
use crate::score::is_decisive;
use crate::transposition::Entry;

impl Searcher<'_> {
    #[inline(always)]
    pub(super) fn prune_node<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &mut Node,
        facts: &NodeFacts,
    ) -> Step {
        let tuned = parameters(G::SIZE);
        if node.excluded.is_some() {
            return Continue(());
        }
        if !node.is_pv()
            && !is_decisive(node.beta)
            && let Some(estimate) = facts.estimate
        {
            self.reverse_futility_and_razoring(position, node, facts, estimate)?;
            self.null_move(position, node, facts, estimate)?;
            self.probcut(position, node, facts)?;
        }
        // Internal iterative reduction (IIR): with no hash move the ordering is poor, and a
        // shallower search will find one for next time.
        if facts.hash_move.is_none()
            && node.node_type != NodeType::All
            && node.depth >= tuned.internal_reduction_depth
        {
            node.depth -= 1;
        }
        Continue(())
    }

    /// Reverse futility and razoring: near the leaves, trust an estimate far outside the window.
    #[inline(always)]
    fn reverse_futility_and_razoring<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        facts: &NodeFacts,
        estimate: i32,
    ) -> Step {
        let tuned = parameters(G::SIZE);
        let margin = tuned.reverse_futility_margin * (node.depth - i32::from(facts.is_improving));
        let surplus = estimate - margin.max(tuned.reverse_futility_least_margin) - node.beta;
        // One ply from the horizon, a search would not see a threat of mate either.
        let is_safe = || {
            node.depth < 2
                || surplus >= tuned.cornered_king_margin * node.depth
                || !is_king_cornered(position, position.turn())
        };
        // A quiet hash move shows that standing still was not enough before.
        if node.depth <= tuned.reverse_futility_depth
            && surplus >= 0
            && !facts.has_quiet_hash_move()
            && is_safe()
        {
            return Break(i32::midpoint(estimate, node.beta));
        }
        // Quiescence tries no quiet checks, which may be what the material was given for.
        if node.depth <= tuned.razor_depth
            && estimate + tuned.razor_margin * node.depth < node.alpha
            && !is_king_cornered(position, !position.turn())
        {
            let score = self.quiesce(position, Node { depth: 0, ..*node });
            if score <= node.alpha {
                return Break(score);
            }
        }
        Continue(())
    }

    /// Null-move pruning: if passing still beats beta, a real move surely would.
    #[inline(always)]
    fn null_move<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        facts: &NodeFacts,
        estimate: i32,
    ) -> Step {
        let tuned = parameters(G::SIZE);
        let margin = tuned.null_move_margin - tuned.null_move_margin_per_depth * node.depth;
        let is_worth_trying = node.depth >= tuned.null_move_depth
            && estimate >= node.beta
            && facts.evaluation >= Some(node.beta + margin)
            && node.ply >= self.first_null_move_ply
            && self.frames[node.ply - 1].target.is_some()
            && !may_be_in_zugzwang(position);
        if !is_worth_trying {
            return Continue(());
        }
        let lead =
            ((estimate - node.beta) / tuned.null_move_lead).min(tuned.null_move_most_lead_plies);
        let depth = node.depth
            - tuned.null_move_reduction
            - node.depth / tuned.null_move_depth_divisor
            - lead
            - i32::from(facts.has_noisy_hash_move);
        self.prefetch(position, Move::NULL);
        let mut passed = position.clone();
        self.play(&mut passed, node.ply, Move::NULL);
        let score = -self.search(
            &passed,
            Node { node_type: NodeType::All, ..node.null_window(node.alpha, depth) },
        );
        if score < node.beta
            || node.depth >= tuned.null_move_verification_depth
                && !self.verify_null_move(position, node, depth)
        {
            return Continue(());
        }
        Break(if is_decisive(score) { node.beta } else { score })
    }

    fn verify_null_move<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        depth: i32,
    ) -> bool {
        let outer =
            std::mem::replace(&mut self.first_null_move_ply, node.ply + 1 + depth.max(0) as usize);
        let score = self.search(position, Node { depth, ..*node });
        self.first_null_move_ply = outer;
        score >= node.beta
    }

    /// ProbCut: a capture that beats beta by a wide margin at low depth would beat it at full depth.
    #[inline(always)]
    fn probcut<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        facts: &NodeFacts,
    ) -> Step {
        let tuned = parameters(G::SIZE);
        let (bar, depth) = (node.beta + tuned.probcut_margin, node.depth - tuned.probcut_reduction);
        let is_known_lower = |entry: Entry| entry.depth > depth && entry.score < bar;
        if node.depth < tuned.probcut_depth || facts.entry.is_some_and(is_known_lower) {
            return Continue(());
        }
        let context = Context::for_captures(self.recent(node.ply));
        let hash_move = facts.hash_move.filter(|_| facts.has_noisy_hash_move);
        let mut picker =
            MovePicker::winning(self.stack, hash_move, bar - facts.evaluation.unwrap_or(bar));
        let mut step = Continue(());
        while step.is_continue()
            && let Some(capture) = picker.next(self.sources(), position, &context)
        {
            if self.overlooks(position, node.ply, capture) {
                continue;
            }
            self.prefetch(position, capture);
            let (mut next, null_window) = (position.clone(), node.null_window(bar - 1, depth));
            self.play(&mut next, node.ply, capture);
            let mut score = -self.quiesce(&next, Node { depth: 0, ..null_window });
            if score >= bar {
                score = -self.search(&next, null_window);
            }
            if score >= bar && !self.is_aborted {
                let entry = Entry {
                    packed_move: capture.pack(),
                    score,
                    bound: Bound::Lower,
                    depth: depth + 1,
                    was_pv: facts.was_pv,
                };
                self.table.store(position.key(), node.ply, entry);
                step = Break(if is_decisive(score) { score } else { score - tuned.probcut_margin });
            }
        }
        picker.finish(self.stack);
        step
    }
}

/// Whether having to move may decide the game: with only pawns, with one piece and a king that is
/// cornered, or against a bare king.
#[inline(always)]
fn may_be_in_zugzwang<G: Geometry>(position: &Position<G>) -> bool {
    let us = position.turn();
    match (position.side(us) & !position.role(Role::Pawn)).count() {
        1 => true,
        2 if is_king_cornered(position, us) => true,
        _ => !position.side(!us).more_than_one(),
    }
}
