//! Analysing positions and games: searching them on all cores, and saying what was found.
//!
//! A [`Pool`] searches each position of a game, and a [`Review`] judges its moves by the findings.
//!
//! ```
//! use twofold_analysis::{Judgement, Pool, Review, Settings};
//! use twofold_engine::Limits;
//! use twofold_rules::pgn::{Defaults, Reader};
//!
//! let pgn = "1. f3 e5 2. g4 Qh4# 0-1";
//! let record = Reader::new(pgn.as_bytes(), Defaults::default()).next().unwrap()?.record;
//! let mut limits = Limits::default();
//! limits.depth = Some(4);
//! let pool = Pool::new(2, &Settings::new(limits))?;
//! let findings = pool.search_game(record.game()).wait(|_progress| {})?;
//! let review = Review::new(&record, findings);
//! assert_eq!(review.moves[2].judgement, Some(Judgement::Blunder));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod examine;
pub mod graph;
pub mod json;
pub mod puzzles;
pub mod theory;

mod analyzer;
mod batch;
mod finding;
mod hint;
mod mate;
mod pool;
mod review;
mod score;
mod self_play;
mod settings;
mod short_mate;
mod suite;
mod tactics;
mod workers;

pub use finding::{Finding, Status};
pub use hint::idea;
pub use mate::Solution;
pub use pool::{Pending, Pool, PoolError};
pub use review::{
    Drawing, Explanation, Judgement, Merit, Performance, Phase, PhaseAccuracies, Praise, Review,
    ReviewedMove, StoredReview, Summary, without_review,
};
pub use score::WhiteScore;
pub use settings::Settings;
pub use suite::Goal;
pub use tactics::Motif;
