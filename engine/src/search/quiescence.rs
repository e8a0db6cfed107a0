//! Quiescence search: only captures and queen promotions, until the position is quiet.

use std::ops::ControlFlow::{Break, Continue};

use twofold_eval::MAX_EVALUATION;
use twofold_rules::{Geometry, Move, Position};

use super::Searcher;
use super::moves::Best;
use super::node::{Node, Step, holds_at_clock};
use crate::Bound;
use crate::history::Context;
use crate::parameters::parameters;
use crate::picker::{MovePicker, Quiets, is_noisy};
use crate::score::{DRAW, is_decisive, is_loss, mate_plies, mated_at};
use crate::see::see_at_least;
use crate::transposition::Entry;

impl Searcher<'_> {
    /// The depth is zero at the first ply, and falls from there.
    pub(super) fn quiesce<G: Geometry>(&mut self, position: &Position<G>, node: Node) -> i32 {
        let (Break(score) | Continue(score)) = self.visit_quiescence(position, node);
        score
    }

    #[inline(always)]
    fn visit_quiescence<G: Geometry>(
        &mut self,
        position: &Position<G>,
        mut node: Node,
    ) -> Step<i32> {
        self.enter(position, &mut node)?;
        let evaluation = self.evaluate(position, node.ply);
        let entry = self.probe_table(position, &node)?;
        if let Some(known) = entry
            && known.is_final()
            && holds_at_clock(position, node.ply, known.score)
        {
            // A stored mate has no line, so the principal variation follows it to its end.
            let needs_line = node.is_pv() && mate_plies(known.score).is_some();
            return Break(match needs_line {
                true => self.search(position, Node { depth: 1, ..node }),
                false => known.score,
            });
        }

        // Unless in check, the side to move may stand pat: decline every capture.
        let stand_pat = evaluation.map(|evaluation| Entry::refine(entry, evaluation));
        if let Some(score) = stand_pat.filter(|&score| score >= node.beta) {
            return Break(if is_decisive(node.beta) {
                score
            } else {
                i32::midpoint(score, node.beta)
            });
        }
        let best = self.search_captures(position, node, entry, stand_pat)?;
        let bound = if best.score >= node.beta { Bound::Lower } else { Bound::Upper };
        let stored = Entry {
            packed_move: best.chosen.map_or(0, Move::pack),
            score: best.score,
            bound,
            depth: 0,
            was_pv: entry.is_some_and(|entry| entry.was_pv),
        };
        self.table.store(position.key(), node.ply, stored);
        Continue(best.score)
    }

    /// Tries the captures, or in check the evasions, against the stand-pat score.
    #[inline(always)]
    fn search_captures<G: Geometry>(
        &mut self,
        position: &Position<G>,
        mut node: Node,
        entry: Option<Entry>,
        stand_pat: Option<i32>,
    ) -> Step<Best> {
        let tuned = parameters(G::SIZE);
        let mut best = Best { score: stand_pat.unwrap_or(mated_at(node.ply)), chosen: None };
        node.alpha = node.alpha.max(best.score);
        let context = Context::for_captures(self.recent(node.ply));
        let hash_move = entry.and_then(|entry| entry.legal_move(position));
        let mut picker = match stand_pat {
            Some(_) => MovePicker::winning(
                self.stack,
                hash_move.filter(|&found| is_noisy(position, found)),
                0,
            ),
            None => MovePicker::all(self.stack, hash_move, None),
        };
        let mut number = 0;
        while node.alpha < node.beta
            && !self.is_aborted
            && let Some(chosen) = picker.next(self.sources(), position, &context)
        {
            if self.overlooks(position, node.ply, chosen) {
                continue;
            }
            number += 1;
            if !is_loss(best.score)
                && self.should_prune_capture(position, &node, stand_pat, chosen, number)
            {
                // The node's upper bound must allow for what a futile capture might have won.
                let most =
                    stand_pat.map(|score| (score + tuned.quiescence_futility).min(MAX_EVALUATION));
                best.score =
                    best.score.max(most.filter(|&most| most <= node.alpha).unwrap_or(best.score));
                continue;
            }
            self.prefetch(position, chosen);
            let mut next = position.clone();
            self.play(&mut next, node.ply, chosen);
            let score = -self.quiesce(&next, node.child(node.depth - 1));
            self.accept(&mut node, &mut best, chosen, score);
            if !is_loss(best.score) {
                picker.want_quiets(Quiets::None);
            }
        }
        picker.finish(self.stack);
        if best.score >= node.beta
            && let Some(capture) = best.chosen.filter(|&found| is_noisy(position, found))
        {
            self.history.update_capture(position, capture, tuned.history_quiescence_bonus);
        }
        if self.is_aborted { Break(DRAW) } else { Continue(best) }
    }

    /// Whether a move is too late or wins too little to matter. Recaptures and checks may.
    #[inline(always)]
    fn should_prune_capture<G: Geometry>(
        &self,
        position: &Position<G>,
        node: &Node,
        stand_pat: Option<i32>,
        chosen: Move,
        number: i32,
    ) -> bool {
        let gains =
            |threshold| see_at_least(self.scorer.piece_values(), position, chosen, threshold);
        let tuned = parameters(G::SIZE);
        let is_recapture = self.frames[node.ply - 1].target == Some(chosen.to());
        if node.depth <= -tuned.quiescence_plies {
            return !is_recapture || number > 1;
        }
        let Some(stand_pat) = stand_pat else { return !gains(0) };
        let needed = node.alpha - stand_pat - tuned.quiescence_futility;
        !is_recapture
            && chosen.promotion().is_none()
            && (number > tuned.quiescence_moves || needed >= 0 && !gains(1))
            && !gives_direct_check(position, chosen)
    }
}

#[inline(always)]
fn gives_direct_check<G: Geometry>(position: &Position<G>, chosen: Move) -> bool {
    let us = position.turn();
    position
        .attacks(us, position.moved_role(chosen), chosen.to(), position.occupied())
        .contains(position.king(!us))
}
