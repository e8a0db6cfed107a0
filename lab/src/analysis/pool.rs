//! Engines that search many positions side by side.
//!
//! Work is cut into jobs without regard to the number of engines, and each job begins with an
//! empty hash table. So under a depth or node limit the findings are the same on any machine.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use twofold_engine::{
    Control, Engine, HashError, Limits, Report, Request, TablebaseResult, Tablebases,
};
use twofold_rules::{Game, Move};

/// Neighbouring positions of a game share a hash table, and a short game still makes several jobs.
const POSITIONS_PER_JOB: usize = 12;
const STATUS_INTERVAL: Duration = Duration::from_millis(250);

/// How each position is searched.
#[derive(Clone)]
#[non_exhaustive]
pub struct Settings {
    /// When a search ends.
    pub limits: Limits,
    /// How many of the best lines to find.
    pub lines: usize,
    /// The threads of one search. More than one makes the findings vary from run to run.
    pub threads: usize,
    /// The hash table of one engine.
    pub hash_megabytes: usize,
    /// Endgame tables for the 8x8 games.
    pub tablebases: Option<Arc<Tablebases>>,
}

impl Settings {
    /// One line, on one thread.
    pub fn new(limits: Limits) -> Self {
        Self { limits, lines: 1, threads: 1, hash_megabytes: 16, tablebases: None }
    }
}

/// What is known about a position after its search.
#[non_exhaustive]
pub struct Finding {
    /// The search's last report, with scores for the side to move.
    pub report: Report,
    /// What the tablebases say, if they hold the position.
    pub tablebase: Option<TablebaseResult>,
}

impl Finding {
    /// The first move of the best line; none if the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.report.lines.first()?.moves.first().copied()
    }
}

/// Why a [`Pool`] cannot work.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PoolError {
    #[error(transparent)]
    Hash(#[from] HashError),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error("an engine stopped before it had finished")]
    Stopped,
}

/// Engines on threads of their own, which end once the pool is dropped and their work is done.
pub struct Pool {
    jobs: Sender<Job>,
    engines: usize,
}

struct Job {
    game: Arc<Game>,
    /// The positions to search, each as the number of moves played before it.
    plies: Range<usize>,
    events: Sender<Event>,
}

enum Event {
    Deepened(u32),
    Found(usize, Finding),
}

/// Findings that are on their way. Dropping this abandons the searches.
pub struct Pending {
    events: Receiver<Event>,
    count: usize,
}

/// How far the searches of one [`Pending`] are.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Status {
    /// The positions that are finished.
    pub done: usize,
    /// All positions.
    pub total: usize,
    /// The depth last completed in a position.
    pub depth: u32,
}

impl Pool {
    /// Starts so many engines, and at least one.
    pub fn new(engines: usize, settings: &Settings) -> Result<Self, PoolError> {
        let (jobs, queue) = crossbeam_channel::unbounded::<Job>();
        let engines = engines.max(1);
        for _ in 0..engines {
            let mut engine = Engine::new();
            engine.set_hash_megabytes(settings.hash_megabytes)?;
            engine.set_threads(settings.threads);
            engine.set_tablebases(settings.tablebases.clone());
            let (queue, settings) = (queue.clone(), settings.clone());
            let work = move || queue.iter().for_each(|job| job.run(&mut engine, &settings));
            thread::Builder::new().spawn(work).map_err(PoolError::Thread)?;
        }
        Ok(Self { jobs, engines })
    }

    /// How many games or positions to keep submitted so that no engine waits.
    pub fn appetite(&self) -> usize {
        4 * self.engines
    }

    /// Searches the current position of a game.
    pub fn search_position(&self, game: Game) -> Pending {
        let last = game.moves().len();
        self.submit(game, last..last + 1)
    }

    /// Searches the start of a game and the position after each move.
    pub fn search_game(&self, game: Game) -> Pending {
        let last = game.moves().len();
        self.submit(game, 0..last + 1)
    }

    fn submit(&self, game: Game, plies: Range<usize>) -> Pending {
        let (sender, events) = crossbeam_channel::unbounded();
        let game = Arc::new(game);
        for first in plies.clone().step_by(POSITIONS_PER_JOB) {
            let plies = first..plies.end.min(first + POSITIONS_PER_JOB);
            // If the engines are gone, `wait` says so.
            let _ = self.jobs.send(Job { game: Arc::clone(&game), plies, events: sender.clone() });
        }
        Pending { events, count: plies.len() }
    }
}

impl Job {
    /// Goes backwards, so that what is found later in the game informs the moves before it.
    fn run(self, engine: &mut Engine, settings: &Settings) {
        engine.clear();
        let mut game = Game::new(self.game.start().clone());
        self.game.moves()[..self.plies.end - 1].iter().for_each(|&played| game.play(played));
        for ply in self.plies.rev() {
            let mut request = Request::new(game.clone(), settings.limits);
            request.lines = settings.lines;
            let control = Control::new();
            let conclusion = engine.search(&request, &control, |report| {
                if self.events.send(Event::Deepened(report.depth)).is_err() {
                    control.stop();
                }
            });
            let tablebase =
                settings.tablebases.as_ref().and_then(|tables| tables.probe(game.position()));
            let finding = Finding { report: conclusion.report, tablebase };
            if self.events.send(Event::Found(ply, finding)).is_err() {
                return;
            }
            game.undo();
        }
    }
}

impl Pending {
    /// The findings in the order of the game. Meanwhile `watch` is called a few times a second.
    pub fn wait(self, mut watch: impl FnMut(Status)) -> Result<Vec<Finding>, PoolError> {
        let mut findings = Vec::with_capacity(self.count);
        let mut depth = 0;
        while findings.len() < self.count {
            match self.events.recv_timeout(STATUS_INTERVAL) {
                Ok(Event::Deepened(reached)) => depth = reached,
                Ok(Event::Found(ply, finding)) => findings.push((ply, finding)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(PoolError::Stopped),
            }
            watch(Status { done: findings.len(), total: self.count, depth });
        }
        findings.sort_by_key(|&(ply, _)| ply);
        Ok(findings.into_iter().map(|(_, finding)| finding).collect())
    }
}
