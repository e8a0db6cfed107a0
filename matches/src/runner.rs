//! A whole match: workers play on threads of their own, and the caller's thread keeps the results.

use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use twofold_engine::Control;
use twofold_rules::Ranks;

use crate::archive::Archive;
use crate::engine_config::distinct_names;
use crate::journal::{Conditions, Header};
use crate::openings::Opening;
use crate::record::Record;
use crate::schedule::ScheduledGame;
use crate::statistics::Tally;
use crate::worker::{Launcher, Worker};
use crate::{
    Adjudication, EngineConfig, Files, MatchError, Openings, PgnStyle, Shard, Sprt, Summary,
};

/// A match between two engines or more. Make one with [`Match::new`], then change its fields.
///
/// ```no_run
/// use twofold_matches::{EngineConfig, Match, Openings, Sprt};
/// use twofold_rules::Variant;
///
/// let new = EngineConfig::from_words(&["cmd=./new", "tc=5+0.05"])?;
/// let old = EngineConfig::from_words(&["cmd=./old", "tc=5+0.05"])?;
/// let openings = Openings::random(Variant::TSC.starts(), None, 8, 1)?;
/// let mut test = Match::new(vec![new, old], openings);
/// test.games = 10_000;
/// test.sprt = Some(Sprt::from_words(&["elo0=0", "elo1=5"])?);
/// let summary = test.play(&Default::default(), |progress| eprintln!("{}", progress.standing))?;
/// println!("{summary}");
/// # Ok::<(), twofold_matches::MatchError>(())
/// ```
pub struct Match {
    /// The engines. Results are given from the first one's side.
    pub entrants: Vec<EngineConfig>,
    /// The openings, which also give the variant.
    pub(crate) openings: Openings,
    /// How many games each pairing plays.
    pub games: u32,
    /// Whether only the first engine plays each other one; otherwise it is a round robin.
    pub is_gauntlet: bool,
    /// The part of the match to play.
    pub shard: Shard,
    /// How many games are played at once.
    pub concurrency: usize,
    /// When games are ended early.
    pub adjudication: Adjudication,
    /// A test that ends the match once it is decided.
    pub sprt: Option<Sprt>,
    /// How long an engine may take to get ready, or for a move that has no time limit.
    pub timeout: Duration,
    /// Where the games are kept.
    pub files: Files,
    /// How the PGN numbers ten ranks.
    pub ranks: Ranks,
    /// What else the PGN says.
    pub pgn_style: PgnStyle,
    /// How long each worker waits between its games.
    pub pause: Duration,
}

/// How far a match has come.
#[derive(Debug)]
pub struct Progress {
    /// How many games are finished, including those before a resumption.
    pub finished: u64,
    /// How many there are to be.
    pub planned: u64,
    /// The players and result of the game that has just ended; `None` before the first.
    pub game: Option<String>,
    /// Whether that game was lost by an engine's fault.
    pub is_forfeit: bool,
    /// The results so far of that game's pairing, from the side of its first engine.
    pub standing: String,
}

type Outcome = Result<Record, MatchError>;

impl Match {
    /// A match of one pair of games per pairing, which keeps no files.
    pub fn new(entrants: Vec<EngineConfig>, openings: Openings) -> Self {
        Self {
            entrants,
            openings,
            games: 2,
            is_gauntlet: false,
            shard: Shard::WHOLE,
            concurrency: 1,
            adjudication: Adjudication::default(),
            sprt: None,
            timeout: Duration::from_secs(60),
            files: Files::default(),
            ranks: Ranks::FromZero,
            pgn_style: PgnStyle::default(),
            pause: Duration::ZERO,
        }
    }

