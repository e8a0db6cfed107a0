//! Times as text.

use std::time::Duration;

/// Some thirty years: longer than any clock, and safe to add to the time of day.
const MOST_SECONDS: f64 = 1e9;

/// Seconds that print with at most three decimals.
pub fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

/// Reads a number of `unit`s, with or without a fraction, to the nearest millisecond.
pub fn parse_duration(text: &str, unit: Duration) -> Option<Duration> {
    let seconds = text.parse::<f64>().ok()? * unit.as_secs_f64();
    let is_sensible = (0.0..=MOST_SECONDS).contains(&seconds);
    is_sensible.then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}
