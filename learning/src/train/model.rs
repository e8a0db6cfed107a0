//! The whole network in floating point, and its loss and gradient on examples.

use fearless_simd::{Level, dispatch};
use twofold_eval::hand::Weights;
use twofold_eval::network::{Network, WIDTH};
use twofold_rules::{Role, Size};

use super::example::{Example, Features};
use super::factors::Factors;
use super::slice::{Activations, FloatSlice, SCALE};
use super::trainer::Learner;
use crate::OutcomeModel;

/// This many examples pass through one slice before the next, while its rows are in the cache.
const CHUNK: usize = 128;

pub(super) struct Model {
    pub size: Size,
    /// Piece values that the slices learn to amend; zero if a base already counts material.
    piece_values: [f32; Role::COUNT],
    pub slices: Vec<FloatSlice>,
}

/// The forward pass of a chunk of examples.
#[derive(Default)]
struct Pass {
    features: Vec<Features>,
    /// By slice, then by example.
    activations: Vec<Activations>,
    scores: Vec<f32>,
}

impl Model {
    /// A model that has no slices yet.
    pub fn empty(size: Size, has_base: bool) -> Self {
        let value = |role| if has_base { 0 } else { Weights::built_in(size).piece_value(role) };
        Self { size, piece_values: Role::ALL.map(|role| value(role) as f32), slices: Vec::new() }
    }

    /// The inverse of [`Model::quantise`].
    pub fn of(network: &Network) -> Self {
        let (.., material) = network.parts();
        Self {
            size: network.size(),
            piece_values: material.map(f32::from),
            slices: network.slices().iter().map(FloatSlice::of).collect(),
        }
    }

    /// Adds random slices until it is that wide.
    pub fn widen(&mut self, width: usize, random: &mut fastrand::Rng) {
        while self.slices.len() * WIDTH < width {
            self.slices.push(FloatSlice::random(self.size, random));
        }
    }

    pub fn quantise(&self) -> Network {
        let slices = self.slices.iter().map(FloatSlice::quantise).collect();
        Network::from_slices(self.size, slices, self.material().map(|value| value.round() as i16))
    }

    fn material(&self) -> [f32; Role::COUNT] {
        Role::ALL.map(|role| {
            let changes = self.slices.iter().map(|slice| slice.piece_value(role));
            self.piece_values[role.index()] + changes.sum::<f32>()
        })
    }

    pub fn scores(&self, examples: &[Example]) -> Vec<f32> {
        let (mut pass, mut scores) = (Pass::default(), Vec::with_capacity(examples.len()));
        dispatch!(Level::new(), _ => for chunk in examples.chunks(CHUNK) {
            self.forward(chunk, &mut pass);
            scores.extend(&pass.scores);
        });
        scores
    }

    #[inline(always)]
    fn forward(&self, examples: &[Example], pass: &mut Pass) {
        let material = self.material();
        pass.features.clear();
        pass.scores.clear();
        for example in examples {
            let features = example.unpack(self.size);
            let leads = features.leads.iter().zip(material);
            pass.scores.push(
                leads.fold(features.base, |sum, (&lead, value)| sum + f32::from(lead) * value),
            );
            pass.features.push(features);
        }
        pass.activations.resize(self.slices.len() * examples.len(), [[0.0; WIDTH]; 2]);
        for (slice, activations) in
            self.slices.iter().zip(pass.activations.chunks_mut(examples.len()))
        {
            for (index, activations) in activations.iter_mut().enumerate() {
                pass.scores[index] += slice.forward(&pass.features[index], activations);
            }
        }
    }
}

impl Learner for Model {
    fn slices(&mut self) -> &mut [FloatSlice] {
        &mut self.slices
    }

    fn factors(&self) -> Factors {
        Factors::of_piece_squares(self.size)
    }

    #[inline(always)]
    fn limit(parameters: &mut [f32]) {
        FloatSlice::limit_output_weights(parameters);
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
            for (index, features) in pass.features.iter().enumerate() {
                let (loss, slope) = outcomes.loss_and_slope(pass.scores[index], features.target);
                slopes[index] = slope * SCALE;
                total += f64::from(loss);
            }
            let slices = self.slices.iter().zip(pass.activations.chunks(chunk.len()));
            for ((slice, activations), gradient) in slices.zip(&mut *gradient) {
                for (index, activations) in activations.iter().enumerate() {
                    slice.backward(&pass.features[index], activations, slopes[index], gradient);
                }
            }
        });
        total
    }
}
