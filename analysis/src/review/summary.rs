//! A review in a few figures.

use std::fmt;

use serde::Serialize;
use twofold_rules::{Color, Move};

use crate::{Judgement, Review, ReviewedMove, WhiteScore};

/// Accuracy is the share of a point that is left after so many moves with the side's mean loss.
const ACCURACY_MOVES: i32 = 5;
const MOST_TURNING_POINTS: usize = 3;
/// A side that expects this much is winning, and its opponent is losing.
const WINNING: f64 = 0.75;

/// How each side played, and where the game turned.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How White played.
    pub white: Performance,
    /// How Black played.
    pub black: Performance,
    /// The costliest errors that changed who stood to win, as rising indices of [`Review::moves`].
    pub turning_points: Vec<usize>,
}

/// How one side played. It prints as `accuracy 87%, 1 inaccuracy, 0 mistakes, 2 blunders`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// From 0 to 100; none if the side never had a choice.
    pub accuracy: Option<u8>,
    /// The moves marked `?!`.
    pub inaccuracies: usize,
    /// The moves marked `?`.
    pub mistakes: usize,
    /// The moves marked `??`.
    pub blunders: usize,
}

impl Review {
    /// The summary of the moves that are reviewed.
    pub fn summary(&self) -> Summary {
        let mut turning_points: Vec<usize> =
            (0..self.moves.len()).filter(|&index| self.moves[index].turns_the_game()).collect();
        turning_points
            .sort_by(|&one, &other| self.moves[other].loss.total_cmp(&self.moves[one].loss));
        turning_points.truncate(MOST_TURNING_POINTS);
        turning_points.sort_unstable();
        let [white, black] = Color::ALL.map(|color| self.performance(color));
        Summary { white, black, turning_points }
    }

    fn performance(&self, color: Color) -> Performance {
        let own = || self.moves.iter().filter(|reviewed| reviewed.position.turn() == color);
        let [inaccuracies, mistakes, blunders] = Judgement::ALL.map(|judgement| {
            own().filter(|reviewed| reviewed.judgement == Some(judgement)).count()
        });
        let costs: Vec<f64> = own().filter_map(ReviewedMove::cost).collect();
        let accuracy = (!costs.is_empty()).then(|| {
            let mean = costs.iter().sum::<f64>() / costs.len() as f64;
            (100.0 * (1.0 - mean).powi(ACCURACY_MOVES)).round() as u8
        });
        Performance { accuracy, inaccuracies, mistakes, blunders }
    }
}

impl ReviewedMove {
    /// What the move counts against accuracy, unless it was no choice. A missed mate may lose no
    /// expectation, but it is not perfect play.
    fn cost(&self) -> Option<f64> {
        let is_choice = self.played != Move::NULL && self.position.legal_moves().len() > 1;
        let least =
            self.judgement.map_or(0.0, |judgement| judgement.least_loss(self.position.size()));
        is_choice.then(|| self.loss.max(least))
    }

    fn turns_the_game(&self) -> bool {
        let favourite = |score: WhiteScore| {
            Color::ALL
                .into_iter()
                .find(|&side| score.expected_score(&self.position, side) >= WINNING)
        };
        self.judgement.is_some() && favourite(self.best_score()) != favourite(self.score)
    }
}

impl Performance {
    /// The moves with this judgement.
    pub fn count(self, judgement: Judgement) -> usize {
        [self.inaccuracies, self.mistakes, self.blunders][judgement as usize]
    }

    /// Such as `2 blunders`.
    pub fn count_in_words(self, judgement: Judgement) -> String {
        match self.count(judgement) {
            1 => format!("1 {}", judgement.name()),
            count => {
                format!("{count} {}", ["inaccuracies", "mistakes", "blunders"][judgement as usize])
            }
        }
    }
}

impl fmt::Display for Performance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(accuracy) = self.accuracy {
            write!(formatter, "accuracy {accuracy}%, ")?;
        }
        formatter
            .write_str(&Judgement::ALL.map(|judgement| self.count_in_words(judgement)).join(", "))
    }
}