    /// Plays until the last game, a decided test, or a stop. Games that are under way
    /// at that moment are dropped, and are played anew on resuming.
    pub fn play(
        mut self,
        control: &Control,
        report: impl FnMut(&Progress),
    ) -> Result<Summary, MatchError> {
        self.check()?;
        let variant = self.openings.variant();
        let launcher = Launcher { variant, timeout: self.timeout, control: control.clone() };
        let header = Header::new(self.shard, self.terms(&launcher)?);
        let (terms, schedule) = (&header.terms, header.terms.schedule());
        let mut tally = terms.tally();
        let archive = Archive::open(&self.files, (&header, self.games), &mut tally, |record| {
            let scheduled = schedule.scheduled(record.game);
            self.openings.settle(scheduled.round, record.opening.clone());
            let refusal = || MatchError::Setting("more games were played than --games asks".into());
            scheduled.is_among(self.games).then_some(()).ok_or_else(refusal)
        })?;
        let planned = schedule.length(self.games, self.shard);
        let played = tally.game_numbers();
        let unplayed =
            schedule.games_of(self.games, self.shard).filter(|it| !played.contains(&it.game));
        let queue = Mutex::new(unplayed.map(|it| (it, self.openings.opening(it.round))));
        let mut recorder = Recorder { terms, tally, archive, planned, sprt: self.sprt, report };

        thread::scope(|scope| {
            let (sender, outcomes) = mpsc::channel();
            recorder.report(None);
            if recorder.is_decided() {
                control.stop();
            }
            for _ in 0..self.concurrency.max(1) {
                let worker = Worker::new(&launcher, terms, (&self.pgn_style, self.ranks));
                let (queue, pause, sender) = (&queue, self.pause, sender.clone());
                scope.spawn(move || work(worker, queue, pause, control, &sender));
            }
            drop(sender);
            let outcome = recorder.collect(outcomes);
            control.stop();
            outcome
        })?;
        Ok(recorder.tally.summary(variant.name(), planned, self.sprt))
    }

    fn check(&self) -> Result<(), MatchError> {
        let cause = match self.sprt {
            _ if self.entrants.len() < 2 => "a match needs two engines",
            Some(_) if self.entrants.len() > 2 => "an SPRT compares exactly two engines",
            Some(_) if self.shard != Shard::WHOLE => {
                "a shard sees too little for an SPRT; give --sprt to --merge instead"
            }
            _ => return Ok(()),
        };
        Err(MatchError::Setting(cause.to_owned()))
    }

    fn terms(&self, launcher: &Launcher) -> Result<Conditions, MatchError> {
        let names = self.entrants.iter().map(|entrant| launcher.probe(entrant));
        Ok(Conditions {
            variant: launcher.variant.descriptor(),
            unicorn: launcher.variant.unicorn().to_string(),
            names: distinct_names(names.collect::<Result<_, _>>()?),
            entrants: self.entrants.clone(),
            is_gauntlet: self.is_gauntlet,
            openings: self.openings.description().to_owned(),
            adjudication: self.adjudication,
            first_rank: u8::from(self.ranks == Ranks::FromOne),
        })
    }
}

/// Plays games from the queue on one worker.
fn work(
    mut worker: Worker,
    queue: &Mutex<impl Iterator<Item = (ScheduledGame, Opening)>>,
    pause: Duration,
    control: &Control,
    outcomes: &Sender<Outcome>,
) {
    let is_stopped = || control.is_stopped();
    let mut next_start = Instant::now();
    while !is_stopped() {
        let next = queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let Some((scheduled, opening)) = next else { return };
        while Instant::now() < next_start && !is_stopped() {
            thread::sleep(Duration::from_millis(1));
        }
        match worker.play(scheduled, opening).transpose() {
            // The signal that stopped us may have killed the engine too, which is not its fault.
            Some(Ok(record)) if record.ending.is_forfeit() && is_stopped() => {}
            Some(Err(_)) if is_stopped() => {}
            // Sending fails only once the match is over.
            Some(outcome) => drop(outcomes.send(outcome)),
            None => {}
        }
        next_start = Instant::now() + pause;
    }
}

/// Keeps and counts the games as they finish.
struct Recorder<'a, R> {
    terms: &'a Conditions,
    tally: Tally,
    archive: Archive,
    planned: u64,
    sprt: Option<Sprt>,
    report: R,
}

impl<R: FnMut(&Progress)> Recorder<'_, R> {
    fn collect(&mut self, outcomes: impl IntoIterator<Item = Outcome>) -> Result<(), MatchError> {
        for outcome in outcomes {
            let record = outcome?;
            self.archive.keep(&record)?;
            self.tally.add(&record);
            self.report(Some(&record));
            if self.is_decided() {
                break;
            }
        }
        Ok(())
    }

    fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| self.tally.is_decided_by(sprt))
    }

    fn report(&mut self, record: Option<&Record>) {
        let describe = |Record { game, result, reason, .. }: &Record| {
            let engines = self.terms.schedule().scheduled(*game).engines;
            let [white, black] = engines.map(|engine| &self.terms.names[engine]);
            format!("Game {}, {white} - {black}: {} {{{reason}}}", game + 1, result.text())
        };
        (self.report)(&Progress {
            finished: self.tally.games(),
            planned: self.planned,
            game: record.map(describe),
            is_forfeit: record.is_some_and(|record| record.ending.is_forfeit()),
            standing: self.tally.headline(record.map_or(0, |record| record.game), self.sprt),
        });
    }
}
