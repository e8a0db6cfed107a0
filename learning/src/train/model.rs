//! The network in floating point, with its gradient.

use twofold_eval::hand::Weights;
use twofold_eval::network::{
    HIDDEN_ONE, MAX_OUTPUT_WEIGHT, Network, OUTPUT_ONE, OUTPUT_SCALE, OUTPUTS, Output, Row, WIDTH,
    input_count,
};
use twofold_rules::{Role, Size};

use super::dataset::{Dataset, Example};

pub(super) type FloatRow = [f32; WIDTH];

/// Every parameter lies in a row, so that the optimiser sees one flat list. First come two rows
/// for each output, then a row whose first places hold the outputs' biases, one that holds changes
/// to the piece values, the hidden bias, and the inputs.
const OUTPUT_BIAS_ROW: usize = 2 * OUTPUTS;
const MATERIAL_ROW: usize = OUTPUT_BIAS_ROW + 1;
const HIDDEN_BIAS_ROW: usize = MATERIAL_ROW + 1;
pub(super) const FIRST_INPUT_ROW: usize = HIDDEN_BIAS_ROW + 1;
const SCALE: f32 = OUTPUT_SCALE as f32;

/// Aligned to cache lines, across which vector loads take twice as long.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Aligned(pub FloatRow);

/// A network's parameters, or a gradient of the same shape.
#[derive(Clone)]
pub(super) struct Model {
    size: Size,
    /// Piece values that the model learns to amend; zero if its base already counts material.
    piece_values: [f32; Role::COUNT],
    pub rows: Vec<Aligned>,
}

pub(super) struct Forward {
    /// Each view's hidden values, clipped but not yet squared.
    clipped: [FloatRow; 2],
    pub score: f32,
}

#[inline(always)]
pub(super) fn add_to(sum: &mut FloatRow, row: &FloatRow) {
    for neuron in 0..WIDTH {
        sum[neuron] += row[neuron];
    }
}

impl Model {
    pub fn random(size: Size, has_base: bool, random: &mut fastrand::Rng) -> Self {
        let row = |index| {
            Aligned(std::array::from_fn(|_| match index {
                OUTPUT_BIAS_ROW | MATERIAL_ROW => 0.0,
                // Every neuron starts where it has a slope.
                HIDDEN_BIAS_ROW => 0.3,
                ..OUTPUT_BIAS_ROW => (random.f32() - 0.5) * 0.1,
                _ => (random.f32() - 0.5) * 0.04,
            }))
        };
        let piece_values = if has_base {
            [0.0; Role::COUNT]
        } else {
            Role::ALL.map(|role| Weights::built_in(size).piece_value(role) as f32)
        };
        Self {
            size,
            piece_values,
            rows: (0..FIRST_INPUT_ROW + input_count(size)).map(row).collect(),
        }
    }

    /// The inverse of [`Model::quantise`].
    pub fn of(network: &Network) -> Self {
        let (inputs, hidden_bias, outputs, material) = network.parts();
        let float = |row: &Row, one| Aligned(row.0.map(|value| f32::from(value) / f32::from(one)));
        let output_weights = outputs.iter().flat_map(|output| &output.weights);
        let mut rows: Vec<_> = output_weights.map(|row| float(row, OUTPUT_ONE)).collect();
        rows.resize(HIDDEN_BIAS_ROW, Aligned([0.0; WIDTH]));
        for (bias, output) in rows[OUTPUT_BIAS_ROW].0.iter_mut().zip(outputs) {
            *bias = f32::from(output.bias) / SCALE;
        }
        rows.extend([hidden_bias].into_iter().chain(inputs).map(|row| float(row, HIDDEN_ONE)));
        Self { size: network.size(), piece_values: material.map(f32::from), rows }
    }

    pub fn clear(&mut self) {
        self.rows.fill(Aligned([0.0; WIDTH]));
    }

    /// Keeps the output weights, which begin the flat list, within what quantising can hold.
    pub fn limit_output_weights(parameters: &mut [f32]) {
        let limit = f32::from(MAX_OUTPUT_WEIGHT) / f32::from(OUTPUT_ONE);
        parameters[..OUTPUT_BIAS_ROW * WIDTH]
            .iter_mut()
            .for_each(|weight| *weight = weight.clamp(-limit, limit));
    }

    fn piece_value(&self, role: usize) -> f32 {
        self.piece_values[role] + SCALE * self.rows[MATERIAL_ROW].0[role]
    }

