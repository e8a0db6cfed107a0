//! Searching a position or a whole game on the caller's thread.
//!
//! A game is cut into batches of a fixed size, and each batch begins with an empty transposition
//! table. So it does not matter which engine searches a batch, or when.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use twofold_engine::{
    Control, Engine, HashError, Limits, Report, Request, TablebaseResult, Tablebases,
};
use twofold_rules::{Game, Move};

/// Large enough that neighbouring positions share a transposition table, and small enough that a
/// short game still keeps several threads busy.
const POSITIONS_PER_BATCH: usize = 12;

/// How each position is searched.
#[derive(Clone)]
#[non_exhaustive]
pub struct Settings {
    /// When a search ends.
    pub limits: Limits,
    /// How many of the best lines to find (MultiPV).
    #[doc(alias = "MultiPV")]
    pub lines: usize,
    /// The threads of one search. More than one makes the findings vary from run to run.
    pub threads: usize,
    /// The transposition table of one engine.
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
#[doc(alias = "SearchResult")]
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

/// How far the searches of a position or a game have come.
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

pub(crate) enum Event {
    /// An iteration of this depth is complete.
    Deepened(u32),
    /// The position after so many plies is finished.
    Found(usize, Finding),
}

/// One engine with its [`Settings`]. Unless they ask for several threads it starts none, so it
/// also works where there are none. [`Pool`](crate::Pool) runs one on each core.
pub struct Analyzer {
    engine: Engine,
    settings: Settings,
}

impl Analyzer {
    /// Fails if there is no memory for the transposition table.
    pub fn new(settings: &Settings) -> Result<Self, HashError> {
        let mut engine = Engine::new();
        engine.set_hash_megabytes(settings.hash_megabytes)?;
        engine.set_threads(settings.threads);
        engine.set_tablebases(settings.tablebases.clone());
        Ok(Self { engine, settings: settings.clone() })
    }

    /// Searches the current position of a game, with what earlier searches have left in the
    /// transposition table. `on_report` gets the best lines so far.
    pub fn search_position(
        &mut self,
        game: &Game,
        control: &Control,
        on_report: impl FnMut(&Report),
    ) -> Finding {
        let mut request = Request::new(game.clone(), self.settings.limits);
        request.lines = self.settings.lines;
        let report = self.engine.search(&request, control, on_report).report;
        let tablebases = self.settings.tablebases.as_ref();
        Finding { report, tablebase: tablebases.and_then(|tables| tables.probe(game.position())) }
    }

    /// Searches the start of a game and the position after each move, as a
    /// [`Review`](crate::Review) needs. `watch` sees the progress; if it breaks, the search ends
    /// with `None`.
    pub fn search_game(
        &mut self,
        game: &Game,
        mut watch: impl FnMut(Status) -> ControlFlow<()>,
    ) -> Option<Vec<Finding>> {
        let mut status = Status { total: game.moves().len() + 1, ..Status::default() };
        let mut findings = Vec::with_capacity(status.total);
        for plies in batches(0..status.total) {
            let first = plies.start;
            let flow = self.search_batch(game, plies, |event| {
                match event {
                    Event::Deepened(depth) => status.depth = depth,
                    Event::Found(_, finding) => findings.insert(first, finding),
                }
                watch(Status { done: findings.len(), ..status })
            });
            flow.continue_value()?;
        }
        Some(findings)
    }

    /// Goes backwards, so that what is found later in the game informs the moves before it.
    pub(crate) fn search_batch(
        &mut self,
        whole_game: &Game,
        plies: Range<usize>,
        mut on_event: impl FnMut(Event) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.engine.clear();
        let mut game = Game::new(whole_game.start().clone());
        whole_game.moves()[..plies.end - 1].iter().for_each(|&played| game.play(played));
        for ply in plies.rev() {
            let (control, mut flow) = (Control::new(), ControlFlow::Continue(()));
            let finding = self.search_position(&game, &control, |report| {
                if on_event(Event::Deepened(report.depth)).is_break() {
                    flow = ControlFlow::Break(());
                    control.stop();
                }
            });
            flow?;
            on_event(Event::Found(ply, finding))?;
            game.undo();
        }
        ControlFlow::Continue(())
    }
}

pub(crate) fn batches(plies: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let end = plies.end;
    plies.step_by(POSITIONS_PER_BATCH).map(move |first| first..end.min(first + POSITIONS_PER_BATCH))
}

#[cfg(test)]
mod tests {
    use twofold_rules::Variant;

    use super::*;
    use crate::Pool;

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

    #[test]
    fn one_thread_finds_what_a_pool_finds() {
        let outline = |findings: Vec<Finding>| -> Vec<_> {
            findings.iter().map(|found| (found.best_move(), found.report.nodes)).collect()
        };
        let mut analyzer = Analyzer::new(&settings()).unwrap();
        let alone = analyzer.search_game(&game(), |_| ControlFlow::Continue(())).unwrap();
        let pooled = Pool::new(2, &settings()).unwrap().search_game(game()).wait(|_| {}).unwrap();
        assert_eq!(alone.len(), game().moves().len() + 1);
        assert_eq!(outline(alone), outline(pooled));
    }

    #[test]
    fn the_watcher_can_end_the_search() {
        let mut done = 0;
        let findings = Analyzer::new(&settings()).unwrap().search_game(&game(), |status| {
            done = status.done;
            if done < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!((findings.is_none(), done), (true, 5));
    }
}
