//! The moves of the built-in theory, of a person's own book, and of their own games.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_analysis::theory::Standing;
use twofold_analysis::{StoredReview, WhiteScore};
use twofold_book::{Book, Builder, Results};
use twofold_engine::Control;
use twofold_rules::{AnyPosition, Color, Ranks};

use super::open::Upload;
use crate::message::{Place, Side};
use crate::view::own_side;

/// So much of each game goes into the explorer.
const PLIES: usize = 40;

#[derive(Serialize, TS)]
pub struct BookMove {
    san: String,
    /// How often the book plays it.
    percent: u32,
    /// From White's side.
    score: Option<String>,
    #[ts(type = r#""main" | "sound" | "trap" | "other""#)]
    standing: &'static str,
    tally: Tally,
}

#[derive(Serialize, TS)]
pub struct Tally {
    /// With those that are unfinished.
    games: u64,
    white: u32,
    draws: u32,
    black: u32,
}

impl From<Results> for Tally {
    fn from(results: Results) -> Self {
        let Results { white_wins: white, draws, black_wins: black, .. } = results;
        Self { games: results.games(), white, draws, black }
    }
}

impl BookMove {
    pub(super) fn all(book: &Book, position: &AnyPosition) -> Vec<Self> {
        let moves = book.known_moves(position);
        let total: f64 = moves.iter().map(|known| f64::from(known.weight)).sum();
        let best = moves.iter().filter_map(|known| known.score).max();
        let entry = |known: &twofold_book::BookMove| Self {
            san: position.san(known.chosen, Ranks::FromOne),
            percent: (100.0 * f64::from(known.weight) / total.max(1.0)).round() as u32,
            score: known.score.map(|score| WhiteScore::new(score, position.turn()).to_string()),
            standing: match Standing::of(known, best) {
                Standing::Main => "main",
                Standing::Sound => "sound",
                Standing::Trap => "trap",
                Standing::Other => "other",
            },
            tally: known.results.into(),
        };
        moves.iter().map(entry).collect()
    }
}

/// The book that was last sent, under the page's key for it, since it is too large for each message.
#[derive(Default)]
pub struct OpenBook(Mutex<Option<(String, Book)>>);

#[derive(Deserialize, TS)]
pub struct Lookup {
    #[serde(flatten)]
    place: Place,
    key: String,
    /// The book in Base64, once the handler has said that it lacks it.
    #[ts(optional)]
    data: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Explored {
    moves: Vec<BookMove>,
    /// Set if the book is for other games.
    refusal: Option<String>,
}

impl Lookup {
    /// None if the book has yet to be sent.
    pub(crate) fn explore(self, open: &OpenBook) -> Result<Option<Explored>> {
        let mut open = open.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(data) = self.data {
            let bytes = BASE64_STANDARD.decode(data).context("the book is not in Base64")?;
            *open = Some((self.key.clone(), Book::from_bytes(&bytes)?));
        }
        let Some((_, book)) = open.as_ref().filter(|(key, _)| *key == self.key) else {
            return Ok(None);
        };
        let game = self.place.game()?;
        let refusal = book.check_variant(game.variant()).err().map(|error| error.to_string());
        Ok(Some(Explored { moves: BookMove::all(book, game.position()), refusal }))
    }
}

#[derive(Deserialize, TS)]
pub struct Gathering {
    files: Vec<Upload>,
    /// Only the games in which the person had this side.
    side: Option<Side>,
}

impl Gathering {
    /// The book of the games in Base64. One that is stored twice, as a game and in an analysis of
    /// it, counts once.
    pub(super) fn gather(self, control: &Control) -> Result<String> {
        let (mut builder, mut seen) = (Builder::default(), HashSet::new());
        let side = self.side.map(Color::from);
        for file in self.files {
            file.each_game(|record| {
                ensure!(!control.is_stopped(), "the reading was stopped");
                let tags = ["White", "Black", "Date", "Round"].map(|name| record.tags.get(name));
                let identity = format!("{} {tags:?}", StoredReview::key(record));
                if side.is_none_or(|side| own_side(record) == Some(side)) && seen.insert(identity) {
                    builder.add_game(record, PLIES);
                }
                Ok(())
            })?;
        }
        Ok(BASE64_STANDARD.encode(builder.finish(1).to_native_bytes()))
    }
}
