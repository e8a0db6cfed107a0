//! From a position to a score, in hundredths of a pawn for the side to move.
//!
//! An [`Evaluator`] says which evaluation to use. A search turns it into a [`Scorer`], which
//! follows the moves so that the network is updated and not recomputed.

pub mod hand;
pub mod network;

mod endgame;
mod evaluator;
mod explain;
mod leapers;
mod scorer;
mod simd;

pub use evaluator::{Evaluation, Evaluator, UnknownEvaluation};
pub use leapers::Leaps;
pub use network::NetworkError;
pub use scorer::{MAX_PLY, Scorer};
pub use simd::SimdLevel;

/// No evaluation is further from zero, which leaves room above for proven wins.
pub const MAX_EVALUATION: i32 = 15_000;
