//! Opening theory: growing it by search, and telling what it says of a start.
//!
//! ```
//! use twofold_analysis::theory::{Opening, Plan};
//! use twofold_book::Book;
//! use twofold_rules::Variant;
//!
//! let (start, mut book, mut plan) = (Variant::TSC.start(), Book::default(), Plan::default());
//! (plan.nodes, plan.positions, plan.main_line) = (500, 0, 4);
//! while plan.advance(&mut book, &start, 1, &mut |_progress| {}) {}
//! assert!(Opening::of(&book, &start, plan.plies)?.main_lines()[0].len() >= 4);
//! # Ok::<(), twofold_analysis::theory::TooLarge>(())
//! ```

mod candidates;
mod growth;
mod opening;
mod study;
mod traffic;
mod tree;

use twofold_engine::Score;

pub use growth::{Plan, Progress};
pub use opening::{Opening, Trap};
pub use tree::TooLarge;

/// How many centipawns worse a score is than the best; none if a mate parts them.
fn loss(best: Score, other: Score) -> Option<u32> {
    match (best, other) {
        (Score::Centipawns(best), Score::Centipawns(other)) => Some(best.abs_diff(other)),
        _ => (other == best).then_some(0),
    }
}