    #[inline(always)]
    pub fn forward(&self, dataset: &Dataset, example: &Example) -> Forward {
        const LANES: usize = 16;
        let output = usize::from(example.output);
        let (mut clipped, mut sums) = ([[0.0; WIDTH]; 2], [0.0; LANES]);
        for (view, inputs) in dataset.views(example).into_iter().enumerate() {
            let mut hidden = self.rows[HIDDEN_BIAS_ROW].0;
            for &input in inputs {
                add_to(&mut hidden, &self.rows[FIRST_INPUT_ROW + usize::from(input)].0);
            }
            for (clipped, hidden) in clipped[view].iter_mut().zip(hidden) {
                *clipped = hidden.clamp(0.0, 1.0);
            }
            // Separate sums, since the compiler may not reorder one long one.
            let weights = self.rows[2 * output + view].0.as_chunks::<LANES>().0;
            for (values, weights) in clipped[view].as_chunks::<LANES>().0.iter().zip(weights) {
                for lane in 0..LANES {
                    sums[lane] += values[lane] * values[lane] * weights[lane];
                }
            }
        }
        let material: f32 = (0..Role::COUNT)
            .map(|role| f32::from(example.leads[role]) * self.piece_value(role))
            .sum();
        Forward {
            clipped,
            score: example.base
                + material
                + SCALE * (sums.iter().sum::<f32>() + self.rows[OUTPUT_BIAS_ROW].0[output]),
        }
    }

    /// Adds one example's part to the gradient, given the loss's slope by the output.
    #[inline(always)]
    fn backward(
        &self,
        dataset: &Dataset,
        example: &Example,
        forward: &Forward,
        slope: f32,
        gradient: &mut Self,
    ) {
        let output = usize::from(example.output);
        gradient.rows[OUTPUT_BIAS_ROW].0[output] += slope;
        for (sum, lead) in gradient.rows[MATERIAL_ROW].0.iter_mut().zip(example.leads) {
            *sum += slope * f32::from(lead);
        }
        for (view, inputs) in dataset.views(example).into_iter().enumerate() {
            let (weights, weight_slopes) =
                (&self.rows[2 * output + view].0, &mut gradient.rows[2 * output + view].0);
            let mut hidden_slopes = [0.0; WIDTH];
            for (neuron, &value) in forward.clipped[view].iter().enumerate() {
                weight_slopes[neuron] += slope * value * value;
                let activation_slope = if value < 1.0 { 2.0 * value } else { 0.0 };
                hidden_slopes[neuron] = slope * activation_slope * weights[neuron];
            }
            add_to(&mut gradient.rows[HIDDEN_BIAS_ROW].0, &hidden_slopes);
            for &input in inputs {
                add_to(&mut gradient.rows[FIRST_INPUT_ROW + usize::from(input)].0, &hidden_slopes);
            }
        }
    }

    /// Adds the examples' gradient to `gradient`, and returns their summed loss.
    #[inline(always)]
    pub fn learn(&self, dataset: &Dataset, examples: &[Example], gradient: &mut Self) -> f32 {
        let mut total = 0.0;
        for example in examples {
            let forward = self.forward(dataset, example);
            let (loss, slope) = dataset.outcome_model.loss_and_slope(forward.score, example.target);
            self.backward(dataset, example, &forward, slope * SCALE, gradient);
            total += loss;
        }
        total
    }

    #[inline(always)]
    pub fn mean_loss(&self, dataset: &Dataset, examples: &[Example]) -> f32 {
        let mut total = 0.0;
        for example in examples {
            total += f64::from(
                dataset
                    .outcome_model
                    .loss_and_slope(self.forward(dataset, example).score, example.target)
                    .0,
            );
        }
        total as f32 / examples.len() as f32
    }

    pub fn quantise(&self) -> Network {
        let row = |index: usize, one: i16| {
            Row(self.rows[index].0.map(|value| (value * f32::from(one)).round() as i16))
        };
        let outputs = std::array::from_fn(|output| Output {
            weights: [0, 1].map(|view| row(2 * output + view, OUTPUT_ONE)),
            bias: (SCALE * self.rows[OUTPUT_BIAS_ROW].0[output]).round() as i16,
        });
        let material = std::array::from_fn(|role| self.piece_value(role).round() as i16);
        Network::new(
            self.size,
            |input| row(FIRST_INPUT_ROW + input, HIDDEN_ONE),
            row(HIDDEN_BIAS_ROW, HIDDEN_ONE),
            outputs,
            material,
        )
    }
}
