//! The teacher: a network that is told about mobility, threats, pawn structure and king safety.
//!
//! It learns as much from a game as a piece-square network does from several, but is too slow to
//! search with. So it only labels positions for that network. Saved, it goes on learning from each
//! generation's games, and carries the lessons of those that are gone.

mod facts;
mod file;
mod layers;
mod survey;
mod training;

pub use file::TeacherError;
pub use training::{TeacherOrigin, TeacherTraining};

use fearless_simd::{Level, dispatch};
use twofold_eval::hand::Weights;
use twofold_eval::network::output_bucket;
use twofold_rules::{AnyPosition, Role, on_board};

use super::example::Example;
use super::factors::Factors;
use super::model::Model;
use super::slice::{FloatSlice, SCALE, WIDTH};
use super::trainer::{CHUNK, Learner};
use crate::OutcomeModel;
use layers::{FIRST_INPUT_ROW, Neurons};
use survey::{Inputs, survey};

/// How far the teacher's baseline goes from plain material to its predecessor's score. That passes
/// on what earlier games taught, and weakens the predecessor's errors. Teacher files depend on it.
const TRUST: f32 = 0.7;

/// A slow evaluation that is fitted to games, for a network to learn from.
#[derive(Clone)]
pub struct Teacher {
    /// A position that says how the pieces move.
    rules: AnyPosition,
    piece_values: [f32; Role::COUNT],
    /// The network that it first built on, which never changes.
    predecessor: Option<Model>,
    slices: Vec<FloatSlice>,
}

/// The forward pass of a chunk of examples.
#[derive(Default)]
struct Pass {
    /// Each example's inputs, and its output bucket.
    surveys: Vec<(Inputs, usize)>,
    /// By slice, then by example.
    neurons: Vec<Neurons>,
    scores: Vec<f32>,
}

impl Teacher {
    /// A teacher that has no slices yet.
    fn empty(rules: &AnyPosition, predecessor: Option<Model>) -> Self {
        let weights = Weights::built_in(rules.size());
        let piece_values = Role::ALL.map(|role| weights.piece_value(role) as f32);
        Self { rules: rules.clone(), piece_values, predecessor, slices: Vec::new() }
    }

    fn width(&self) -> usize {
        self.slices.len() * WIDTH
    }

    /// Adds slices until it is that wide. Its scores stay the same.
    fn widen(&mut self, width: usize, random: &mut fastrand::Rng) {
        while self.width() < width {
            self.slices.push(layers::silent_slice(self.rules.size(), random));
        }
    }

    fn scores(&self, examples: &[Example]) -> Vec<f32> {
        let (mut pass, mut scores) = (Pass::default(), Vec::with_capacity(examples.len()));
        for chunk in examples.chunks(CHUNK) {
            self.forward(chunk, &mut pass);
            scores.extend(&pass.scores);
        }
        scores
    }

    /// Gives each example the target that the teacher expects.
    pub(super) fn label(&self, outcomes: OutcomeModel, examples: &mut [Example]) {
        self.blend_targets(outcomes, 1.0, examples);
    }

    /// Moves each target that part of the way to what the teacher expects.
    fn blend_targets(&self, outcomes: OutcomeModel, part: f32, examples: &mut [Example]) {
        for (score, example) in self.scores(examples).into_iter().zip(examples) {
            let target = example.target();
            example.set_target(target + part * (outcomes.expected_points(score) - target));
        }
    }

    /// The scores that the teacher learns to correct.
    fn baselines(&self, examples: &[Example]) -> Vec<f32> {
        let material = examples.iter().map(|example| example.material(&self.piece_values));
        let Some(predecessor) = &self.predecessor else { return material.collect() };
        let blend = |(material, score): (f32, f32)| material + TRUST * (score - material);
        material.zip(predecessor.scores(examples)).map(blend).collect()
    }

    fn forward(&self, examples: &[Example], pass: &mut Pass) {
        pass.scores = self.baselines(examples);
        pass.surveys.resize_with(examples.len(), Default::default);
        pass.neurons.resize(self.slices.len() * examples.len(), Neurons::ZERO);
        dispatch!(Level::new(), _ => self.vectorised_forward(examples, pass));
    }

    #[inline(always)]
    fn vectorised_forward(&self, examples: &[Example], pass: &mut Pass) {
        for (example, (inputs, bucket)) in examples.iter().zip(&mut pass.surveys) {
            on_board!(&self.rules, rules => survey(rules, example, inputs));
            *bucket = output_bucket(self.rules.size(), example.count());
        }
        for (slice, neurons) in self.slices.iter().zip(pass.neurons.chunks_mut(examples.len())) {
            for (index, (inputs, bucket)) in pass.surveys.iter().enumerate() {
                pass.scores[index] += SCALE * neurons[index].forward(&slice.rows, inputs, *bucket);
            }
        }
    }
}

impl Learner for Teacher {
    /// What earlier games taught stays, unless the new ones speak against it.
    const IS_ANCHORED: bool = true;

    fn slices(&mut self) -> &mut [FloatSlice] {
        &mut self.slices
    }

    fn factors(&self, _slice: usize) -> Factors {
        let size = self.rules.size();
        Factors::new(FIRST_INPUT_ROW, facts::input_count(size), facts::likenesses(size))
    }

    fn learn(
        &self,
        outcomes: OutcomeModel,
        examples: &[Example],
        gradient: &mut [FloatSlice],
    ) -> f64 {
        let (mut pass, mut slopes, mut total) = (Pass::default(), [0.0; CHUNK], 0.0);
        dispatch!(Level::new(), _ => for chunk in examples.chunks(CHUNK) {
            self.forward(chunk, &mut pass);
            for (index, example) in chunk.iter().enumerate() {
                let (loss, slope) = outcomes.loss_and_slope(pass.scores[index], example.target());
                slopes[index] = slope * SCALE;
                total += f64::from(loss);
            }
            let slices = self.slices.iter().zip(pass.neurons.chunks(chunk.len()));
            for ((slice, neurons), gradient) in slices.zip(&mut *gradient) {
                for (index, (inputs, bucket)) in pass.surveys.iter().enumerate() {
                    let (rows, slope) = (&slice.rows, slopes[index]);
                    neurons[index].backward(rows, inputs, *bucket, slope, &mut gradient.rows);
                }
            }
        });
        total
    }
}

#[cfg(test)]
mod tests;
