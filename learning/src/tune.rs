//! Fitting the hand evaluation's weights to self-play, by gradient descent on expected points.

use std::ops::Range;

use twofold_eval::hand::{self, Term, Weights};
use twofold_rules::Role;

use crate::adam::{Adam, cosine_decay};
use crate::{Corpus, DataError, OutcomeModel};

const BATCH: usize = 4_096;
const LEARNING_RATE: f32 = 1.0;
/// Pulls a weight towards where it began, which settles the features that games seldom show.
const ANCHOR: f32 = 8e-6;
/// More than this adds time and memory, but nothing that a few hundred weights could use.
const ENOUGH_POSITIONS: usize = 3_000_000;

/// The settings of a tuning run.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The passes over the data.
    pub epochs: u32,
    /// From 0, to learn each position's own score, to 1, to learn the game's result.
    pub foresight: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { epochs: 4, foresight: 0.95 }
    }
}

/// What tuning found.
pub struct Tuned {
    /// Scaled so that a pawn is 100, with each piece's whole average worth in its material term.
    pub weights: Weights,
    /// The positions learnt from.
    pub positions: usize,
    /// The mean squared error on the held-out games, before and after.
    pub held_out_loss: [f32; 2],
}

struct Example {
    features: Range<usize>,
    middlegame_share: f32,
    target: f32,
}

struct Examples {
    /// A weight's place, and the mover's count less the opponent's.
    features: Vec<(u16, i16)>,
    training: Vec<Example>,
    held_out: Vec<Example>,
    /// How often each feature occurs, for either side, in the middlegame and the endgame.
    usage: Vec<[f64; 2]>,
    model: OutcomeModel,
}

impl Examples {
    fn new(corpus: &Corpus, foresight: f32, weight_count: usize) -> Self {
        let model = corpus.model();
        let mut examples = Self {
            features: vec![],
            training: vec![],
            held_out: vec![],
            usage: vec![[0.0; 2]; weight_count],
            model,
        };
        let (share, mut random) =
            (ENOUGH_POSITIONS as f32 / corpus.positions() as f32, fastrand::Rng::with_seed(0));
        corpus.for_each_sample(foresight, |sample| {
            if random.f32() >= share {
                return;
            }
            let (mut leads, mut seen) = (vec![0; weight_count], Vec::new());
            let middlegame_share = hand::features(sample.position, |color, place, count| {
                leads[place] += if color == sample.position.turn() { count } else { -count };
                seen.push(place);
            });
            for place in seen {
                examples.usage[place][0] += f64::from(middlegame_share);
                examples.usage[place][1] += f64::from(1.0 - middlegame_share);
            }
            let start = examples.features.len();
            examples.features.extend(
                (0..)
                    .zip(leads)
                    .filter(|&(_, lead)| lead != 0)
                    .map(|(place, lead)| (place, lead as i16)),
            );
            let example = Example {
                features: start..examples.features.len(),
                middlegame_share,
                target: sample.target,
            };
            if sample.is_held_out { &mut examples.held_out } else { &mut examples.training }
                .push(example);
        });
        examples
    }

    fn loss_and_slope(&self, weights: &[[f32; 2]], example: &Example) -> (f32, f32) {
        let mut sums = [0.0; 2];
        for &(place, lead) in &self.features[example.features.clone()] {
            sums[0] += f32::from(lead) * weights[usize::from(place)][0];
            sums[1] += f32::from(lead) * weights[usize::from(place)][1];
        }
        let score = sums[1] + example.middlegame_share * (sums[0] - sums[1]);
        self.model.loss_and_slope(score, example.target)
    }

    fn held_out_loss(&self, weights: &[[f32; 2]]) -> f32 {
        let total: f64 = self
            .held_out
            .iter()
            .map(|example| f64::from(self.loss_and_slope(weights, example).0))
            .sum();
        total as f32 / self.held_out.len() as f32
    }

    fn gradient(
        &self,
        weights: &[[f32; 2]],
        start: &[[f32; 2]],
        batch: &[Example],
    ) -> Vec<[f32; 2]> {
        let pull = |(now, start): (&[f32; 2], &[f32; 2])| {
            [0, 1].map(|phase| ANCHOR * (now[phase] - start[phase]))
        };
        let mut gradient: Vec<[f32; 2]> = weights.iter().zip(start).map(pull).collect();
        for example in batch {
            let slope = self.loss_and_slope(weights, example).1;
            for &(place, lead) in &self.features[example.features.clone()] {
                gradient[usize::from(place)][0] +=
                    slope * f32::from(lead) * example.middlegame_share;
                gradient[usize::from(place)][1] +=
                    slope * f32::from(lead) * (1.0 - example.middlegame_share);
            }
        }
        gradient
    }

    /// Moves the average of each piece's tables into its material term, which leaves every score
    /// as it was and makes that term the piece's value.
    fn gather_piece_values(&self, weights: &mut [[f32; 2]]) {
        for (role, term) in
            Role::ALL.into_iter().flat_map(|role| Term::PER_PIECE.map(|term| (role, term)))
        {
            for phase in [0, 1] {
                let places = || term.places_of(role);
                let total: f64 = places().map(|place| self.usage[place][phase]).sum();
                let weighted: f64 = places()
                    .map(|place| self.usage[place][phase] * f64::from(weights[place][phase]))
                    .sum();
                let mean = (weighted / total.max(1.0)) as f32;
                places().for_each(|place| weights[place][phase] -= mean);
                weights[Term::Material.places_of(role).start][phase] += mean;
            }
        }
        weights[Term::Material.places_of(Role::King).start] = [0.0; 2];
    }
}

impl Tuning {
    /// Fits the weights, beginning from `start`.
    pub fn run(&self, corpus: &Corpus, start: &Weights) -> Result<Tuned, DataError> {
        let initial: Vec<[f32; 2]> =
            start.values().iter().map(|pair| pair.map(|value| value as f32)).collect();
        let mut examples = Examples::new(corpus, self.foresight, initial.len());
        if examples.training.is_empty() || examples.held_out.is_empty() {
            return Err(DataError::TooFewGames);
        }
        let (mut weights, mut adam) = (initial.clone(), Adam::new(2 * initial.len()));
        for epoch in 0..self.epochs {
            fastrand::Rng::with_seed(epoch.into()).shuffle(&mut examples.training);
            for (index, batch) in examples.training.chunks(BATCH).enumerate() {
                let progress = (epoch as f32
                    + (index * BATCH) as f32 / examples.training.len() as f32)
                    / self.epochs as f32;
                let gradient = examples.gradient(&weights, &initial, batch);
                adam.step(
                    weights.as_flattened_mut(),
                    gradient.as_flattened(),
                    cosine_decay(LEARNING_RATE, progress),
                    0.0,
                );
            }
        }
        let held_out_loss = [examples.held_out_loss(&initial), examples.held_out_loss(&weights)];
        examples.gather_piece_values(&mut weights);
        Ok(Tuned {
            weights: in_centipawns(start, &weights),
            positions: examples.training.len(),
            held_out_loss,
        })
    }
}

fn in_centipawns(like: &Weights, fitted: &[[f32; 2]]) -> Weights {
    let pawn = fitted[Term::Material.places_of(Role::Pawn).start].iter().sum::<f32>() / 2.0;
    let mut weights = like.clone();
    for (pair, fitted) in weights.values_mut().iter_mut().zip(fitted) {
        *pair = fitted.map(|value| i32::from((value * 100.0 / pawn.max(1.0)).round() as i16));
    }
    weights
}
