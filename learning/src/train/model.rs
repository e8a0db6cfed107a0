//! The whole network in floating point, and its loss and gradient on examples.

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};
use twofold_eval::Leaps;
use twofold_eval::hand::Weights;
use twofold_eval::network::attacks::{ATTACK_INPUTS, ATTACK_WIDTH};
use twofold_eval::network::{Network, OUTPUT_BUCKETS, Parameters, feature_count};
use twofold_rules::{AnyPosition, Role, Size, on_board};

use super::example::{Attacks, Example, Features};
use super::factors::Factors;
use super::slice::{Activations, FloatSlice, SCALE, WIDTH};
use super::trainer::{CHUNK, Learner};
use crate::OutcomeModel;

#[derive(Clone)]
pub(super) struct Model {
    pub size: Size,
    /// A position that says how the pieces move.
    rules: AnyPosition,
    /// Piece values that the slices learn to amend; zero if a base already counts material.
    piece_values: [f32; Role::COUNT],
    pub slices: Vec<FloatSlice>,
    /// Whether the first slice has attack inputs.
    sees_attacks: bool,
}

/// The forward pass of a chunk of examples.
#[derive(Default)]
struct Pass {
    features: Vec<Features>,
    attacks: Vec<Attacks>,
    /// By slice, then by example.
    activations: Vec<Activations>,
    scores: Vec<f32>,
}

/// Only the first slice sees attacks.
#[inline(always)]
fn seen_by(slice: usize, attacks: &Attacks) -> &Attacks {
    static NONE: Attacks = [const { ArrayVec::new_const() }; 2];
    if slice == 0 { attacks } else { &NONE }
}

impl Model {
    /// A model that has no slices yet.
    pub fn empty(rules: &AnyPosition, has_base: bool) -> Self {
        let size = rules.size();
        let value = |role| if has_base { 0 } else { Weights::built_in(size).piece_value(role) };
        Self {
            size,
            rules: rules.clone(),
            piece_values: Role::ALL.map(|role| value(role) as f32),
            slices: Vec::new(),
            sees_attacks: false,
        }
    }

    /// The inverse of [`Model::quantize`]. The network must have the leaps of `rules`.
    pub fn of(network: &Network, rules: &AnyPosition) -> Self {
        let (parameters, firsts) = (network.parameters(), (0..network.width()).step_by(WIDTH));
        let mut model = Self {
            size: network.size(),
            rules: rules.clone(),
            piece_values: parameters.material,
            slices: firsts.map(|first| FloatSlice::of(&parameters, first)).collect(),
            sees_attacks: false,
        };
        if let Some(rows) = &parameters.attacks {
            model.add_attacks(rows);
        }
        model
    }

    /// Gives it attack inputs that change nothing yet, unless it has some. It must have a slice.
    pub fn see_attacks(&mut self) {
        if !self.sees_attacks {
            self.add_attacks(&vec![[0.0; _]; ATTACK_INPUTS]);
        }
    }

    fn add_attacks(&mut self, rows: &[[f32; ATTACK_WIDTH]]) {
        self.sees_attacks = true;
        self.slices[0].add_attacks(rows);
    }

    /// Adds random slices until it is that wide.
    pub fn widen(&mut self, width: usize, random: &mut fastrand::Rng) {
        while self.slices.len() * WIDTH < width {
            self.slices.push(FloatSlice::random(self.size, random));
        }
    }

    pub fn quantize(&self) -> Network {
        let mut parameters = Parameters {
            hidden: vec![Vec::new(); feature_count(self.size) + 1],
            attacks: self.sees_attacks.then(|| self.slices[0].attacks()),
            output: vec![Vec::new(); 2 * OUTPUT_BUCKETS],
            output_biases: [0.0; _],
            material: self.material(),
        };
        self.slices.iter().for_each(|slice| slice.append_to(&mut parameters));
        Network::quantize(self.size, Leaps::of(self.rules.variant()), &parameters)
    }

    fn material(&self) -> [f32; Role::COUNT] {
        Role::ALL.map(|role| {
            let changes = self.slices.iter().map(|slice| slice.piece_value(role));
            self.piece_values[role.index()] + changes.sum::<f32>()
        })
    }

    pub fn scores(&self, examples: &[Example]) -> Vec<f32> {
        let (mut pass, mut scores) = (Pass::default(), Vec::with_capacity(examples.len()));
        for chunk in examples.chunks(CHUNK) {
            self.forward(chunk, &mut pass);
            scores.extend(&pass.scores);
        }
        scores
    }

    fn forward(&self, examples: &[Example], pass: &mut Pass) {
        dispatch!(Level::new(), _ => self.vectorised_forward(examples, pass));
    }

    #[inline(always)]
    fn vectorised_forward(&self, examples: &[Example], pass: &mut Pass) {
        let material = self.material();
        pass.features.clear();
        pass.attacks.clear();
        pass.scores.clear();
        for example in examples {
            let features = example.unpack(self.size);
            let leads = features.leads.iter().zip(material);
            pass.scores.push(
                leads.fold(features.base, |sum, (&lead, value)| sum + f32::from(lead) * value),
            );
            pass.features.push(features);
            pass.attacks.push(match self.sees_attacks {
                true => on_board!(&self.rules, rules => example.attacks(rules)),
                false => Attacks::default(),
            });
        }
        pass.activations.resize(self.slices.len() * examples.len(), [[0.0; WIDTH]; 2]);
        let slices = self.slices.iter().zip(pass.activations.chunks_mut(examples.len()));
        for (number, (slice, activations)) in slices.enumerate() {
            for (index, activations) in activations.iter_mut().enumerate() {
                let attacks = seen_by(number, &pass.attacks[index]);
                pass.scores[index] += slice.forward(&pass.features[index], attacks, activations);
            }
        }
    }
}

impl Learner for Model {
    const IS_ANCHORED: bool = false;

    fn slices(&mut self) -> &mut [FloatSlice] {
        &mut self.slices
    }

    fn factors(&self, slice: usize) -> Factors {
        Factors::of_network(self.size, slice == 0 && self.sees_attacks)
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
            for (number, ((slice, activations), gradient)) in slices.zip(&mut *gradient).enumerate() {
                for (index, activations) in activations.iter().enumerate() {
                    let attacks = seen_by(number, &pass.attacks[index]);
                    let (features, slope) = (&pass.features[index], slopes[index]);
                    slice.backward(features, attacks, activations, slope, gradient);
                }
            }
        });
        total
    }
}
