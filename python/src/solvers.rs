//! The review, the mate solver, the endgame tables and Cheversi's count.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use twofold_analysis::{Pool, Settings, json};
use twofold_cheversi::{Count, FullBoard};
use twofold_engine::{Limits, MateSolver};
use twofold_rules::Ranks;
use twofold_tablebase::{self as tablebase, Plan, TableError, TableId, Verdict};

use crate::board::Board;
use crate::engine::Limit;
use crate::errors::{EngineError, MissingTableError, Number, TwofoldError, raise};
use crate::moves::Move;
use crate::pgn::Whole;
use crate::waiting::interruptibly;

/// The JSON of `twofold analyze`, the annotated game, and the web page.
#[pyfunction]
pub fn review(
    py: Python,
    game: Whole,
    limit: Option<Limit>,
    threads: usize,
) -> PyResult<(String, Whole, String)> {
    let mut record = game.record()?;
    let mut settings = Settings::new(Limits::default());
    match limit {
        Some(limit) => settings.limits = limit.for_side(record.start.turn())?,
        None => settings.limits.nodes = Some(Settings::REVIEW_NODES),
    }
    settings.endings = tablebase::Tables::open_default().into();
    let review = interruptibly(py, |control| {
        Pool::new(threads, &settings)?
            .stopped_by(control)
            .search_game(record.game())
            .review(&record, |_, _| {})
    })?;
    let review = review.map_err(raise::<EngineError>)?;
    let json = serde_json::to_string(&json::Game::new(&record, &review, Ranks::FromOne))
        .map_err(raise::<EngineError>)?;
    let html = twofold_web::export::html(&record, &review, Ranks::FromOne);
    review.annotate(&mut record);
    Ok((json, Whole::of(record), html))
}

/// Each key's length in moves, and its line.
#[pyfunction]
pub fn mate_keys(
    py: Python,
    board: Board,
    moves: Number,
    limit: Limit,
) -> PyResult<Vec<(u32, Vec<Move>)>> {
    let Number(moves) = moves;
    let most = u32::try_from(moves).ok().filter(|most| (1..=MateSolver::MAX_MOVES).contains(most));
    let most = most.ok_or_else(|| {
        raise::<EngineError>(format!(
            "a mate has 1 to {} moves, not {moves}",
            MateSolver::MAX_MOVES
        ))
    })?;
    let (game, limits) = (&board.game, limit.for_side(board.game.position().turn())?);
    let keys = interruptibly(py, |control| MateSolver::new(game, limits, control).keys(most))?;
    let keys = keys.map_err(raise::<EngineError>)?;
    Ok(keys.into_iter().map(|key| (key.moves, Move::line(game.variant(), &key.line))).collect())
}

#[pyfunction]
pub fn cheversi_count(board: &str, count: &str) -> PyResult<i64> {
    let board: FullBoard = board.parse().map_err(raise::<TwofoldError>)?;
    Ok(count.parse::<Count>().map_err(raise::<TwofoldError>)?.score(board.board()).into())
}

type Exact = (i8, i32, Option<u32>);

fn exact(Verdict { wdl, dtz, dtm }: Verdict) -> Exact {
    (wdl, dtz, dtm)
}

#[pyclass(frozen, module = "twofold._native")]
pub struct Tables {
    folder: PathBuf,
    /// Opened when first asked, and again after a build.
    opened: Mutex<Option<tablebase::Tables>>,
}

#[pymethods]
impl Tables {
    #[new]
    fn new(folder: Option<PathBuf>) -> PyResult<Self> {
        let folder = folder.or_else(tablebase::default_folder);
        let folder = folder.ok_or_else(|| {
            raise::<TwofoldError>("there is no data folder; name a folder for the tables")
        })?;
        Ok(Self { folder, opened: Mutex::default() })
    }

    fn build(&self, py: Python, ending: &str, board: Board) -> PyResult<()> {
        let ending = ending.parse().map_err(raise::<TwofoldError>)?;
        let wanted = TableId::new(&ending, board.game.variant()).map_err(raise::<TwofoldError>)?;
        let built = interruptibly(py, |control| {
            let built = Plan::new(&self.folder, &[wanted]).build(&|| control.is_stopped(), |_| {});
            *self.opened.lock().unwrap_or_else(PoisonError::into_inner) = None;
            built
        })?;
        built.map_err(raise::<TwofoldError>)
    }

    fn probe(&self, py: Python, board: Board) -> PyResult<Exact> {
        self.ask(py, |tables| tables.probe(board.game.position()).map(exact))
    }

    fn rank_moves(&self, py: Python, board: Board) -> PyResult<Vec<(Move, Exact)>> {
        let ranked = self.ask(py, |tables| tables.rank_moves(&board.game))?;
        Ok(ranked
            .iter()
            .map(|ranked| (Move::of(board.game.variant(), ranked.chosen), exact(ranked.verdict)))
            .collect())
    }
}

impl Tables {
    /// A damaged file is the better reason why a table is missing.
    fn ask<T: Send>(
        &self,
        py: Python,
        question: impl FnOnce(&tablebase::Tables) -> Result<T, TableError> + Send,
    ) -> PyResult<T> {
        let answer = py.detach(|| {
            let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
            let tables = match &mut *opened {
                Some(tables) => tables,
                None if self.folder.exists() => {
                    opened.insert(tablebase::Tables::open(&self.folder)?)
                }
                None => opened.insert(tablebase::Tables::default()),
            };
            question(tables).map_err(|cause| tables.take_problems().pop().unwrap_or(cause))
        });
        answer.map_err(raise::<MissingTableError>)
    }
}
