//! The match that the flags describe.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use twofold_book::Book;
use twofold_matches::{
    DrawRule, EngineConfig, Existing, Files, Match, Openings, PgnStyle, ResignRule, Shard, Sprt,
};
use twofold_rules::Variant;
use twofold_rules::pgn::Defaults;

use super::arguments::Arguments;
use super::notes::Notes;

/// Two games from each of the 24 starts of Total Symmetry Chess.
const USUAL_GAMES: u32 = 48;
pub(super) const USUAL_PLIES: u16 = 8;

impl Arguments {
    pub(super) fn to_match(&self) -> Result<Match> {
        let mut contest = Match::new(self.entrants()?, self.openings()?);
        contest.games = self.games();
        contest.is_gauntlet = self.gauntlet;
        contest.shard = self.shard.unwrap_or(Shard::WHOLE);
        contest.concurrency = self.concurrency.into();
        let rules = &mut contest.adjudication;
        rules.resign =
            self.resign.as_deref().map(ResignRule::from_words).transpose().context("--resign")?;
        rules.draw =
            self.draw.as_deref().map(DrawRule::from_words).transpose().context("--draw")?;
        rules.max_moves = self.max_moves;
        contest.sprt = self.sprt()?;
        contest.timeout = Duration::from_secs(self.timeout.into());
        contest.files = self.files();
        contest.ranks = self.ranks;
        contest.pgn_style = PgnStyle::from_words(&self.pgn_style).context("the PGN's style")?;
        contest.pause = Duration::from_millis(self.wait.into());
        Ok(contest)
    }

    pub(super) fn games(&self) -> u32 {
        self.games.unwrap_or(if self.sprt.is_some() { Sprt::ENOUGH_GAMES } else { USUAL_GAMES })
    }

    pub(super) fn sprt(&self) -> Result<Option<Sprt>> {
        self.sprt.as_deref().map(Sprt::from_words).transpose().context("--sprt")
    }

    pub(super) fn files(&self) -> Files {
        let mut files = Files::default();
        (files.pgn, files.journal) = (self.pgn.clone(), self.journal.clone());
        files.is_appending = self.append;
        files.existing = match (self.resume, self.overwrite.overwrite) {
            (true, _) => Existing::Resume,
            (_, true) => Existing::Overwrite,
            _ => Existing::Refuse,
        };
        files
    }

    /// The files that the openings come from.
    pub(super) fn sources(&self) -> Vec<PathBuf> {
        self.openings.iter().chain(&self.book).cloned().collect()
    }

    /// The engines that were described, after as many Twofolds as it takes to make two.
    fn entrants(&self) -> Result<Vec<EngineConfig>> {
        let limits = [
            self.tc.map(|control| format!("tc={control}")),
            self.movetime.map(|time| format!("st={}", f64::from(time) / 1000.0)),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
        ];
        let shared: Vec<String> = limits.into_iter().flatten().chain(self.each.clone()).collect();
        let twofolds = vec![Vec::new(); 2_usize.saturating_sub(self.engines.0.len())];
        let describe = |own: &Vec<String>| {
            Ok(EngineConfig::from_words(&[&shared[..], own, &self.overrule].concat())?)
        };
        twofolds.iter().chain(&self.engines.0).map(describe).collect()
    }

    fn read_openings(&self, path: &Path, variant: Variant) -> Result<Openings> {
        let (plies, shuffle) = (self.plies.map(usize::from), self.shuffle.then_some(self.seed));
        let defaults = self.reading.apply(Defaults::for_variant(variant));
        let (openings, notes) = Notes::read(path, defaults, plies, shuffle)?;
        notes.print(path);
        Ok(match self.first_opening {
            Some(number) => openings.skip(number.get() - 1),
            None => openings,
        })
    }

    pub(super) fn openings(&self) -> Result<Openings> {
        let start = self.start.resolve()?;
        let variant = start.variant();
        if let Some(path) = &self.openings {
            return self.read_openings(path, variant);
        }
        let open_book = |path: &PathBuf| {
            let is_built_in = path.as_os_str() == "built-in";
            let book =
                if is_built_in { Book::built_in(variant).cloned() } else { Book::open(path) };
            let checked = book.and_then(|book| book.check_variant(variant).map(|()| book));
            checked.with_context(|| path.display().to_string())
        };
        let book = self.book.as_ref().map(open_book).transpose()?;
        let is_fixed = self.start.fen.is_some() || self.start.position.is_some();
        let starts = if is_fixed { vec![start] } else { variant.starts() };
        Ok(Openings::random(starts, book, self.plies.unwrap_or(USUAL_PLIES).into(), self.seed)?)
    }
}
