//! Updating the histories and the transposition table after a node.

use twofold_rules::{Color, Geometry, Move, Position};

use super::Searcher;
use super::moves::Best;
use super::node::{Node, NodeFacts, NodeType};
use crate::Bound;
use crate::history::{ButterflyIndex, Context, CorrectionIndex, History, PieceTo};
use crate::parameters::parameters;
use crate::picker::is_noisy;
use crate::score::is_decisive;
use crate::transposition::Entry;

impl Searcher<'_> {
    /// A quiet move that raises the evaluation is worth trying early, and that costs no search.
    #[inline(always)]
    pub(super) fn update_history_from_gain<G: Geometry>(
        &mut self,
        opponent: Color,
        node: &Node,
        gain: i32,
    ) {
        let tuned = parameters(G::SIZE);
        if let Some(quiet) = self.frames[node.ply - 1].quiet {
            let bonus = (gain + tuned.tempo_loss) * tuned.history_bonus_per_gain;
            let limit = tuned.history_most_gain_bonus;
            self.history.update_butterfly(opponent, quiet, bonus.clamp(-limit, limit));
        }
    }

    /// A quiet move that passed a reduced search has been searched again to this depth.
    pub(super) fn update_history_from_research<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        depth: i32,
        score: i32,
    ) {
        let (frame, recent) = (self.frames[node.ply], self.recent(node.ply));
        if frame.quiet.is_some() {
            let bonus = History::bonus::<G>(depth);
            let bonus = if score > node.alpha { bonus } else { -bonus / 2 };
            self.history.update_continuation(position.turn(), recent, frame.piece_to, bonus);
        }
    }

    /// No reply was good enough, so the opponent's last move was a good one.
    fn reward_last_move<G: Geometry>(&mut self, opponent: Color, node: &Node) {
        let (parent, recent) = (self.frames[node.ply - 1], self.recent(node.ply - 1));
        let (history, bonus) = (&mut *self.history, History::bonus::<G>(node.depth));
        if let Some(quiet) = parent.quiet {
            let bonus = if node.node_type == NodeType::All { bonus / 4 } else { bonus };
            history.update_butterfly(opponent, quiet, bonus / 2);
            history.update_continuation(opponent, recent, parent.piece_to, bonus);
        } else if let Some(victim) = parent.victim {
            history.update_capture_of(opponent, parent.piece_to, victim, bonus / 2);
        }
    }

    /// Rewards the best move at the cost of those tried before it.
    pub(super) fn update_histories<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        context: &Context<G>,
        best: &Best,
        failures: &[Move],
    ) {
        let Some(chosen) = best.chosen else {
            if node.excluded.is_none() {
                self.reward_last_move::<G>(!position.turn(), node);
            }
            return;
        };
        let is_surprise = self.frames[node.ply].evaluation.is_some_and(|now| now < node.beta);
        let bonus = History::bonus::<G>(node.depth + i32::from(is_surprise));
        let penalty =
            bonus * parameters(G::SIZE).history_penalty_percent / (70 + 10 * failures.len() as i32);
        let (history, is_quiet) = (&mut *self.history, !is_noisy(position, chosen));
        for (&tried, bonus) in
            failures.iter().map(|failure| (failure, -penalty)).chain([(&chosen, bonus)])
        {
            if is_noisy(position, tried) {
                history.update_capture(position, tried, bonus);
            } else if is_quiet {
                let (us, piece_to) = (position.turn(), PieceTo::of(position, tried));
                history.update_butterfly(us, ButterflyIndex::new(context.threats, tried), bonus);
                history.update_continuation(us, context.recent, piece_to, bonus);
            }
        }
        if best.score >= node.beta {
            let frame = &mut self.frames[node.ply];
            frame.cutoffs += 1;
            if is_quiet {
                frame.killer = Some(chosen);
            }
        }
    }

    /// Stores the result, and learns how far off the evaluation was.
    #[inline(always)]
    pub(super) fn store_and_correct<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        facts: &NodeFacts,
        best: &Best,
    ) {
        if node.excluded.is_some() {
            return;
        }
        let bound = Bound::of(best.score, node.alpha, node.beta);
        // The move that led here is good, so it may soon be on the principal variation itself.
        let inherits_pv =
            best.chosen.is_none() && node.depth > 3 && self.frames[node.ply - 1].was_pv;
        let entry = Entry {
            packed_move: best.chosen.map_or(0, Move::pack),
            score: best.score,
            bound,
            depth: node.depth,
            was_pv: facts.was_pv || inherits_pv,
        };
        self.table.store(position.key(), node.ply, entry);

        // A capture's gain is no error of the evaluation.
        if let Some(evaluation) = facts.evaluation
            && best.chosen.is_none_or(|chosen| !is_noisy(position, chosen))
            && !is_decisive(best.score)
            && bound.settles(best.score, evaluation)
        {
            let index = CorrectionIndex::new(position, self.recent(node.ply));
            self.history.correct::<G>(index, best.score - evaluation, node.depth);
        }
    }
}
