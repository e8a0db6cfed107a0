//! Piece values other than the fitted ones: the inventor's, and estimates for a changed leap.

use twofold_rules::{Leap, Role, Size};

use super::{Term, Weights};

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

/// The moves of a leaper from all the squares of an empty 10x10 board together.
fn total_moves(leap: Leap) -> i32 {
    let room = |length: i8| i32::from(Size::Ten.width()) - i32::from(length.abs());
    leap.offsets().map(|(files, ranks)| room(files) * room(ranks)).sum()
}

impl Weights {
    pub(crate) fn adopt_inventors_values(&mut self) {
        for role in Role::ALL {
            self.values_mut()[Term::Material.places_of(role)].fill([inventors_value(role); 2]);
        }
    }

    /// Values a changed leaper in proportion to its mobility: against the usual Unicorn if it is
    /// bound to one colour as that is, otherwise against the knight.
    pub(crate) fn adapt_to_leap(&mut self, role: Role, leap: Leap) {
        let (model, model_leap) = if leap.is_colorbound() {
            (Role::Unicorn, Leap::UNICORN)
        } else {
            (Role::Knight, Leap::KNIGHT)
        };
        let value = self
            .get(Term::Material, model.index())
            .map(|value| value * total_moves(leap) / total_moves(model_leap));
        self.values_mut()[Term::Material.places_of(role)].fill(value);
        // The fitted tables know where a (1,3) leaper stands well; a knight's suit most others.
        for term in Term::PER_PIECE {
            self.values_mut().copy_within(term.places_of(Role::Knight), term.places_of(role).start);
        }
    }
}
