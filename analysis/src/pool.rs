//! Engines that search many positions side by side.

use std::ops::{ControlFlow, Range};
use std::time::Duration;
use std::{io, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use twofold_engine::{HashError, Limits, Report};
use twofold_rules::Game;

use crate::batch::{Batch, Collector, Event, batches};
use crate::{Analyzer, Finding, Settings, Status};

const STATUS_INTERVAL: Duration = Duration::from_millis(250);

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

/// An [`Analyzer`] on each of several threads, which end once the pool is dropped and their work is
/// done. Under a depth or node limit the findings do not depend on the number of threads.
///
/// ```
/// use twofold_analysis::{Pool, Settings};
/// use twofold_engine::Limits;
/// use twofold_rules::{Game, Variant};
///
/// let mut limits = Limits::default();
/// limits.nodes = Some(1000);
/// let pool = Pool::new(2, &Settings::new(limits))?;
/// let starts = Variant::TSC.starts().into_iter().take(4);
/// let searches: Vec<_> = starts.map(|start| pool.search_position(Game::new(start))).collect();
/// for search in searches {
///     assert!(search.wait(|_| {})?[0].best_move().is_some());
/// }
/// # Ok::<(), twofold_analysis::PoolError>(())
/// ```
pub struct Pool {
    jobs: Sender<Job>,
    engines: usize,
}

struct Job {
    work: Work,
    events: Sender<Event>,
}

enum Work {
    Search(Batch),
    Mate(Game, i32, Limits),
}

/// Findings that are on their way. Dropping this abandons the searches.
pub struct Pending {
    events: Receiver<Event>,
    plies: Range<usize>,
}

impl Pool {
    /// Starts so many engines, and at least one.
    pub fn new(engines: usize, settings: &Settings) -> Result<Self, PoolError> {
        let (jobs, queue) = crossbeam_channel::unbounded::<Job>();
        let engines = engines.max(1);
        for _ in 0..engines {
            let (queue, mut analyzer) = (queue.clone(), Analyzer::new(settings)?);
            let work = move || queue.iter().for_each(|job| job.run(&mut analyzer));
            thread::Builder::new().spawn(work).map_err(PoolError::Thread)?;
        }
        Ok(Self { jobs, engines })
    }

    /// How many games or positions to keep submitted so that no engine waits.
    #[doc(alias = "queue_depth")]
    pub fn appetite(&self) -> usize {
        4 * self.engines
    }

    /// Searches the current position of a game.
    pub fn search_position(&self, game: Game) -> Pending {
        let last = game.moves().len();
        self.submit(batches(&game, last..last + 1).map(Work::Search), last..last + 1)
    }

    /// Searches the start of a game and the position after each move.
    pub fn search_game(&self, game: Game) -> Pending {
        let plies = 0..game.moves().len() + 1;
        self.submit(batches(&game, plies.clone()).map(Work::Search), plies)
    }

    /// Searches the current position with the mate solver's help, under limits of its own. As in
    /// EPD's `dm`, `moves` is negative if the side to move is to be mated.
    pub fn search_mate(&self, game: Game, moves: i32, limits: Limits) -> Pending {
        self.submit([Work::Mate(game, moves, limits)], 0..1)
    }

    fn submit(&self, works: impl IntoIterator<Item = Work>, plies: Range<usize>) -> Pending {
        let (sender, events) = crossbeam_channel::unbounded();
        for work in works {
            // If the engines are gone, `wait` says so.
            let _ = self.jobs.send(Job { work, events: sender.clone() });
        }
        Pending { events, plies }
    }
}

impl Job {
    fn run(self, analyzer: &mut Analyzer) {
        // A closed channel means that nobody waits for the findings any more.
        let send = |event| match self.events.send(event) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        let _ = match self.work {
            Work::Search(batch) => analyzer.search_batch(batch, send),
            Work::Mate(game, moves, limits) => {
                let on_report = |report: &Report| _ = send(Event::Deepened(report.depth));
                send(Event::Found(0, analyzer.search_mate(&game, moves, limits, on_report)))
            }
        };
    }
}

impl Pending {
    /// The findings in the order of the game. Meanwhile `watch` is called a few times a second.
    pub fn wait(self, mut watch: impl FnMut(Status)) -> Result<Vec<Finding>, PoolError> {
        let mut findings = Vec::with_capacity(self.plies.len());
        self.stream(|ready, status| {
            findings.extend(ready);
            watch(status);
            ControlFlow::Continue(())
        })?;
        Ok(findings)
    }

    /// Hands over the findings in the order of the game, until `watch` breaks.
    pub(crate) fn stream(
        self,
        mut watch: impl FnMut(Vec<Finding>, Status) -> ControlFlow<()>,
    ) -> Result<(), PoolError> {
        let mut collector = Collector::new(self.plies);
        while !collector.is_complete() {
            let ready = match self.events.recv_timeout(STATUS_INTERVAL) {
                Ok(event) => collector.accept(event),
                Err(RecvTimeoutError::Timeout) => Vec::new(),
                Err(RecvTimeoutError::Disconnected) => return Err(PoolError::Stopped),
            };
            if watch(ready, collector.status()).is_break() {
                break;
            }
        }
        Ok(())
    }
}
