//! Analysing positions and games: searching them on all cores, and saying what was found.

mod graph;
mod pool;
mod review;
mod score;
mod suite;

pub use graph::graph;
pub use pool::{Finding, Pending, Pool, PoolError, Settings, Status};
pub use review::{Judgement, Review, ReviewedMove};
pub use score::WhiteScore;
pub use suite::Goal;
