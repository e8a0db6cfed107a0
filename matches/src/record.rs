//! What is kept of a finished game.

use serde::{Deserialize, Serialize};
use twofold_rules::{Color, Outcome};

use crate::openings::Opening;
use crate::player::Fault;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    Checkmate,
    Stalemate,
    Material,
    FiftyMoves,
    Repetition,
    Resignation,
    Adjudication,
    Time,
    Crash,
    Hang,
    Flood,
    IllegalMove,
    FalseClaim,
    Refusal,
}

impl Ending {
    pub fn is_forfeit(self) -> bool {
        self >= Self::Time
    }

    /// The value of PGN's `Termination` tag.
    pub fn termination(self) -> &'static str {
        match self {
            Self::Adjudication => "adjudication",
            Self::Time => "time forfeit",
            Self::Crash | Self::Hang => "abandoned",
            _ if self.is_forfeit() => "rules infraction",
            _ => "normal",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Material => "insufficient material",
            Self::FiftyMoves => "fifty moves",
            Self::Repetition => "repetition",
            Self::Resignation => "resignation",
            Self::Adjudication => "adjudication",
            Self::Time => "time",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Flood => "flood",
            Self::IllegalMove => "illegal move",
            Self::FalseClaim => "false claim",
            Self::Refusal => "refused move",
        }
    }
}

/// The referee's decision on a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub winner: Option<Color>,
    pub ending: Ending,
    pub reason: String,
}

impl Verdict {
    /// The loss that a fault brings; `None` if the match was stopped.
    pub fn forfeit(loser: Color, fault: &Fault) -> Option<Self> {
        let ending = match fault {
            Fault::Stopped => return None,
            Fault::Crash(_) => Ending::Crash,
            Fault::Silence => Ending::Hang,
            Fault::Late => Ending::Time,
            Fault::Flood => Ending::Flood,
            Fault::IllegalMove(_) => Ending::IllegalMove,
            Fault::FalseClaim(_) => Ending::FalseClaim,
            Fault::Refusal(_) | Fault::Unfit(_) => Ending::Refusal,
        };
        Some(Self { winner: Some(!loser), ending, reason: format!("{loser} {fault}") })
    }

    pub fn result(&self) -> GameResult {
        self.winner.map_or(GameResult::Draw, |winner| {
            winner.pick(GameResult::WhiteWins, GameResult::BlackWins)
        })
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        let ending = match outcome {
            Outcome::Checkmate { .. } => Ending::Checkmate,
            Outcome::Stalemate => Ending::Stalemate,
            Outcome::InsufficientMaterial => Ending::Material,
            Outcome::FiftyMoves => Ending::FiftyMoves,
            Outcome::Repetition => Ending::Repetition,
        };
        Self { winner: outcome.winner(), ending, reason: outcome.to_string() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum GameResult {
    #[serde(rename = "1-0")]
    WhiteWins,
    #[serde(rename = "1/2-1/2")]
    Draw,
    #[serde(rename = "0-1")]
    BlackWins,
}

impl GameResult {
    pub fn text(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::Draw => "1/2-1/2",
            Self::BlackWins => "0-1",
        }
    }

    /// 2 for a win, 1 for a draw, 0 for a loss.
    pub fn half_points(self, color: Color) -> usize {
        match self {
            Self::WhiteWins => color.pick(2, 0),
            Self::Draw => 1,
            Self::BlackWins => color.pick(0, 2),
        }
    }
}

/// One line of the journal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    /// The game's place in the schedule, from 0, which also says who played.
    pub game: u64,
    pub result: GameResult,
    pub ending: Ending,
    pub reason: String,
    /// The name of the start position.
    pub start: String,
    pub opening: Opening,
    pub pgn: String,
}
