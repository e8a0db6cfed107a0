//! Zobrist hashing: the random numbers whose exclusive-or is a position's key. Books store keys, so
//! the numbers must never change.

use crate::{Piece, Square};

const EN_PASSANT_ROW: usize = Piece::COUNT;
const CASTLING_ROW: usize = Piece::COUNT + 1;
const ROWS: usize = Piece::COUNT + 2;

pub(crate) const BLACK_TO_MOVE: u64 = random(ROWS * Square::SLOTS);

static KEYS: [[u64; Square::SLOTS]; ROWS] = {
    let mut keys = [[0; Square::SLOTS]; ROWS];
    let mut index = 0;
    while index < ROWS * Square::SLOTS {
        keys[index / Square::SLOTS][index % Square::SLOTS] = random(index);
        index += 1;
    }
    keys
};

/// The SplitMix64 sequence from seed 0.
const fn random(index: usize) -> u64 {
    let mut value = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

#[inline(always)]
pub(crate) fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index()][square.index()]
}

#[inline(always)]
pub(crate) fn en_passant(target: Square) -> u64 {
    KEYS[EN_PASSANT_ROW][target.index()]
}

#[inline(always)]
pub(crate) fn castling(rook: Square) -> u64 {
    KEYS[CASTLING_ROW][rook.index()]
}
