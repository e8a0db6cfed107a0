//! How the games that passed through a move have ended.

use std::iter::Sum;

use serde::{Deserialize, Serialize};
use twofold_rules::Color;
use twofold_rules::pgn::GameResult;

/// A count of games by their results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Results {
    pub white_wins: u32,
    pub draws: u32,
    pub black_wins: u32,
    pub unfinished: u32,
}

impl Results {
    /// Counts one more game.
    pub fn add(&mut self, result: GameResult) {
        let count = match result {
            GameResult::Win(Color::White) => &mut self.white_wins,
            GameResult::Win(Color::Black) => &mut self.black_wins,
            GameResult::Draw => &mut self.draws,
            GameResult::Unknown => &mut self.unfinished,
        };
        *count = count.saturating_add(1);
    }

    /// All of the games.
    pub fn games(self) -> u64 {
        self.finished() + u64::from(self.unfinished)
    }

    /// White's share of the points in the finished games, if there are any.
    pub fn white_score(self) -> Option<f64> {
        let points = f64::from(self.white_wins) + f64::from(self.draws) / 2.0;
        (self.finished() > 0).then(|| points / self.finished() as f64)
    }

    /// How far that may be from the true share, either way, at 95% confidence.
    pub fn margin(self) -> Option<f64> {
        let (mean, games) = (self.white_score()?, self.finished() as f64);
        let mean_square = (f64::from(self.white_wins) + f64::from(self.draws) / 4.0) / games;
        let variance = Some(mean_square - mean * mean).filter(|&variance| variance > 0.0)?;
        Some(1.96 * (variance / (games - 1.0)).sqrt())
    }

    fn finished(self) -> u64 {
        [self.white_wins, self.draws, self.black_wins].into_iter().map(u64::from).sum()
    }
}

impl Sum for Results {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            white_wins: sum.white_wins.saturating_add(part.white_wins),
            draws: sum.draws.saturating_add(part.draws),
            black_wins: sum.black_wins.saturating_add(part.black_wins),
            unfinished: sum.unfinished.saturating_add(part.unfinished),
        })
    }
}
