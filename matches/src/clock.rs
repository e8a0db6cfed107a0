//! Time controls and other limits, and a player's clock during a game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use twofold_rules::excerpt;
use twofold_rules::seconds;

use crate::MatchError;
use crate::words::parse_seconds;

/// An engine uses all of a fixed time per move, so its answer is always a little late.
const MOVE_TIME_MARGIN: Duration = Duration::from_secs(1);

/// A [`twofold_rules::TimeControl`] as a match's settings write it:
/// `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TimeControl(#[serde(with = "JournalFields")] pub(crate) twofold_rules::TimeControl);

/// How the journal stores a time control.
#[derive(Serialize, Deserialize)]
#[serde(remote = "twofold_rules::TimeControl")]
struct JournalFields {
    moves: Option<u32>,
    base: Duration,
    increment: Duration,
}

impl TimeControl {
    fn parse(text: &str) -> Option<Self> {
        let (moves, rest) = match text.split_once('/') {
            Some(("inf" | "infinite", rest)) => (None, rest),
            Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
            None => (None, text),
        };
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
        let base = parse_seconds(minutes)? * 60 + parse_seconds(seconds)?;
        let increment = parse_seconds(increment)?;
        (!base.is_zero()).then_some(Self(twofold_rules::TimeControl { moves, base, increment }))
    }
}

impl From<TimeControl> for twofold_rules::TimeControl {
    fn from(control: TimeControl) -> Self {
        control.0
    }
}

impl FromStr for TimeControl {
    type Err = MatchError;

    fn from_str(text: &str) -> Result<Self, MatchError> {
        Self::parse(text).ok_or_else(|| {
            let examples = "5+0.05 (seconds and increment), 2:30 or 40/60";
            MatchError::Setting(format!("\"{}\" is no time control like {examples}", excerpt(text)))
        })
    }
}

impl fmt::Display for TimeControl {
    /// As PGN's `TimeControl` tag has it.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.0)
    }
}

/// How an engine's time is limited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pace {
    Clock(TimeControl),
    MoveTime(Duration),
}

/// What ends an engine's thinking: whichever limit it meets first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub pace: Option<Pace>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// How far the engine may overrun its time without losing.
    pub margin: Option<Duration>,
}

impl Limits {
    /// These limits, or a quick clock if there are none.
    pub fn or_default_clock(self) -> Self {
        let (base, increment) = (Duration::from_secs(2), Duration::from_millis(20));
        let clock = Pace::Clock(TimeControl(twofold_rules::TimeControl::fischer(base, increment)));
        if self.is_unlimited() { Self { pace: Some(clock), ..self } } else { self }
    }

    pub fn is_unlimited(&self) -> bool {
        self.pace.is_none() && self.depth.is_none() && self.nodes.is_none()
    }

    /// The value of PGN's `TimeControl` tag.
    pub fn tag(&self) -> String {
        match self.pace {
            Some(Pace::Clock(control)) => control.to_string(),
            Some(Pace::MoveTime(time)) => format!("1/{}", seconds(time)),
            None => "-".to_owned(),
        }
    }
}

/// One player's clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub limits: Limits,
    remaining: Duration,
    moves_made: u32,
}

impl Clock {
    /// The opening's moves count towards the first control, but earn no time.
    pub fn new(limits: Limits, moves_made: u32) -> Self {
        let remaining = match limits.pace {
            Some(Pace::Clock(TimeControl(control))) => control.base,
            Some(Pace::MoveTime(time)) => time,
            None => Duration::ZERO,
        };
        Self { limits, remaining, moves_made }
    }

    pub fn control(&self) -> Option<twofold_rules::TimeControl> {
        match self.limits.pace {
            Some(Pace::Clock(TimeControl(control))) => Some(control),
            _ => None,
        }
    }

    pub fn remaining(&self) -> Duration {
        self.remaining
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        self.control()?.moves_to_go(self.moves_made)
    }

    /// The longest that the next move may take; `None` if time is not limited.
    pub fn allowance(&self) -> Option<Duration> {
        let usual_margin = match self.limits.pace? {
            Pace::Clock(_) => Duration::ZERO,
            Pace::MoveTime(_) => MOVE_TIME_MARGIN,
        };
        Some(self.remaining + self.limits.margin.unwrap_or(usual_margin))
    }

    /// Charges a move that came within the allowance.
    pub fn press(&mut self, elapsed: Duration) {
        if let Some(control) = self.control() {
            self.remaining = control.after_move(self.remaining, elapsed, self.moves_made);
        }
        self.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_and_written() {
        let cases =
            [("5+0.05", "5+0.05"), ("2:30", "150"), ("40/1:00+1", "40/60+1"), (".1", "0.1")];
        for (text, written) in cases {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), written);
        }
        for text in ["10+0.1s", "10s+0.1s", "inf/10+0.1"] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), "10+0.1");
        }
        for text in ["", "0", "0+1", "-1", "5+", "0/5", "nan", "inf", "1e30", "5+-1", "1:2:3"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_gains_its_increment_and_each_new_session() {
        let pace = Some(Pace::Clock("3/1+0.1".parse().unwrap()));
        let margin = Some(Duration::from_millis(50));
        let mut clock = Clock::new(Limits { pace, margin, ..Limits::default() }, 1);
        assert_eq!(clock.moves_to_go(), Some(2));
        clock.press(Duration::from_micros(400_500));
        assert_eq!(clock.allowance(), Some(Duration::from_micros(749_500)));
        clock.press(Duration::from_millis(720));
        assert_eq!((clock.remaining().as_millis(), clock.moves_to_go()), (1100, Some(3)));
    }
}
