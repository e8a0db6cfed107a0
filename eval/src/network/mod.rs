//! The NNUE network: piece-square features, an accumulator for each perspective, and one output.
//!
//! Each side sees the board from its own end, mirrored so that its king stands on the left half.
//! The hidden values pass through a squared clipped ReLU (SCReLU) into an output bucket that is
//! chosen by the number of men. Plain material is added to it, so that lopsided positions stay in order.
//!
//! A network may also have attack inputs, for mobility, threats and the safety of the kings.
//!
//! A wide network is the sum of several slices of [`WIDTH`] neurons. Loops over one slice have a
//! fixed length, and its 32-bit sum cannot overflow.
//!
//! A network may stand alone, or carry a hand evaluation and learn only what that gets wrong. The
//! second kind is slower, but needs far fewer games, and can teach one of the first kind.

#[doc(hidden)]
pub mod attacks;

mod accumulator;
mod file;

pub(crate) use accumulator::Accumulators;
pub use file::NetworkError;

use std::sync::{Arc, OnceLock};

use twofold_rules::{Color, Piece, Role, Size, Square};

use crate::hand::Weights;
use attacks::{ATTACK_INPUTS, AttackRow};

/// The hidden values of each perspective, in one slice of a network.
pub const WIDTH: usize = 128;
/// The most slices that a network can have.
#[doc(hidden)]
pub const MAX_SLICES: usize = 4;
/// How many outputs there are to choose from.
pub const OUTPUTS: usize = 4;
/// The integer that stands for 1.0 in the hidden layer.
pub const HIDDEN_ONE: i16 = 255;
/// The integer that stands for 1.0 in an output weight.
pub const OUTPUT_ONE: i16 = 128;
/// No output weight is larger, so that its product with a hidden value fits 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
/// The score that an output of 1.0 stands for.
pub const OUTPUT_SCALE: i32 = 400;

/// One value for each hidden neuron.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; WIDTH]);

/// One of the outputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// For the view of the side to move, then for the other.
    pub weights: [Row; 2],
    /// In hundredths of a pawn.
    pub bias: i16,
}

/// [`WIDTH`] of a network's hidden neurons, with their weights.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// One row for each [`input`].
    pub inputs: Vec<Row>,
    pub bias: Row,
    pub outputs: [Output; OUTPUTS],
}

/// A quantised network for one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "NNUE")]
pub struct Network {
    size: Size,
    slices: Vec<Slice>,
    material: [i16; Role::COUNT],
    attack_rows: Option<Box<[AttackRow; ATTACK_INPUTS]>>,
    base: Option<Weights>,
}

impl Network {
    /// Builds a network from the row of each [`input`], the hidden bias, the outputs and the
    /// value of each role.
    pub fn new(
        size: Size,
        row: impl FnMut(usize) -> Row,
        bias: Row,
        outputs: [Output; OUTPUTS],
        material: [i16; Role::COUNT],
    ) -> Self {
        let inputs = (0..input_count(size)).map(row).collect();
        Self::from_slices(size, vec![Slice { inputs, bias, outputs }], material)
    }

    /// Builds a network of any width. Panics unless there are 1 to [`MAX_SLICES`] slices that fit the board.
    #[doc(hidden)]
    pub fn from_slices(size: Size, slices: Vec<Slice>, material: [i16; Role::COUNT]) -> Self {
        assert!((1..=MAX_SLICES).contains(&slices.len()));
        assert!(slices.iter().all(|slice| slice.inputs.len() == input_count(size)));
        Self { size, slices, material, attack_rows: None, base: None }
    }

    /// Gives the network attack inputs, with the row of each.
    #[doc(hidden)]
    pub fn with_attacks(self, row: impl FnMut(usize) -> AttackRow) -> Self {
        Self { attack_rows: Some(Box::new(std::array::from_fn(row))), ..self }
    }

