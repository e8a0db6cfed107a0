//! Engine matches in any of our variants.
//!
//! A [`Match`] hands the games of its `schedule`, with their [`Openings`], to `worker` threads. In
//! each game the `referee` asks each `player` for its moves. Every finished game goes into the
//! `archive` on disk and into the `statistics`, which give the [`Summary`].

mod adjudication;
mod archive;
mod clock;
mod engine_config;
mod journal;
mod merge;
mod openings;
mod output;
mod pgn;
mod player;
mod record;
mod referee;
mod runner;
mod schedule;
mod statistics;
mod words;
mod worker;

use std::fmt::Display;
use std::path::{Path, PathBuf};

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use archive::{Existing, Files};
pub use clock::TimeControl;
pub use engine_config::EngineConfig;
pub use merge::merge;
pub use openings::Openings;
pub use pgn::PgnStyle;
pub use player::run_by_interpreter;
pub use runner::{Match, Progress};
pub use schedule::Shard;
pub use statistics::{Sprt, Summary};

/// Why a match cannot be played, or cannot go on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum MatchError {
    #[error("{0}")]
    Setting(String),
    #[error("the engine \"{engine}\" {cause}")]
    Engine { engine: String, cause: String },
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
}

impl MatchError {
    fn file(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}
