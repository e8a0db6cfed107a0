//! Puzzles: finding them in games, naming their themes, rating them, and the sets that ship.
//!
//! ```
//! use twofold_analysis::puzzles::Miner;
//! use twofold_rules::pgn::{Defaults, Reader};
//!
//! let pgn = "1. f3 e5 2. g4 Nc6 *";
//! let game = Reader::new(pgn.as_bytes(), Defaults::default()).next().unwrap()?.record.game();
//! let found = Miner { nodes: 10_000, ..Miner::default() }.mine(&[game]);
//! assert!(found[0][0].themes.iter().any(|theme| theme.to_string() == "mateIn1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod built_in;
mod miner;
mod miss;
mod rating;
mod set;
mod solution;
mod theme;

use twofold_rules::pgn::Record;
use twofold_rules::{Game, Move};

use crate::hint;
pub use miner::Miner;
pub use miss::Miss;
pub use rating::{rate, solves};
pub use set::{PuzzleSet, SetError};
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

    /// What to look for, in a sentence that does not give the move away.
    pub fn idea(&self) -> String {
        let mut motifs = Vec::new();
        for &theme in &self.themes {
            match theme {
                Theme::MateIn(moves) => return hint::mate(moves),
                Theme::Motif(motif) => motifs.push(motif),
                Theme::Piece(_) => {}
            }
        }
        hint::tactic(motifs.first()).to_owned()
    }

    /// The puzzle that [`Puzzle::to_record`] has written.
    pub fn from_record(record: &Record) -> Option<Self> {
        let tag = |name| record.tags.get(name);
        Self::of_line(&record.game(), tag("PuzzleRating")?, tag("PuzzleThemes").unwrap_or_default())
    }

    /// `line` is the error and the solution.
    fn of_line(line: &Game, rating: &str, themes: &str) -> Option<Self> {
        let (&error, solution) =
            line.moves().split_first().filter(|(_, rest)| rest.len() % 2 == 1)?;
        let mut game = Game::new(line.start().clone());
        game.play(error);
        let themes = themes.split_whitespace().map(Theme::named).collect::<Option<_>>()?;
        Some(Self { game, solution: solution.to_vec(), themes, rating: rating.parse().ok()? })
    }

    /// The names of its themes.
    pub fn theme_names(&self) -> Vec<String> {
        self.themes.iter().map(Theme::to_string).collect()
    }

    /// The error and the solution as a game, with the tags `PuzzleId`, `PuzzleRating` and `PuzzleThemes`.
    pub fn to_record(&self) -> Record {
        let mut game = self.game.clone();
        self.solution.iter().for_each(|&chosen| game.play(chosen));
        let mut record = Record::from_game(&game);
        record.tags.set("PuzzleId", self.id());
        record.tags.set("PuzzleRating", self.rating);
        record.tags.set("PuzzleThemes", self.theme_names().join(" "));
        record.main_line.plies[0].glyphs.push(crate::Judgement::Blunder.glyph());
        record
    }
}
