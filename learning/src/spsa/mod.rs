//! Tuning the search's parameters by simultaneous perturbation stochastic approximation (SPSA).
//!
//! Each step moves every parameter up or down at random for one engine, and the opposite way for
//! another. They play a pair of games, and the parameters move towards the winner. The schedule of
//! step sizes is Spall's, in the form that OpenBench takes.

mod pair;

use std::collections::BTreeMap;
use std::thread;

use serde::{Deserialize, Serialize};
use twofold_engine::tuning::{ParameterValues, Tunable};
use twofold_rules::Variant;

pub use pair::Pace;
use pair::Players;

const FORMAT: &str = "twofold-spsa";
const VERSION: u32 = 1;
/// How fast the perturbation and the learning rate fall, and the share of the run by which the
/// fall of the rate is put ahead.
const GAMMA: f64 = 0.101;
const ALPHA: f64 = 0.602;
const STABILITY: f64 = 0.1;
/// The last perturbation is a parameter's range divided by this.
const STEPS_IN_RANGE: f64 = 12.0;
/// The last learning rate (`R_end`). OpenBench's runs are longer, and take a smaller one.
const LOCAL_RATE: f64 = 0.01;
const OPENBENCH_RATE: f64 = 0.002;

/// Why a run cannot begin or go on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SpsaError {
    #[error("there is no parameter \"{0}\"; --list shows them")]
    UnknownParameter(String),
    #[error("it is not the state of an SPSA run: {0}")]
    NotState(String),
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("it belongs to a run with other settings: {0}")]
    OtherRun(String),
}

/// A run and how far it has come. Its JSON is the file that lets it go on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spsa {
    format: String,
    version: u32,
    /// Everything that must be the same to go on.
    settings: String,
    /// The pairs of games that have been played.
    pub done: u64,
    /// By name.
    pub values: BTreeMap<String, f64>,
}

/// What a run does.
pub struct SpsaPlan {
    /// The game that is played, whose board's parameters are tuned.
    pub variant: Variant,
    /// The parameters to tune.
    pub tunables: Vec<Tunable>,
    /// The length of the run, in pairs of games.
    pub pairs: u64,
    /// How long each move may take.
    pub pace: Pace,
}

fn last_perturbation(tunable: Tunable) -> f64 {
    // Any less, and both engines would often round to one value.
    (f64::from(tunable.range().end() - tunable.range().start()) / STEPS_IN_RANGE).max(0.5)
}

impl SpsaPlan {
    /// Finds parameters by name; with no names, all of them.
    pub fn select(variant: Variant, names: &[String]) -> Result<Vec<Tunable>, SpsaError> {
        let all = || Tunable::all(variant.size());
        if let Some(name) = names.iter().find(|&name| all().all(|known| known.name() != name)) {
            return Err(SpsaError::UnknownParameter(name.clone()));
        }
        let is_named = |known: &Tunable| names.iter().any(|name| name == known.name());
        Ok(all().filter(|known| names.is_empty() || is_named(known)).collect())
    }

    /// A parameter as a line of OpenBench's SPSA input.
    pub fn openbench_line(tunable: Tunable) -> String {
        let (name, value) = (tunable.option_name(), tunable.default_value());
        let (least, most) = tunable.range().into_inner();
        let step = last_perturbation(tunable);
        format!("{name}, int, {value}, {least}, {most}, {step:.2}, {OPENBENCH_RATE}")
    }

    /// A run that has played nothing.
    pub fn begin(&self) -> Spsa {
        let names: Vec<_> = self.tunables.iter().map(|tunable| tunable.name()).collect();
        let start = |tunable: &Tunable| (tunable.name().to_owned(), tunable.default_value().into());
        Spsa {
            format: FORMAT.to_owned(),
            version: VERSION,
            settings: format!(
                "{}, {} pairs, {}, {}",
                self.variant,
                self.pairs,
                self.pace,
                names.join(" ")
            ),
            done: 0,
            values: self.tunables.iter().map(start).collect(),
        }
    }

    /// Reads the state of an earlier run of this plan.
    pub fn resume(&self, json: &[u8]) -> Result<Spsa, SpsaError> {
        let state: Spsa =
            serde_json::from_slice(json).map_err(|cause| SpsaError::NotState(cause.to_string()))?;
        let fresh = self.begin();
        if state.format != FORMAT {
            Err(SpsaError::NotState(format!("its format is not \"{FORMAT}\"")))
        } else if state.version != VERSION {
            Err(SpsaError::Version(state.version))
        } else if state.settings != fresh.settings || !state.values.keys().eq(fresh.values.keys()) {
            Err(SpsaError::OtherRun(state.settings))
        } else {
            Ok(state)
        }
    }

