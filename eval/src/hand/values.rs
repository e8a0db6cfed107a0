//! Piece values other than the fitted ones: the inventor's, and estimates for a changed leap.

use twofold_rules::Role;

use super::{Term, Weights};
use crate::Leaps;

/// The inventor's relations Q = R + B > C = R + N > A = B + N > R > B > N > U = 0.9 N, with the
/// Fil as a rook. A knight of 2.75 pawns keeps the Unicorn within his 2 to 2.5.
pub fn inventors_value(role: Role) -> i32 {
    const KNIGHT: i32 = 275;
    const BISHOP: i32 = 325;
    const ROOK: i32 = 500;
    match role {
        Role::Pawn => 100,
        Role::Knight => KNIGHT,
        Role::Bishop => BISHOP,
        Role::Rook | Role::Fil => ROOK,
        Role::Queen => ROOK + BISHOP,
        Role::King => 0,
        Role::Archbishop => BISHOP + KNIGHT,
        Role::Chancellor => ROOK + KNIGHT,
        Role::Unicorn => KNIGHT * 9 / 10,
    }
}

impl Weights {
    pub(crate) fn adopt_inventors_values(&mut self) {
        for role in Role::ALL {
            self.values_mut()[Term::Material.places_of(role)].fill([inventors_value(role); 2]);
        }
    }

    /// Gives each leaper that is not as these weights know it the terms of its model.
    pub(crate) fn adapt(&mut self, known: Leaps, wanted: Leaps) {
        let before = self.clone();
        for likeness in known.likenesses(wanted) {
            let value = before.get(Term::Material, likeness.model.index());
            self.values_mut()[Term::Material.places_of(likeness.role)]
                .fill(value.map(|value| likeness.scale(value)));
            for term in Term::PER_PIECE {
                self.values_mut()[term.places_of(likeness.role)]
                    .copy_from_slice(&before.values()[term.places_of(likeness.model)]);
            }
        }
    }
}
