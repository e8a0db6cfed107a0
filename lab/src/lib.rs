//! The paths under which the first release offered [`twofold_matches`], [`twofold_analysis`] and
//! [`twofold_learning`]. New programs should depend on those crates.

pub use twofold_analysis as analysis;
pub use twofold_analysis::book_search;
pub use twofold_learning as learning;
pub use twofold_matches as matches;
