//! Scores as annotators give them: always from White's side.

use std::fmt;

use twofold_engine::{ChanceModel, Material, Score};
use twofold_rules::{AnyPosition, Color};

/// By board, as `make coach` fits them to games between middle levels.
const FALLIBLE_PLAY: [ChanceModel; 2] = [
    ChanceModel { even_odds: [137.0, 18.5], spread: [45.5, 238.0] },
    ChanceModel { even_odds: [124.5, 18.5], spread: [66.5, 398.5] },
];

/// A score from White's side. It prints as `+0.25`, `#3` or `#-3`, and a mate given as `#0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhiteScore {
    /// Above 0 if White stands better.
    Centipawns(i32),
    /// A forced mate.
    Mate {
        /// The side that mates.
        winner: Color,
        /// The moves that it needs; 0 if the mate is on the board.
        moves: u32,
    },
}

impl WhiteScore {
    /// From the score of a position in which `turn` is to move.
    pub fn new(score: Score, turn: Color) -> Self {
        match score {
            Score::Centipawns(lead) => Self::Centipawns(turn.pick(lead, -lead)),
            Score::Mate(moves) => Self::Mate {
                winner: if moves > 0 { turn } else { !turn },
                moves: moves.unsigned_abs(),
            },
        }
    }

    /// The share of the point that a side can expect between fallible players, from 0 to 1: its
    /// chance of a win plus half that of a draw. A pawn matters much in a level game and little in
    /// a won one, so moves are judged and drawn on this scale.
    pub fn expected_score(self, position: &AnyPosition, color: Color) -> f64 {
        match self.for_side(color) {
            _ if position.is_insufficient_material() || position.is_locked() => 0.5,
            Score::Centipawns(lead) => {
                let model = FALLIBLE_PLAY[position.size() as usize];
                let [win, loss] = model.win_and_loss(lead.into(), Material::of(position));
                f64::midpoint(win, 1.0 - loss)
            }
            Score::Mate(moves) => f64::from(moves > 0),
        }
    }

    /// Whether a side mates by force, even if no line shows in how many moves.
    pub(crate) fn is_forced_win(self, color: Color) -> bool {
        self.for_side(color).is_forced_win()
    }

    /// As the engine gives it when a side is to move.
    pub fn for_side(self, color: Color) -> Score {
        match self {
            Self::Centipawns(lead) => Score::Centipawns(color.pick(lead, -lead)),
            Self::Mate { winner, moves } if winner == color => Score::Mate(moves.max(1) as i32),
            Self::Mate { moves, .. } => Score::Mate(-(moves as i32)),
        }
    }

    /// The moves that a side needs to mate, if it does.
    pub(crate) fn mate_by(self, color: Color) -> Option<u32> {
        match self {
            Self::Mate { winner, moves } if winner == color => Some(moves),
            _ => None,
        }
    }
}

/// How many centipawns worse a score is than the best; none if a mate parts them.
pub(crate) fn loss(best: Score, other: Score) -> Option<u32> {
    match (best, other) {
        (Score::Centipawns(best), Score::Centipawns(other)) => Some(best.abs_diff(other)),
        _ => (other == best).then_some(0),
    }
}

impl fmt::Display for WhiteScore {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Self::Centipawns(0) => "0.00".to_owned(),
            Self::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
            Self::Mate { winner: Color::Black, moves: moves @ 1.. } => format!("#-{moves}"),
            Self::Mate { moves, .. } => format!("#{moves}"),
        })
    }
}
