//! Analysing positions and games: searching them on all cores, and saying what was found.

pub mod book_search;
pub mod json;

mod analyzer;
mod batch;
mod graph;
mod mate;
mod page;
mod pool;
mod review;
mod score;
mod suite;

pub use analyzer::{Analyzer, Finding, Settings, Status};
pub use graph::graph;
pub use mate::Solution;
pub use page::html;
pub use pool::{Pending, Pool, PoolError};
pub use review::{Explanation, Judgement, Performance, Review, ReviewedMove, Reviewer, Summary};
pub use score::WhiteScore;
pub use suite::Goal;
