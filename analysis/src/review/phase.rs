//! Opening, middlegame and ending.

use twofold_rules::{AnyPosition, Color, Size};

use crate::tactics::material::force;

/// A stage of a game. No game goes back to an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// The first 10 moves, or 12 on the large board, while most pieces are there.
    Opening,
    /// What lies between.
    Middlegame,
    /// Once the pieces other than pawns are down to about two fifths of their worth.
    Ending,
}

impl Phase {
    /// In their order.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Ending];

    pub(crate) fn of(position: &AnyPosition) -> Self {
        let moves = if position.size() == Size::Eight { 10 } else { 12 };
        let both =
            |position: &AnyPosition| force(position, Color::White) + force(position, Color::Black);
        match 100 * both(position) / both(&position.variant().start()).max(1) {
            ..=42 => Self::Ending,
            70.. if position.fullmove_number() <= moves => Self::Opening,
            _ => Self::Middlegame,
        }
    }

    /// The word, in lower case.
    pub fn name(self) -> &'static str {
        ["opening", "middlegame", "ending"][self as usize]
    }
}
