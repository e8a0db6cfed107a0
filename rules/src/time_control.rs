//! Time controls. People, match settings and XBoard each spell them differently, and each has its
//! own parser for this one type.

use std::fmt;
use std::time::Duration;

use crate::seconds;

/// What a chess clock gives each side.
///
/// It prints as PGN's `TimeControl` tag. With `{:#}` an increment of zero is written too.
///
/// ```
/// use std::time::Duration;
/// use twofold_rules::TimeControl;
///
/// let seconds = Duration::from_secs;
/// let blitz = TimeControl::fischer(seconds(180), seconds(2));
/// assert_eq!(blitz.to_string(), "180+2");
/// assert_eq!(blitz.after_move(blitz.base, seconds(10), 0), seconds(172));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The number of moves after which `base` is added again, if it ever is.
    pub moves: Option<u32>,
    /// The time at the start.
    pub base: Duration,
    /// What each move adds.
    pub increment: Duration,
}

impl TimeControl {
    /// One period for the whole game, with an increment.
    pub const fn fischer(base: Duration, increment: Duration) -> Self {
        Self { moves: None, base, increment }
    }

    /// The moves until `base` is added again, for a side that has made `moves_made`.
    pub fn moves_to_go(self, moves_made: u32) -> Option<u32> {
        self.moves.and_then(|moves| Some(moves - moves_made.checked_rem(moves)?))
    }

    /// The time left to a side that had `remaining`, and has spent `used` on one more move.
    pub fn after_move(self, remaining: Duration, used: Duration, moves_made: u32) -> Duration {
        let ends_period = self.moves_to_go(moves_made) == Some(1);
        let bonus = if ends_period { self.base } else { Duration::ZERO };
        remaining.saturating_sub(used).saturating_add(self.increment).saturating_add(bonus)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(formatter, "{moves}/")?;
        }
        write!(formatter, "{}", seconds(self.base))?;
        if formatter.alternate() || !self.increment.is_zero() {
            write!(formatter, "+{}", seconds(self.increment))?;
        }
        Ok(())
    }
}
