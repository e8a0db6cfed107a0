//! Reading the games or positions of a file that the page has sent.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_engine::Control;
use twofold_rules::pgn::{Defaults, Fault, GameResult, Input, ReadError, Record};
use twofold_rules::{AnyPosition, Game, Ranks, TscStart, Variant};

use super::start::first_number;
use crate::message::Rules;
use crate::view::{Diagram, Heading};

const MOST_GAMES: usize = 20_000;
const GAMES_PER_REPORT: usize = 100;

#[derive(Deserialize, TS)]
pub struct Upload {
    /// The bytes in Base64, since only the reader can tell their encoding.
    data: String,
    /// The game on the board, which a bare FEN or list of moves is likely to mean.
    #[ts(optional)]
    like: Option<Like>,
    #[ts(optional)]
    options: Option<Options>,
}

#[derive(Deserialize, TS)]
struct Like {
    #[serde(flatten)]
    rules: Rules,
    /// Of its start.
    fen: String,
}

/// What the person says about the file, as with the flags that the reader's messages name.
#[derive(Default, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "ReadingOptions", optional_fields)]
struct Options {
    variant: Option<String>,
    position: Option<String>,
    ranks: Option<String>,
    piece_letters: Option<String>,
    encoding: Option<String>,
}

impl Options {
    fn defaults(self) -> Result<Defaults> {
        let start = |number: String| {
            number.parse().ok().and_then(TscStart::new).context("the positions go from 1 to 24")
        };
        let mut defaults = Defaults::default();
        defaults.variant = self.variant.map(|name| name.parse()).transpose()?;
        defaults.start = self.position.map(start).transpose()?.map(TscStart::position);
        defaults.ranks =
            self.ranks.map(|first| if first == "0" { Ranks::FromZero } else { Ranks::FromOne });
        defaults.piece_letters =
            self.piece_letters.map(|code| code.parse()).transpose()?.unwrap_or_default();
        defaults.encoding = self.encoding.map(|name| name.parse()).transpose()?;
        Ok(defaults)
    }
}

#[derive(Serialize, TS)]
#[serde(untagged)]
pub enum Found {
    Game {
        game: Box<FoundGame>,
    },
    Error {
        error: String,
        /// The options with which the moves can be read, if the reader knows any.
        remedy: Option<BTreeMap<String, String>>,
    },
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FoundGame {
    #[serde(flatten)]
    heading: Heading,
    /// The last position.
    #[serde(flatten)]
    diagram: Diagram,
    plies: usize,
    /// Whether it is an unfinished game that was played here or in the terminal.
    is_resumable: bool,
    notices: Vec<String>,
}

/// A game, or a position as a game with no moves, and what the reader has to say about it.
type Entry = Result<(Record, Vec<String>), ReadError>;

impl Upload {
    /// Reports the games in batches, and returns those that are left over.
    pub(super) fn read(
        self,
        control: &Control,
        mut report: impl FnMut(Vec<Found>),
    ) -> Result<Vec<Found>> {
        let mut batch = Vec::new();
        self.each_entry(|entry| {
            ensure!(!control.is_stopped(), "the reading was stopped");
            batch.push(entry.map_or_else(Found::error, Found::game));
            if batch.len() == GAMES_PER_REPORT {
                report(std::mem::take(&mut batch));
            }
            Ok(())
        })?;
        Ok(batch)
    }

    /// Passes over those that cannot be read, whose cards say why.
    pub(super) fn each_game(self, mut take: impl FnMut(&Record) -> Result<()>) -> Result<()> {
        self.each_entry(|entry| entry.map_or(Ok(()), |(record, _)| take(&record)))
    }

