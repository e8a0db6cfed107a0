//! Measuring many changes to the search in one randomised match.
//!
//! In each pair of games one side gets a random half of the changes, and the other the rest. So
//! every game tests every change, and the others only add a little noise.

use twofold_engine::tuning::{ParameterValues, Tunable};

use super::{Experiment, Games, State, TuningError};

/// The state has each change's lead under its parameter's name, and under this the squared leads.
const SQUARES: &str = "squared leads";
/// Near an even score, a lead of one win in a pair is a quarter of the points.
const ELO_PER_LEAD: f64 = 400.0 / std::f64::consts::LN_10;
const STANDARD_ERRORS_FOR_95_PERCENT: f64 = 1.96;

/// Two values of one parameter.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Change {
    pub tunable: Tunable,
    pub old: i32,
    pub new: i32,
}

/// What a change is worth, on average over the others.
pub struct Effect {
    /// The change.
    pub change: Change,
    /// The new value's lead over the old.
    pub elo: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

/// A randomised match.
pub struct Screen {
    games: Games,
    changes: Vec<Change>,
}

impl Change {
    fn parse(games: &Games, text: &str) -> Result<Self, TuningError> {
        let (name, values) = text.split_once('=').unwrap_or((text, ""));
        let tunable = games.tunable(name)?;
        let value = |text: &str| text.parse().ok().filter(|value| tunable.range().contains(value));
        let values = match values.split_once(',') {
            Some((old, new)) => value(old).zip(value(new)),
            None => Some(tunable.default_value()).zip(value(values)),
        };
        let (least, most) = tunable.range().into_inner();
        let change =
            values.filter(|(old, new)| old != new).map(|(old, new)| Self { tunable, old, new });
        change.ok_or_else(|| TuningError::NotChange { text: text.to_owned(), least, most })
    }
}

impl Screen {
    /// Each change is `NAME=NEW`, or `NAME=OLD,NEW` if the old value is not the default.
    pub fn new(games: Games, texts: &[String]) -> Result<Self, TuningError> {
        let mut changes: Vec<Change> = Vec::new();
        for text in texts {
            let change = Change::parse(&games, text)?;
            let name = change.tunable.name();
            if changes.iter().any(|earlier| earlier.tunable.name() == name) {
                return Err(TuningError::ChangedTwice(name));
            }
            changes.push(change);
        }
        Ok(Self { games, changes })
    }

    /// What the games so far say of each change, the best first.
    pub fn effects(&self, state: &State) -> Vec<Effect> {
        let elo = |sum: f64| ELO_PER_LEAD * sum / state.done.max(1) as f64;
        let margin = STANDARD_ERRORS_FOR_95_PERCENT * elo(state.values[SQUARES].sqrt());
        let effect = |&change: &Change| Effect {
            change,
            elo: elo(state.values[change.tunable.name()]),
            margin,
        };
        let mut effects: Vec<_> = self.changes.iter().map(effect).collect();
        effects.sort_by(|one, other| other.elo.total_cmp(&one.elo));
        effects
    }

    /// Each change, and whether the first side gets it.
    fn deal(&self, step: u64) -> impl Iterator<Item = (Change, bool)> {
        let mut random = fastrand::Rng::with_seed(!step);
        self.changes.iter().map(move |&change| (change, random.bool()))
    }
}

impl Experiment for Screen {
    fn games(&self) -> Games {
        self.games
    }

    /// The settings leave out the number of pairs, so that a match can be made longer.
    fn begin(&self) -> State {
        let describe =
            |Change { tunable, old, new }: &Change| format!("{}={old},{new}", tunable.name());
        let changes: Vec<_> = self.changes.iter().map(describe).collect();
        let settings =
            format!("{}, {}, {}", self.games.variant, self.games.pace, changes.join(" "));
        let names = self.changes.iter().map(|change| change.tunable.name()).chain([SQUARES]);
        State::new("twofold-screen", settings, names.map(|name| (name.to_owned(), 0.0)).collect())
    }

    fn sides(&self, _: &State, step: u64) -> [ParameterValues; 2] {
        [true, false].map(|is_first| {
            let mut values = ParameterValues::default();
            for (Change { tunable, old, new }, is_firsts) in self.deal(step) {
                values.set(tunable, if is_firsts == is_first { new } else { old });
            }
            values
        })
    }

    fn learn(&self, state: &mut State, step: u64, lead: i32) {
        let leads = self.deal(step).map(|(change, is_firsts)| {
            (change.tunable.name(), if is_firsts { lead } else { -lead })
        });
        for (name, amount) in leads.chain([(SQUARES, lead * lead)]) {
            *state.values.entry(name.to_owned()).or_default() += f64::from(amount);
        }
    }
}

#[cfg(test)]
mod tests {
    use twofold_rules::Variant;

    use super::*;
    use crate::tuning::Pace;

    fn screen(changes: &str) -> Result<Screen, TuningError> {
        let games = Games { variant: Variant::TSC, pairs: 20_000, pace: Pace::Nodes(50) };
        Screen::new(games, &changes.split(' ').map(str::to_owned).collect::<Vec<_>>())
    }

    #[test]
    fn each_change_gets_its_own_effect() {
        let screen = screen("razor_margin=600 razor_depth=1,2 futility_base=20").unwrap();
        let (mut state, mut random) = (screen.begin(), fastrand::Rng::with_seed(1));
        let truth = [30.0, 0.0, -20.0];
        for step in 1..=screen.games.pairs {
            let signs = screen.deal(step).map(|(_, is_firsts)| if is_firsts { 1.0 } else { -1.0 });
            let elo: f64 = signs.zip(truth).map(|(sign, elo)| sign * elo).sum();
            let mut game =
                || if random.f64() < 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)) { 1 } else { -1 };
            screen.learn(&mut state, step, game() + game());
            state.done += 1;
        }
        for ((effect, change), elo) in screen.effects(&state).iter().zip(&screen.changes).zip(truth)
        {
            assert_eq!(effect.change.tunable.name(), change.tunable.name());
            assert!((effect.elo - elo).abs() < 5.0 && (3.3..3.5).contains(&effect.margin));
        }
    }

    #[test]
    fn a_wrong_change_is_named() {
        for (changes, cause) in [
            ("razor=1", "no parameter \"razor\""),
            ("razor_depth", "from 0 to 6"),
            ("razor_depth=7", "from 0 to 6"),
            ("razor_depth=2,2", "two different values"),
            ("razor_depth=0,1 razor_depth=5,6", "razor_depth is changed twice"),
        ] {
            assert!(screen(changes).err().unwrap().to_string().contains(cause), "{changes}");
        }
    }
}