    /// Makes the network a correction to the hand evaluation with these weights, which it keeps.
    pub fn correcting(self, base: Weights) -> Self {
        Self { base: Some(base), ..self }
    }

    pub(crate) fn built_in(size: Size) -> Arc<Self> {
        static FILES: [&[u8]; 2] = [
            include_bytes!(env!("TWOFOLD_NETWORK_EIGHT")),
            include_bytes!(env!("TWOFOLD_NETWORK_TEN")),
        ];
        static READ: [OnceLock<Arc<Network>>; 2] = [const { OnceLock::new() }; 2];
        let read = || {
            Arc::new(
                Self::from_bytes(FILES[size as usize]).expect("the built-in networks are valid"),
            )
        };
        READ[size as usize].get_or_init(read).clone()
    }

    /// The board that it is for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What [`Network::new`] was given: the inputs' rows, the hidden bias, the outputs and the
    /// value of each role. Of a wider network, these are the first [`WIDTH`] neurons.
    pub fn parts(&self) -> (&[Row], &Row, &[Output; OUTPUTS], [i16; Role::COUNT]) {
        let Slice { inputs, bias, outputs } = &self.slices[0];
        (inputs, bias, outputs, self.material)
    }

    /// The hidden values of each perspective: a multiple of [`WIDTH`].
    pub fn width(&self) -> usize {
        self.slices.len() * WIDTH
    }

    #[doc(hidden)]
    pub fn slices(&self) -> &[Slice] {
        &self.slices
    }

    #[doc(hidden)]
    pub fn attack_rows(&self) -> Option<&[AttackRow; ATTACK_INPUTS]> {
        self.attack_rows.as_deref()
    }

    /// The hand evaluation that it corrects, unless it stands alone.
    pub fn base(&self) -> Option<&Weights> {
        self.base.as_ref()
    }
}

/// The number of inputs on a board.
pub const fn input_count(size: Size) -> usize {
    2 * size.roles().len() * size.area()
}

/// One side's perspective: the board from its end, mirrored by its king's half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "Perspective")]
pub struct View {
    color: Color,
    is_mirrored: bool,
}

impl View {
    /// The view of the side whose king stands there.
    #[inline(always)]
    pub fn new(size: Size, color: Color, king: Square) -> Self {
        Self { color, is_mirrored: size.file(king) >= size.width() / 2 }
    }
}

/// The input that a piece sets. Inputs go by role, then own before enemy, then square.
#[inline(always)]
#[doc(alias = "feature_index")]
pub fn input(size: Size, view: View, piece: Piece, square: Square) -> usize {
    static SEEN: [[[u8; Square::SLOTS]; 4]; 2] =
        [seen_squares(Size::Eight), seen_squares(Size::Ten)];
    let seen =
        SEEN[size as usize][2 * view.color.index() + usize::from(view.is_mirrored)][square.index()];
    (piece.index() ^ view.color.index()) * size.area() + usize::from(seen)
}

/// Where each square lies in White's plain and mirrored view, then in Black's.
const fn seen_squares(size: Size) -> [[u8; Square::SLOTS]; 4] {
    let (width, mut table, mut index) = (size.width(), [[0; Square::SLOTS]; 4], 0);
    while index < size.area() {
        let (file, rank) = (index as u8 % width, index as u8 / width);
        let (far_file, far_rank) = (width - 1 - file, width - 1 - rank);
        table[0][index] = rank * width + file;
        table[1][index] = rank * width + far_file;
        table[2][index] = far_rank * width + file;
        table[3][index] = far_rank * width + far_file;
        index += 1;
    }
    table
}

/// The output for a position with that many men, kings included.
#[inline(always)]
#[doc(alias = "output_bucket")]
pub fn output_index(size: Size, men: usize) -> usize {
    let at_start = match size {
        Size::Eight => 32,
        Size::Ten => 44,
    };
    (men.saturating_sub(1) * OUTPUTS / at_start).min(OUTPUTS - 1)
}
