//! Syzygy endgame tablebases, for the 8x8 board.

use std::io;
use std::path::PathBuf;

use twofold_rules::AnyPosition;
use twofold_tablebase::{Syzygy, SyzygyProblem, Verdict};

/// The tables of one or more folders.
pub struct Tablebases(pub(crate) Syzygy);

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

/// What the tables say about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TablebaseResult {
    /// 2 for a win, 1 for one that the fifty-move rule spoils, 0 for a draw; negative for losses.
    pub wdl: i8,
    /// The plies to the next capture, pawn move or mate, with the sign of `wdl`.
    pub dtz: i32,
}

impl TablebaseResult {
    pub(crate) fn new(Verdict { wdl, dtz, .. }: Verdict) -> Self {
        Self { wdl, dtz }
    }
}

impl Tablebases {
    /// Opens the folders of a list that is written as `PATH` is. Bad folders and files are skipped,
    /// unless that leaves no table.
    pub fn open(paths: &str) -> Result<Self, TablebaseError> {
        let empty = || TablebaseError::Empty(paths.to_owned());
        let syzygy = Syzygy::open(paths).ok_or_else(empty)?;
        if syzygy.table_count() > 0 {
            return Ok(Self(syzygy));
        }
        Err(match syzygy.take_problems().into_iter().next() {
            Some(SyzygyProblem::Unreadable { path, cause }) => {
                TablebaseError::Unreadable { folder: path, cause }
            }
            _ => empty(),
        })
    }

    /// The most men, kings included, that any table has.
    pub fn max_pieces(&self) -> usize {
        self.0.max_pieces()
    }

    /// The number of files.
    pub fn table_count(&self) -> usize {
        self.0.table_count()
    }

    /// The result as if the halfmove clock were 0, if the tables cover the position.
    pub fn probe(&self, position: &AnyPosition) -> Option<TablebaseResult> {
        self.0.probe(position).map(TablebaseResult::new)
    }

    /// The skipped folders and files, and the failed probes, since the last call.
    #[doc(hidden)]
    pub fn take_problems(&self) -> Vec<String> {
        self.0.take_problems().iter().map(ToString::to_string).collect()
    }
}
