//! Tuning the search's parameters by simultaneous perturbation stochastic approximation (SPSA).
//!
//! Each step moves every parameter up or down at random for one engine, and the opposite way for
//! another. They play a pair of games, and the parameters move towards the winner. The schedule of
//! step sizes is Spall's, in the form that OpenBench takes.

use twofold_engine::tuning::{ParameterValues, Tunable};

use super::{Experiment, Games, State, TuningError};

/// How fast the perturbation and the learning rate fall, and the share of the run by which the
/// fall of the rate is put ahead.
const GAMMA: f64 = 0.101;
const ALPHA: f64 = 0.602;
const STABILITY: f64 = 0.1;

/// The step sizes at the end of a run.
struct Schedule {
    /// The perturbation (`c_end`) is a parameter's range divided by this.
    steps_in_range: f64,
    /// The learning rate (`R_end`).
    rate: f64,
}

/// A few thousand pairs show a slope only across a wide perturbation.
const LOCAL: Schedule = Schedule { steps_in_range: 7.0, rate: 0.004 };
/// OpenBench's runs are far longer.
const OPENBENCH: Schedule = Schedule { steps_in_range: 12.0, rate: 0.002 };

impl Schedule {
    fn perturbation(&self, tunable: Tunable) -> f64 {
        // Any less, and both engines would often round to one value.
        (f64::from(tunable.range().end() - tunable.range().start()) / self.steps_in_range).max(0.5)
    }
}

/// A run of SPSA. Its state holds the parameters' values.
pub struct Spsa {
    games: Games,
    /// The parameters to tune.
    pub tunables: Vec<Tunable>,
    /// No parameter was named.
    takes_all: bool,
}

impl Spsa {
    /// Tunes the parameters with these names; with no names, all of them.
    pub fn new(games: Games, names: &[String]) -> Result<Self, TuningError> {
        names.iter().try_for_each(|name| games.tunable(name).map(drop))?;
        let is_named =
            |known: &Tunable| names.is_empty() || names.iter().any(|name| name == known.name());
        Ok(Self {
            games,
            tunables: Tunable::all(games.variant.size()).filter(is_named).collect(),
            takes_all: names.is_empty(),
        })
    }

    /// A parameter as a line of OpenBench's SPSA input.
    pub fn openbench_line(tunable: Tunable) -> String {
        let (name, value) = (tunable.option_name(), tunable.default_value());
        let (least, most) = tunable.range().into_inner();
        let step = OPENBENCH.perturbation(tunable);
        format!("{name}, int, {value}, {least}, {most}, {step:.2}, {}", OPENBENCH.rate)
    }

    /// Each parameter with its signed perturbation at a step, counted from 1.
    fn perturbations(&self, step: u64) -> impl Iterator<Item = (Tunable, f64)> {
        let (growth, mut random) =
            ((self.games.pairs as f64 / step as f64).powf(GAMMA), fastrand::Rng::with_seed(!step));
        self.tunables.iter().map(move |&tunable| {
            (tunable, LOCAL.perturbation(tunable) * if random.bool() { growth } else { -growth })
        })
    }
}

impl Experiment for Spsa {
    fn games(&self) -> Games {
        self.games
    }

    fn begin(&self) -> State {
        let Games { variant, pairs, pace } = self.games;
        let names: Vec<_> = self.tunables.iter().map(|tunable| tunable.name()).collect();
        let start = |tunable: &Tunable| (tunable.name().to_owned(), tunable.default_value().into());
        let settings = format!("{variant}, {pairs} pairs, {pace}, {}", names.join(" "));
        State::new("twofold-spsa", settings, self.tunables.iter().map(start).collect())
    }

    /// A run of all parameters goes on without those that a later release has added.
    fn follow(&mut self, earlier: &State) {
        self.tunables.retain(|known| !self.takes_all || earlier.values.contains_key(known.name()));
    }

    fn sides(&self, state: &State, step: u64) -> [ParameterValues; 2] {
        [1.0, -1.0].map(|sign| {
            let mut values = ParameterValues::default();
            for (tunable, change) in self.perturbations(step) {
                values.set(tunable, (state.values[tunable.name()] + sign * change).round() as i32);
            }
            values
        })
    }

    fn learn(&self, state: &mut State, step: u64, lead: i32) {
        let offset = STABILITY * self.games.pairs as f64;
        let rate =
            LOCAL.rate * ((offset + self.games.pairs as f64) / (offset + step as f64)).powf(ALPHA);
        for (tunable, change) in self.perturbations(step) {
            let (least, most) = tunable.range().into_inner();
            let moved = rate * LOCAL.perturbation(tunable).powi(2) / change * f64::from(lead);
            let value = state.values.entry(tunable.name().to_owned()).or_default();
            *value = (*value + moved).clamp(least.into(), most.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use twofold_rules::Variant;

    use super::*;
    use crate::tuning::Pace;

    fn plan(pairs: u64) -> Spsa {
        let games = Games { variant: Variant::TSC, pairs, pace: Pace::Nodes(50) };
        Spsa::new(games, &["razor_margin".to_owned()]).unwrap()
    }

    #[test]
    fn a_parameter_moves_to_the_value_that_wins() {
        const BEST: f64 = 420.0;
        let plan = plan(2_000);
        let mut state = plan.begin();
        for step in 1..=plan.games.pairs {
            let (_, change) = plan.perturbations(step).next().unwrap();
            let is_nearer = (BEST - state.values["razor_margin"]) * change > 0.0;
            plan.learn(&mut state, step, if is_nearer { 1 } else { -1 });
        }
        assert!((state.values["razor_margin"] - BEST).abs() < 2.0, "{state:?}");
    }

    #[test]
    fn a_released_state_opens_whole() {
        let names = ["razor_margin", "futility_margin"].map(str::to_owned);
        let mut plan =
            Spsa::new(Games { pace: Pace::Nodes(300), ..plan(8).games }, &names).unwrap();
        let state =
            plan.resume(include_bytes!("../../../tests/data/released/637822d/tsc.spsa")).unwrap();
        assert_eq!((state.done, names.map(|name| state.values[&name].round())), (8, [234.0, 83.0]));
    }

    #[test]
    fn a_run_of_all_parameters_goes_on_when_there_are_more() {
        let earlier = serde_json::to_vec(&plan(4).begin()).unwrap();
        let mut whole = Spsa::new(plan(4).games, &[]).unwrap();
        assert_eq!((whole.resume(&earlier).unwrap().values.len(), whole.tunables.len()), (1, 1));
    }

    #[test]
    fn an_interrupted_run_ends_as_a_whole_one_does() {
        let mut plan = plan(4);
        let (mut whole, mut saved) = (plan.begin(), Vec::new());
        let save = |state: &State| serde_json::to_vec(state).map(|json| saved.push(json));
        plan.run(&mut whole, 1, save).unwrap();
        let mut resumed = plan.resume(&saved[1]).unwrap();
        plan.run(&mut resumed, 1, |_| Ok::<_, ()>(())).unwrap();
        assert_eq!(resumed.done, 4);
        assert!((resumed.values["razor_margin"] - whole.values["razor_margin"]).abs() < 1e-9);
        assert!(matches!(self::plan(5).resume(&saved[1]), Err(TuningError::OtherRun(_))));
    }
}
