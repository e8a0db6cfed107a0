//! The four ways to count attacked squares.

use std::fmt;
use std::str::FromStr;

use shakmaty::{Bitboard, Board, Square, attacks};

/// What a board counts. It is signed because goals are offsets from it.
pub type Score = i32;

/// A reading of the inventor's "count the attacked squares".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Count {
    /// A point for each piece for each empty square that it attacks.
    #[default]
    Attacks,
    /// A point for each piece for each square that it attacks, empty or not.
    AttacksAll,
    /// A point for each empty square that is attacked.
    Squares,
    /// A point for each square that is attacked, empty or not.
    SquaresAll,
}

impl Count {
    /// Every count.
    pub const ALL: [Self; 4] = [Self::Attacks, Self::AttacksAll, Self::Squares, Self::SquaresAll];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Attacks => "attacks",
            Self::AttacksAll => "attacks-all",
            Self::Squares => "squares",
            Self::SquaresAll => "squares-all",
        }
    }

    /// Whether an attack on an occupied square scores.
    pub fn includes_occupied(self) -> bool {
        matches!(self, Self::AttacksAll | Self::SquaresAll)
    }

    /// Counts a board of any pieces but pawns.
    #[inline(always)]
    pub fn score(self, board: &Board) -> Score {
        let counted = self.counted_squares(board.occupied());
        if self.is_distinct() {
            return (attacked_squares(board) & counted).count() as Score;
        }
        let mut total = 0;
        for_each_attack_set(board, |attacked| total += (attacked & counted).count());
        total as Score
    }

    /// Whether a square scores once, however many pieces attack it.
    pub(crate) fn is_distinct(self) -> bool {
        matches!(self, Self::Squares | Self::SquaresAll)
    }

    #[inline(always)]
    pub(crate) fn counted_squares(self, occupied: Bitboard) -> Bitboard {
        if self.includes_occupied() { Bitboard::FULL } else { !occupied }
    }

    /// A simple upper bound on the score of so many pieces.
    pub(crate) fn ceiling(self, pieces: usize) -> Score {
        const MOST_QUEEN_ATTACKS: Score = 27;
        match self {
            Self::Attacks | Self::AttacksAll => MOST_QUEEN_ATTACKS * pieces as Score,
            Self::Squares => 64 - pieces as Score,
            Self::SquaresAll => 64,
        }
    }
}

/// How many pieces, of either colour, attack `square`.
pub fn attackers(board: &Board, square: Square) -> usize {
    let mut total = 0;
    for_each_attack_set(board, |attacked| total += usize::from(attacked.contains(square)));
    total
}

#[inline(always)]
pub(crate) fn attacked_squares(board: &Board) -> Bitboard {
    let mut union = Bitboard::EMPTY;
    for_each_attack_set(board, |attacked| union |= attacked);
    union
}

/// A queen is visited twice, as a rook and as a bishop, which saves asking what stands where.
#[inline(always)]
fn for_each_attack_set(board: &Board, mut visit: impl FnMut(Bitboard)) {
    for square in board.rooks_and_queens() {
        visit(attacks::rook_attacks(square, board.occupied()));
    }
    for square in board.bishops_and_queens() {
        visit(attacks::bishop_attacks(square, board.occupied()));
    }
    for square in board.knights() {
        visit(attacks::knight_attacks(square));
    }
    for square in board.kings() {
        visit(attacks::king_attacks(square));
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// Text that names no [`Count`].
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a count: use attacks, attacks-all, squares or squares-all")]
pub struct UnknownCount(String);

impl FromStr for Count {
    type Err = UnknownCount;

    fn from_str(text: &str) -> Result<Self, UnknownCount> {
        let named = Self::ALL.into_iter().find(|count| count.name() == text);
        named.ok_or_else(|| UnknownCount(text.to_owned()))
    }
}
