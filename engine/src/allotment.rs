//! How much of the clock one move may take.
//!
//! Every move costs its overhead, however short the search. So the clock has a *reserve* for the
//! moves still to come, and only what lies above it is shared out. A clock that is down to its
//! reserve gives each move a *ration*, which shrinks as the game goes on.

use std::time::Duration;

use twofold_rules::Size;

use crate::Clock;
use crate::parameters::parameters;

/// In the reserve, so that a pause of the machine loses no game.
const PAUSE: Duration = Duration::from_millis(300);
/// What the quickest move takes besides the overhead.
const LEAST_MOVE_TIME: Duration = Duration::from_millis(1);
/// The reserve covers no more moves than this.
const MOST_MOVES_COVERED: u32 = 500;
/// Far beyond any real clock, and safe to multiply.
const LONGEST: Duration = Duration::from_secs(1 << 32);

pub(crate) fn share(percent: i32) -> f64 {
    f64::from(percent) / 100.0
}

/// The time for one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allotment {
    /// No iteration begins after this, in a position of average difficulty.
    pub soft: Duration,
    /// The search ends here.
    pub hard: Duration,
}

/// A clock, less what its moves cost whatever the search does.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// What is left once this move's overhead is paid.
    pub usable: Duration,
    /// What the increment adds beyond the cost of the quickest move.
    income: Duration,
    /// What the quickest move takes off the clock.
    drain: Duration,
    moves_to_go: Option<u32>,
}

impl Budget {
    pub fn new(clock: Clock, overhead: Duration) -> Self {
        let (increment, overhead) = (clock.increment.min(LONGEST), overhead.min(LONGEST));
        let cost = overhead + LEAST_MOVE_TIME;
        Self {
            usable: clock.remaining.min(LONGEST).saturating_sub(overhead),
            income: increment.saturating_sub(cost),
            drain: cost.saturating_sub(increment),
            moves_to_go: clock.moves_to_go.filter(|&moves| moves <= MOST_MOVES_COVERED),
        }
    }

    /// What lies above the reserve for so many moves, or for those until more time is given.
    pub fn spare(self, moves: u32) -> Duration {
        self.usable
            .saturating_sub(PAUSE + self.drain * self.moves_to_go.unwrap_or(moves).min(moves))
    }

    /// The most that a move may take from the reserve.
    fn ration(self, move_number: u32) -> Duration {
        match self.moves_to_go {
            Some(moves) => {
                self.usable.saturating_sub(self.drain * moves).max(self.usable / 8)
                    / (4 * moves.max(1))
            }
            // The longer a game has lasted, the longer it is likely to go on.
            None => self.usable / move_number.saturating_mul(6).saturating_add(20),
        }
    }

    pub fn allot(self, size: Size, move_number: u32) -> Allotment {
        let tuned = parameters(size);
        let most_of = |time: Duration| time.mul_f64(share(tuned.time_most_of_clock_percent));
        let income = self.income.mul_f64(share(tuned.time_increment_percent));
        let moves = self.moves_to_go.unwrap_or(u32::MAX).clamp(1, tuned.time_moves_ahead as u32);
        let spare = self.spare(MOST_MOVES_COVERED);
        let even = spare / moves + income;
        let hard = even.mul_f64(share(tuned.time_hard_percent)).min(most_of(spare));
        let soft = even.min(hard).mul_f64(share(tuned.time_soft_percent)).min(hard);
        let ration = (self.ration(move_number) + income).min(most_of(self.usable));
        Allotment { soft: soft.max(ration / 2), hard: hard.max(ration) }
    }
}

#[cfg(test)]
mod tests {
    use twofold_rules::TimeControl;

    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn control(moves: Option<u32>, base_millis: u64, increment_millis: u64) -> TimeControl {
        let [base, increment] = [base_millis, increment_millis].map(Duration::from_millis);
        TimeControl { moves, base, increment }
    }

    /// The clock at the end of each move until the flag falls, if every search runs to its hard
    /// limit and every move then takes `delay` longer.
    fn worst_game(
        size: Size,
        control: TimeControl,
        delay: Duration,
    ) -> impl Iterator<Item = Duration> {
        (0..).scan(control.base, move |remaining, made| {
            let (increment, moves_to_go) = (control.increment, control.moves_to_go(made));
            let clock = Clock { remaining: *remaining, increment, moves_to_go };
            let used = Budget::new(clock, OVERHEAD).allot(size, made + 1).hard + delay;
            *remaining = control.after_move(clock.remaining, used, made);
            clock.remaining.checked_sub(used)
        })
    }

    #[test]
    fn sudden_death_lasts_through_a_long_game() {
        for (base, delay_micros, moves) in
            [(1_000, 200, 1_000), (1_000, 1_000, 450), (10_000, 9_900, 370), (60_000, 9_900, 430)]
        {
            let (control, delay) = (control(None, base, 0), Duration::from_micros(delay_micros));
            let lasted = Size::ALL.map(|size| worst_game(size, control, delay).take(moves).count());
            assert_eq!(lasted, [moves; 2], "{base} ms, {delay_micros} µs late");
        }
    }

    #[test]
    fn a_clock_that_gains_more_than_the_overhead_never_runs_low() {
        for (control, least) in [
            (control(None, 5_000, 50), 250),
            (control(None, 2_000, 20), 200),
            (control(None, 1_000, 11), 200),
            (control(None, 100, 1_000), 30),
            (control(Some(40), 10_000, 0), 100),
            (control(Some(40), 1_000, 0), 80),
            (control(Some(200), 3_000, 0), 50),
            (control(Some(1), 100, 0), 50),
        ] {
            let safe = Size::ALL.map(|size| {
                let lasting = worst_game(size, control, OVERHEAD).take(2_000);
                lasting.take_while(|left| left.as_millis() >= least).count()
            });
            assert_eq!(safe, [2_000; 2], "{control}");
        }
    }

    #[test]
    fn a_move_gets_a_fair_share() {
        for (control, soft_millis) in [
            (control(None, 1_000, 0), [19, 19]),
            (control(None, 60_000, 0), [1_977, 1_270]),
            (control(None, 5_000, 50), [197, 134]),
            (control(Some(1), 10_000, 0), [4_380, 4_146]),
        ] {
            let TimeControl { moves: moves_to_go, base: remaining, increment } = control;
            let budget = Budget::new(Clock { remaining, increment, moves_to_go }, OVERHEAD);
            let allotted = Size::ALL.map(|size| budget.allot(size, 1).soft.as_millis());
            assert_eq!(allotted, soft_millis, "{control}");
        }
    }

    #[test]
    fn no_clock_is_overdrawn() {
        for remaining in [0, 1, 15, 1_000, 3_600_000, u64::MAX].map(Duration::from_millis) {
            for increment in [Duration::ZERO, Duration::from_secs(60), Duration::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(u32::MAX)] {
                    for move_number in [0, 1, u32::MAX] {
                        let clock = Clock { remaining, increment, moves_to_go };
                        let Allotment { soft, hard } =
                            Budget::new(clock, OVERHEAD).allot(Size::Ten, move_number);
                        assert!(soft <= hard && hard <= remaining.saturating_sub(OVERHEAD));
                    }
                }
            }
        }
    }
}
