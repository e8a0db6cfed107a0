//! Syzygy endgame tablebases, for the 8x8 board.

use std::io;
use std::path::PathBuf;

use shakmaty_syzygy::{Tablebase, Wdl};
use twofold_rules::{AnyPosition, Geometry, Move, Position, Size};

use crate::score::{DRAW, TABLEBASE_WIN};

/// The tables of one or more folders.
pub struct Tablebases {
    tables: Tablebase<shakmaty::Chess>,
    count: usize,
}

/// Why tablebases could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TablebaseError {
    #[error("cannot read the tablebases in {}: {cause}", folder.display())]
    Unreadable { folder: PathBuf, cause: io::Error },
    #[error("there are no Syzygy tables in \"{0}\"")]
    Empty(String),
}

/// What the tables say about a position, as if its halfmove clock were 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TablebaseResult {
    /// 2 for a win, 1 for a win that takes over fifty moves, 0 for a draw; negative for losses.
    pub wdl: i8,
    /// The plies to the next capture, pawn move or mate, with the sign of `wdl`.
    pub dtz: i32,
}

/// What the tables say about a move at the root.
#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    /// Higher for a better result, a quicker win or a slower loss.
    pub rank: i32,
    pub score: i32,
}

impl Tablebases {
    /// Opens the folders of a list that is written as `PATH` is.
    pub fn open(paths: &str) -> Result<Self, TablebaseError> {
        let (mut tables, mut count) = (Tablebase::new(), 0);
        for folder in std::env::split_paths(paths).filter(|folder| !folder.as_os_str().is_empty()) {
            count += tables
                .add_directory(&folder)
                .map_err(|cause| TablebaseError::Unreadable { folder, cause })?;
        }
        if count == 0 {
            Err(TablebaseError::Empty(paths.to_owned()))
        } else {
            Ok(Self { tables, count })
        }
    }

    /// The most men, kings included, that any table has.
    pub fn max_pieces(&self) -> usize {
        self.tables.max_pieces()
    }

    /// The number of files.
    pub fn table_count(&self) -> usize {
        self.count
    }

    /// The result, if the tables cover the position.
    pub fn probe(&self, position: &AnyPosition) -> Option<TablebaseResult> {
        let dtz = self.tables.probe_dtz(&position.to_shakmaty()?).ok()?;
        Some(TablebaseResult {
            wdl: Wdl::from_dtz_after_zeroing(dtz) as i8,
            dtz: dtz.ignore_rounding().0,
        })
    }

    /// 1, 0 or -1. Only a position just after a capture or pawn move is probed: then the fifty-move
    /// rule cannot change the answer.
    #[inline]
    pub(crate) fn probe_after_zeroing<G: Geometry>(&self, position: &Position<G>) -> Option<i32> {
        if G::SIZE != Size::Eight
            || position.halfmove_clock() > 0
            || position.occupied().count() as usize > self.max_pieces()
        {
            return None;
        }
        let wdl = self.tables.probe_wdl_after_zeroing(&position.to_shakmaty()?).ok()?;
        Some(wdl as i32 / 2)
    }

    /// A verdict for each move, if the tables cover them all.
    pub(crate) fn judge(&self, position: &AnyPosition, moves: &[Move]) -> Option<Vec<Verdict>> {
        self.probe(position)?;
        moves.iter().map(|&chosen| self.judge_reply(&position.after(chosen))).collect()
    }

    fn judge_reply(&self, reply: &AnyPosition) -> Option<Verdict> {
        if reply.in_check() && reply.legal_moves().is_empty() {
            return Some(Verdict { rank: TABLEBASE_WIN + 1, score: TABLEBASE_WIN });
        }
        let TablebaseResult { wdl, dtz } = self.probe(reply)?;
        let sign = -i32::from(wdl.signum());
        let plies = if reply.halfmove_clock() == 0 { 0 } else { dtz.abs() };
        let is_in_time = wdl.abs() == 2 && plies + i32::from(reply.halfmove_clock()) <= 100;
        let (base, score) = if is_in_time {
            (TABLEBASE_WIN, sign * (TABLEBASE_WIN - plies))
        } else {
            (TABLEBASE_WIN / 2, DRAW)
        };
        Some(Verdict { rank: sign * (base - plies), score })
    }
}
