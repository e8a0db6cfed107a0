//! Scoring the positions along a search's current line.

use std::any::Any;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use twofold_rules::{Eight, Geometry, Move, Position, Role, Ten, Variant};

use crate::hand::HandScorer;
use crate::network::{Accumulators, Network};
use crate::{Evaluator, MAX_EVALUATION, endgame};

/// The longest line that a [`Scorer`] follows.
pub const MAX_PLY: usize = 128;

/// One search thread's evaluation. It must be told each move that leads away from the root.
pub struct Scorer {
    network: Option<Arc<Network>>,
    hand: Option<HandScorer>,
    level: Level,
    accumulators: Accumulators,
    piece_values: [i32; Role::COUNT],
}

impl Scorer {
    /// A scorer for one variant, at its root.
    pub fn new(evaluator: &Evaluator, variant: Variant) -> Self {
        let (weights, network) = (evaluator.weights(variant), evaluator.network(variant));
        Self {
            hand: network
                .as_ref()
                .map_or(Some(&*weights), |network| network.base())
                .map(HandScorer::new),
            accumulators: Accumulators::new(network.as_deref()),
            network,
            level: evaluator.simd_level(),
            piece_values: Role::ALL.map(|role| weights.piece_value(role)),
        }
    }

    /// Forgets the root, so that another position can take its place.
    pub fn reset(&mut self) {
        self.accumulators.reset();
    }

    /// What the pieces are worth, by [`Role::index`], for judging exchanges.
    pub fn piece_values(&self) -> &[i32; Role::COUNT] {
        &self.piece_values
    }

    /// Notes that `chosen` is played in `position`, which stands `ply` moves from the root.
    #[inline]
    pub fn note_move<G: Geometry>(&mut self, ply: usize, position: &Position<G>, chosen: Move) {
        self.accumulators.note_move(ply, position, chosen);
    }

    /// Whether an ending rule overrules or scales an estimate with the sign of this score. A zero
    /// may have come from either sign.
    pub fn is_scored_by_rule<G: Geometry>(&self, position: &Position<G>, score: i32) -> bool {
        const ESTIMATE: i32 = 300;
        let is_changed =
            |estimate| endgame::adjust(position, &self.piece_values, estimate) != estimate;
        score >= 0 && is_changed(ESTIMATE) || score <= 0 && is_changed(-ESTIMATE)
    }

    /// The score, for the side to move, of the position `ply` moves from the root.
    #[inline]
    pub fn evaluate<G: Geometry>(&mut self, ply: usize, position: &Position<G>) -> i32 {
        // Every crate that calls a generic function compiles it anew, and the evaluation is large,
        // with a copy for each instruction set. The compiler resolves this choice.
        let position: &dyn Any = position;
        match position.downcast_ref() {
            Some(eight) => self.evaluate_eight(ply, eight),
            None => self.evaluate_ten(ply, position.downcast_ref().expect("there are two boards")),
        }
    }

    fn evaluate_eight(&mut self, ply: usize, position: &Position<Eight>) -> i32 {
        self.evaluate_either(ply, position)
    }

    fn evaluate_ten(&mut self, ply: usize, position: &Position<Ten>) -> i32 {
        self.evaluate_either(ply, position)
    }

    fn evaluate_either<G: Geometry>(&mut self, ply: usize, position: &Position<G>) -> i32 {
        let score = dispatch!(self.level, simd => {
            let mut estimate = 0;
            if let Some(network) = &self.network {
                estimate += self.accumulators.evaluate(simd, network, ply, position);
            }
            if let Some(hand) = &mut self.hand {
                estimate += hand.evaluate(position);
            }
            endgame::adjust(position, &self.piece_values, estimate)
        });
        score.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}
