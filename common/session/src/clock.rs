//! A chess clock that can be turned back, and how people and PGN write its times.

use std::time::Duration;

use twofold_rules::parse_duration;
use twofold_rules::{Color, TimeControl};

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_mins(1);
const HOUR: Duration = Duration::from_hours(1);
/// The largest base time or increment.
const LONGEST_SETTING: Duration = Duration::from_hours(24);

/// A reading of the front end's monotonic clock: the time since any fixed moment.
///
/// It takes the place of [`std::time::Instant`], which a browser lacks and a test cannot set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(pub Duration);

/// A text that is no time control.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("give minutes or minutes+seconds, as in 15+10, up to a day")]
pub struct TimeControlError;

/// Reads a time control as people say it: `15+10` is fifteen minutes, and ten seconds a move.
pub fn parse_minutes(text: &str) -> Result<TimeControl, TimeControlError> {
    parse_control(text, MINUTE).ok_or(TimeControlError)
}

/// Reads PGN's `TimeControl` tag, which is in seconds.
pub(crate) fn parse_tag(text: &str) -> Option<TimeControl> {
    parse_control(text, SECOND)
}

fn parse_control(text: &str, base_unit: Duration) -> Option<TimeControl> {
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    let base = parse_duration(base, base_unit).filter(|base| !base.is_zero())?;
    let increment = parse_duration(increment, SECOND)?;
    (base.max(increment) <= LONGEST_SETTING).then_some(TimeControl::fischer(base, increment))
}

/// Both sides' times, after each move of a game.
#[derive(Clone, Debug)]
pub struct Clocks {
    control: TimeControl,
    /// As they stood at the start, and after each move.
    readings: Vec<[Duration; 2]>,
    turn_began: Timestamp,
}

impl Clocks {
    /// Full clocks, for a game that has had this many plies.
    pub(crate) fn new(control: TimeControl, plies: usize, now: Timestamp) -> Self {
        Self { control, readings: vec![[control.base; 2]; plies + 1], turn_began: now }
    }

    /// What the clocks were set to.
    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// A side's time after that many plies, which must have been played.
    pub(crate) fn after(&self, plies: usize, color: Color) -> Duration {
        self.readings[plies][color.index()]
    }

    /// A side's time when the current turn began.
    pub(crate) fn stopped(&self, color: Color) -> Duration {
        self.after(self.readings.len() - 1, color)
    }

    /// The time of the side to move.
    pub(crate) fn running(&self, mover: Color, now: Timestamp) -> Duration {
        self.stopped(mover).saturating_sub(self.used(now))
    }

    pub(crate) fn moves_to_go(&self) -> Option<u32> {
        self.control.moves_to_go(self.moves_made())
    }

    /// When the side to move runs out of time.
    pub(crate) fn deadline(&self, mover: Color) -> Timestamp {
        Timestamp(self.turn_began.0.saturating_add(self.stopped(mover)))
    }

    /// Ends a turn.
    pub(crate) fn press(&mut self, mover: Color, now: Timestamp) {
        let left = self.control.after_move(self.stopped(mover), self.used(now), self.moves_made());
        self.record(mover, left);
        self.turn_began = now;
    }

    /// Notes the time that a side had left after its move.
    pub(crate) fn record(&mut self, mover: Color, left: Duration) {
        let time = |color| if color == mover { left } else { self.stopped(color) };
        self.readings.push(Color::ALL.map(time));
    }

    /// Starts again the turn that came after that many plies.
    pub(crate) fn rewind(&mut self, plies: usize, now: Timestamp) {
        self.readings.truncate(plies + 1);
        self.turn_began = now;
    }

    fn used(&self, now: Timestamp) -> Duration {
        now.0.saturating_sub(self.turn_began.0)
    }

    /// By the side to move.
    fn moves_made(&self) -> u32 {
        ((self.readings.len() - 1) / 2) as u32
    }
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
pub(crate) fn comment(time: Duration) -> String {
    let tenths = time.as_millis().div_ceil(100);
    let (hours, minutes, seconds) = (tenths / 36_000, tenths / 600 % 60, tenths / 10 % 60);
    format!("[%clk {hours}:{minutes:02}:{seconds:02}.{}]", tenths % 10)
}

/// The time in a comment that has one.
pub(crate) fn from_comment(comment: &str) -> Option<Duration> {
    let (time, _) = comment.split_once("[%clk")?.1.split_once(']')?;
    let [hours, minutes, seconds] = time.trim().split(':').collect::<Vec<_>>()[..] else {
        return None;
    };
    [(hours, HOUR), (minutes, MINUTE), (seconds, SECOND)]
        .into_iter()
        .map(|(text, unit)| parse_duration(text, unit))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_and_written() {
        for (typed, tag) in [("5", "300+0"), ("15+10", "900+10"), ("0.5+0.1", "30+0.1")] {
            let control = parse_minutes(typed).unwrap();
            assert_eq!(format!("{control:#}"), tag);
            assert_eq!(parse_tag(tag), Some(control));
        }
        for typed in ["", "0", "0+5", "-1", "5+", "5+-1", "nan", "inf", "1441", "5:00"] {
            assert!(parse_minutes(typed).is_err(), "{typed}");
        }
        let time = Duration::from_millis(3_725_400);
        assert_eq!(comment(time), "[%clk 1:02:05.4]");
        assert_eq!(from_comment(&comment(time)), Some(time));
        assert_eq!([time, Duration::from_millis(1)].map(face), ["1:02:06", "0:01"]);
    }
}
