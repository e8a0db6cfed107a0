//! A game's rule of castling.

use super::Variant;
use crate::{Color, Move, Size, Square};

/// Where castling takes place. The rook lands beside the king, on the side away from its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Castling {
    /// From 0, as each side sees the board.
    pub rank: u8,
    /// For White and for Black, the files on which the king lands: towards the a-file, and away.
    pub targets: [[u8; 2]; 2],
}

impl Castling {
    /// That of chess, or of Symchess.
    pub const fn usual(size: Size) -> Self {
        Self { rank: size.home_rank(), targets: [[2, size.width() - 2]; 2] }
    }
}

impl Variant {
    /// None in a game without it.
    #[inline]
    pub fn castling(self) -> Option<Castling> {
        self.0.castling
    }

    /// Where the king and the rook land, in a castling move of this game.
    #[inline]
    pub fn castling_targets(self, castle: Move) -> (Square, Square) {
        let (size, is_eastward) = (self.size(), castle.to() > castle.from());
        let rank = size.rank(castle.from());
        let targets = self.castling().unwrap_or(Castling::usual(size)).targets;
        let file = targets[usize::from(rank >= size.width() / 2)][usize::from(is_eastward)];
        let king = size.square(file, rank);
        (king, king.offset(if is_eastward { -1 } else { 1 }))
    }

    /// How many files the king goes in a castling move.
    pub(crate) fn castling_distance(self, castle: Move) -> u8 {
        self.size().distance(castle.from(), self.castling_targets(castle).0)
    }

    /// Whether a king and a rook on these files of the castling rank may hold a right.
    pub(crate) fn allows_castling(self, color: Color, king_file: u8, rook_file: u8) -> bool {
        self.0.king_files.is_none_or(|files| {
            king_file == files[color.index()] && [0, self.size().width() - 1].contains(&rook_file)
        })
    }
}