    fn each_entry(self, mut take: impl FnMut(Entry) -> Result<()>) -> Result<()> {
        let bytes = BASE64_STANDARD.decode(&self.data).context("the file is not in Base64")?;
        let mut defaults = self.options.unwrap_or_default().defaults()?;
        let mut misfit = None;
        if let Some(like) =
            self.like.filter(|_| defaults.variant.is_none() && defaults.start.is_none())
        {
            let start = AnyPosition::from_fen(like.rules.variant()?, &like.fen)?;
            let fitting =
                readings_like(&start, &defaults).find(|other| fits(&bytes, &defaults, other));
            match fitting {
                Some(other) => defaults = other,
                None => misfit = Some(start.variant()).filter(|&like| like != Variant::CHESS),
            }
        }
        for (number, mut entry) in (1..).zip(entries(&bytes, defaults)) {
            ensure!(number <= MOST_GAMES, "the file is over the limit of {MOST_GAMES} games");
            if let (Some(like), Ok((record, notices))) = (misfit.take(), &mut entry)
                && is_bare(record)
            {
                notices.push(format!(
                    "the moves do not fit {like} as it is set up, so they are read as chess"
                ));
            }
            take(entry)?;
        }
        Ok(())
    }
}

impl Found {
    /// The page has a button where the command line has flags.
    fn error(error: ReadError) -> Self {
        let message = error.to_string();
        let advice = message.rsplit_once(" the moves fit --").and_then(|(before, flags)| {
            let (cause, _) = before.rsplit_once(';')?;
            let flags =
                flags.strip_suffix(')')?.split(" --").filter_map(|flag| flag.split_once(' '));
            let options = flags.map(|(name, value)| (name.into(), value.into())).collect();
            Some((format!("{cause})"), options))
        });
        match advice {
            Some((error, options)) => Self::Error { error, remedy: Some(options) },
            None => Self::Error { error: message, remedy: None },
        }
    }

    fn game((record, notices): (Record, Vec<String>)) -> Self {
        let is_played_here =
            record.tags.get("Level").is_some() && record.tags.get("WhiteType").is_some();
        let game = Box::new(FoundGame {
            heading: Heading::of(&record),
            diagram: Diagram::of(record.game().position()),
            plies: record.main_line.plies.len(),
            is_resumable: is_played_here && record.result == GameResult::Unknown,
            notices,
        });
        Self::Game { game }
    }
}

fn entries(bytes: &[u8], defaults: Defaults) -> Box<dyn Iterator<Item = Entry> + '_> {
    fn words(notices: &[impl ToString]) -> Vec<String> {
        notices.iter().map(ToString::to_string).collect()
    }
    match Input::detect(bytes, defaults) {
        Input::Games(games) => {
            Box::new(games.map(|entry| entry.map(|entry| (entry.record, words(&entry.notices)))))
        }
        Input::Positions(positions) => Box::new(positions.map(|entry| {
            entry.map(|entry| {
                let mut record = Record::from_game(&Game::new(entry.position.clone()));
                if let Some(id) = entry.text("id") {
                    record.tags.set("Event", id);
                }
                (record, words(&entry.notices))
            })
        })),
    }
}

/// From the start that is on the board, and then from its variant's own.
fn readings_like(start: &AnyPosition, defaults: &Defaults) -> impl Iterator<Item = Defaults> {
    let variant = start.variant();
    let has_one_start = first_number(variant).is_none();
    [Some(start.clone()), has_one_start.then(|| variant.start())].into_iter().flatten().map(
        move |start| {
            let mut other = defaults.clone();
            (other.variant, other.start) = (Some(variant), Some(start));
            other
        },
    )
}

/// Whether it is moves with no tags, read as chess for want of a word on their game.
fn is_bare(record: &Record) -> bool {
    record.tags.iter().len() == 0
        && record.start == Variant::CHESS.start()
        && !record.main_line.plies.is_empty()
}

/// Whether the first entry reads better in the other way than it would with no help.
fn fits(bytes: &[u8], defaults: &Defaults, other: &Defaults) -> bool {
    let first = |defaults: &Defaults| entries(bytes, defaults.clone()).next();
    match (first(defaults), first(other)) {
        (Some(Ok((plain, _))), Some(Ok(_))) if is_bare(&plain) => true,
        (Some(Ok((plain, plain_notices))), Some(Ok((_, notices)))) => {
            // A position in the middle of a game does not show which variant it comes from.
            let is_start = plain.start.variant().starts().contains(&plain.start);
            plain.main_line.plies.is_empty() && !is_start && notices == plain_notices
        }
        (Some(Err(_)), Some(Ok(_))) => true,
        (Some(Err(plain)), Some(Err(error))) => moves_read(&error) > moves_read(&plain),
        _ => false,
    }
}

fn moves_read(error: &ReadError) -> Option<u32> {
    let Fault::Move { number, .. } = &error.fault else { return None };
    number.trim_end_matches('.').parse().ok()
}
