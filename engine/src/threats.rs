//! The squares that the opponent attacks, which say much about whether a quiet move is good.

use twofold_rules::{Bitboard, Geometry, Position, Role, Square};

/// For each square, how cheap its cheapest attacker is: 0 for none, then 1 for the king or a
/// great piece, 2 for a rook or fil, 3 for a minor piece and 4 for a pawn. Ordering asks about
/// both squares of some sixty moves, and a byte answers faster than a bitboard.
pub(crate) struct Threats([u8; Square::SLOTS]);

/// By role, the highest level of attacker that is not clearly cheaper than the piece.
const TOLERATED: [u8; Role::COUNT] = [4, 3, 3, 2, 1, 4, 1, 1, 3, 2];

/// Each bit of the index, spread to a byte of its own.
static SPREAD: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

impl Threats {
    pub const UNKNOWN: &'static Self = &Self([0; Square::SLOTS]);

    pub fn against_mover<G: Geometry>(position: &Position<G>) -> Self {
        let them = !position.turn();
        let pawn = position.pieces(them, Role::Pawn).pawn_attacks(them);
        let minor = pawn
            | by(position, Role::Knight)
            | by(position, Role::Bishop)
            | by(position, Role::Unicorn);
        let rook = minor | by(position, Role::Rook) | by(position, Role::Fil);
        let great = by(position, Role::Queen)
            | by(position, Role::Archbishop)
            | by(position, Role::Chancellor);
        let all = rook | great | G::king_attacks(position.king(them));

        // Each set includes the one before it, so a square's level is the number that hold it.
        let sets = [pawn.to_bytes(), minor.to_bytes(), rook.to_bytes(), all.to_bytes()];
        let mut levels = [0; Square::SLOTS];
        for (index, eight) in
            levels.as_chunks_mut().0.iter_mut().enumerate().take(G::SIZE.area().div_ceil(8))
        {
            *eight =
                sets.iter().map(|set| SPREAD[usize::from(set[index])]).sum::<u64>().to_le_bytes();
        }
        Self(levels)
    }

    #[inline(always)]
    pub fn is_attacked(&self, square: Square) -> bool {
        self.0[square.index()] > 0
    }

    /// Whether a clearly cheaper piece could take this one there.
    #[inline(always)]
    pub fn endangers(&self, role: Role, square: Square) -> bool {
        self.0[square.index()] > TOLERATED[role.index()]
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
