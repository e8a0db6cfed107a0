//! PGN to and from plain tuples, of which `twofold/pgn.py` makes a tree of nodes.

use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use twofold_rules::pgn::{self, Defaults, GameResult, Reader, Record, start_tags};
use twofold_rules::{AnyPosition, Game, Ranks, Variant, excerpt};

use crate::board::Board;
use crate::errors::{PgnError, raise};
use crate::moves::Move;
use crate::start::know_own_variants;

/// The comments before the moves, the moves, and the comments after a variation.
#[derive(FromPyObject, IntoPyObject)]
pub struct Line(Vec<String>, Vec<Ply>, Vec<String>);

/// A move with its glyphs, comments, variations and `%` lines.
#[derive(FromPyObject, IntoPyObject)]
pub struct Ply(Move, Vec<u16>, Vec<String>, Vec<Line>, Vec<String>);

type Tags = Vec<(String, String)>;

/// The tags, with those of the result and the start; the main line; and the `%` lines.
#[derive(FromPyObject, IntoPyObject)]
pub struct Whole(Tags, Line, Vec<String>);

impl Line {
    fn of(variant: Variant, line: pgn::Line) -> Self {
        let ply = |ply: pgn::Ply| {
            let variations =
                ply.variations.into_iter().map(|line| Self::of(variant, line)).collect();
            let glyphs = ply.glyphs.into_iter().map(u16::from).collect();
            Ply(Move::of(variant, ply.chosen), glyphs, ply.comments, variations, ply.escape_lines)
        };
        Self(line.introduction, line.plies.into_iter().map(ply).collect(), line.afterword)
    }

    fn replay(self, start: &AnyPosition) -> PyResult<pgn::Line> {
        let (mut line, mut position) = (pgn::Line::default(), start.clone());
        (line.introduction, line.afterword) = (self.0, self.2);
        for Ply(chosen, glyphs, comments, variations, escape_lines) in self.1 {
            let mut ply = pgn::Ply::new(chosen.resolve(&position)?);
            ply.glyphs = glyphs.into_iter().map(|glyph| glyph as u8).collect();
            (ply.comments, ply.escape_lines) = (comments, escape_lines);
            ply.variations = variations
                .into_iter()
                .map(|line| line.replay(&position))
                .collect::<PyResult<_>>()?;
            position = position.after(ply.chosen);
            line.plies.push(ply);
        }
        Ok(line)
    }
}

impl Whole {
    pub fn of(mut record: Record) -> Self {
        record.forget_numbering();
        let mut tags: Tags =
            record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect();
        tags.push(("Result".to_owned(), record.result.to_string()));
        tags.extend(tags_of(&record.start));
        Self(tags, Line::of(record.start.variant(), record.main_line), record.escape_lines)
    }

    pub fn record(self) -> PyResult<Record> {
        let Self(tags, line, escape_lines) = self;
        let mut record = Record::from_game(&Game::new(start_of(&tags)?));
        tags.iter().for_each(|(name, value)| record.tags.set(name, value));
        if start_tags(&record.start, Ranks::FromOne).iter().any(|&(name, _)| name == "Rules") {
            record.tags.remove("Rules");
        }
        let stated = record.tags.remove("Result").unwrap_or("*".to_owned());
        record.result = GameResult::from_standard(&stated).ok_or_else(|| {
            raise::<PgnError>(format!(
                "a result is 1-0, 0-1, 1/2-1/2 or *, not \"{}\"",
                excerpt(&stated)
            ))
        })?;
        (record.main_line, record.escape_lines) = (line.replay(&record.start)?, escape_lines);
        Ok(record)
    }
}

fn tags_of(start: &AnyPosition) -> Tags {
    start_tags(start, Ranks::FromZero)
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value))
        .collect()
}

