//! Reading the games or positions of a file that the page has sent.

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use twofold_rules::pgn::{Defaults, Fault, GameResult, Input, ReadError, Record};
use twofold_rules::{Game, Ranks, TscStart, Variant};

use super::StopHandle;
use crate::message::Rules;
use crate::view::{Diagram, Heading};

const MOST_GAMES: usize = 20_000;
const GAMES_PER_REPORT: usize = 100;

#[derive(Deserialize)]
pub struct Upload {
    /// The bytes in Base64, since only the reader can tell their encoding.
    data: String,
    /// The game on the board, which a bare FEN or list of moves is likely to mean.
    like: Option<Rules>,
    #[serde(default)]
    options: Options,
}

/// What the person says about the file, as with the flags that the reader's messages name.
#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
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

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Found {
    Game(Box<FoundGame>),
    Error(String),
}

#[derive(Serialize)]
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
        stop: &StopHandle,
        mut report: impl FnMut(Vec<Found>),
    ) -> Result<Vec<Found>> {
        let bytes = BASE64_STANDARD.decode(&self.data).context("the file is not in Base64")?;
        let like = self.like.map(|rules| rules.variant()).transpose()?;
        let mut defaults = self.options.defaults()?;
        if defaults.variant.is_none() && defaults.start.is_none() {
            defaults.variant = like.filter(|&like| fits(&bytes, &defaults, like));
        }
        let mut batch = Vec::new();
        for (number, entry) in (1..).zip(entries(&bytes, defaults)) {
            ensure!(number <= MOST_GAMES, "the file is over the limit of {MOST_GAMES} games");
            ensure!(!stop.is_stopped(), "the reading was stopped");
            batch.push(entry.map_or_else(|error| Found::Error(error.to_string()), Found::game));
            if batch.len() == GAMES_PER_REPORT {
                report(std::mem::take(&mut batch));
            }
        }
        Ok(batch)
    }
}

impl Found {
    fn game((record, notices): (Record, Vec<String>)) -> Self {
        let is_played_here =
            record.tags.get("Level").is_some() && record.tags.get("WhiteType").is_some();
        Self::Game(Box::new(FoundGame {
            heading: Heading::of(&record),
            diagram: Diagram::of(record.game().position()),
            plies: record.main_line.plies.len(),
            is_resumable: is_played_here && record.result == GameResult::Unknown,
            notices,
        }))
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
            entry
                .map(|entry| (Record::from_game(&Game::new(entry.position)), words(&entry.notices)))
        })),
    }
}

/// Whether the first entry reads better as this variant than as it would with no help.
fn fits(bytes: &[u8], defaults: &Defaults, variant: Variant) -> bool {
    let first = |variant| {
        let mut defaults = defaults.clone();
        defaults.variant = variant;
        entries(bytes, defaults).next()
    };
    match (first(None), first(Some(variant))) {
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
