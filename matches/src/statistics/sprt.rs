//! The sequential probability ratio test (SPRT), which stops a match as soon as the evidence
//! suffices.
//!
//! This is the generalised test over game pairs that Fishtest and fastchess use. Each hypothesis
//! stands for many distributions of the five outcomes; the test takes the likeliest of each, and
//! compares how well the two explain the pairs that were played.

use std::array;
use std::fmt;

use serde::Serialize;

use super::pairs::{NORMALIZED_ELO_SCALE, PAIR_SCORES, Pairs, moments};
use crate::MatchError;
use crate::words::Word;

/// The pseudocount of an outcome that has not occurred, so that no probability is zero.
const UNSEEN_WEIGHT: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Model {
    Normalized,
    Logistic,
}

/// A test of whether the first engine leads by `elo0` (H0) or by `elo1` (H1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    model: Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Hypothesis {
    H0,
    H1,
}

/// How a test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct SprtState {
    #[serde(flatten)]
    test: Sprt,
    /// The log-likelihood ratio (LLR).
    pub llr: f64,
    pub lower_bound: f64,
    pub upper_bound: f64,
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    /// A length of match in which any test decides first. Results do not mention it.
    pub const ENOUGH_GAMES: u32 = 1_000_000;

    /// Reads `elo0=` and `elo1=`, and optionally `alpha=`, `beta=` and `model=`.
    pub fn from_words(words: &[impl AsRef<str>]) -> Result<Self, MatchError> {
        let (mut elo0, mut elo1) = (None, None);
        let (mut alpha, mut beta, mut model) = (0.05, 0.05, Model::Normalized);
        for word in words {
            let word = Word::split(word.as_ref())?;
            match word.key {
                "elo0" => elo0 = Some(word.number(-200.0..=200.0)?),
                "elo1" => elo1 = Some(word.number(-200.0..=200.0)?),
                "alpha" => alpha = word.number(0.000_001..=0.49)?,
                "beta" => beta = word.number(0.000_001..=0.49)?,
                "model" if word.value == "normalized" => model = Model::Normalized,
                "model" if word.value == "logistic" => model = Model::Logistic,
                "model" => return Err(word.refuse("the models are normalized and logistic")),
                _ => return Err(word.unknown("elo0, elo1, alpha, beta, model")),
            }
        }
        match elo0.zip(elo1) {
            Some((elo0, elo1)) if elo0 < elo1 => Ok(Self { elo0, elo1, alpha, beta, model }),
            _ => Err(MatchError::Setting("an SPRT needs elo0= and a greater elo1=".to_owned())),
        }
    }

    pub(super) fn state(self, pairs: Pairs) -> SprtState {
        let counts = pairs.0.map(|count| (count as f64).max(UNSEEN_WEIGHT));
        let [null, alternative] = [self.elo0, self.elo1].map(|elo| self.likeliest(counts, elo));
        let evidence =
            |outcome: usize| counts[outcome] * (alternative[outcome] / null[outcome]).ln();
        let llr = (0..counts.len()).map(evidence).sum();
        let lower_bound = (self.beta / (1.0 - self.alpha)).ln();
        let upper_bound = ((1.0 - self.beta) / self.alpha).ln();
        let accepted = (llr >= upper_bound).then_some(Hypothesis::H1);
        let accepted = accepted.or((llr <= lower_bound).then_some(Hypothesis::H0));
        SprtState { test: self, llr, lower_bound, upper_bound, accepted }
    }

    /// The maximum likelihood estimate among the distributions with this Elo.
    fn likeliest(self, counts: [f64; 5], elo: f64) -> [f64; 5] {
        if self.model == Model::Logistic {
            let expected = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            return likeliest_with_zero_mean(counts, PAIR_SCORES.map(|score| score - expected));
        }
        // The condition `mean - 1/2 = ratio * deviation` is not linear in the probabilities.
        // Replace the deviation by its tangent at the last answer, and solve again.
        let ratio = elo / NORMALIZED_ELO_SCALE;
        (0..20).fold([0.2; 5], |guess, _| {
            let (mean, deviation) = moments(guess);
            let tangent = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
            let excess = PAIR_SCORES.map(|score| score - 0.5 - ratio * tangent(score));
            if excess.iter().any(|&it| it < 0.0) && excess.iter().any(|&it| it > 0.0) {
                likeliest_with_zero_mean(counts, excess)
            } else {
                guess
            }
        })
    }
}

/// The likeliest distribution under which `values`, which have both signs, average zero.
///
/// By Lagrange's method it is `frequency / (1 + multiplier * value)`. The average falls as the
/// multiplier grows, so bisection finds it.
fn likeliest_with_zero_mean(counts: [f64; 5], values: [f64; 5]) -> [f64; 5] {
    let total: f64 = counts.iter().sum();
    let tilted = |multiplier: f64| -> [f64; 5] {
        array::from_fn(|outcome| counts[outcome] / total / (1.0 + multiplier * values[outcome]))
    };
    let mut low = -1.0 / values.into_iter().fold(0.0, f64::max);
    let mut high = -1.0 / values.into_iter().fold(0.0, f64::min);
    for _ in 0..64 {
        let middle = low.midpoint(high);
        let mean: f64 = tilted(middle).iter().zip(values).map(|(share, value)| share * value).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = middle;
    }
    tilted(low.midpoint(high))
}

impl SprtState {
    /// The ratio, and the bounds at which it decides.
    pub fn ratio_text(&self) -> String {
        format!("LLR {:.2} ({:.2}, {:.2})", self.llr, self.lower_bound, self.upper_bound)
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sprt { elo0, elo1, model, .. } = &self.test;
        let unit = if *model == Model::Normalized { "normalized Elo" } else { "Elo" };
        let decision = match self.accepted {
            Some(Hypothesis::H0) => "H0 accepted",
            Some(Hypothesis::H1) => "H1 accepted",
            None => "undecided",
        };
        write!(formatter, "SPRT of {elo0} against {elo1} {unit}: ")?;
        write!(formatter, "{}, {decision}", self.ratio_text())
    }
}
