//! Searching a position or a whole game on the caller's thread.

use std::ops::ControlFlow;
use std::sync::Arc;

use twofold_engine::{
    Control, Engine, HashError, Limits, Report, Request, TablebaseResult, Tablebases,
};
use twofold_rules::{Game, Move};
use twofold_tablebase::Tables;

use crate::batch::{Batch, Collector, Event, batches};
use crate::mate::longest_defence;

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
    /// Syzygy tables, for the 8x8 games.
    pub tablebases: Option<Arc<Tablebases>>,
    /// Twofold's own endgame tables.
    #[doc(hidden)]
    pub tables: Option<Arc<Tables>>,
}

impl Settings {
    /// One line, on one thread.
    pub fn new(limits: Limits) -> Self {
        Self { limits, lines: 1, threads: 1, hash_megabytes: 16, tablebases: None, tables: None }
    }

    /// The tables that were skipped and the probes that have failed since the last call.
    #[doc(hidden)]
    pub fn take_table_problems(&self) -> Vec<String> {
        let own = self.tables.iter().flat_map(|tables| tables.take_problems());
        let syzygy = self.tablebases.iter().flat_map(|tables| tables.take_problems());
        own.map(|problem| problem.to_string()).chain(syzygy).collect()
    }
}

/// What is known about a position after its search.
#[doc(alias = "SearchResult")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The search's last report, with scores for the side to move.
    pub report: Report,
    /// What the endgame tables say at the position's halfmove clock, if they hold it.
    pub tablebase: Option<TablebaseResult>,
}

impl Finding {
    /// The first move of the best line; none if the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.best_line().first().copied()
    }

    pub(crate) fn best_line(&self) -> &[Move] {
        self.report.lines.first().map_or(&[], |line| &line.moves)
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
        engine.set_tables(settings.tables.clone());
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
        self.search(game, self.settings.limits, control, on_report)
    }

    /// `moves` is negative if the side to move is to be mated.
    pub(crate) fn search_mate(
        &mut self,
        game: &Game,
        moves: i32,
        mut limits: Limits,
        on_report: impl FnMut(&Report),
    ) -> Finding {
        self.engine.clear();
        let defence =
            (moves < 0).then(|| longest_defence(game, moves.unsigned_abs(), limits)).flatten();
        limits.mate = u32::try_from(moves).ok().filter(|&moves| moves > 0);
        if let Some(line) = &defence {
            limits.depth = Some(line.moves.len() as u32);
        }
        let mut finding = self.search(game, limits, &Control::new(), on_report);
        if let Some(line) = defence {
            finding.report.lines = vec![line];
        }
        finding
    }

    fn search(
        &mut self,
        game: &Game,
        limits: Limits,
        control: &Control,
        on_report: impl FnMut(&Report),
    ) -> Finding {
        let mut request = Request::new(game.clone(), limits);
        request.lines = self.settings.lines;
        let report = self.engine.search(&request, control, on_report).report;
        Finding { report, tablebase: self.engine.table_result(game.position()) }
    }

    /// Searches the start of a game and the position after each move, as a
    /// [`Review`](crate::Review) needs. `watch` sees the progress; if it breaks, the search ends
    /// with `None`.
    pub fn search_game(
        &mut self,
        game: &Game,
        mut watch: impl FnMut(Status) -> ControlFlow<()>,
    ) -> Option<Vec<Finding>> {
        let mut findings = Vec::new();
        let flow = self.stream_game(game, |ready, status| {
            findings.extend(ready);
            watch(status)
        });
        flow.is_continue().then_some(findings)
    }

    /// Hands over the findings in the order of the game, each as soon as all before it are there.
    pub(crate) fn stream_game(
        &mut self,
        game: &Game,
        mut watch: impl FnMut(Vec<Finding>, Status) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let plies = 0..game.moves().len() + 1;
        let mut collector = Collector::new(plies.clone());
        batches(game, plies).try_for_each(|batch| {
            self.search_batch(batch, |event| watch(collector.accept(event), collector.status()))
        })
    }

    /// Goes backwards, so that what is found later in the game informs the moves before it.
    pub(crate) fn search_batch(
        &mut self,
        Batch { mut game, plies }: Batch,
        mut on_event: impl FnMut(Event) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.engine.clear();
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

#[cfg(test)]
mod tests {
    use twofold_rules::Variant;

    use super::*;
    use crate::Pool;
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
