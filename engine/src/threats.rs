//! The squares that the opponent attacks, which say much about whether a quiet move is good.

use twofold_rules::{Bitboard, Geometry, Position, Role};

/// Each set includes the one before it.
pub(crate) struct Threats<G: Geometry> {
    by_pawn: Bitboard<G>,
    by_minor: Bitboard<G>,
    by_rook: Bitboard<G>,
    pub all: Bitboard<G>,
}

impl<G: Geometry> Threats<G> {
    /// For quiescence, which orders few quiet moves.
    pub const UNKNOWN: Self = Self {
        by_pawn: Bitboard::EMPTY,
        by_minor: Bitboard::EMPTY,
        by_rook: Bitboard::EMPTY,
        all: Bitboard::EMPTY,
    };

    pub fn against_mover(position: &Position<G>) -> Self {
        let by_pawn = position.pieces(!position.turn(), Role::Pawn).pawn_attacks(!position.turn());
        let by_minor = by_pawn
            | by(position, Role::Knight)
            | by(position, Role::Bishop)
            | by(position, Role::Unicorn);
        let by_rook = by_minor | by(position, Role::Rook) | by(position, Role::Fil);
        let by_major = by(position, Role::Queen)
            | by(position, Role::Archbishop)
            | by(position, Role::Chancellor);
        Self {
            by_pawn,
            by_minor,
            by_rook,
            all: by_rook | by_major | G::king_attacks(position.king(!position.turn())),
        }
    }

    /// Where a piece can be taken by a clearly cheaper one.
    #[inline]
    pub fn danger_to(&self, role: Role) -> Bitboard<G> {
        match role {
            Role::Pawn | Role::King => Bitboard::EMPTY,
            Role::Knight | Role::Bishop | Role::Unicorn => self.by_pawn,
            Role::Rook | Role::Fil => self.by_minor,
            Role::Queen | Role::Archbishop | Role::Chancellor => self.by_rook,
        }
    }
}

#[inline(always)]
fn by<G: Geometry>(position: &Position<G>, role: Role) -> Bitboard<G> {
    let (them, mut attacked) = (!position.turn(), Bitboard::EMPTY);
    for from in position.pieces(them, role) {
        attacked |= position.attacks(them, role, from, position.occupied());
    }
    attacked
}
