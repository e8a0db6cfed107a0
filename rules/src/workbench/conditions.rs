//! What Namik Zade asks of a setup.

use super::PawnProtection;
use crate::{AnyPosition, Color, Piece, Ranks, Role, Size, Square};

/// One of his four conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// Every pawn is protected.
    Protection,
    /// Each pawn has as many protectors as its twin on the other wing.
    Symmetry,
    /// No three squares in a row, along a rank, hold two like pieces.
    Variety,
    /// There are more free squares than men.
    Room,
}

impl Condition {
    /// In his order.
    pub const ALL: [Self; 4] = [Self::Protection, Self::Symmetry, Self::Variety, Self::Room];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["protection", "symmetry", "variety", "room"][self as usize]
    }

    /// What it asks.
    pub fn words(self) -> &'static str {
        match self {
            Self::Protection => "Every pawn is protected",
            Self::Symmetry => "Protection is symmetric",
            Self::Variety => "No two like pieces stand within three squares in a row",
            Self::Room => "There are more free squares than men",
        }
    }

    /// What in a position breaks it, for either side. None if it is met.
    pub fn breach(self, position: &AnyPosition) -> Option<String> {
        let size = position.size();
        let name = |square| size.square_name(square, Ranks::FromOne);
        let sides = || Color::ALL.map(|color| (color, PawnProtection::of(position, color)));
        match self {
            Self::Protection => {
                let sides = sides();
                let pawns = sides.iter().flat_map(|(_, side)| side.pawns());
                let loose = pawns.filter(|pawn| pawn.protectors.is_empty());
                let names: Vec<String> = loose.map(|pawn| name(pawn.square)).collect();
                (!names.is_empty()).then(|| format!("not {}", names.join(", ")))
            }
            Self::Symmetry => (sides().into_iter().find(|(_, side)| !side.is_symmetric()))
                .map(|(color, _)| format!("{color}'s wings differ")),
            Self::Variety => close_likes(size, |square| position.piece_at(square))
                .map(|[west, east]| format!("{} and {} do", name(west), name(east))),
            Self::Room => {
                let men = position.pieces().count();
                let free = size.area() - men;
                (free <= men).then(|| format!("{free} for {men} men"))
            }
        }
    }
}

pub(super) fn close_likes(
    size: Size,
    piece_at: impl Fn(Square) -> Option<Piece>,
) -> Option<[Square; 2]> {
    size.squares().find_map(|west| {
        let piece = piece_at(west).filter(|piece| piece.role() != Role::Pawn)?;
        let files = (size.file(west) + 1..size.width()).take(2);
        let mut neighbours = files.map(|file| size.square(file, size.rank(west)));
        Some([west, neighbours.find(|&east| piece_at(east) == Some(piece))?])
    })
}
