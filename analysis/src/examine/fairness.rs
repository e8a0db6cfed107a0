//! White's score, the draws and the length of games from the start.

use serde::Serialize;
use twofold_engine::Control;

use super::{Estimate, Plan, Progress, SPREAD};
use crate::self_play::{Pace, Played};

const PACE: Pace = Pace { nodes: 1_500, decisive: None };

/// What self-play shows.
#[derive(Clone, Debug, Serialize)]
pub struct Fairness {
    /// How many were played, each to its end.
    pub games: usize,
    /// The search of each move.
    pub nodes: u64,
    /// White's share of the points.
    pub white_score: Estimate,
    /// The share of the games that were drawn.
    pub draws: Estimate,
    /// The mean length of a game.
    pub moves: Estimate,
    /// What White's score says.
    pub verdict: Verdict,
}

/// Whether the sides have like chances. In chess White scores about 55%.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    /// The score is from 42% to 58%, and all of its interval from 35% to 65%.
    #[serde(rename = "near fair")]
    NearFair,
    /// All of the interval is below 42%, or above 58%.
    #[serde(rename = "unfair")]
    Unfair,
    /// More games may tell.
    #[serde(rename = "unclear")]
    Unclear,
}

impl Fairness {
    pub(super) fn measure(
        plan: &Plan,
        control: &Control,
        tell: &mut dyn FnMut(Progress),
    ) -> Option<Self> {
        let games = plan.play(
            ("Games from the start", plan.games),
            control,
            tell,
            |player, start, random| player.play(start.clone(), PACE, random),
        )?;
        let each = |measure: fn(&Played) -> f64| games.iter().map(measure).collect::<Vec<_>>();
        let white_score = share(&each(Played::white_score));
        let (moves, variance) = mean_and_variance(&each(|game| game.plies as f64 / 2.0));
        Some(Self {
            games: games.len(),
            nodes: PACE.nodes,
            white_score,
            draws: share(&each(|game| f64::from(game.winner.is_none()))),
            moves: Estimate::around(moves, SPREAD * (variance / games.len() as f64).sqrt()),
            verdict: Verdict::of(white_score),
        })
    }
}

impl Verdict {
    fn of(Estimate { value, low, high }: Estimate) -> Self {
        match value {
            _ if high < 0.42 || low > 0.58 => Self::Unfair,
            0.42..=0.58 if low >= 0.35 && high <= 0.65 => Self::NearFair,
            _ => Self::Unclear,
        }
    }
}

fn mean_and_variance(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0))
}

/// The interval counts two more of each extreme, after Agresti and Coull, so that a few games
/// which end alike prove nothing.
fn share(values: &[f64]) -> Estimate {
    let padded = [values, &[0.0, 0.0, 1.0, 1.0]].concat();
    let ((value, _), (centre, variance)) = (mean_and_variance(values), mean_and_variance(&padded));
    let margin = SPREAD * (variance / padded.len() as f64).sqrt();
    Estimate {
        value,
        low: (centre - margin).clamp(0.0, value),
        high: (centre + margin).clamp(value, 1.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_needs_enough_games() {
        let verdict =
            |wins, losses| Verdict::of(share(&[vec![1.0; wins], vec![0.0; losses]].concat()));
        assert_eq!([verdict(2, 0), verdict(5, 5), verdict(62, 38)], [Verdict::Unclear; 3]);
        assert_eq!([verdict(220, 180), verdict(50, 50)], [Verdict::NearFair; 2]);
        assert_eq!([verdict(20, 80), verdict(20, 0)], [Verdict::Unfair; 2]);
    }
}
