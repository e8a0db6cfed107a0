//! How each position is searched.

use twofold_engine::Limits;
use twofold_tablebase::Endings;

/// How each position is searched.
#[derive(Clone)]
#[non_exhaustive]
pub struct Settings {
    /// When a search ends.
    pub limits: Limits,
    /// How many of the best lines to find (MultiPV).
    pub multi_pv: usize,
    /// The threads of one search. More than one makes the findings vary from run to run.
    pub threads: usize,
    /// The transposition table of one engine.
    pub hash_megabytes: usize,
    /// The endgame tables.
    pub endings: Endings,
}

impl Settings {
    /// The nodes that a review gives each position, on the command line and in the browser.
    pub const REVIEW_NODES: u64 = 160_000;

    /// One line, on one thread.
    pub fn new(limits: Limits) -> Self {
        Self { limits, multi_pv: 1, threads: 1, hash_megabytes: 16, endings: Endings::default() }
    }
}
