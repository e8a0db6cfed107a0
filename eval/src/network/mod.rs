//! The NNUE network: piece-square features, an accumulator for each perspective, and one output.
//!
//! Each side sees the board from its own end, mirrored so that its king stands on the left half.
//! The hidden values pass through a squared clipped ReLU (SCReLU) into an output bucket that is
//! chosen by the number of men. Plain material is added to it, so that lopsided positions stay in order.
//!
//! A network's file says how wide it is, whether it has [attack inputs](attacks), and whether it
//! is residual: such a network carries a hand evaluation and learns only what that gets wrong. It
//! is slower, but needs far fewer games.

pub mod attacks;
pub mod container;

mod accumulator;
mod adaptation;
mod built_in;
mod features;
mod file;
mod quantization;

pub(crate) use accumulator::Accumulators;
pub use features::{OUTPUT_BUCKETS, Perspective, feature_count, feature_index, output_bucket};
pub use file::{MAX_WIDTH, NetworkError};
pub use quantization::{MAX_OUTPUT_WEIGHT, OUTPUT_SCALE, Parameters};

use twofold_rules::{Role, Size};

use crate::Leaps;
use crate::hand::Weights;
use attacks::{ATTACK_INPUTS, ATTACK_WIDTH};

/// The neurons that vector code takes at a time. The attack inputs feed the first so many.
const BLOCK: usize = ATTACK_WIDTH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
struct Block([i16; BLOCK]);

/// Rows of one length, with a weight for each hidden neuron.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Matrix {
    blocks: Vec<Block>,
    blocks_per_row: usize,
}

impl Matrix {
    fn zeroed(rows: usize, width: usize) -> Self {
        let blocks_per_row = width / BLOCK;
        Self { blocks: vec![Block([0; _]); rows * blocks_per_row], blocks_per_row }
    }

    #[inline(always)]
    fn row(&self, index: usize) -> &[Block] {
        &self.blocks[index * self.blocks_per_row..][..self.blocks_per_row]
    }

    #[inline(always)]
    fn row_mut(&mut self, index: usize) -> &mut [Block] {
        &mut self.blocks[index * self.blocks_per_row..][..self.blocks_per_row]
    }
}

/// A quantised network for one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    size: Size,
    leaps: Leaps,
    /// A row for each feature, and last the hidden bias.
    hidden: Matrix,
    attacks: Option<Box<[Block; ATTACK_INPUTS]>>,
    /// For each bucket, a row for the perspective of the side to move and one for the other.
    output: Matrix,
    /// These two are in centipawns.
    output_biases: [i16; OUTPUT_BUCKETS],
    material: [i16; Role::COUNT],
    base: Option<Weights>,
}

impl Network {
    /// Makes the network residual: a correction to the hand evaluation with these weights.
    pub fn correcting(self, base: Weights) -> Self {
        Self { base: Some(base), ..self }
    }

    /// The board that it is for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The leaps that it has learnt.
    pub fn leaps(&self) -> Leaps {
        self.leaps
    }

    /// The hidden neurons of each perspective.
    pub fn width(&self) -> usize {
        self.hidden.blocks_per_row * BLOCK
    }

    /// The hand evaluation that a residual network corrects.
    pub fn base(&self) -> Option<&Weights> {
        self.base.as_ref()
    }
}
