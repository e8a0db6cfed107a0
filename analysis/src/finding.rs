//! What a search has found, and how far several have come.

use twofold_engine::{Report, Score};
use twofold_rules::Move;
use twofold_tablebase::Verdict;

/// What is known about a position after its search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The search's last report, with scores for the side to move.
    pub report: Report,
    /// What the endgame tables say at the position's halfmove clock, if they hold it.
    pub tablebase: Option<Verdict>,
    /// The score of the next best move, if a reviewed game went on with the best one, and that was
    /// not obvious.
    pub runner_up: Option<Score>,
}

impl Finding {
    /// The first move of the best line; none if the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.best_line().first().copied()
    }

    pub(crate) fn best_line(&self) -> &[Move] {
        self.report.lines.first().map_or(&[], |line| &line.moves)
    }
}

/// How far the searches of a position or a game have come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Status {
    /// The positions that are finished.
    pub done: usize,
    /// All positions.
    pub total: usize,
    /// The depth last completed in a position.
    pub depth: u32,
}
