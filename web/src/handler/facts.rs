//! What is known of a position without a search.

use serde::Serialize;
use ts_rs::TS;
use twofold_book::Book;
use twofold_rules::workbench::{Influence, PawnProtection};
use twofold_rules::{AnyPosition, Color, Game, Role};
use twofold_session::legend::roles_in;

use super::explorer::BookMove;
use super::tables::{TableFacts, TableShelf};
use crate::view::LegalMove;

#[derive(Serialize, TS)]
pub struct Facts {
    fen: String,
    legal: Vec<LegalMove>,
    ending: Option<String>,
    book: Vec<BookMove>,
    table: Option<TableFacts>,
    maps: Maps,
}

/// The inventors' measures, with an entry for each square from a1.
#[derive(Serialize, TS)]
pub(super) struct Maps {
    influence: Vec<u32>,
    attacks: Vec<u32>,
    protection: Vec<Option<usize>>,
}

pub(super) fn gather(game: &Game, tables: &TableShelf) -> Facts {
    let (position, outcome) = (game.position(), game.outcome());
    Facts {
        fen: position.fen(),
        legal: LegalMove::all(position),
        ending: outcome.map(|outcome| outcome.to_string()),
        book: BookMove::all(Book::built_in_from(game.start()), position),
        table: outcome.is_none().then(|| tables.facts(game)).flatten(),
        maps: maps(position),
    }
}

pub(super) fn maps(position: &AnyPosition) -> Maps {
    let (variant, size) = (position.variant(), position.size());
    let numbers = |map: Influence| size.squares().map(|square| map.at(square)).collect();
    // A pawn's attacks depend on its colour, and a square's influence should not.
    let roles: Vec<Role> = roles_in(&variant.start()).filter(|&role| role != Role::Pawn).collect();
    let sides = Color::ALL.map(|color| PawnProtection::of(position, color));
    let protectors = |square| {
        let pawn = sides.iter().flat_map(PawnProtection::pawns).find(|pawn| pawn.square == square);
        pawn.map(|pawn| pawn.protectors.len())
    };
    Maps {
        influence: numbers(Influence::on_empty_board(variant, &roles)),
        attacks: numbers(Influence::in_position(position, size.roles())),
        protection: size.squares().map(protectors).collect(),
    }
}
