//! Rows of the Lichess puzzle database.
#![allow(dead_code, reason = "each benchmark reads only some fields")]

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use twofold_rules::{AnyPosition, Game, Move, Ranks, Variant};

pub struct Puzzle {
    pub rating: u32,
    pub themes: Vec<String>,
    /// Before the error.
    pub start: AnyPosition,
    /// The error, and then the solution.
    pub moves: Vec<Move>,
}

impl Puzzle {
    /// The error alone.
    pub fn posed(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        game.play(self.moves[0]);
        game
    }

    pub fn solution(&self) -> &[Move] {
        &self.moves[1..]
    }
}

/// No field of that database holds a comma.
pub fn read_puzzles(path: &Path) -> Result<Vec<Puzzle>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let header = text.lines().next().unwrap_or_default();
    let puzzle = |row: &str| -> Result<Puzzle> {
        let field = |wanted| {
            let found = header.split(',').zip(row.split(',')).find(|&(name, _)| name == wanted);
            found.map(|(_, value)| value).with_context(|| format!("no {wanted}"))
        };
        let mut game = Game::new(AnyPosition::from_fen(Variant::CHESS, field("FEN")?)?);
        for text in field("Moves")?.split_whitespace() {
            game.play(game.position().parse_move(text, Ranks::FromOne)?);
        }
        Ok(Puzzle {
            rating: field("Rating")?.parse()?,
            themes: field("Themes")?.split_whitespace().map(str::to_owned).collect(),
            start: game.start().clone(),
            moves: game.moves().to_vec(),
        })
    };
    let rows = text.lines().zip(1..).skip(1);
    rows.map(|(row, line)| puzzle(row).with_context(|| format!("{}, line {line}", path.display())))
        .collect()
}
