//! Estimates from game pairs.
//!
//! Two games from one opening are not independent: a lopsided opening gives each engine a win.
//! So the pair is the sample, with five outcomes from 0 to 2 points (the pentanomial model).

use std::f64::consts::{LN_10, SQRT_2};

use serde::Serialize;

/// A normal variable is within this many deviations of its mean 95% of the time.
const DEVIATIONS_95: f64 = 1.959_963_984_540_054;

/// The score per game of each kind of pair.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Normalized Elo for a lead of one standard deviation per pair.
pub(super) const NORMALIZED_ELO_SCALE: f64 = 800.0 / LN_10 / SQRT_2;

/// The pentanomial counts: how many pairs scored 0, 1/2, 1, 3/2 and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Pairs(pub [u64; 5]);

/// A value with its 95% interval. What is infinite becomes `null` in JSON.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        Self { value: convert(self.value), low: convert(self.low), high: convert(self.high) }
    }

    /// Half the interval's width.
    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

/// The mean and standard deviation of a pair's score, given each outcome's weight.
pub(super) fn moments(weights: [f64; 5]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let expect = |value: &dyn Fn(f64) -> f64| {
        weights.iter().zip(PAIR_SCORES).map(|(weight, score)| weight * value(score)).sum::<f64>()
            / total
    };
    let mean = expect(&|score| score);
    (mean, expect(&|score| (score - mean).powi(2)).sqrt())
}

impl Pairs {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    fn moments(self) -> Option<(f64, f64)> {
        (self.count() > 0).then(|| moments(self.0.map(|count| count as f64)))
    }

    fn score(self) -> Option<Estimate> {
        let (value, deviation) = self.moments()?;
        let margin = DEVIATIONS_95 * deviation / (self.count() as f64).sqrt();
        Some(Estimate { value, low: value - margin, high: value + margin })
    }

    /// The interval of the score by the plus-four rule: two pairs are added at each extreme, so
    /// that a few equal results do not pass for certainty.
    pub fn cautious_interval(self) -> (f64, f64) {
        let [lost, poor, level, good, won] = self.0;
        let padded = Self([lost + 2, poor, level, good, won + 2]).score();
        padded.map_or((0.0, 1.0), |score| (score.low.max(0.0), score.high.min(1.0)))
    }

    pub fn elo(self) -> Option<Estimate> {
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        Some(self.score()?.map(|score| elo(score.clamp(0.0, 1.0))))
    }

    /// The lead in units of its deviation, which does not depend on how drawish the games are.
    pub fn normalized_elo(self) -> Option<Estimate> {
        let (_, deviation) = self.moments().filter(|&(_, deviation)| deviation > 0.0)?;
        Some(self.score()?.map(|score| (score - 0.5) / deviation * NORMALIZED_ELO_SCALE))
    }

    /// The likelihood of superiority (LOS): the probability that the true score is above a half.
    pub fn superiority(self) -> Option<f64> {
        let (mean, deviation) = self.moments()?;
        let lead = (mean - 0.5) * (self.count() as f64).sqrt();
        Some(if lead == 0.0 { 0.5 } else { normal_distribution(lead / deviation) })
    }
}

/// The cumulative distribution function of the standard normal distribution.
fn normal_distribution(deviations: f64) -> f64 {
    0.5 * libm::erfc(-deviations / SQRT_2)
}
