//! A review in a few figures.

use std::fmt;

use serde::Serialize;
use twofold_rules::{Color, Move};

use crate::{Judgement, Phase, Review, ReviewedMove, WhiteScore};

/// Accuracy is the share of a point that is left after so many moves with the side's mean cost.
const ACCURACY_MOVES: i32 = 12;
/// What an unmarked move counts for once the game is decided, when any move keeps the chances.
const LEAST_WEIGHT: f64 = 0.1;
const MOST_TURNING_POINTS: usize = 3;
/// A side that expects the first of these stands better, and with the second it is winning.
const STANDINGS: [f64; 2] = [0.62, 0.8];

/// How each side played, and where the game turned.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How White played.
    pub white: Performance,
    /// How Black played.
    pub black: Performance,
    /// The costliest errors that changed how the sides stood, as rising indices of [`Review::moves`].
    pub turning_points: Vec<usize>,
}

/// How one side played. It prints as `accuracy 87%, 1 inaccuracy, 0 mistakes, 2 blunders`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// From 0 to 100; none if the side never had a choice.
    pub accuracy: Option<u8>,
    /// The same for each phase.
    pub phases: PhaseAccuracies,
    /// The moves marked `?!`.
    pub inaccuracies: usize,
    /// The moves marked `?`.
    pub mistakes: usize,
    /// The moves marked `??`.
    pub blunders: usize,
}

/// A side's accuracy in each phase in which it had a choice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct PhaseAccuracies {
    opening: Option<u8>,
    middlegame: Option<u8>,
    ending: Option<u8>,
}

impl PhaseAccuracies {
    /// From 0 to 100.
    pub fn of(self, phase: Phase) -> Option<u8> {
        [self.opening, self.middlegame, self.ending][phase as usize]
    }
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
        let [opening, middlegame, ending] =
            Phase::ALL.map(|phase| accuracy(own().filter(|reviewed| reviewed.phase == phase)));
        let phases = PhaseAccuracies { opening, middlegame, ending };
        Performance { accuracy: accuracy(own()), phases, inaccuracies, mistakes, blunders }
    }
}

fn accuracy<'a>(moves: impl Iterator<Item = &'a ReviewedMove>) -> Option<u8> {
    let (mut costs, mut weights) = (0.0, 0.0);
    for reviewed in moves.filter(|reviewed| reviewed.is_choice()) {
        costs += reviewed.cost();
        weights += reviewed.weight();
    }
    (weights > 0.0).then(|| (100.0 * (1.0 - costs / weights).powi(ACCURACY_MOVES)).round() as u8)
}

impl ReviewedMove {
    fn is_choice(&self) -> bool {
        self.played != Move::NULL && self.position.legal_moves().len() > 1
    }

    /// A piece that is dropped in a lost game may cost no chances, but it is not good play. A loss too
    /// small for a mark is partly the search's doubt.
    fn cost(&self) -> f64 {
        self.judgement.map_or(self.loss / 2.0, |judgement| self.loss.max(judgement.least_loss()))
    }

    /// Never below the cost, so that a mean stays within 0 and 1.
    fn weight(&self) -> f64 {
        let share = self.best_score().expected_score(&self.position, Color::White);
        match self.judgement {
            Some(_) => 1.0,
            None => (4.0 * share * (1.0 - share)).max(LEAST_WEIGHT),
        }
    }

    fn turns_the_game(&self) -> bool {
        self.judgement >= Some(Judgement::Mistake) && self.changes_the_standing()
    }

    /// Whether the search's own choice turned the game. It has no sign, since nothing better is known.
    pub(super) fn turns_the_game_unforeseen(&self) -> bool {
        let [before, after] = self.expectations();
        self.judgement.is_none()
            && before - after >= Judgement::Mistake.least_loss()
            && self.changes_the_standing()
    }

    fn changes_the_standing(&self) -> bool {
        let standing = |score: WhiteScore| {
            let share = score.expected_score(&self.position, Color::White);
            STANDINGS.map(|least| (share >= least, 1.0 - share >= least))
        };
        standing(self.best_score()) != standing(self.score)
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
