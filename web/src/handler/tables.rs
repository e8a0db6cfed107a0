//! Exact results from the endgame tables, and building those that are missing.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use serde::Serialize;
use ts_rs::TS;
use twofold_engine::Control;
use twofold_rules::{AnyPosition, Color, Game, Ranks};
use twofold_tablebase::{Ending, Endings, Plan, RankedMove, TableError, TableId, Tables, Verdict};

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum TableFacts {
    /// The moves come with the best first.
    Known { verdict: Outcome, moves: Vec<TableMove> },
    /// The table of this ending can be built.
    Missing { name: String },
    /// A table would know, but there is no folder for it.
    Unavailable,
}

#[derive(Serialize, TS)]
pub struct TableMove {
    san: String,
    #[serde(flatten)]
    outcome: Outcome,
}

#[derive(Serialize, TS)]
#[ts(rename = "TableVerdict")]
pub struct Outcome {
    /// For the side to move.
    #[ts(type = r#""win" | "draw" | "loss""#)]
    outcome: &'static str,
    words: String,
}

impl Outcome {
    fn new(Verdict { wdl, dtm, .. }: Verdict, mover: Color) -> Self {
        let (outcome, winner) = if wdl > 0 { ("win", mover) } else { ("loss", !mover) };
        let (outcome, words) = match (wdl.abs(), dtm) {
            (0, _) => ("draw", "Draw".to_owned()),
            (1, _) => ("draw", "Draw by the fifty-move rule".to_owned()),
            (_, Some(plies)) => (outcome, format!("{winner} mates in {}", plies.div_ceil(2))),
            (_, None) => (outcome, format!("{winner} wins")),
        };
        Self { outcome, words }
    }
}

/// The tables of a folder, to which others may add at any time.
pub struct TableShelf {
    folder: Option<PathBuf>,
    opened: Mutex<Option<Arc<Tables>>>,
}

impl TableShelf {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, opened: Mutex::default() }
    }

    pub fn endings(&self) -> Endings {
        Endings { own: self.tables(), ..Endings::default() }
    }

    /// The set is empty if there is no folder yet.
    fn tables(&self) -> Arc<Tables> {
        let open = || self.folder.as_ref().and_then(|folder| Tables::open(folder).ok());
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        opened.get_or_insert_with(|| Arc::new(open().unwrap_or_default())).clone()
    }

    fn look_again(&self) {
        *self.opened.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    pub fn facts(&self, game: &Game) -> Option<TableFacts> {
        let position = game.position();
        Ending::of(position)?;
        if self.folder.is_none() {
            return Some(TableFacts::Unavailable);
        }
        if let Err(TableError::Missing(_)) = self.tables().probe(position) {
            self.look_again();
        }
        let tables = self.tables();
        let entry = |ranked: &RankedMove| TableMove {
            san: position.san(ranked.chosen, Ranks::FromOne),
            outcome: Outcome::new(ranked.verdict, position.turn()),
        };
        match (tables.probe(position), tables.rank_moves(game)) {
            (Ok(verdict), Ok(moves)) => Some(TableFacts::Known {
                verdict: Outcome::new(verdict, position.turn()),
                moves: moves.iter().map(entry).collect(),
            }),
            (_, Err(TableError::Missing(ending))) => {
                Some(TableFacts::Missing { name: ending.to_string() })
            }
            _ => None,
        }
    }

    pub fn build(
        &self,
        position: &AnyPosition,
        control: &Control,
        mut report: impl FnMut(String),
    ) -> Result<()> {
        let folder = self.folder.as_ref().context("there is no folder for tables")?;
        let ending = Ending::of(position).ok_or(TableError::TooManyMen)?;
        let plan = Plan::new(folder, &[TableId::new(&ending, position.variant())?]);
        plan.build(&|| control.is_stopped(), |progress| {
            report(format!(
                "{}, {} of {}",
                progress.table.ending(),
                progress.number,
                progress.total
            ));
        })?;
        self.look_again();
        Ok(())
    }
}
