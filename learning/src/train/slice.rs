//! Some of the network's neurons in floating point: their forward and backward passes.

use twofold_eval::network::attacks::{ATTACK_INPUTS, ATTACK_WIDTH};
use twofold_eval::network::{
    MAX_OUTPUT_WEIGHT, OUTPUT_BUCKETS, OUTPUT_SCALE, Parameters, feature_count,
};
use twofold_rules::{Role, Size};

use super::example::{Attacks, Features};

/// The trainer takes this many neurons at a time, so that their rows stay in the cache.
pub(super) const WIDTH: usize = 128;

pub(super) type FloatRow = [f32; WIDTH];
/// Each perspective's hidden values, clipped but not yet squared.
pub(super) type Activations = [FloatRow; 2];

/// Every parameter lies in a row, so that the optimiser sees one flat list. First come two rows
/// for each output, then a row whose first places hold the outputs' biases, one that holds changes
/// to the piece values, the hidden bias, and the inputs. The first slice may end with the attack
/// inputs, which use only the start of their rows.
const OUTPUT_BIAS_ROW: usize = 2 * OUTPUT_BUCKETS;
const MATERIAL_ROW: usize = OUTPUT_BIAS_ROW + 1;
const HIDDEN_BIAS_ROW: usize = MATERIAL_ROW + 1;
pub(super) const FIRST_INPUT_ROW: usize = HIDDEN_BIAS_ROW + 1;
pub(super) const SCALE: f32 = OUTPUT_SCALE as f32;

/// Aligned to cache lines, across which vector loads take twice as long.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Aligned(pub FloatRow);

/// A slice's parameters, or a gradient of the same shape.
#[derive(Clone)]
pub(super) struct FloatSlice {
    pub rows: Vec<Aligned>,
}

#[inline(always)]
pub(super) fn add_to(sum: &mut FloatRow, row: &FloatRow) {
    for neuron in 0..WIDTH {
        sum[neuron] += row[neuron];
    }
}

#[inline(always)]
fn add_start_to(sum: &mut FloatRow, row: &FloatRow) {
    for neuron in 0..ATTACK_WIDTH {
        sum[neuron] += row[neuron];
    }
}

fn padded(start: &[f32]) -> Aligned {
    Aligned(std::array::from_fn(|neuron| start.get(neuron).copied().unwrap_or(0.0)))
}

impl FloatSlice {
    pub fn random(size: Size, random: &mut fastrand::Rng) -> Self {
        let row = |index| {
            Aligned(std::array::from_fn(|_| match index {
                OUTPUT_BIAS_ROW | MATERIAL_ROW => 0.0,
                // Every neuron starts where it has a slope.
                HIDDEN_BIAS_ROW => 0.3,
                ..OUTPUT_BIAS_ROW => (random.f32() - 0.5) * 0.1,
                _ => (random.f32() - 0.5) * 0.04,
            }))
        };
        Self { rows: (0..FIRST_INPUT_ROW + feature_count(size)).map(row).collect() }
    }

    /// A network's neurons from `first` on. The first slice gets the outputs' biases.
    pub fn of(network: &Parameters, first: usize) -> Self {
        let part = |row: &Vec<f32>| padded(&row[first..]);
        let mut rows: Vec<_> = network.output.iter().map(part).collect();
        rows.resize(HIDDEN_BIAS_ROW, padded(&[]));
        if first == 0 {
            rows[OUTPUT_BIAS_ROW] = padded(&network.output_biases.map(|bias| bias / SCALE));
        }
        rows.extend(network.hidden.iter().map(part));
        rows[HIDDEN_BIAS_ROW..].rotate_right(1);
        Self { rows }
    }

    /// The inverse of [`FloatSlice::of`].
    pub fn append_to(&self, network: &mut Parameters) {
        let features = &self.rows[FIRST_INPUT_ROW..][..network.hidden.len() - 1];
        let rows = self.rows[..OUTPUT_BIAS_ROW]
            .iter()
            .chain(features)
            .chain([&self.rows[HIDDEN_BIAS_ROW]]);
        for (whole, part) in network.output.iter_mut().chain(&mut network.hidden).zip(rows) {
            whole.extend(part.0);
        }
        for (sum, bias) in network.output_biases.iter_mut().zip(self.rows[OUTPUT_BIAS_ROW].0) {
            *sum += SCALE * bias;
        }
    }

