//! Ending a node before its moves are searched, when a cheap test makes the outcome clear.

use std::ops::ControlFlow::{Break, Continue};

use twofold_rules::{Geometry, Move, Position, Role};

use super::Searcher;
use super::node::{Kind, Node, Outlook, Step};
use crate::Bound;
use crate::history::Context;
use crate::parameters::node_pruning::*;
use crate::picker::{Picker, is_noisy};
use crate::score::is_decisive;
use crate::table::Entry;
use crate::threats::Threats;

impl Searcher<'_> {
    #[inline(always)]
    pub(super) fn prune_node<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &mut Node,
        outlook: &Outlook,
    ) -> Step {
        if node.excluded.is_some() {
            return Continue(());
        }
        if !node.is_principal()
            && !is_decisive(node.beta)
            && let Some(evaluation) = outlook.evaluation
        {
            let estimate = Entry::refine(outlook.entry, evaluation);
            self.cut_futile_node(position, node, outlook, estimate)?;
            self.try_passing(position, node, estimate)?;
            self.try_big_captures(position, node, outlook)?;
        }
        // With no hash move the ordering is poor; a shallower search will find one for next time.
        if outlook.hash_move.is_none()
            && node.kind != Kind::All
            && node.depth >= INTERNAL_REDUCTION_FROM_DEPTH
        {
            node.depth -= 1;
        }
        Continue(())
    }

    /// Reverse futility and razoring: near the leaves, trust an estimate far outside the window.
    #[inline(always)]
    fn cut_futile_node<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        outlook: &Outlook,
        estimate: i32,
    ) -> Step {
        let margin = REVERSE_FUTILITY_MARGIN * (node.depth - i32::from(outlook.is_improving));
        if node.depth <= REVERSE_FUTILITY_DEPTH
            && estimate - margin.max(REVERSE_FUTILITY_MARGIN / 4) >= node.beta
        {
            return Break(i32::midpoint(estimate, node.beta));
        }
        if node.depth <= RAZOR_DEPTH && estimate + RAZOR_MARGIN * node.depth < node.alpha {
            let score = self.quiesce(position, *node);
            if score <= node.alpha {
                return Break(score);
            }
        }
        Continue(())
    }

    /// Null-move pruning: if passing still beats beta, a real move surely would.
    #[inline(always)]
    fn try_passing<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        estimate: i32,
    ) -> Step {
        let pieces = position.side(position.turn()) & !position.role(Role::Pawn);
        let is_worth_trying = node.depth >= NULL_MOVE_FROM_DEPTH
            && estimate >= node.beta
            && node.ply >= self.first_pass_ply
            && self.frames[node.ply - 1].target.is_some()
            // With only pawns, or against a bare king, having to move decides the game.
            && pieces.several()
            && position.side(!position.turn()).several();
        if !is_worth_trying {
            return Continue(());
        }
        let lead = ((estimate - node.beta) / NULL_MOVE_LEAD).min(3);
        let depth = node.depth - NULL_MOVE_REDUCTION - node.depth / NULL_MOVE_DEPTH_DIVISOR - lead;
        let passed = self.play(position, node.ply, Move::PASS);
        let score =
            -self.search(&passed, Node { kind: Kind::All, ..node.scout(node.alpha, depth) });
        if score < node.beta
            || node.depth >= NULL_MOVE_VERIFY_DEPTH
                && !self.holds_without_passing(position, node, depth)
        {
            return Continue(());
        }
        Break(if is_decisive(score) { node.beta } else { score })
    }

    fn holds_without_passing<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        depth: i32,
    ) -> bool {
        let outer =
            std::mem::replace(&mut self.first_pass_ply, node.ply + 1 + depth.max(0) as usize);
        let score = self.search(position, Node { depth, ..*node });
        self.first_pass_ply = outer;
        score >= node.beta
    }

    /// ProbCut: a capture that beats beta by a wide margin at low depth would beat it at full depth.
    #[inline(always)]
    fn try_big_captures<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        outlook: &Outlook,
    ) -> Step {
        let (bar, depth) = (node.beta + PROBCUT_MARGIN, node.depth - PROBCUT_REDUCTION);
        let is_known_lower = |entry: Entry| entry.depth > depth && entry.score < bar;
        if node.depth < PROBCUT_FROM_DEPTH || outlook.entry.is_some_and(is_known_lower) {
            return Continue(());
        }
        let context = Context { threats: Threats::UNKNOWN, recent: self.recent(node.ply) };
        let hash_move = outlook.hash_move.filter(|&found| is_noisy(position, found));
        let mut picker =
            Picker::winning(&self.memory.stack, hash_move, bar - outlook.evaluation.unwrap_or(bar));
        let mut step = Continue(());
        while step.is_continue()
            && let Some(capture) = picker.next(self.sources(), position, &context)
        {
            let (next, scout) =
                (self.play(position, node.ply, capture), node.scout(bar - 1, depth));
            let mut score = -self.quiesce(&next, scout);
            if score >= bar {
                score = -self.search(&next, scout);
            }
            if score >= bar && !self.is_aborted {
                let entry = Entry {
                    packed_move: capture.pack(),
                    score,
                    bound: Bound::Lower,
                    depth: depth + 1,
                    was_principal: outlook.was_principal,
                };
                self.table.store(position.key(), node.ply, entry);
                step = Break(if is_decisive(score) { score } else { score - PROBCUT_MARGIN });
            }
        }
        picker.finish(&mut self.memory.stack);
        step
    }
}
