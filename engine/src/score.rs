//! Scores: plain integers inside the search, and [`Score`] outside.

use std::cmp::Ordering;

use twofold_eval::{MAX_EVALUATION, MAX_PLY};

pub(crate) const DRAW: i32 = 0;
/// Less the plies to the mate.
pub(crate) const MATE: i32 = 32_000;
pub(crate) const INFINITE: i32 = MATE + 1;
/// Less the plies to the probed position.
pub(crate) const TABLEBASE_WIN: i32 = 20_000;

pub(crate) fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

/// Whether the score is a proven win or loss, and so no matter for margins and averages.
#[inline]
pub(crate) fn is_decisive(score: i32) -> bool {
    score.abs() > MAX_EVALUATION
}

#[inline]
pub(crate) fn is_loss(score: i32) -> bool {
    score < -MAX_EVALUATION
}

/// The plies to the mate, if the score is that of one.
#[inline]
pub(crate) fn mate_plies(score: i32) -> Option<i32> {
    Some(MATE - score.abs()).filter(|&plies| plies <= 8 * MAX_PLY as i32)
}

/// A judgement for the side to move. A greater one is better for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Hundredths of a pawn; about 20,000 for a tablebase win.
    Centipawns(i32),
    /// Mate in this many moves; zero or negative if the side to move is the one mated.
    Mate(i32),
}

impl Score {
    pub(crate) fn from_search(score: i32) -> Self {
        match mate_plies(score) {
            Some(plies) => Self::Mate(score.signum() * ((plies + 1) / 2)),
            None => Self::Centipawns(score),
        }
    }

    /// Whether it is a mate or a tablebase win for the side to move.
    pub fn is_forced_win(self) -> bool {
        self > Self::Centipawns(MAX_EVALUATION)
    }

    /// The score of the move that led to a position with this score, for the side that made it.
    pub fn backed_up(self) -> Self {
        match self {
            Self::Centipawns(lead) => Self::Centipawns(-lead),
            Self::Mate(moves @ 1..) => Self::Mate(-moves),
            Self::Mate(moves) => Self::Mate(1 - moves),
        }
    }

    fn rank(self) -> i64 {
        match self {
            Self::Centipawns(score) => score.into(),
            Self::Mate(moves @ 1..) => i64::MAX - i64::from(moves),
            Self::Mate(moves) => i64::MIN - i64::from(moves),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
