//! The teacher: a network that is told about mobility, threats, pawn structure and king safety.
//!
//! It learns as much from a game as a piece-square network does from several, but is too slow to
//! search with. So it only labels positions for that network, and is never saved.

mod facts;
mod survey;

use fearless_simd::{Level, dispatch};
use twofold_eval::hand::Weights;
use twofold_eval::network::{OUTPUT_BUCKETS, output_bucket};
use twofold_rules::{AnyPosition, Role, on_board};

use super::example::Example;
use super::factors::Factors;
use super::model::Model;
use super::slice::{Activations, Aligned, FloatRow, FloatSlice, SCALE, WIDTH, add_to};
use super::trainer::Learner;
use crate::OutcomeModel;
use survey::{Inputs, survey};

/// The neurons of the second hidden layer, which the output sees beside the first.
const DEEP: usize = 16;

/// The parameters lie in rows: two for each output, two for each deep neuron, the outputs' weights
/// for those neurons, three rows of biases, and the inputs.
const FIRST_DEEP_ROW: usize = 2 * OUTPUT_BUCKETS;
const DEEP_OUTPUT_ROW: usize = FIRST_DEEP_ROW + 2 * DEEP;
const OUTPUT_BIAS_ROW: usize = DEEP_OUTPUT_ROW + 1;
const DEEP_BIAS_ROW: usize = OUTPUT_BIAS_ROW + 1;
const HIDDEN_BIAS_ROW: usize = DEEP_BIAS_ROW + 1;
const FIRST_INPUT_ROW: usize = HIDDEN_BIAS_ROW + 1;

/// Each output also takes one hidden value unclipped, so that plain sums need no neuron.
const LINEAR_WEIGHTS: [f32; 2] = [0.5, -0.5];

/// How far the teacher's baseline goes from plain material to an earlier network's score. That
/// passes on what earlier games taught, while the network's own errors fade with each generation.
const TRUST: f32 = 0.8;

pub(super) struct Teacher {
    /// Any position of the board.
    rules: AnyPosition,
    piece_values: [f32; Role::COUNT],
    predecessor: Option<Model>,
    parameters: [FloatSlice; 1],
}

/// The forward pass of one example.
struct Pass {
    inputs: Inputs,
    output: usize,
    clipped: Activations,
    squared: Activations,
    deep: [f32; DEEP],
}

impl Pass {
    fn new() -> Self {
        let zeros = [[0.0; WIDTH]; 2];
        Self {
            inputs: Inputs::default(),
            output: 0,
            clipped: zeros,
            squared: zeros,
            deep: [0.0; DEEP],
        }
    }
}

impl Teacher {
    pub fn random(
        rules: AnyPosition,
        predecessor: Option<Model>,
        random: &mut fastrand::Rng,
    ) -> Self {
        let row = |index| {
            Aligned(std::array::from_fn(|_| match (index, random.f32() - 0.5) {
                (..FIRST_DEEP_ROW, noise) => 0.1 * noise,
                (..DEEP_OUTPUT_ROW, noise) => 0.15 * noise,
                (DEEP_OUTPUT_ROW, noise) => 0.4 * noise,
                (OUTPUT_BIAS_ROW, _) => 0.0,
                // Every neuron starts where it has a slope.
                (DEEP_BIAS_ROW, _) => 0.1,
                (HIDDEN_BIAS_ROW, _) => 0.3,
                (_, noise) => 0.025 * noise,
            }))
        };
        let rows = (0..FIRST_INPUT_ROW + facts::input_count(rules.size())).map(row).collect();
        let weights = Weights::built_in(rules.size());
        let piece_values = Role::ALL.map(|role| weights.piece_value(role) as f32);
        Self { rules, piece_values, predecessor, parameters: [FloatSlice { rows }] }
    }

    /// Gives each example the target that the teacher expects.
    pub fn label(&self, outcomes: OutcomeModel, examples: &mut [Example]) {
        let (mut pass, baselines) = (Pass::new(), self.baselines(examples));
        for (example, baseline) in examples.iter_mut().zip(baselines) {
            let score = baseline + self.forward(example, &mut pass);
            example.set_target(outcomes.expected_points(score));
        }
    }

