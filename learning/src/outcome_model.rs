//! How a score translates into points, and into wins, draws and losses.

use std::collections::BTreeMap;

/// Two logistic curves, fitted to the scores and results of games.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OutcomeModel {
    /// The expected points are `logistic(score / scale)`.
    pub scale: f32,
    /// The chance of a win is `logistic((score - even_odds) / spread)`.
    pub even_odds: f32,
    /// See `even_odds`.
    pub spread: f32,
}

#[inline(always)]
fn logistic(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

/// The candidate with the least cost.
fn best_of<T: Copy>(candidates: impl Iterator<Item = T>, cost: impl Fn(T) -> f64) -> T {
    let costs = candidates.map(|candidate| (candidate, cost(candidate)));
    costs.min_by(|left, right| left.1.total_cmp(&right.1)).expect("there are candidates").0
}

impl OutcomeModel {
    /// Fits pairs of a score and the mover's half points by least squares.
    pub(crate) fn fit(labels: impl Iterator<Item = (i16, u8)>) -> Self {
        const BIN: i16 = 10;
        let mut counts = BTreeMap::<(i16, u8), u32>::new();
        for (score, half_points) in labels {
            *counts.entry(((score + BIN / 2).div_euclid(BIN) * BIN, half_points)).or_default() += 1;
        }
        let cost = |error: &dyn Fn(f32, u8) -> f32| -> f64 {
            counts
                .iter()
                .map(|(&(score, points), &count)| {
                    f64::from(error(score.into(), points).powi(2)) * f64::from(count)
                })
                .sum()
        };
        let grid = |from: u16| (from..=120).map(|step| f32::from(5 * step));
        let scale = best_of(grid(10), |scale| {
            cost(&|score, points| logistic(score / scale) - f32::from(points) / 2.0)
        });
        let pairs = grid(0).flat_map(|even_odds| grid(4).map(move |spread| (even_odds, spread)));
        let (even_odds, spread) = best_of(pairs, |(even_odds, spread)| {
            cost(&|score, points| logistic((score - even_odds) / spread) - f32::from(points == 2))
        });
        Self { scale, even_odds, spread }
    }

    #[inline(always)]
    pub(crate) fn expected_points(self, score: f32) -> f32 {
        logistic(score / self.scale)
    }

    /// The squared error of a score against a target in points, and its slope by the score.
    #[inline(always)]
    pub(crate) fn loss_and_slope(self, score: f32, target: f32) -> (f32, f32) {
        let expected = self.expected_points(score);
        let error = expected - target;
        (error * error, 2.0 * error * expected * (1.0 - expected) / self.scale)
    }
}
