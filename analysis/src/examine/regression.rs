//! Logistic regression of a game's score on a few numbers, by Newton's method.

use super::{Estimate, SPREAD};

const STEPS: usize = 12;
/// Keeps the weights finite where one number decides every game, or never varies.
const RIDGE: f64 = 0.01;

type Matrix = Vec<Vec<f64>>;

pub struct Sample {
    pub features: Vec<f64>,
    pub score: f64,
}

pub struct Fit {
    weights: Vec<f64>,
    covariance: Matrix,
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

impl Fit {
    pub fn of(samples: &[Sample], width: usize) -> Self {
        let (mut weights, mut covariance, mut dispersion) = (vec![0.0; width], Matrix::new(), 0.0);
        for _ in 0..STEPS {
            let mut gradient: Vec<f64> = weights.iter().map(|weight| -RIDGE * weight).collect();
            let mut curvature = diagonal(width, RIDGE);
            let (mut seen, mut expected) = (0.0, 0.0);
            for Sample { features, score } in samples {
                let chance = 1.0 / (1.0 + (-dot(&weights, features)).exp());
                let variance = chance * (1.0 - chance);
                (seen, expected) = (seen + (score - chance).powi(2), expected + variance);
                for (place, feature) in features.iter().enumerate() {
                    gradient[place] += (score - chance) * feature;
                    add(&mut curvature[place], features, variance * feature);
                }
            }
            // Draws make scores vary less than wins and losses alone would.
            (covariance, dispersion) = (inverse(curvature), seen / expected);
            weights
                .iter_mut()
                .zip(&covariance)
                .for_each(|(weight, row)| *weight += dot(row, &gradient));
        }
        covariance.iter_mut().flatten().for_each(|entry| *entry *= dispersion);
        Self { weights, covariance }
    }

    /// One weight in units of another, with Fieller's interval. None unless the unit is surely
    /// above zero.
    pub fn ratio(&self, place: usize, unit: usize) -> Option<Estimate> {
        let reduced = |row: usize, column: usize| {
            self.weights[row] * self.weights[column] - SPREAD.powi(2) * self.covariance[row][column]
        };
        let (square, linear, constant) =
            (reduced(unit, unit), reduced(place, unit), reduced(place, place));
        let root = (linear.powi(2) - square * constant).max(0.0).sqrt();
        (square > 0.0 && self.weights[unit] > 0.0).then(|| Estimate {
            value: self.weights[place] / self.weights[unit],
            low: (linear - root) / square,
            high: (linear + root) / square,
        })
    }
}

fn diagonal(width: usize, value: f64) -> Matrix {
    (0..width)
        .map(|row| (0..width).map(|column| value * f64::from(row == column)).collect())
        .collect()
}

fn add(row: &mut [f64], other: &[f64], factor: f64) {
    row.iter_mut().zip(other).for_each(|(entry, other)| *entry += factor * other);
}

/// The matrix is positive definite, so elimination needs no choice of pivots.
fn inverse(matrix: Matrix) -> Matrix {
    let width = matrix.len();
    let mut rows: Matrix = matrix
        .into_iter()
        .zip(diagonal(width, 1.0))
        .map(|(left, right)| [left, right].concat())
        .collect();
    for pivot in 0..width {
        let scaled: Vec<f64> = rows[pivot].iter().map(|entry| entry / rows[pivot][pivot]).collect();
        for row in &mut rows {
            let factor = -row[pivot];
            add(row, &scaled, factor);
        }
        rows[pivot] = scaled;
    }
    rows.into_iter().map(|mut row| row.split_off(width)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_holds_the_true_ratio_nineteen_times_in_twenty() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut trial = || {
            let mut sample = |_| {
                let features = vec![f64::from(random.i8(-1..=1)), f64::from(random.i8(-1..=1))];
                let chance = 1.0 / (1.0 + (-dot(&[1.5, 0.75], &features)).exp());
                let half = |draw: f64| f64::from(draw < chance) / 2.0;
                Sample { features, score: half(random.f64()) + half(random.f64()) }
            };
            let ratio =
                Fit::of(&(0..300).map(&mut sample).collect::<Vec<_>>(), 2).ratio(1, 0).unwrap();
            (ratio.low..ratio.high).contains(&0.5)
        };
        let hits = (0..300).filter(|_| trial()).count();
        assert!((274..=295).contains(&hits), "{hits}");
    }
}