    /// The scores that the teacher learns to correct.
    fn baselines(&self, examples: &[Example]) -> Vec<f32> {
        let material = examples.iter().map(|example| example.material(&self.piece_values));
        let Some(predecessor) = &self.predecessor else { return material.collect() };
        let blend = |(material, score): (f32, f32)| material + TRUST * (score - material);
        material.zip(predecessor.scores(examples)).map(blend).collect()
    }

    /// What to add to the example's baseline.
    fn forward(&self, example: &Example, pass: &mut Pass) -> f32 {
        dispatch!(Level::new(), _ => self.vectorised_forward(example, pass))
    }

    #[inline(always)]
    fn vectorised_forward(&self, example: &Example, pass: &mut Pass) -> f32 {
        let (rows, size) = (&self.parameters[0].rows, self.rules.size());
        on_board!(&self.rules, rules => survey(rules, example, &mut pass.inputs));
        pass.output = output_bucket(size, example.count());
        let mut sum = rows[OUTPUT_BIAS_ROW].0[pass.output];
        for (view, linear_weight) in LINEAR_WEIGHTS.into_iter().enumerate() {
            let mut hidden = rows[HIDDEN_BIAS_ROW].0;
            for &input in &pass.inputs[view] {
                add_to(&mut hidden, &rows[FIRST_INPUT_ROW + usize::from(input)].0);
            }
            // Indexing the whole row would keep it out of the registers.
            let linear: [f32; OUTPUT_BUCKETS] = std::array::from_fn(|neuron| hidden[neuron]);
            sum += linear_weight * linear[pass.output];
            for (neuron, value) in hidden.into_iter().enumerate() {
                let clipped = value.clamp(0.0, 1.0);
                (pass.clipped[view][neuron], pass.squared[view][neuron]) =
                    (clipped, clipped * clipped);
            }
        }
        sum += dot(&pass.squared, &rows[2 * pass.output..]);
        for (neuron, value) in pass.deep.iter_mut().enumerate() {
            let weights = &rows[FIRST_DEEP_ROW + 2 * neuron..];
            *value = (dot(&pass.squared, weights) + rows[DEEP_BIAS_ROW].0[neuron]).max(0.0);
            sum += *value * rows[DEEP_OUTPUT_ROW].0[pass.output * DEEP + neuron];
        }
        SCALE * sum
    }

    /// Adds one example's part to the gradient, given the loss's slope by the output.
    #[inline(always)]
    fn backward(&self, pass: &Pass, slope: f32, gradient: &mut [Aligned]) {
        let rows = &self.parameters[0].rows;
        let mut slopes = [[0.0; WIDTH]; 2];
        gradient[OUTPUT_BIAS_ROW].0[pass.output] += slope;
        let output = 2 * pass.output;
        undo_dot(&pass.squared, &rows[output..], slope, &mut slopes, &mut gradient[output..]);
        for (neuron, &value) in pass.deep.iter().enumerate() {
            if value > 0.0 {
                let (place, first) = (pass.output * DEEP + neuron, FIRST_DEEP_ROW + 2 * neuron);
                gradient[DEEP_OUTPUT_ROW].0[place] += slope * value;
                let slope = slope * rows[DEEP_OUTPUT_ROW].0[place];
                gradient[DEEP_BIAS_ROW].0[neuron] += slope;
                undo_dot(&pass.squared, &rows[first..], slope, &mut slopes, &mut gradient[first..]);
            }
        }
        for (view, linear_weight) in LINEAR_WEIGHTS.into_iter().enumerate() {
            for (slope, &value) in slopes[view].iter_mut().zip(&pass.clipped[view]) {
                *slope *= if value < 1.0 { 2.0 * value } else { 0.0 };
            }
            slopes[view][pass.output] += linear_weight * slope;
            let hidden_slopes = slopes[view];
            add_to(&mut gradient[HIDDEN_BIAS_ROW].0, &hidden_slopes);
            for &input in &pass.inputs[view] {
                add_to(&mut gradient[FIRST_INPUT_ROW + usize::from(input)].0, &hidden_slopes);
            }
        }
    }
}

