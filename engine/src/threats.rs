//! The squares that the opponent attacks, which say much about whether a quiet move is good.

use twofold_rules::{Bitboard, Geometry, Position, Role, Square};

/// For each square, a flag for each class of attacker that it has. Ordering asks about both
/// squares of some sixty moves, and a byte answers faster than a bitboard.
#[derive(Clone)]
pub(crate) struct Threats([u8; Square::SLOTS]);

const BY_ANY: u8 = 1;
const BY_ROOK_OR_LESS: u8 = 2;
const BY_MINOR_OR_LESS: u8 = 4;
const BY_PAWN: u8 = 8;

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

        let (all, rook) = (all.to_bytes(), rook.to_bytes());
        let (minor, pawn) = (minor.to_bytes(), pawn.to_bytes());
        let mut flags = [[0; 8]; Square::SLOTS / 8];
        for (index, eight) in flags[..G::SIZE.area().div_ceil(8)].iter_mut().enumerate() {
            let spread = |squares: u8, flag| SPREAD[usize::from(squares)] * u64::from(flag);
            let greater = spread(all[index], BY_ANY) + spread(rook[index], BY_ROOK_OR_LESS);
            let lesser = spread(minor[index], BY_MINOR_OR_LESS) + spread(pawn[index], BY_PAWN);
            *eight = (greater + lesser).to_le_bytes();
        }
        Self(bytemuck::cast(flags))
    }

    #[inline(always)]
    pub fn is_attacked(&self, square: Square) -> bool {
        self.0[square.index()] & BY_ANY != 0
    }

    /// Whether a clearly cheaper piece could take this one there.
    #[inline(always)]
    pub fn endangers(&self, role: Role, square: Square) -> bool {
        let cheaper = match role {
            Role::Pawn | Role::King => 0,
            Role::Knight | Role::Bishop | Role::Unicorn => BY_PAWN,
            Role::Rook | Role::Fil => BY_MINOR_OR_LESS,
            Role::Queen | Role::Archbishop | Role::Chancellor => BY_ROOK_OR_LESS,
        };
        self.0[square.index()] & cheaper != 0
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