    /// Plays the remaining pairs, and calls `save` after each. An error from it ends the run.
    pub fn run<E>(
        &self,
        state: &mut Spsa,
        threads: usize,
        mut save: impl FnMut(&Spsa) -> Result<(), E>,
    ) -> Result<(), E> {
        thread::scope(|scope| {
            let (task_sender, tasks) =
                crossbeam_channel::unbounded::<(u64, [ParameterValues; 2])>();
            let (result_sender, results) = crossbeam_channel::unbounded();
            for _ in 0..threads {
                let (tasks, results) = (tasks.clone(), result_sender.clone());
                scope.spawn(move || {
                    let mut players = Players::new(self.variant, self.pace);
                    for (step, values) in tasks {
                        // Nobody listens once saving has failed.
                        let _ = results.send((step, players.play_pair(values, step)));
                    }
                });
            }
            drop(result_sender);
            let mut steps = state.done + 1..=self.pairs;
            let mut assign = |state: &Spsa| {
                let task = steps.next().map(|step| (step, self.perturbed(state, step)));
                task.is_some_and(|task| task_sender.send(task).is_ok())
            };
            let mut running = (0..threads).filter(|_| assign(state)).count();
            while running > 0
                && let Ok((step, lead)) = results.recv()
            {
                self.update(state, step, lead);
                save(state)?;
                running -= usize::from(!assign(state));
            }
            Ok(())
        })
    }

    /// Each parameter with its signed perturbation at a step, counted from 1.
    fn perturbations(&self, step: u64) -> impl Iterator<Item = (Tunable, f64)> {
        let (growth, mut random) =
            ((self.pairs as f64 / step as f64).powf(GAMMA), fastrand::Rng::with_seed(!step));
        self.tunables.iter().map(move |&tunable| {
            (tunable, last_perturbation(tunable) * if random.bool() { growth } else { -growth })
        })
    }

    fn perturbed(&self, state: &Spsa, step: u64) -> [ParameterValues; 2] {
        [1.0, -1.0].map(|sign| {
            let mut values = ParameterValues::default();
            for (tunable, change) in self.perturbations(step) {
                values.set(tunable, (state.values[tunable.name()] + sign * change).round() as i32);
            }
            values
        })
    }

    /// `lead` is the first engine's wins less its losses.
    fn update(&self, state: &mut Spsa, step: u64, lead: i32) {
        let offset = STABILITY * self.pairs as f64;
        let rate = LOCAL_RATE * ((offset + self.pairs as f64) / (offset + step as f64)).powf(ALPHA);
        for (tunable, change) in self.perturbations(step) {
            let (least, most) = tunable.range().into_inner();
            let moved = rate * last_perturbation(tunable).powi(2) / change * f64::from(lead);
            let value = state.values.entry(tunable.name().to_owned()).or_default();
            *value = (*value + moved).clamp(least.into(), most.into());
        }
        state.done += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(pairs: u64) -> SpsaPlan {
        let tunables = SpsaPlan::select(Variant::TSC, &["razor_margin".to_owned()]).unwrap();
        SpsaPlan { variant: Variant::TSC, tunables, pairs, pace: Pace::Nodes(50) }
    }

    #[test]
    fn a_parameter_moves_to_the_value_that_wins() {
        const BEST: f64 = 420.0;
        let plan = plan(2_000);
        let mut state = plan.begin();
        for step in 1..=plan.pairs {
            let (_, change) = plan.perturbations(step).next().unwrap();
            let is_nearer = (BEST - state.values["razor_margin"]) * change > 0.0;
            plan.update(&mut state, step, if is_nearer { 1 } else { -1 });
        }
        assert!((state.values["razor_margin"] - BEST).abs() < 2.0, "{state:?}");
    }

    #[test]
    fn a_released_state_opens_whole() {
        let names = ["razor_margin", "futility_margin"].map(str::to_owned);
        let tunables = SpsaPlan::select(Variant::TSC, &names).unwrap();
        let plan = SpsaPlan { tunables, pace: Pace::Nodes(300), ..plan(8) };
        let state =
            plan.resume(include_bytes!("../../../tests/data/released/637822d/tsc.spsa")).unwrap();
        assert_eq!((state.done, names.map(|name| state.values[&name].round())), (8, [234.0, 83.0]));
    }

    #[test]
    fn an_interrupted_run_ends_as_a_whole_one_does() {
        let plan = plan(4);
        let (mut whole, mut saved) = (plan.begin(), Vec::new());
        let save = |state: &Spsa| serde_json::to_vec(state).map(|json| saved.push(json));
        plan.run(&mut whole, 1, save).unwrap();
        let mut resumed = plan.resume(&saved[1]).unwrap();
        plan.run(&mut resumed, 1, |_| Ok::<_, ()>(())).unwrap();
        assert_eq!(resumed.done, 4);
        assert!((resumed.values["razor_margin"] - whole.values["razor_margin"]).abs() < 1e-9);
        assert!(matches!(self::plan(5).resume(&saved[1]), Err(SpsaError::OtherRun(_))));
    }
}
