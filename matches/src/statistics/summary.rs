//! The result of a match. These fields are its JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use super::pairs::{Estimate, Pairs};
use super::sprt::{Sprt, SprtState};
use super::tally::{Forfeit, Results, Side, Tally};
use crate::record::Ending;

/// The result of a match. It prints as a report, and serializes as the manual describes.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub(super) variant: String,
    pub(super) games: u64,
    pub(super) planned_games: u64,
    pub(super) repeated_openings: usize,
    pub(super) engines: Vec<Standing>,
    pub(super) pairings: Vec<Standing>,
    pub(super) white: WhiteScore,
    pub(super) starts: Vec<Start>,
    pub(super) endings: BTreeMap<Ending, u64>,
    pub(super) forfeits: Vec<Forfeit>,
    pub(super) sprt: Option<SprtState>,
}

/// How an engine did against one opponent, or against all.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Standing {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    #[serde(flatten)]
    pub results: Results,
    pub score: Option<f64>,
    pub as_white: Results,
    pub as_black: Results,
    pub pairs: Pairs,
    pub elo: Option<Estimate>,
    pub normalized_elo: Option<Estimate>,
    pub likelihood_of_superiority: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct WhiteScore {
    #[serde(flatten)]
    pub results: Results,
    pub score: Option<Estimate>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Start {
    pub name: String,
    pub white: WhiteScore,
    pub first_engine: Results,
}

impl Standing {
    fn new(name: &str, opponent: Option<&str>, side: &Side) -> Self {
        Self {
            name: name.to_owned(),
            opponent: opponent.map(str::to_owned),
            results: side.all,
            score: side.all.score(),
            as_white: side.by_color[0],
            as_black: side.by_color[1],
            pairs: side.pairs,
            elo: side.pairs.elo(),
            normalized_elo: side.pairs.normalized_elo(),
            likelihood_of_superiority: side.pairs.superiority(),
        }
    }
}

impl WhiteScore {
    fn new(side: &Side) -> Self {
        let (low, high) = side.pairs.cautious_interval();
        let estimate = |value: f64| Estimate { value, low: low.min(value), high: high.max(value) };
        Self { results: side.all, score: side.all.score().map(estimate) }
    }
}

impl Summary {
    /// Whether every game was played, or a sequential test was decided.
    pub fn is_complete(&self) -> bool {
        self.games >= self.planned_games || self.sprt.is_some_and(|it| it.accepted.is_some())
    }
}

impl Tally {
    pub fn summary(&self, variant: &str, planned_games: u64, sprt: Option<Sprt>) -> Summary {
        let names = &self.names;
        let engines = names.iter().zip(&self.engines);
        let pairings = self.schedule.pairings.iter().zip(&self.pairings);
        let mut starts: Vec<Start> = (self.starts.iter())
            .map(|(name, start)| Start {
                name: name.clone(),
                white: WhiteScore::new(&start.white),
                first_engine: start.first_engine.all,
            })
            .collect();
        // Sorting by length first puts numbered names in numeric order.
        starts.sort_by_key(|start| start.name.len());
        let mut forfeits = self.forfeits.clone();
        forfeits.sort_by_key(|forfeit| forfeit.game);
        Summary {
            variant: variant.to_owned(),
            games: self.games(),
            planned_games,
            repeated_openings: self.rounds.len().saturating_sub(self.opening_keys.len()),
            engines: engines.map(|(name, side)| Standing::new(name, None, side)).collect(),
            pairings: pairings
                .map(|(&[first, second], side)| {
                    Standing::new(&names[first], Some(&names[second]), side)
                })
                .collect(),
            white: WhiteScore::new(&self.white),
            starts,
            endings: self.endings.clone(),
            forfeits,
            sprt: sprt.map(|sprt| sprt.state(self.pairings[0].pairs)),
        }
    }

    pub fn is_decided_by(&self, sprt: Sprt) -> bool {
        sprt.state(self.pairings[0].pairs).accepted.is_some()
    }

    /// How the pairing of a game stands, in a few words.
    pub fn headline(&self, game: u64, sprt: Option<Sprt>) -> String {
        let pairing = self.schedule.scheduled(game).pairing;
        let Side { all, pairs, .. } = self.pairings[pairing];
        let [first, second] = self.schedule.pairings[pairing].map(|engine| &self.names[engine]);
        let mut line = match self.pairings.len() {
            1 => format!("{first}: {all}"),
            _ => format!("{first} against {second}: {all}"),
        };
        if let Some(elo) = pairs.elo().filter(|elo| elo.margin().is_normal()) {
            line += &format!(", Elo {:+.0} +/- {:.0}", elo.value, elo.margin());
        }
        if let Some(sprt) = sprt {
            line += &format!(", {}", sprt.state(pairs).ratio_text());
        }
        line
    }
}
