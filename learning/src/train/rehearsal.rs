//! Distillation: positions labelled by a teacher, which cost a hundredth of what a search does.
//!
//! Most positions in a search follow bad moves that no game shows. Rehearsing on random
//! departures from the games teaches a network to judge those as its teacher does.

use twofold_eval::{Evaluator, Scorer};
use twofold_rules::{AnyPosition, on_board};

use super::example::Example;
use crate::Corpus;

const ORIGINS: usize = 5_000_000;
const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 3..=12;
/// Only some plies of a walk are kept, since neighbours are much alike.
const KEPT_EVERY: usize = 2;

pub(super) struct Rehearsal<'a> {
    corpus: &'a Corpus,
    /// Positions of the games, from which the walks depart.
    origins: Vec<AnyPosition>,
    teacher: &'a Evaluator,
}

impl<'a> Rehearsal<'a> {
    pub fn new(corpus: &'a Corpus, teacher: &'a Evaluator) -> Self {
        let (stride, mut seen, mut origins) = (corpus.positions().div_ceil(ORIGINS), 0, Vec::new());
        corpus.for_each_sample(0.0, |sample| {
            if !sample.is_held_out {
                origins.extend((seen % stride == 0).then(|| sample.position.clone()));
                seen += 1;
            }
        });
        Self { corpus, origins, teacher }
    }

    /// About `count` examples that have not been seen before.
    pub fn examples(&self, count: usize, seed: u64) -> Vec<Example> {
        let mut examples = Vec::with_capacity(count);
        let mut random = fastrand::Rng::with_seed(seed);
        let mut scorer = Scorer::new(self.teacher, self.origins[0].variant());
        // The walks are counted too, in case a file holds only positions that give no example.
        for _ in 0..count {
            if examples.len() >= count {
                break;
            }
            let mut position = self.origins[random.usize(..self.origins.len())].clone();
            scorer.reset();
            for ply in 0..random.usize(RANDOM_PLIES) {
                if ply % KEPT_EVERY == 0 && !position.in_check() {
                    let score = on_board!(&position, position => scorer.evaluate(ply, position));
                    if !on_board!(&position, position => scorer.is_scored_by_rule(position, score))
                    {
                        let target = self.corpus.model().expected_points(score as f32);
                        examples.extend(Example::new(&position, None, target));
                    }
                }
                let moves = position.legal_moves();
                let Some(&chosen) = random.choice(&moves) else { break };
                on_board!(&mut position, position => {
                    scorer.note_move(ply, position, chosen);
                    position.play(chosen);
                });
            }
        }
        examples
    }
}
