//! Time controls, and the engine's own clock.

use std::time::Duration;

use twofold_engine::{Clock, Limits};
use twofold_rules::{Game, TimeControl};

use crate::text::Number;

const CENTISECOND: Duration = Duration::from_millis(10);
const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pace {
    /// `level`
    Clock(TimeControl),
    /// `st`
    PerMove(Duration),
}

pub(super) struct Clocks {
    pace: Pace,
    /// What `time` last said, kept up to date for GUIs that do not say it before every move.
    remaining: Duration,
    /// The number of plies played when the first session began.
    session_start: usize,
    /// `sd`
    pub depth: Option<u32>,
    /// `nps`: this many nodes count as a second.
    pub node_rate: Option<u64>,
}

impl Default for Clocks {
    /// XBoard's own default.
    fn default() -> Self {
        let base = 5 * MINUTE;
        let pace = Pace::Clock(TimeControl { moves: Some(40), base, increment: Duration::ZERO });
        Self { pace, remaining: base, session_start: 0, depth: None, node_rate: None }
    }
}

impl Clocks {
    /// A new game keeps the time control, and nothing else.
    pub(super) fn reset(&mut self) {
        let pace = self.pace;
        *self = Self::default();
        self.set_pace(pace);
    }

    pub(super) fn restart_session(&mut self) {
        self.session_start = 0;
    }

    fn set_pace(&mut self, pace: Pace) {
        let (Pace::Clock(TimeControl { base: time, .. }) | Pace::PerMove(time)) = pace;
        (self.pace, self.remaining) = (pace, time);
    }

    /// Reads `MOVES MINUTES[:SECONDS] INCREMENT`, which count from the current ply.
    pub(super) fn set_level(&mut self, arguments: &str, plies: usize) -> Option<()> {
        let [moves, base, increment] = arguments.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        // The standard reserves the text after the time for describing later sessions.
        let base = base.split(|letter: char| !matches!(letter, '0'..='9' | ':' | '.')).next()?;
        let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
        self.set_pace(Pace::Clock(TimeControl {
            moves: Some(Number::parse(moves)?.small_count()).filter(|&moves| moves > 0),
            base: Number::parse(minutes)?.times(MINUTE) + Number::parse(seconds)?.times(SECOND),
            increment: Number::parse(increment)?.times(SECOND),
        }));
        self.session_start = plies;
        Some(())
    }

    pub(super) fn set_move_time(&mut self, seconds: Number) {
        self.set_pace(Pace::PerMove(seconds.times(SECOND)));
    }

    pub(super) fn set_remaining(&mut self, centiseconds: Number) {
        self.remaining = centiseconds.times(CENTISECOND);
    }

    pub(super) fn remaining(&self) -> Duration {
        self.remaining
    }

    /// How many moves of its session are left to the side that moves after `plies`.
    fn moves_to_go(&self, plies: usize) -> Option<u32> {
        let Pace::Clock(control) = self.pace else { return None };
        control.moves_to_go(self.moves_made(plies))
    }

    /// How many moves the side that moves after `plies` has made since the first session began.
    fn moves_made(&self, plies: usize) -> u32 {
        (plies.saturating_sub(self.session_start) / 2) as u32
    }

    /// Runs the clock for the engine's move, which is made after `plies`.
    pub(super) fn charge(&mut self, used: Duration, plies: usize) {
        self.remaining = match self.pace {
            Pace::PerMove(time) => time,
            Pace::Clock(control) => {
                control.after_move(self.remaining, used, self.moves_made(plies))
            }
        };
    }

    /// The limits for the side to move.
    pub(super) fn limits(&self, game: &Game) -> Limits {
        let (remaining, moves_to_go) = (self.remaining, self.moves_to_go(game.moves().len()));
        let mut limits = Limits::default();
        limits.depth = self.depth;
        let nodes_in =
            |time: Duration, rate| Some(((time.as_secs_f64() * rate as f64) as u64).max(1));
        match (self.pace, self.node_rate) {
            (Pace::PerMove(time), None) => limits.move_time = Some(time.min(remaining)),
            (Pace::PerMove(time), Some(rate)) => limits.nodes = nodes_in(time, rate),
            (Pace::Clock(TimeControl { increment, .. }), None) => {
                limits.clock = Some(Clock { remaining, increment, moves_to_go });
            }
            (Pace::Clock(TimeControl { increment, .. }), Some(rate)) => {
                const USUAL_MOVES_TO_GO: u32 = 30;
                let share = remaining / moves_to_go.unwrap_or(USUAL_MOVES_TO_GO) + increment;
                limits.nodes = nodes_in(share.min(remaining / 2), rate);
            }
        }
        limits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level(arguments: &str, plies: usize) -> Option<Clocks> {
        let mut clocks = Clocks::default();
        clocks.set_level(arguments, plies).map(|()| clocks)
    }

    #[test]
    fn level_reads_seconds_fractions_and_later_sessions() {
        let sessions = |moves, base: u32, increment: u32| {
            let (base, increment) = (base * SECOND, increment * CENTISECOND);
            Some(Pace::Clock(TimeControl { moves, base, increment }))
        };
        let control = |arguments| level(arguments, 0).map(|clocks| clocks.pace);
        assert_eq!(control("0 1:05 0.25"), sessions(None, 65, 25));
        assert_eq!(control("40 25+5 0"), sessions(Some(40), 1500, 0));
        assert_eq!([control("40 5"), control("40 x 0"), control("40 1:x 0")], [None; 3]);
    }

    #[test]
    fn sessions_count_from_the_level_command_and_add_their_time() {
        let mut clocks = level("2 1 0", 7).unwrap();
        let left = [7, 8, 9, 10, 11].map(|plies| clocks.moves_to_go(plies).unwrap());
        assert_eq!(left, [2, 2, 1, 1, 2]);
        clocks.charge(10 * SECOND, 7);
        assert_eq!(clocks.remaining(), 50 * SECOND);
        clocks.charge(10 * SECOND, 9);
        assert_eq!(clocks.remaining(), 100 * SECOND);
    }
}
