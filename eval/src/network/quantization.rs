//! A network in floating point, as a trainer has it, and its way to and from integers.

use twofold_rules::{Role, Size};

use super::attacks::ATTACK_WIDTH;
use super::{BLOCK, Block, Matrix, Network, OUTPUT_BUCKETS, feature_count};
use crate::Leaps;

/// The integer that stands for 1.0 in the hidden layer.
pub(super) const HIDDEN_ONE: i16 = 255;
/// The integer that stands for 1.0 in an output weight. Each weight is smaller, so that its
/// product with a hidden value fits 16 bits.
pub(super) const OUTPUT_ONE: i16 = 128;
/// The largest output weight that a network can hold.
pub const MAX_OUTPUT_WEIGHT: f32 = (OUTPUT_ONE - 1) as f32 / OUTPUT_ONE as f32;
/// The score that an output of 1.0 stands for.
pub const OUTPUT_SCALE: i32 = 400;

/// What a network has learnt. Each row has a weight for each hidden neuron.
#[derive(Clone, Debug)]
pub struct Parameters {
    /// A row for each feature, and last the hidden bias.
    pub hidden: Vec<Vec<f32>>,
    /// The weights of each attack input, if it has those.
    pub attacks: Option<Vec<[f32; ATTACK_WIDTH]>>,
    /// For each bucket, a row for the perspective of the side to move and one for the other.
    pub output: Vec<Vec<f32>>,
    /// In centipawns.
    pub output_biases: [f32; OUTPUT_BUCKETS],
    /// The value of each role, in centipawns.
    pub material: [f32; Role::COUNT],
}

impl Block {
    fn quantize(values: &[f32; BLOCK], one: i16) -> Self {
        Self(values.map(|value| (value * f32::from(one)).round() as i16))
    }

    fn floats(&self, one: i16) -> [f32; BLOCK] {
        self.0.map(|value| f32::from(value) / f32::from(one))
    }
}

impl Matrix {
    fn quantize(rows: &[Vec<f32>], one: i16) -> Self {
        let blocks = rows.iter().flat_map(|row| row.as_chunks().0);
        let blocks = blocks.map(|values| Block::quantize(values, one)).collect();
        Self { blocks, blocks_per_row: rows[0].len() / BLOCK }
    }

    fn floats(&self, one: i16) -> Vec<Vec<f32>> {
        let rows = self.blocks.chunks(self.blocks_per_row);
        rows.map(|row| row.iter().flat_map(|block| block.floats(one)).collect()).collect()
    }
}

impl Network {
    /// Rounds parameters to integers. It panics unless they have the shape of a network.
    pub fn quantize(size: Size, leaps: Leaps, parameters: &Parameters) -> Self {
        let Parameters { hidden, attacks, output, output_biases, material } = parameters;
        assert_eq!((hidden.len(), output.len()), (feature_count(size) + 1, 2 * OUTPUT_BUCKETS));
        let width = hidden[0].len().next_multiple_of(BLOCK);
        assert!(hidden.iter().chain(output).all(|row| row.len() == width));
        let attacks = attacks.as_ref().map(|rows| {
            Box::new(std::array::from_fn(|input| Block::quantize(&rows[input], HIDDEN_ONE)))
        });
        Self {
            size,
            leaps,
            hidden: Matrix::quantize(hidden, HIDDEN_ONE),
            attacks,
            output: Matrix::quantize(output, OUTPUT_ONE),
            output_biases: output_biases.map(|bias| bias.round() as i16),
            material: material.map(|value| value.round() as i16),
            base: None,
        }
    }

    /// The inverse of [`Network::quantize`].
    pub fn parameters(&self) -> Parameters {
        let attacks = self.attacks.as_ref();
        Parameters {
            hidden: self.hidden.floats(HIDDEN_ONE),
            attacks: attacks.map(|rows| rows.iter().map(|row| row.floats(HIDDEN_ONE)).collect()),
            output: self.output.floats(OUTPUT_ONE),
            output_biases: self.output_biases.map(f32::from),
            material: self.material.map(f32::from),
        }
    }
}
