//! What differs between the two boards: the integer under a bitboard and the slider lookups.

mod eight;
mod tables;
mod ten;

use std::fmt::Debug;

pub use eight::Eight;
pub(crate) use tables::{LeapTable, leap_table};
pub use ten::Ten;

use crate::bits::Bits;
use crate::{Bitboard, Color, Size, Square};
use tables::Tables;

/// A board size as a type, so that code written once is compiled for each board.
pub trait Geometry: Copy + Debug + Eq + Send + Sync + 'static {
    /// The integer of a bitboard.
    type Bits: Bits;

    /// The same size as a value.
    const SIZE: Size;

    /// Whether pieces beyond those of chess can occur; their code is left out if not.
    const HAS_FAIRY_PIECES: bool = matches!(Self::SIZE, Size::Ten);

    /// The precomputed attacks and lines.
    fn tables() -> &'static Tables;

    /// What a rook attacks, the first blocker of each line included.
    fn rook_attacks(square: Square, occupied: Bitboard<Self>) -> Bitboard<Self>;

    /// What a bishop attacks, the first blocker of each line included.
    fn bishop_attacks(square: Square, occupied: Bitboard<Self>) -> Bitboard<Self>;

    /// What a rook attacks on an empty board.
    #[inline(always)]
    fn rook_lines(square: Square) -> Bitboard<Self> {
        Bitboard::from_wide(Self::tables().rook_lines[square.index()])
    }

    /// What a bishop attacks on an empty board.
    #[inline(always)]
    fn bishop_lines(square: Square) -> Bitboard<Self> {
        Bitboard::from_wide(Self::tables().bishop_lines[square.index()])
    }

    /// What a knight attacks.
    #[inline(always)]
    fn knight_attacks(square: Square) -> Bitboard<Self> {
        Bitboard::from_wide(Self::tables().knight[square.index()])
    }

    /// What a king attacks.
    #[inline(always)]
    fn king_attacks(square: Square) -> Bitboard<Self> {
        Bitboard::from_wide(Self::tables().king[square.index()])
    }

    /// What a pawn attacks.
    #[inline(always)]
    fn pawn_attacks(color: Color, square: Square) -> Bitboard<Self> {
        Bitboard::from_wide(Self::tables().pawn[color.index()][square.index()])
    }

    /// The squares from beside `origin` through `towards` to the edge; none if no line joins them.
    #[inline(always)]
    fn ray(origin: Square, towards: Square) -> Bitboard<Self> {
        Bitboard::from_wide(Self::tables().ray(origin, towards))
    }

    /// The squares strictly between two; none if no line joins them.
    #[inline(always)]
    fn between(first: Square, second: Square) -> Bitboard<Self> {
        Bitboard::from_wide(Self::tables().between(first, second))
    }
}
