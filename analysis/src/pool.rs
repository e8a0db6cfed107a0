//! Engines that search many positions side by side.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use twofold_engine::{Control, HashError, Limits};
use twofold_rules::Game;

use crate::analyzer::{Analyzer, Work};
use crate::batch::{Collector, Event, batches};
use crate::{Finding, Settings, Status};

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
    #[error("the search was stopped before it had finished")]
    Stopped,
}

/// Engines that search positions and games. Every review comes from one.
///
/// Under a depth or node limit the findings do not depend on the number of engines.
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
    engines: Engines,
    control: Control,
}

enum Engines {
    /// One that searches on the thread which waits for it, since WebAssembly has no other.
    Inline(Arc<Mutex<Analyzer>>),
    /// Each has a thread, which ends once the pool is dropped and its work is done.
    Threads { jobs: Sender<Job>, count: usize },
}

struct Job {
    work: Work,
    control: Control,
    events: Sender<Event>,
}

/// Findings that are on their way. Dropping this abandons the searches.
pub struct Pending {
    source: Source,
    plies: Range<usize>,
    control: Control,
}

enum Source {
    Unstarted(Arc<Mutex<Analyzer>>, Vec<Work>),
    Running(Receiver<Event>),
}

impl Pool {
    /// Makes so many engines, and at least one.
    pub fn new(engines: usize, settings: &Settings) -> Result<Self, PoolError> {
        let engines = match cfg!(target_family = "wasm") {
            true => Engines::inline(settings)?,
            false => Engines::on_threads(engines.max(1), settings)?,
        };
        Ok(Self { engines, control: Control::new() })
    }

    /// Lets `control` end the searches, with [`PoolError::Stopped`].
    pub fn stopped_by(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// How many games or positions to keep submitted so that no engine waits.
    pub fn queue_depth(&self) -> usize {
        match self.engines {
            Engines::Inline(_) => 1,
            Engines::Threads { count, .. } => 4 * count,
        }
    }

    /// Searches the current position of a game.
    pub fn search_position(&self, game: Game) -> Pending {
        self.submit([Work::Position(game)], 0..1)
    }

    /// Searches the start of a game and the position after each move, as a
    /// [`Review`](crate::Review) needs.
    pub fn search_game(&self, game: Game) -> Pending {
        self.search_plies(&game, 0..game.moves().len() + 1)
    }

    /// Searches the positions after these numbers of plies.
    pub(crate) fn search_plies(&self, game: &Game, plies: Range<usize>) -> Pending {
        self.submit(batches(game, plies.clone()).map(Work::Batch), plies)
    }

    /// Searches the current position with the mate solver's help, under limits of its own. As in
    /// EPD's `dm`, `moves` is negative if the side to move is to be mated.
    pub fn search_mate(&self, game: Game, moves: i32, limits: Limits) -> Pending {
        self.submit([Work::Mate(game, moves, limits)], 0..1)
    }

    fn submit(&self, works: impl IntoIterator<Item = Work>, plies: Range<usize>) -> Pending {
        let control = self.control.child();
        let source = match &self.engines {
            Engines::Inline(analyzer) => Source::Unstarted(analyzer.clone(), Vec::from_iter(works)),
            Engines::Threads { jobs, .. } => {
                let (sender, events) = crossbeam_channel::unbounded();
                for work in works {
                    // If the engines are gone, `wait` says so.
                    let _ =
                        jobs.send(Job { work, control: control.clone(), events: sender.clone() });
                }
                Source::Running(events)
            }
        };
        Pending { source, plies, control }
    }
}

impl Engines {
    fn inline(settings: &Settings) -> Result<Self, PoolError> {
        Ok(Self::Inline(Arc::new(Mutex::new(Analyzer::new(settings)?))))
    }

    fn on_threads(count: usize, settings: &Settings) -> Result<Self, PoolError> {
        let (jobs, queue) = crossbeam_channel::unbounded::<Job>();
        for _ in 0..count {
            let (queue, mut analyzer) = (queue.clone(), Analyzer::new(settings)?);
            let serve = move || {
                for Job { work, control, events } in queue {
                    analyzer.run(work, &control, &mut |event| drop(events.send(event)));
                }
            };
            thread::Builder::new().spawn(serve).map_err(PoolError::Thread)?;
        }
        Ok(Self::Threads { jobs, count })
    }
}

impl Pending {
    /// The findings in the order of the game. Meanwhile `watch` is told the progress.
    pub fn wait(self, mut watch: impl FnMut(Status)) -> Result<Vec<Finding>, PoolError> {
        let mut findings = Vec::with_capacity(self.plies.len());
        self.stream(|ready, status| {
            findings.extend(ready);
            watch(status);
        })?;
        Ok(findings)
    }

    /// Hands over the findings in the order of the game, each as soon as all before it are there.
    pub(crate) fn stream(
        mut self,
        mut watch: impl FnMut(Vec<Finding>, Status),
    ) -> Result<(), PoolError> {
        let mut collector = Collector::new(self.plies.clone());
        match &mut self.source {
            Source::Unstarted(analyzer, works) => {
                let mut analyzer = analyzer.lock().unwrap_or_else(PoisonError::into_inner);
                let tell = &mut |event| watch(collector.accept(event), collector.status());
                works.drain(..).for_each(|work| analyzer.run(work, &self.control, tell));
            }
            Source::Running(events) => {
                while !collector.is_complete() {
                    let ready = match events.recv_timeout(STATUS_INTERVAL) {
                        Ok(event) => collector.accept(event),
                        Err(RecvTimeoutError::Timeout) => Vec::new(),
                        Err(RecvTimeoutError::Disconnected) => break,
                    };
                    watch(ready, collector.status());
                }
            }
        }
        collector.is_complete().then_some(()).ok_or(PoolError::Stopped)
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.control.stop();
    }
}

#[cfg(test)]
mod tests {
    use twofold_rules::Variant;

    use super::*;
    use crate::batch::POSITIONS_PER_BATCH;

    /// Three batches long.
    fn game() -> Game {
        let mut game = Game::new(Variant::SYMCHESS.start());
        for ply in 0..2 * POSITIONS_PER_BATCH + 1 {
            let moves = game.position().legal_moves();
            game.play(moves[7 * ply % moves.len()]);
        }
        game
    }

    fn settings() -> Settings {
        let mut limits = Limits::default();
        limits.depth = Some(3);
        Settings { hash_megabytes: 1, ..Settings::new(limits) }
    }

    fn inline(control: &Control) -> Pool {
        Pool { engines: Engines::inline(&settings()).unwrap(), control: control.clone() }
    }

    #[test]
    fn one_thread_finds_what_several_find() {
        let outline = |pool: Pool| -> Vec<_> {
            let findings = pool.search_game(game()).wait(|_| {}).unwrap();
            findings.iter().map(|found| (found.best_move(), found.report.nodes)).collect()
        };
        let alone = outline(inline(&Control::new()));
        assert_eq!(alone.len(), game().moves().len() + 1);
        assert_eq!(alone, outline(Pool::new(2, &settings()).unwrap()));
    }

    #[test]
    fn a_control_ends_the_search() {
        let (control, mut done) = (Control::new(), 0);
        let findings = inline(&control).search_game(game()).wait(|status| {
            done = status.done;
            if done == 5 {
                control.stop();
            }
        });
        assert_eq!((findings.is_err(), done), (true, 5));
        let threads = Pool::new(2, &settings()).unwrap().stopped_by(&control);
        assert!(matches!(threads.search_game(game()).wait(|_| {}), Err(PoolError::Stopped)));
    }
}
