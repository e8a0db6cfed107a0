//! One engine with its options. `twofold/engine.py` checks the numbers first.

use std::error::Error;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use twofold_book::Book;
use twofold_engine::{Clock, Control, Engine, Limits, Request, Score, SearchResult, Skill};
use twofold_eval::Evaluator;
use twofold_rules::{Color, Variant};
use twofold_tablebase::{Endings, Syzygy, Tables};

use crate::board::Board;
use crate::errors::{EngineError, raise};
use crate::moves::Move;
use crate::waiting::interruptibly;

#[derive(FromPyObject)]
pub struct Limit {
    time: Option<f64>,
    depth: Option<u32>,
    nodes: Option<u64>,
    mate: Option<u32>,
    white_clock: Option<f64>,
    black_clock: Option<f64>,
    white_inc: Option<f64>,
    black_inc: Option<f64>,
    remaining_moves: Option<u32>,
}

impl Limit {
    pub fn for_side(&self, turn: Color) -> PyResult<Limits> {
        let duration = |seconds| Duration::try_from_secs_f64(seconds).map_err(raise::<EngineError>);
        let (own, other) =
            turn.pick((self.white_clock, self.black_clock), (self.black_clock, self.white_clock));
        if own.is_none() && other.is_some() {
            return Err(raise::<EngineError>(format!(
                "the limit has no clock for {turn}, who is to move"
            )));
        }
        let increment = duration(turn.pick(self.white_inc, self.black_inc).unwrap_or(0.0))?;
        let clock = |remaining| Clock { remaining, increment, moves_to_go: self.remaining_moves };
        let mut limits = Limits::default();
        (limits.depth, limits.nodes, limits.mate) = (self.depth, self.nodes, self.mate);
        limits.move_time = self.time.map(duration).transpose()?;
        limits.clock = own.map(duration).transpose()?.map(clock);
        Ok(limits)
    }
}

/// By their names in UCI.
#[derive(Clone, PartialEq, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    #[pyo3(item("Hash"))]
    hash: usize,
    #[pyo3(item("Threads"))]
    threads: usize,
    #[pyo3(item("Skill Level"))]
    level: u8,
    #[pyo3(item("UCI_LimitStrength"))]
    limits_strength: bool,
    #[pyo3(item("UCI_Elo"))]
    elo: u16,
    #[pyo3(item("Move Overhead"))]
    overhead: u64,
    #[pyo3(item("OwnBook"))]
    own_book: bool,
    #[pyo3(item("Book File"))]
    book: String,
    #[pyo3(item("Evaluation"))]
    evaluation: String,
    #[pyo3(item("EvalFile"))]
    network: String,
    #[pyo3(item("TablesPath"))]
    tables: String,
    #[pyo3(item("SyzygyPath"))]
    syzygy: String,
}

type Refusal = Box<dyn Error + Send + Sync>;

struct State {
    engine: Engine,
    /// Those that the engine has; none at first, and after one was refused.
    options: Option<Options>,
    book: Option<Book>,
}

/// A score as centipawns and the moves to mate, of which one is `None`, with its line and chances.
type Line = (Option<i32>, Option<i32>, Vec<Move>, [u32; 3]);

#[derive(IntoPyObject, Default)]
pub struct Found {
    best: Option<Move>,
    ponder: Option<Move>,
    depth: u32,
    seldepth: u32,
    nodes: u64,
    time: f64,
    lines: Vec<Line>,
}

/// Its searches take turns.
#[pyclass(frozen, module = "twofold._native")]
pub struct Searcher(Box<Mutex<State>>);

#[pymethods]
impl Searcher {
    #[classattr]
    #[pyo3(name = "LEVELS")]
    fn levels() -> (u8, u8) {
        (0, Skill::FULL.level())
    }
    #[classattr]
    const RATINGS: (u16, u16) = (*Skill::ELO.start(), *Skill::ELO.end());
    #[classattr]
    const HASH_SIZES: (usize, usize) = (1, Engine::MAX_HASH_MEGABYTES);
    #[classattr]
    const THREADS: (usize, usize) = (1, Engine::MAX_THREADS);

    #[new]
    fn new() -> Self {
        Self(Box::new(Mutex::new(State { engine: Engine::new(), options: None, book: None })))
    }

    fn configure(&self, py: Python, options: Options) -> PyResult<()> {
        self.in_turn(py, options, |_, _| ())
    }

    fn clear(&self, py: Python, options: Options) -> PyResult<()> {
        self.in_turn(py, options, |state, _| state.engine.clear())
    }

