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
mod choice;
mod growth;
mod opening;
mod study;
mod traffic;
mod tree;
mod weights;

pub use choice::{Standing, outlook, sparring_move};
pub use growth::{Plan, Progress};
pub use opening::{Opening, Trap};
pub use tree::TooLarge;
