//! The engines, and live analysis.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_analysis::WhiteScore;
use twofold_engine::{Control, Engine, Limits, Line, Report, Request, SearchResult};
use twofold_rules::{AnyPosition, Color, Game, Move};

use super::tables::TableShelf;
use crate::message::Place;
use crate::view::{Evaluation, Step};

const MOST_LINES: usize = 5;
const MOST_SECONDS: u64 = 600;
/// About as many as the page has room for.
const SHOWN_PLIES: usize = 10;
/// The first iterations come faster than anyone can read them.
const FIRST_REPORT: Duration = Duration::from_millis(30);

/// An engine that is made when it is first needed. Searches take turns on it.
pub struct SharedEngine {
    threads: usize,
    shelf: Arc<TableShelf>,
    engine: Mutex<Option<Engine>>,
    was_used: AtomicBool,
}

impl SharedEngine {
    pub fn new(threads: usize, shelf: Arc<TableShelf>) -> Self {
        Self { threads, shelf, engine: Mutex::default(), was_used: AtomicBool::default() }
    }

    /// Frees the engine unless it has searched since the last call.
    pub fn release_if_idle(&self) {
        if let Ok(mut slot) = self.engine.try_lock()
            && !self.was_used.swap(false, Relaxed)
        {
            *slot = None;
        }
    }

    pub fn search(
        &self,
        request: &Request,
        control: &Control,
        report: impl FnMut(&Report),
    ) -> SearchResult {
        let mut slot = self.engine.lock().unwrap_or_else(PoisonError::into_inner);
        self.was_used.store(true, Relaxed);
        let (engine, endings) = (slot.get_or_insert_default(), self.shelf.endings());
        if !Arc::ptr_eq(&engine.endings().own, &endings.own) && !endings.is_empty() {
            engine.set_endings(endings);
        }
        engine.set_threads(self.threads);
        engine.search(request, control, report)
    }
}

#[derive(Deserialize, TS)]
pub struct Analysis {
    #[serde(flatten)]
    place: Place,
    lines: usize,
    seconds: u64,
    /// Whether to search as if the side to move passed.
    threat: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Thought {
    depth: u32,
    nodes_per_second: u64,
    /// Of a win for White, a draw and a win for Black, in thousandths.
    chances: [u32; 3],
    lines: Vec<Variation>,
}

#[derive(Serialize, TS)]
struct Variation {
    evaluation: Evaluation,
    steps: Vec<Step>,
}

impl Analysis {
    pub(super) fn run(
        self,
        engine: &SharedEngine,
        control: &Control,
        mut report: impl FnMut(Thought),
    ) -> Result<Thought> {
        let mut game = self.place.game()?;
        if self.threat {
            ensure!(!game.position().in_check(), "the check is the threat");
            game.play(Move::NULL);
        }
        let mut limits = Limits::default();
        limits.move_time = Some(Duration::from_secs(self.seconds.min(MOST_SECONDS)));
        let mut request = Request::new(game, limits);
        request.multi_pv = self.lines.min(MOST_LINES);
        let position = request.game.position();
        let result = engine.search(&request, control, |iteration| {
            if iteration.elapsed >= FIRST_REPORT {
                report(Thought::new(position, iteration));
            }
        });
        Ok(Thought::new(position, &result.report))
    }
}

impl Thought {
    fn new(position: &AnyPosition, report: &Report) -> Self {
        let [win, draw, loss] = report.win_draw_loss(&report.lines[0]);
        let evaluation = |score: WhiteScore| {
            Evaluation::new(score, score.expected_score(position, Color::White))
        };
        let variation = |line: &Line| Variation {
            evaluation: evaluation(WhiteScore::new(line.score, position.turn())),
            steps: Step::line(position, &line.moves[..line.moves.len().min(SHOWN_PLIES)]),
        };
        Self {
            depth: report.depth,
            nodes_per_second: report.nodes_per_second(),
            chances: position.turn().pick([win, draw, loss], [loss, draw, win]),
            lines: report.lines.iter().map(variation).collect(),
        }
    }
}

/// One position of `twofold bench`, for comparing this build's search with another's.
#[derive(Deserialize, TS)]
pub struct Bench {
    variant: String,
    fen: String,
    depth: u32,
}

#[derive(Serialize, TS)]
pub struct Effort {
    nodes: u64,
    seconds: f64,
}

impl Bench {
    pub(super) fn run(self, control: &Control) -> Result<Effort> {
        let game = Game::new(AnyPosition::from_fen(self.variant.parse()?, &self.fen)?);
        let mut limits = Limits::default();
        limits.depth = Some(self.depth);
        let mut engine = Engine::new();
        // Its memory is made by its first search, which `twofold bench` counts only once.
        let mut first = limits;
        first.depth = Some(1);
        engine.search(&Request::new(game.clone(), first), &Control::new(), |_| {});
        engine.clear();
        let before = control.progress().elapsed;
        let report = engine.search(&Request::new(game, limits), control, |_| {}).report;
        Ok(Effort { nodes: report.nodes, seconds: (report.elapsed - before).as_secs_f64() })
    }
}

#[cfg(test)]
mod tests {
    use twofold_rules::Variant;

    use super::*;

    #[test]
    fn an_engine_is_freed_after_a_whole_idle_period() {
        let shared = SharedEngine::new(1, Arc::new(TableShelf::new(None)));
        let mut limits = Limits::default();
        limits.depth = Some(1);
        let request = Request::new(Game::new(Variant::TSC.start()), limits);
        shared.search(&request, &Control::new(), |_| {});
        let is_kept = || {
            shared.release_if_idle();
            shared.engine.lock().unwrap().is_some()
        };
        assert_eq!([is_kept(), is_kept()], [true, false]);
    }
}
