//! Distillation: positions labelled by a teacher, which cost a hundredth of what a search does.
//!
//! Most positions in a search follow moves that no game shows. Rehearsing on random departures from
//! the games teaches a network to judge those as its teacher does.

use fastrand::Rng;
use rayon::prelude::*;
use twofold_eval::{Evaluator, Scorer};
use twofold_rules::{Bitboard, Geometry, Move, MoveFilter, Position, Role, on_board};

use super::example::Example;
use super::teacher::Teacher;
use crate::Corpus;

const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 2..=10;
/// A random move that loses material is drawn again, up to this many times.
const REDRAWS: usize = 2;
/// The games are shared out in parts of this many, and so many parts are in memory at a time.
const PART: usize = 64;
const PARTS_AT_ONCE: usize = 64;

/// Who labels the positions.
#[derive(Clone, Copy)]
pub(super) enum Labeller<'a> {
    Evaluator(&'a Evaluator),
    Teacher(&'a Teacher),
}

/// Adds about `for_each` examples for each position that is learnt from.
pub(super) fn rehearse(
    corpus: &Corpus,
    labeller: Labeller,
    for_each: f32,
    random: &mut Rng,
    examples: &mut Vec<Example>,
) {
    let parts: Vec<_> =
        (0..corpus.games()).step_by(PART).map(|first| (first, random.u64(..))).collect();
    for parts in parts.chunks(PARTS_AT_ONCE) {
        let rehearse_part = |&(first, seed): &(usize, u64)| {
            let evaluator = match labeller {
                Labeller::Evaluator(evaluator) => evaluator,
                Labeller::Teacher(_) => &Evaluator::default(),
            };
            let scorer = Scorer::new(evaluator, corpus.any_position().variant());
            let mut walker =
                Walker { corpus, scorer, random: Rng::with_seed(seed), examples: Vec::new() };
            let mut wanted = 0.0;
            corpus.for_each_sample_of(first..corpus.games().min(first + PART), 0.0, |sample| {
                wanted += if sample.is_held_out { 0.0 } else { for_each };
                // The walks are counted too, since some positions lead to no example.
                for _ in 0..for_each.ceil() as usize {
                    if !sample.is_held_out && walker.examples.len() < wanted as usize {
                        on_board!(sample.position, origin => walker.walk(origin));
                    }
                }
            });
            if let Labeller::Teacher(teacher) = labeller {
                teacher.label(corpus.model(), &mut walker.examples);
            }
            walker.examples
        };
        examples
            .extend(parts.par_iter().map(rehearse_part).collect::<Vec<_>>().into_iter().flatten());
    }
}

struct Walker<'a> {
    corpus: &'a Corpus,
    scorer: Scorer,
    random: Rng,
    examples: Vec<Example>,
}

impl Walker<'_> {
    /// Plays at random, but takes what hangs, so that the positions which it keeps are at rest as
    /// those of the games are.
    fn walk<G: Geometry>(&mut self, origin: &Position<G>) {
        let mut position = origin.clone();
        self.scorer.reset();
        for ply in 0..=self.random.usize(RANDOM_PLIES) {
            let capture = self.winning_capture(&position).filter(|_| ply > 0);
            // Neighbours are much alike, so only some are kept.
            if ply > 0 && capture.is_none() && !position.in_check() && self.random.bool() {
                self.keep(ply, &position);
            }
            let Some(chosen) = capture.or_else(|| self.random_move(&position)) else { return };
            self.scorer.note_move(ply, &position, chosen);
            position.play(chosen);
        }
    }

    fn keep<G: Geometry>(&mut self, ply: usize, position: &Position<G>) {
        let score = self.scorer.evaluate(ply, position);
        if !self.scorer.is_scored_by_rule(position, score) {
            let target = self.corpus.model().expected_points(score as f32);
            self.examples.extend(Example::pack(position, 0, target));
        }
    }

    /// Roughly what a move wins: its victim, less the mover if that can be taken at a profit.
    fn gain<G: Geometry>(&self, position: &Position<G>, mover: Role, chosen: Move) -> i32 {
        let value = |role: Role| self.scorer.piece_values()[role.index()];
        let occupied = position.occupied() ^ Bitboard::single(chosen.from());
        let attackers = position.attackers(chosen.to(), occupied) & occupied;
        let enemies = attackers & position.side(!position.turn());
        let won = position.captured(chosen).or(chosen.promotion()).map_or(0, value);
        let loss = |enemy| match position.piece_at(enemy).map(|piece| piece.role()) {
            _ if attackers == enemies => value(mover),
            Some(Role::King) | None => 0,
            Some(role) => value(mover) - value(role),
        };
        won - enemies.into_iter().map(loss).fold(0, i32::max)
    }

    fn winning_capture<G: Geometry>(&self, position: &Position<G>) -> Option<Move> {
        let mut best = (self.scorer.piece_values()[Role::Pawn.index()] / 2, None);
        position.for_each_move(MoveFilter::Noisy, |mover, found| {
            let gain = self.gain(position, mover, found);
            if gain > best.0 {
                best = (gain, Some(found));
            }
        });
        best.1
    }

    fn random_move<G: Geometry>(&mut self, position: &Position<G>) -> Option<Move> {
        let moves = position.legal_moves();
        let mut chosen = *self.random.choice(&moves)?;
        for _ in 0..REDRAWS {
            if self.gain(position, position.moved_role(chosen), chosen) >= 0 {
                break;
            }
            chosen = *self.random.choice(&moves)?;
        }
        Some(chosen)
    }
}
