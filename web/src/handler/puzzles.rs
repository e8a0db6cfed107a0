//! Puzzles: those that ship, and those that a review makes of a game's errors.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_analysis::Review;
use twofold_analysis::puzzles::{Puzzle, PuzzleSet};
use twofold_rules::pgn::Record;
use twofold_rules::{Game, Move, Ranks};

use super::rating::Pool;
use crate::message::Side;
use crate::view;

/// A game whose main line holds the moves to find.
#[derive(Serialize, TS)]
pub struct Exercise {
    pgn: String,
    /// The half-moves before the solver's first: the opponent's last move, if there is one.
    start: usize,
    /// Those up to the solver's last.
    end: usize,
    /// The first hint.
    idea: String,
}

#[derive(Deserialize, TS)]
pub struct PuzzleShelf {
    pool: Pool,
}

#[derive(Serialize, TS)]
pub struct PuzzleEntry {
    id: String,
    rating: u16,
    themes: Vec<String>,
}

impl PuzzleShelf {
    fn puzzles(&self) -> Result<&'static [Puzzle]> {
        Ok(PuzzleSet::built_in(self.pool.variant())?.puzzles())
    }

    pub(crate) fn list(self) -> Result<Vec<PuzzleEntry>> {
        let entry = |puzzle: &Puzzle| PuzzleEntry {
            id: puzzle.id(),
            rating: puzzle.rating,
            themes: puzzle.theme_names(),
        };
        Ok(self.puzzles()?.iter().map(entry).collect())
    }
}

#[derive(Deserialize, TS)]
pub struct PuzzleChoice {
    #[serde(flatten)]
    shelf: PuzzleShelf,
    id: String,
}

impl PuzzleChoice {
    pub(crate) fn pose(self) -> Result<Exercise> {
        let puzzle = self.shelf.puzzles()?.iter().find(|puzzle| puzzle.id() == self.id);
        let puzzle = puzzle.context("there is no such puzzle")?;
        let mut record = puzzle.to_record();
        record.tags.set("Event", format!("Puzzle {}", self.id));
        let end = record.main_line.plies.len();
        Ok(Exercise { pgn: view::pgn(&record), start: 1, end, idea: puzzle.idea() })
    }
}

/// An error, with the better move to find.
#[derive(Serialize, TS)]
pub struct Lapse {
    /// The same wherever this move is made in this position.
    key: String,
    side: Side,
    played: String,
    exercise: Exercise,
}

impl Lapse {
    pub(super) fn at(review: &Review, index: usize) -> Option<Self> {
        let reviewed = &review.moves[index];
        let why = reviewed.explanation.as_ref().filter(|why| !why.better.is_empty());
        let why = why.filter(|_| reviewed.judgement.is_some())?;
        let previous = review.moves[..index].last().filter(|last| last.played != Move::NULL);
        let mut game = Game::new(previous.unwrap_or(reviewed).position.clone());
        previous.into_iter().for_each(|last| game.play(last.played));
        let start = game.moves().len();
        let idea = twofold_analysis::idea(&game, reviewed.finding.report.lines.first()?)?;
        why.better.iter().for_each(|&chosen| game.play(chosen));
        let pgn = view::pgn(&Record::from_game(&game));
        let played = reviewed.position.san(reviewed.played, Ranks::FromOne);
        Some(Self {
            key: format!("{:x}-{played}", reviewed.position.key()),
            side: reviewed.position.turn().into(),
            played,
            exercise: Exercise { pgn, start, end: start + 1, idea },
        })
    }
}