/// By the one reader, so that tags mean here what they mean in a file.
fn start_of(tags: &Tags) -> PyResult<AnyPosition> {
    know_own_variants();
    let is_rule = |(name, _): &&(String, String)| pgn::DERIVED_TAGS[1..].contains(&&**name);
    let line = |(name, value): &(String, String)| {
        format!("[{name} \"{}\"]\n", value.replace(['"', '\\', '\n', '\r'], " "))
    };
    let text = tags.iter().filter(is_rule).map(line).collect::<String>() + "[Event \"?\"]\n*";
    let entry = Reader::new(text.as_bytes(), Defaults::default()).next().transpose();
    let entry = entry.map_err(|error| raise::<PgnError>(error.fault))?;
    Ok(entry.map_or(Variant::CHESS.start(), |entry| entry.record.start))
}

#[pyfunction]
pub fn board_of_tags(tags: Tags) -> PyResult<Board> {
    Ok(Game::new(start_of(&tags)?).into())
}

/// Every tag that may describe a start, with its value for this board's or `None`.
#[pyfunction]
pub fn tags_of_board(board: Board) -> Vec<(&'static str, Option<String>)> {
    let tags = tags_of(board.game.position());
    let value = |name: &str| tags.iter().find(|tag| tag.0 == name).map(|tag| tag.1.clone());
    pgn::DERIVED_TAGS[1..].iter().map(|&name| (name, value(name))).collect()
}

#[pyfunction]
pub fn write_pgn(game: Whole, from_zero: bool) -> PyResult<String> {
    let mut record = game.record()?;
    if from_zero {
        record.state_numbering();
    }
    Ok(record.to_pgn(if from_zero { Ranks::FromZero } else { Ranks::FromOne }))
}

/// A Python function that gives the next bytes of a file.
struct Source {
    read: Py<PyAny>,
    unread: Cursor<Vec<u8>>,
    /// The reader knows only `io::Error`, and the caller should get the very exception.
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let bytes = Python::attach(|py| self.read.bind(py).call0()?.extract::<Vec<u8>>());
            self.unread = Cursor::new(bytes.map_err(|raised| {
                *self.raised.lock().unwrap_or_else(PoisonError::into_inner) = Some(raised);
                io::Error::other("the file cannot be read")
            })?);
        }
        self.unread.read(buffer)
    }
}

#[pyclass(module = "twofold._native")]
pub struct PgnReader {
    games: Box<Mutex<Reader<Source>>>,
    raised: Arc<Mutex<Option<PyErr>>>,
}

#[pymethods]
impl PgnReader {
    #[classattr]
    const MOST_NESTING: usize = pgn::limits::NESTING;

    /// `start` is that of a game which says nothing of its own.
    #[new]
    fn new(
        read: Py<PyAny>,
        encoding: Option<&str>,
        start: Option<Board>,
        from_zero: Option<bool>,
    ) -> PyResult<Self> {
        know_own_variants();
        let mut defaults = Defaults::default();
        defaults.encoding = encoding.map(str::parse).transpose().map_err(raise::<PgnError>)?;
        defaults.start = start.map(|board| board.game.position().clone());
        defaults.ranks =
            from_zero.map(|from_zero| if from_zero { Ranks::FromZero } else { Ranks::FromOne });
        let raised = Arc::default();
        let source = Source { read, unread: Cursor::default(), raised: Arc::clone(&raised) };
        Ok(Self { games: Box::new(Mutex::new(Reader::new(source, defaults))), raised })
    }

    /// The next game, with the notices about it.
    fn next_game(&mut self) -> PyResult<Option<(Whole, Vec<String>)>> {
        let entry = self.games.get_mut().unwrap_or_else(PoisonError::into_inner).next();
        if let Some(raised) = self.raised.lock().unwrap_or_else(PoisonError::into_inner).take() {
            return Err(raised);
        }
        let entry = entry.transpose().map_err(raise::<PgnError>)?;
        Ok(entry.map(|entry| {
            (Whole::of(entry.record), entry.notices.iter().map(ToString::to_string).collect())
        }))
    }
}
