//! One slice of the teacher: two hidden layers and an output. The slices' outputs add up.

use twofold_eval::network::OUTPUT_BUCKETS;
use twofold_rules::Size;

use super::facts::input_count;
use super::survey::Inputs;
use crate::train::slice::{Activations, Aligned, FloatRow, FloatSlice, WIDTH, add_to};

/// The neurons of the second hidden layer, which the output sees beside the first.
const DEEP: usize = 16;

/// The parameters lie in rows: two for each output, two for each deep neuron, the outputs' weights
/// for those neurons, three rows of biases, and the inputs.
const FIRST_DEEP_ROW: usize = 2 * OUTPUT_BUCKETS;
const DEEP_OUTPUT_ROW: usize = FIRST_DEEP_ROW + 2 * DEEP;
const OUTPUT_BIAS_ROW: usize = DEEP_OUTPUT_ROW + 1;
const DEEP_BIAS_ROW: usize = OUTPUT_BIAS_ROW + 1;
const HIDDEN_BIAS_ROW: usize = DEEP_BIAS_ROW + 1;
pub(super) const FIRST_INPUT_ROW: usize = HIDDEN_BIAS_ROW + 1;

/// Each output also takes one hidden value unclipped, so that plain sums need no neuron.
const LINEAR_WEIGHTS: [f32; 2] = [0.5, -0.5];

pub(super) fn row_count(size: Size) -> usize {
    FIRST_INPUT_ROW + input_count(size)
}

/// A random slice whose output is 0, so that adding it changes no score.
pub(super) fn silent_slice(size: Size, random: &mut fastrand::Rng) -> FloatSlice {
    let row = |index| {
        Aligned(std::array::from_fn(|neuron| match (index, random.f32() - 0.5) {
            (FIRST_DEEP_ROW..DEEP_OUTPUT_ROW, noise) => 0.15 * noise,
            // Every neuron starts where it has a slope.
            (DEEP_BIAS_ROW, _) => 0.1,
            (HIDDEN_BIAS_ROW, _) => 0.3,
            (FIRST_INPUT_ROW.., noise) if neuron >= OUTPUT_BUCKETS => 0.025 * noise,
            _ => 0.0,
        }))
    };
    FloatSlice { rows: (0..row_count(size)).map(row).collect() }
}

/// The values of a slice's neurons for one example.
#[derive(Clone, Copy)]
pub(super) struct Neurons {
    clipped: Activations,
    deep: [f32; DEEP],
}

impl Neurons {
    pub const ZERO: Self = Self { clipped: [[0.0; WIDTH]; 2], deep: [0.0; DEEP] };

    /// Sets the values, and returns the output of that bucket.
    #[inline(always)]
    pub fn forward(&mut self, rows: &[Aligned], inputs: &Inputs, bucket: usize) -> f32 {
        let mut sum = rows[OUTPUT_BIAS_ROW].0[bucket];
        for (view, linear_weight) in LINEAR_WEIGHTS.into_iter().enumerate() {
            let mut hidden = rows[HIDDEN_BIAS_ROW].0;
            for &input in &inputs[view] {
                add_to(&mut hidden, &rows[FIRST_INPUT_ROW + usize::from(input)].0);
            }
            // Indexing the whole row would keep it out of the registers.
            let linear: [f32; OUTPUT_BUCKETS] = std::array::from_fn(|neuron| hidden[neuron]);
            sum += linear_weight * linear[bucket];
            for (clipped, value) in self.clipped[view].iter_mut().zip(hidden) {
                *clipped = value.clamp(0.0, 1.0);
            }
        }
        let squared = self.squared();
        sum += dot(&squared, &rows[2 * bucket..]);
        for (neuron, value) in self.deep.iter_mut().enumerate() {
            let weights = &rows[FIRST_DEEP_ROW + 2 * neuron..];
            *value = (dot(&squared, weights) + rows[DEEP_BIAS_ROW].0[neuron]).max(0.0);
            sum += *value * rows[DEEP_OUTPUT_ROW].0[bucket * DEEP + neuron];
        }
        sum
    }

    /// Adds the example's part to the gradient, given the loss's slope by the output.
    #[inline(always)]
    pub fn backward(
        &self,
        rows: &[Aligned],
        inputs: &Inputs,
        bucket: usize,
        slope: f32,
        gradient: &mut [Aligned],
    ) {
        let (squared, mut slopes) = (self.squared(), [[0.0; WIDTH]; 2]);
        gradient[OUTPUT_BIAS_ROW].0[bucket] += slope;
        undo_dot(&squared, &rows[2 * bucket..], slope, &mut slopes, &mut gradient[2 * bucket..]);
        for (neuron, &value) in self.deep.iter().enumerate() {
            if value > 0.0 {
                let (place, first) = (bucket * DEEP + neuron, FIRST_DEEP_ROW + 2 * neuron);
                gradient[DEEP_OUTPUT_ROW].0[place] += slope * value;
                let slope = slope * rows[DEEP_OUTPUT_ROW].0[place];
                gradient[DEEP_BIAS_ROW].0[neuron] += slope;
                undo_dot(&squared, &rows[first..], slope, &mut slopes, &mut gradient[first..]);
            }
        }
        for (view, linear_weight) in LINEAR_WEIGHTS.into_iter().enumerate() {
            for (slope, &value) in slopes[view].iter_mut().zip(&self.clipped[view]) {
                *slope *= if value < 1.0 { 2.0 * value } else { 0.0 };
            }
            slopes[view][bucket] += linear_weight * slope;
            let hidden_slopes = slopes[view];
            add_to(&mut gradient[HIDDEN_BIAS_ROW].0, &hidden_slopes);
            for &input in &inputs[view] {
                add_to(&mut gradient[FIRST_INPUT_ROW + usize::from(input)].0, &hidden_slopes);
            }
        }
    }

    #[inline(always)]
    fn squared(&self) -> Activations {
        let mut squared = self.clipped;
        for value in squared.as_flattened_mut() {
            *value *= *value;
        }
        squared
    }
}

/// Both perspectives' values times the first two rows of weights.
#[inline(always)]
fn dot(values: &Activations, weights: &[Aligned]) -> f32 {
    let (first, second) = (&weights[0].0, &weights[1].0);
    let mut products = [0.0; WIDTH];
    for neuron in 0..WIDTH {
        products[neuron] = values[0][neuron] * first[neuron] + values[1][neuron] * second[neuron];
    }
    // The compiler may not reorder one long sum, so this adds up in a tree.
    let quarters: [f32; 4] = fold(&fold::<16>(&fold::<32>(&products)));
    (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}

/// The sum of the parts of that length.
#[inline(always)]
fn fold<const LENGTH: usize>(values: &[f32]) -> [f32; LENGTH] {
    let parts = values.as_chunks::<LENGTH>().0;
    let mut sums = parts[0];
    for part in &parts[1..] {
        for lane in 0..LENGTH {
            sums[lane] += part[lane];
        }
    }
    sums
}

/// Passes the slope by a [`dot`] product on to its values and its weights.
#[inline(always)]
fn undo_dot(
    values: &Activations,
    weights: &[Aligned],
    slope: f32,
    value_slopes: &mut Activations,
    weight_slopes: &mut [Aligned],
) {
    for view in 0..2 {
        add_scaled(&mut value_slopes[view], slope, &weights[view].0);
        add_scaled(&mut weight_slopes[view].0, slope, &values[view]);
    }
}

#[inline(always)]
fn add_scaled(sum: &mut FloatRow, factor: f32, row: &FloatRow) {
    for neuron in 0..WIDTH {
        sum[neuron] += factor * row[neuron];
    }
}
