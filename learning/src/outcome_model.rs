//! How a score translates into points.

use std::collections::BTreeMap;

/// A logistic curve, fitted to the scores and results of games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutcomeModel {
    /// The expected points are `logistic(score / scale)`.
    pub scale: f32,
}

#[inline(always)]
fn logistic(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

impl OutcomeModel {
    /// Fits pairs of a score and the mover's half points by least squares.
    pub(crate) fn fit(labels: impl Iterator<Item = (i16, u8)>) -> Self {
        const BIN: i16 = 10;
        let mut counts = BTreeMap::<(i16, u8), u32>::new();
        for (score, half_points) in labels {
            *counts.entry(((score + BIN / 2).div_euclid(BIN) * BIN, half_points)).or_default() += 1;
        }
        let cost = |scale: f32| -> f64 {
            let error = |(&(score, points), &count): (&(i16, u8), &u32)| {
                let error = logistic(f32::from(score) / scale) - f32::from(points) / 2.0;
                f64::from(error.powi(2)) * f64::from(count)
            };
            counts.iter().map(error).sum()
        };
        let scales = (10..=120_u16).map(|step| f32::from(5 * step));
        let best = scales.min_by(|&left, &right| cost(left).total_cmp(&cost(right)));
        Self { scale: best.expect("there are scales to try") }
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
