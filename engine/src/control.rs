//! The one handle by which another thread stops or watches long work.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use twofold_rules::Move;

use crate::platform::Instant;

/// Controls one search, or other long work. Clones share it, and its clock runs from when it is made.
///
/// ```
/// use twofold_engine::{Control, Engine, Limits, Request};
/// use twofold_rules::{Game, Variant};
///
/// let request = Request::new(Game::new(Variant::TSC.start()), Limits::default());
/// let control = Control::new();
/// let result = Engine::new().search(&request, &control, |report| {
///     if report.depth == 4 {
///         control.stop();
///     }
/// });
/// assert!(result.best.is_some());
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "StopHandle")]
pub struct Control(Arc<State>);

#[derive(Debug)]
struct State {
    started: Instant,
    /// When our clock began to run; not yet while pondering.
    on_clock_since: OnceLock<Instant>,
    is_stopped: AtomicBool,
    parent: Option<Control>,
    nodes: AtomicU64,
    root: Mutex<Progress>,
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The time since the start.
    pub elapsed: Duration,
    /// The nodes of all threads.
    pub nodes: u64,
    /// The iteration under way.
    pub depth: u32,
    /// The first moves that it has finished.
    pub moves_done: usize,
    /// The first moves that there are.
    pub moves_total: usize,
    /// The first move that it is searching; none in the first iterations.
    pub current_move: Option<Move>,
}

impl Control {
    /// For a search on our own time.
    pub fn new() -> Self {
        Self::on_clock(None)
    }

    /// For a search on the opponent's time: no time limit applies before [`Control::ponder_hit`].
    pub fn pondering() -> Self {
        Self::off_clock(None)
    }

    /// For one search of a larger task. It has its own clock and counts, and stops with this one.
    pub fn child(&self) -> Self {
        Self::on_clock(Some(self.clone()))
    }

    fn on_clock(parent: Option<Self>) -> Self {
        let control = Self::off_clock(parent);
        control.ponder_hit();
        control
    }

    fn off_clock(parent: Option<Self>) -> Self {
        Self(Arc::new(State {
            started: Instant::now(),
            on_clock_since: OnceLock::new(),
            is_stopped: AtomicBool::new(false),
            parent,
            nodes: AtomicU64::new(0),
            root: Mutex::default(),
        }))
    }

    /// The opponent has played the expected move, and our clock runs.
    pub fn ponder_hit(&self) {
        self.0.on_clock_since.get_or_init(Instant::now);
    }

    /// Ends the search within about a millisecond.
    pub fn stop(&self) {
        self.0.is_stopped.store(true, Relaxed);
    }

    /// How far the search has come.
    pub fn progress(&self) -> Progress {
        let root = *self.0.root.lock().unwrap_or_else(PoisonError::into_inner);
        Progress { elapsed: self.elapsed(), nodes: self.nodes(), ..root }
    }

    /// Whether the work should end.
    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped.load(Relaxed) || self.0.parent.as_ref().is_some_and(Self::is_stopped)
    }

    /// Whether the search has been stopped, or our clock has run for this long.
    pub(crate) fn has_ended(&self, time: Option<Duration>) -> bool {
        self.is_stopped() || self.time_on_clock().zip(time).is_some_and(|(used, most)| used >= most)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.0.started.elapsed()
    }

    /// The time that our clock has run; none while pondering.
    pub(crate) fn time_on_clock(&self) -> Option<Duration> {
        self.0.on_clock_since.get().map(Instant::elapsed)
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }

    pub(crate) fn note_root_move(
        &self,
        depth: u32,
        current: Move,
        moves_done: usize,
        moves_total: usize,
    ) {
        let current_move = Some(current);
        *self.0.root.lock().unwrap_or_else(PoisonError::into_inner) =
            Progress { depth, moves_done, moves_total, current_move, ..Progress::default() };
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}
