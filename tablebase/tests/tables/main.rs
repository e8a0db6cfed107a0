//! The tables against an independent solver, against Syzygy, and against the rules themselves.

mod consistency;
mod files;
mod ranking;
mod reference;
mod sampling;
mod syzygy;

use tempfile::TempDir;
use twofold_rules::{AnyPosition, Game, Ranks, Variant};
use twofold_tablebase::{Plan, TableId, Tables};

fn ids(variant: Variant, endings: &str) -> Vec<TableId> {
    endings.split(' ').map(|name| TableId::new(&name.parse().unwrap(), variant).unwrap()).collect()
}

/// A folder with these endings, and its tables.
fn build(variant: Variant, endings: &str) -> (TempDir, Tables) {
    let folder = TempDir::new().unwrap();
    Plan::new(folder.path(), &ids(variant, endings)).build(&|| false, |_| {}).unwrap();
    let tables = Tables::open(folder.path()).unwrap();
    (folder, tables)
}

fn position(variant: Variant, fen: &str) -> AnyPosition {
    AnyPosition::from_fen(variant, fen).unwrap()
}

/// A game of Total Symmetry Chess.
fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(Variant::TSC, fen));
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text, Ranks::FromOne).unwrap());
    }
    game
}