    pub fn add_attacks(&mut self, rows: &[[f32; ATTACK_WIDTH]]) {
        self.rows.extend(rows.iter().map(|row| padded(row)));
    }

    /// The inverse of [`FloatSlice::add_attacks`].
    pub fn attacks(&self) -> Vec<[f32; ATTACK_WIDTH]> {
        let rows = &self.rows[self.attack_row(0)..];
        rows.iter().map(|row| std::array::from_fn(|neuron| row.0[neuron])).collect()
    }

    #[inline(always)]
    fn attack_row(&self, input: usize) -> usize {
        self.rows.len() - ATTACK_INPUTS + input
    }

    pub fn clear(&mut self) {
        self.rows.fill(Aligned([0.0; WIDTH]));
    }

    /// Keeps the output weights, which begin the flat list, within what quantising can hold.
    pub fn limit_output_weights(parameters: &mut [f32]) {
        parameters[..OUTPUT_BIAS_ROW * WIDTH]
            .iter_mut()
            .for_each(|weight| *weight = weight.clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT));
    }

    /// What this slice adds to a role's value, in centipawns.
    #[inline(always)]
    pub fn piece_value(&self, role: Role) -> f32 {
        SCALE * self.rows[MATERIAL_ROW].0[role.index()]
    }

    /// This slice's part of the score, without material.
    #[inline(always)]
    pub fn forward(
        &self,
        features: &Features,
        attacks: &Attacks,
        activations: &mut Activations,
    ) -> f32 {
        const LANES: usize = 16;
        let mut sums = [0.0; LANES];
        for (view, clipped) in activations.iter_mut().enumerate() {
            let mut hidden = self.rows[HIDDEN_BIAS_ROW].0;
            for &input in &features.inputs[view] {
                add_to(&mut hidden, &self.rows[FIRST_INPUT_ROW + usize::from(input)].0);
            }
            for &input in &attacks[view] {
                add_start_to(&mut hidden, &self.rows[self.attack_row(input.into())].0);
            }
            for (clipped, hidden) in clipped.iter_mut().zip(hidden) {
                *clipped = hidden.clamp(0.0, 1.0);
            }
            // Separate sums, since the compiler may not reorder one long one.
            let weights = self.rows[2 * features.output + view].0.as_chunks::<LANES>().0;
            for (values, weights) in clipped.as_chunks::<LANES>().0.iter().zip(weights) {
                for lane in 0..LANES {
                    sums[lane] += values[lane] * values[lane] * weights[lane];
                }
            }
        }
        SCALE * (sums.iter().sum::<f32>() + self.rows[OUTPUT_BIAS_ROW].0[features.output])
    }

    /// Adds one example's part to the gradient, given the loss's slope by the output.
    #[inline(always)]
    pub fn backward(
        &self,
        features: &Features,
        attacks: &Attacks,
        activations: &Activations,
        slope: f32,
        gradient: &mut Self,
    ) {
        gradient.rows[OUTPUT_BIAS_ROW].0[features.output] += slope;
        for (sum, lead) in gradient.rows[MATERIAL_ROW].0.iter_mut().zip(features.leads) {
            *sum += slope * f32::from(lead);
        }
        for (view, clipped) in activations.iter().enumerate() {
            let row = 2 * features.output + view;
            let (weights, weight_slopes) = (&self.rows[row].0, &mut gradient.rows[row].0);
            let mut hidden_slopes = [0.0; WIDTH];
            for (neuron, &value) in clipped.iter().enumerate() {
                weight_slopes[neuron] += slope * value * value;
                let activation_slope = if value < 1.0 { 2.0 * value } else { 0.0 };
                hidden_slopes[neuron] = slope * activation_slope * weights[neuron];
            }
            add_to(&mut gradient.rows[HIDDEN_BIAS_ROW].0, &hidden_slopes);
            for &input in &features.inputs[view] {
                add_to(&mut gradient.rows[FIRST_INPUT_ROW + usize::from(input)].0, &hidden_slopes);
            }
            for &input in &attacks[view] {
                add_start_to(&mut gradient.rows[self.attack_row(input.into())].0, &hidden_slopes);
            }
        }
    }
}
