//! Puzzles: finding them in games, naming their themes, and rating them.
//!
//! ```
//! use twofold_analysis::puzzles::Miner;
//! use twofold_rules::pgn::{Defaults, Reader};
//!
//! let pgn = "1. f3 e5 2. g4 Nc6 *";
//! let game = Reader::new(pgn.as_bytes(), Defaults::default()).next().unwrap()?.record.game();
//! let found = Miner { nodes: 10_000, threads: 1 }.mine(&[game]);
//! assert!(found[0][0].themes.iter().any(|theme| theme.to_string() == "mateIn1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod miner;
mod rating;
mod solution;
mod theme;

use twofold_rules::pgn::Record;
use twofold_rules::{Game, Move};

pub use miner::Miner;
pub use rating::{rate, solves};
pub use theme::Theme;

/// A position after an error, with the one way to punish it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The error alone. The solver is to move after it.
    pub game: Game,
    /// The moves of both sides, ending with the solver's. A mate in one stands for any other.
    pub solution: Vec<Move>,
    /// The most telling first.
    pub themes: Vec<Theme>,
    /// On the scale of Lichess's puzzles.
    pub rating: u16,
}

impl Puzzle {
    /// Ten hexadecimal digits, which depend on the solver's position alone.
    pub fn id(&self) -> String {
        format!("{:010x}", self.game.position().key() >> 24)
    }

    /// The error and the solution as a game, with the tags `PuzzleId`, `PuzzleRating` and `PuzzleThemes`.
    pub fn to_record(&self) -> Record {
        let mut game = self.game.clone();
        self.solution.iter().for_each(|&chosen| game.play(chosen));
        let mut record = Record::from_game(&game);
        let themes: Vec<String> = self.themes.iter().map(Theme::to_string).collect();
        record.tags.set("PuzzleId", self.id());
        record.tags.set("PuzzleRating", self.rating);
        record.tags.set("PuzzleThemes", themes.join(" "));
        record.main_line.plies[0].glyphs.push(crate::Judgement::Blunder.glyph());
        record
    }
}
