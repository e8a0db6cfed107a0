//! The person's rating, by Glicko-2 with each game as a rating period.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use ts_rs::TS;
use twofold_engine::Skill;
use twofold_rules::pgn::GameResult;
use twofold_rules::{AnyPosition, Size, Variant};
use twofold_session::GameSession;

/// How well a level's own rating is known.
const LEVEL_DEVIATION: f64 = 50.0;

/// The games for which a person has one rating.
#[derive(Clone, Copy, Deserialize, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Pool {
    Tsc,
    /// All of its setups.
    Symchess,
}

impl Pool {
    /// The game that its puzzles are of.
    pub(super) fn variant(self) -> Variant {
        match self {
            Self::Tsc => Variant::TSC,
            Self::Symchess => Variant::SYMCHESS,
        }
    }

    /// None for a start at which the levels' ratings do not hold.
    pub(super) fn of(start: &AnyPosition) -> Option<Self> {
        let variant = start.variant();
        let pool = match variant.size() {
            Size::Ten if variant.is_built_in() && variant.has_usual_leaps() => Self::Symchess,
            _ if variant == Variant::TSC => Self::Tsc,
            _ => return None,
        };
        variant.starts().contains(start).then_some(pool)
    }
}

#[derive(Clone, Copy, Deserialize, Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum PersonsResult {
    Win,
    Draw,
    Loss,
}

/// What a finished game means for the rating.
#[derive(Deserialize, Serialize, TS)]
pub struct RatedGame {
    /// The opponent's.
    elo: u16,
    result: PersonsResult,
}

impl RatedGame {
    pub(super) fn of(session: &GameSession) -> Option<Self> {
        let result = match session.result() {
            GameResult::Unknown => return None,
            GameResult::Draw => PersonsResult::Draw,
            _ if session.is_won() => PersonsResult::Win,
            _ => PersonsResult::Loss,
        };
        Some(Self { elo: session.skill.elo().filter(|_| session.is_rated)?, result })
    }
}

#[derive(Deserialize, TS)]
pub struct Career {
    /// The oldest first.
    games: Vec<RatedGame>,
}

#[derive(Serialize, TS)]
pub struct Rating {
    elo: i32,
    deviation: i32,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// After each game.
    ratings: Vec<Rating>,
    /// The level that would give an even game.
    even_level: u8,
}

impl Career {
    pub(crate) fn rate(self) -> Result<Standing> {
        let rated = |elo: u16| Glicko2Rating { rating: elo.into(), ..Glicko2Rating::new() };
        // The level that a newcomer chooses says more of them than the usual 1500 does.
        let mut person = rated(self.games.first().context("there is no game to rate")?.elo);
        let mut ratings = Vec::new();
        for game in &self.games {
            let opponent = Glicko2Rating { deviation: LEVEL_DEVIATION, ..rated(game.elo) };
            let outcome = match game.result {
                PersonsResult::Win => Outcomes::WIN,
                PersonsResult::Draw => Outcomes::DRAW,
                PersonsResult::Loss => Outcomes::LOSS,
            };
            (person, _) = glicko2(&person, &opponent, &outcome, &Glicko2Config::new());
            ratings.push(Rating {
                elo: person.rating.round() as i32,
                deviation: person.deviation.round() as i32,
            });
        }
        let nearest = (person.rating as u16).clamp(*Skill::ELO.start(), *Skill::ELO.end());
        Ok(Standing { ratings, even_level: Skill::from_elo(nearest).unwrap_or_default().level() })
    }
}