impl Learner for Teacher {
    fn slices(&mut self) -> &mut [FloatSlice] {
        &mut self.parameters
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
        let (mut pass, mut total, baselines) = (Pass::new(), 0.0, self.baselines(examples));
        dispatch!(Level::new(), _ => for (example, baseline) in examples.iter().zip(baselines) {
            let score = baseline + self.forward(example, &mut pass);
            let (loss, slope) = outcomes.loss_and_slope(score, example.target());
            total += f64::from(loss);
            if let [gradient] = gradient {
                self.backward(&pass, slope * SCALE, &mut gradient.rows);
            }
        });
        total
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

#[cfg(test)]
mod tests {
    use twofold_rules::Variant;

    use super::*;

    const OUTCOMES: OutcomeModel = OutcomeModel { scale: 200.0 };

    fn example(fen: &str) -> Example {
        Example::new(&AnyPosition::from_fen(Variant::SYMCHESS, fen).unwrap(), None, 0.9).unwrap()
    }

    fn teacher() -> Teacher {
        Teacher::random(Variant::SYMCHESS.start(), None, &mut fastrand::Rng::with_seed(1))
    }

    #[test]
    fn swapping_the_colours_or_the_wings_keeps_the_score() {
        let teacher = teacher();
        let score = |fen| teacher.forward(&example(fen), &mut Pass::new());
        let [plain, swapped, mirrored, other] = [
            "2r3k3/1n3p4/p5pp2/3b6/2P7/3P2U3/5RPP2/PA5K2/10/10 w",
            "10/10/pa5k2/5rpp2/3p2u3/2p7/3B6/P5PP2/1N3P4/2R3K3 b",
            "3k3r2/4p3n1/2pp5p/6b3/7P2/3U2P3/2PPR5/2K5AP/10/10 w",
            "2r3k3/1n3p4/p5pp2/3b6/2P7/3P2U3/5RPP2/PA5K2/10/10 b",
        ]
        .map(score);
        assert!((plain - swapped).abs() < 0.01 && (plain - mirrored).abs() < 0.01);
        assert!((plain - other).abs() > 1.0);
    }

    #[test]
    fn labels_lean_towards_the_predecessors_score() {
        let mut predecessor = Model::empty(&Variant::SYMCHESS.start(), false);
        predecessor.widen(WIDTH, &mut fastrand::Rng::with_seed(2));
        let examples = [example("2r3k3/1n3p4/p5pp2/3b6/2P7/3P2U3/5RPP2/PN5K2/10/10 w")];
        let opinion = predecessor.scores(&examples)[0] - teacher().baselines(&examples)[0];
        let score = |teacher: Teacher| {
            let mut labelled = examples;
            teacher.label(OUTCOMES, &mut labelled);
            OUTCOMES.scale * (labelled[0].target() / (1.0 - labelled[0].target())).ln()
        };
        let change =
            score(Teacher { predecessor: Some(predecessor), ..teacher() }) - score(teacher());
        assert!(
            opinion.abs() > 2.0 && (change - TRUST * opinion).abs() < 0.1,
            "{opinion} {change}"
        );
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        const STEP: f32 = 0.002;
        let mut teacher = teacher();
        let examples = [example("2r3k3/1n3p4/p5pp2/3b6/2P7/3P2U3/5RPP2/PN5K2/10/10 w")];
        let mut gradient = teacher.parameters.clone();
        gradient[0].clear();
        teacher.learn(OUTCOMES, &examples, &mut gradient);
        let mut compared = 0;
        for (row, slopes) in gradient[0].rows.iter().enumerate() {
            let steepest =
                (0..WIDTH).max_by(|&a, &b| slopes.0[a].abs().total_cmp(&slopes.0[b].abs()));
            let (neuron, slope) = steepest.map(|neuron| (neuron, slopes.0[neuron])).unwrap();
            if slope.abs() > 0.002 {
                let [above, below, _] = [STEP, -2.0 * STEP, STEP].map(|change| {
                    teacher.parameters[0].rows[row].0[neuron] += change;
                    teacher.learn(OUTCOMES, &examples, &mut []) as f32
                });
                assert!(((above - below) / (2.0 * STEP) / slope - 1.0).abs() < 0.1, "row {row}");
                compared += 1;
            }
        }
        assert!(compared > 50, "{compared}");
    }
}
