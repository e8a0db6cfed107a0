//! The 8x8 board, on shakmaty's magic bitboards.

use shakmaty::attacks;

use super::{Geometry, Tables};
use crate::{Bitboard, Size, Square};

/// The board of chess and Total Symmetry Chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Eight;

static TABLES: Tables = Tables::new(Size::Eight);

#[inline(always)]
fn convert(square: Square) -> shakmaty::Square {
    shakmaty::Square::new(square.index() as u32 % 64)
}

impl Geometry for Eight {
    type Bits = u64;

    const SIZE: Size = Size::Eight;

    #[inline(always)]
    fn tables() -> &'static Tables {
        &TABLES
    }

    #[inline(always)]
    fn rook_attacks(square: Square, occupied: Bitboard<Self>) -> Bitboard<Self> {
        Bitboard(attacks::rook_attacks(convert(square), shakmaty::Bitboard(occupied.0)).0)
    }

    #[inline(always)]
    fn bishop_attacks(square: Square, occupied: Bitboard<Self>) -> Bitboard<Self> {
        Bitboard(attacks::bishop_attacks(convert(square), shakmaty::Bitboard(occupied.0)).0)
    }
}
