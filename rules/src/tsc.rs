//! The 24 start positions of Total Symmetry Chess.

use crate::{AnyPosition, Variant};

/// White's first rank, in the inventor's order.
#[rustfmt::skip]
const ARRAYS: [&str; 24] = [
    "RNBQKBNR", "RNKBBQNR", "RBNQKNBR", "RBKNNQBR", "RQNBBNKR", "RQBNNBKR",
    "NRBQKBRN", "NRKBBQRN", "NBRQKRBN", "NBKRRQBN", "NQRBBRKN", "NQBRRBKN",
    "BRNQKNRB", "BRKNNQRB", "BNRQKRNB", "BNKRRQNB", "BQRNNRKB", "BQNRRNKB",
    "KRNBBNRQ", "KRBNNBRQ", "KNRBBRNQ", "KNBRRBNQ", "KBRNNRBQ", "KBNRRNBQ",
];

/// One of the numbered start positions of Total Symmetry Chess.
///
/// ```
/// use twofold_rules::TscStart;
///
/// let start = TscStart::new(17).expect("there are 24");
/// assert_eq!(start.array(), "BQRNNRKB");
/// assert_eq!(TscStart::of(&start.position()), Some(start));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TscStart(u8);

impl TscStart {
    /// How many starts there are.
    pub const COUNT: u8 = ARRAYS.len() as u8;

    /// The start with that number, from 1 to 24.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::COUNT).contains(&number).then_some(Self(number))
    }

    /// Every start, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::COUNT).map(Self)
    }

    /// Which start a position is, if any.
    pub fn of(position: &AnyPosition) -> Option<Self> {
        Self::all().find(|start| start.position().key() == position.key())
    }

    /// The inventor's number.
    pub fn number(self) -> u8 {
        self.0
    }

    /// White's first rank, from the a-file.
    pub fn array(self) -> &'static str {
        ARRAYS[usize::from(self.0 - 1)]
    }

    /// The position itself.
    pub fn position(self) -> AnyPosition {
        Variant::TSC.start_from_array(self.array())
    }
}
