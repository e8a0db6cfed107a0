//! Tests of the rules through their public interface.

mod naive;
mod notation;
mod outcomes;
mod perft;
mod properties;
mod setups;

use twofold_rules::{AnyPosition, Game, Ranks};

fn position(variant: &str, fen: &str) -> AnyPosition {
    AnyPosition::from_fen(variant.parse().unwrap(), fen)
        .unwrap_or_else(|error| panic!("{fen}: {error}"))
}

fn played(start: AnyPosition, moves: &str) -> Game {
    let mut game = Game::new(start);
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text, Ranks::FromOne).unwrap());
    }
    game
}