    /// With no number of `lines` it chooses a move to play, by the level and the book.
    fn search(
        &self,
        py: Python,
        board: Board,
        limit: Limit,
        options: Options,
        root_moves: Vec<Move>,
        lines: Option<usize>,
    ) -> PyResult<Found> {
        let (position, variant) = (board.game.position().clone(), board.game.variant());
        let mut request = Request::new(*board.game, limit.for_side(position.turn())?);
        if root_moves.contains(&Move::NULL) {
            return Err(raise::<EngineError>("a search cannot begin with a null move"));
        }
        request.root_moves =
            root_moves.into_iter().map(|root| root.resolve(&position)).collect::<PyResult<_>>()?;
        request.limits.move_overhead = Duration::from_millis(options.overhead);
        match lines {
            Some(lines) => request.multi_pv = lines,
            None if options.limits_strength => {
                request.skill = Skill::from_elo(options.elo).unwrap_or_default()
            }
            None => request.skill = Skill::new(options.level).unwrap_or_default(),
        }
        let uses_book = options.own_book && lines.is_none() && request.root_moves.is_empty();
        self.in_turn(py, options, move |State { engine, book, .. }, control| {
            let built_in = || Book::built_in_from(request.game.start());
            let book = uses_book.then(|| book.as_ref().unwrap_or_else(built_in));
            match book.and_then(|book| book.pick_in_game(&request.game, &mut fastrand::Rng::new()))
            {
                Some(known) => Found { best: Some(Move::of(variant, known)), ..Found::default() },
                None => Found::of(variant, engine.search(&request, &control.child(), |_| {})),
            }
        })
    }
}

impl Searcher {
    fn in_turn<T: Send>(
        &self,
        py: Python,
        options: Options,
        work: impl FnOnce(&mut State, &Control) -> T + Send,
    ) -> PyResult<T> {
        let outcome = interruptibly(py, |control| {
            let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            state.adopt(options).map(|()| work(&mut state, control))
        })?;
        outcome.map_err(raise::<EngineError>)
    }
}

impl State {
    /// Only what has changed, since most changes clear the transposition table.
    fn adopt(&mut self, new: Options) -> Result<(), Refusal> {
        let old = self.options.take();
        let differs = |field: fn(&Options) -> [&String; 2]| {
            old.as_ref().is_none_or(|old| field(old) != field(&new))
        };
        let file = |path: &String| (!path.is_empty()).then(|| PathBuf::from(path));
        let about = |path: &String, cause: &dyn Error| format!("{path}: {cause}");
        if old.as_ref().is_none_or(|old| old.hash != new.hash) {
            self.engine.set_hash_megabytes(new.hash)?;
        }
        if old.as_ref().is_none_or(|old| old.threads != new.threads) {
            self.engine.set_threads(new.threads);
        }
        if differs(|options| [&options.evaluation, &options.network]) {
            let mut evaluator = Evaluator::default();
            evaluator.select(new.evaluation.parse()?);
            let load = |path: PathBuf| evaluator.load_network(&path);
            file(&new.network)
                .map(load)
                .transpose()
                .map_err(|cause| about(&new.network, &cause))?;
            self.engine.set_evaluator(evaluator);
        }
        if differs(|options| [&options.tables, &options.syzygy]) {
            let own = file(&new.tables)
                .map_or_else(|| Ok(Tables::open_default()), |folder| Tables::open(&folder))?;
            let syzygy = file(&new.syzygy).map(|_| Syzygy::open(&new.syzygy)).transpose()?;
            self.engine.set_endings(Endings { syzygy: syzygy.map(Arc::new), ..own.into() });
        }
        if differs(|options| [&options.book; 2]) {
            self.book = file(&new.book)
                .map(|path| Book::open(&path))
                .transpose()
                .map_err(|cause| about(&new.book, &cause))?;
        }
        self.options = Some(new);
        Ok(())
    }
}

impl Found {
    fn of(variant: Variant, SearchResult { best, ponder, report, .. }: SearchResult) -> Self {
        let line = |line: &twofold_engine::Line| {
            let (centipawns, mate) = match line.score {
                Score::Centipawns(lead) => (Some(lead), None),
                Score::Mate(moves) => (None, Some(moves)),
            };
            (centipawns, mate, Move::line(variant, &line.moves), report.win_draw_loss(line))
        };
        let [best, ponder] = [best, ponder].map(|chosen| Some(Move::of(variant, chosen?)));
        Self {
            best,
            ponder,
            depth: report.depth,
            seldepth: report.selective_depth,
            nodes: report.nodes,
            time: report.elapsed.as_secs_f64(),
            lines: report.lines.iter().map(line).collect(),
        }
    }
}
