//! A chess clock that can be turned back.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use twofold_rules::Color;

/// The most that a time control may give at once.
const LONGEST_SETTING: Duration = Duration::from_hours(24);
/// Far more than increments can add up to, and safe to add to the time of day.
const MOST_SECONDS: f64 = 1e9;

/// Time for the whole game, and more for each move. It prints as in PGN, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// As people say it: `15+10` is fifteen minutes, and ten seconds a move.
    pub fn from_minutes(text: &str) -> Result<Self> {
        Self::parse(text, 60.0).context("give minutes or minutes+seconds, as in 15+10, up to a day")
    }

    pub fn from_seconds(text: &str) -> Option<Self> {
        Self::parse(text, 1.0)
    }

    fn parse(text: &str, unit: f64) -> Option<Self> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let base = parse_time(base, unit).filter(|base| !base.is_zero())?;
        let increment = parse_time(increment, 1.0)?;
        (base.max(increment) <= LONGEST_SETTING).then_some(Self { base, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}+{}", seconds(self.base), seconds(self.increment))
    }
}

/// Both sides' times.
pub struct Clocks {
    pub control: TimeControl,
    /// As they stood at the start, and after each move.
    readings: Vec<[Duration; 2]>,
    turn_began: Instant,
}

impl Clocks {
    /// Full clocks, for a game that has had this many half-moves.
    pub fn new(control: TimeControl, plies: usize) -> Self {
        Self { control, readings: vec![[control.base; 2]; plies + 1], turn_began: Instant::now() }
    }

    /// A side's time after that many half-moves.
    pub fn after(&self, plies: usize, color: Color) -> Duration {
        self.readings[plies][color.index()]
    }

    /// The time of a side whose clock is not running.
    pub fn standing(&self, color: Color) -> Duration {
        self.after(self.readings.len() - 1, color)
    }

    /// The time of the side to move.
    pub fn running(&self, mover: Color) -> Duration {
        self.standing(mover).saturating_sub(self.turn_began.elapsed())
    }

    /// When the side to move runs out of time.
    pub fn deadline(&self, mover: Color) -> Instant {
        self.turn_began + self.standing(mover)
    }

    /// Ends a turn.
    pub fn press(&mut self, mover: Color) {
        self.record(mover, self.running(mover) + self.control.increment);
    }

    /// Ends a turn with this much time left.
    pub fn record(&mut self, mover: Color, left: Duration) {
        let time = |color| if color == mover { left } else { self.standing(color) };
        self.readings.push(Color::ALL.map(time));
        self.turn_began = Instant::now();
    }

    /// Starts again the turn that came after that many half-moves.
    pub fn rewind(&mut self, plies: usize) {
        self.readings.truncate(plies + 1);
        self.turn_began = Instant::now();
    }
}

fn parse_time(text: &str, unit: f64) -> Option<Duration> {
    let seconds = text.parse::<f64>().ok()? * unit;
    let is_sensible = (0.0..=MOST_SECONDS).contains(&seconds);
    is_sensible.then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// Seconds that print with at most three decimals.
pub fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

/// `4:59`, as a clock shows it: zero only when the time is up.
pub fn face(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// `[%clk 0:04:58.3]`, as a PGN comment holds it.
pub fn comment(time: Duration) -> String {
    let tenths = time.as_millis().div_ceil(100);
    let (hours, minutes, seconds) = (tenths / 36_000, tenths / 600 % 60, tenths / 10 % 60);
    format!("[%clk {hours}:{minutes:02}:{seconds:02}.{}]", tenths % 10)
}

/// The time in a comment that has one.
pub fn from_comment(comment: &str) -> Option<Duration> {
    let (time, _) = comment.split_once("[%clk")?.1.split_once(']')?;
    let [hours, minutes, seconds] = time.trim().split(':').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(parse_time(hours, 3600.0)? + parse_time(minutes, 60.0)? + parse_time(seconds, 1.0)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_and_written() {
        for (typed, tag) in [("5", "300+0"), ("15+10", "900+10"), ("0.5+0.1", "30+0.1")] {
            let control = TimeControl::from_minutes(typed).unwrap();
            assert_eq!(control.to_string(), tag);
            assert_eq!(TimeControl::from_seconds(tag), Some(control));
        }
        for typed in ["", "0", "0+5", "-1", "5+", "5+-1", "nan", "inf", "1441", "5:00"] {
            assert!(TimeControl::from_minutes(typed).is_err(), "{typed}");
        }
        let time = Duration::from_millis(3_725_400);
        assert_eq!(comment(time), "[%clk 1:02:05.4]");
        assert_eq!(from_comment(&comment(time)), Some(time));
        assert_eq!([time, Duration::from_millis(1)].map(face), ["1:02:06", "0:01"]);
    }
}
