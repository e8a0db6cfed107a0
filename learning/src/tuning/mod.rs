//! Improving the search by pairs of games between two sets of its parameters: a [`Screen`] measures
//! changes, and [`Spsa`] tunes numbers.

mod pair;
mod screen;
mod spsa;

use std::collections::BTreeMap;
use std::thread;

use serde::{Deserialize, Serialize};
use twofold_engine::tuning::{ParameterValues, Tunable};
use twofold_rules::Variant;

pub use pair::Pace;
use pair::Players;
pub use screen::{Change, Effect, Screen};
pub use spsa::Spsa;

const VERSION: u32 = 1;

/// Why a run cannot begin or go on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TuningError {
    #[error("there is no parameter \"{0}\"; `spsa --list` shows them")]
    UnknownParameter(String),
    #[error(
        "\"{text}\" is not NAME=NEW or NAME=OLD,NEW with two different values from {least} to {most}"
    )]
    NotChange { text: String, least: i32, most: i32 },
    #[error("{0} is changed twice")]
    ChangedTwice(&'static str),
    #[error("it is not the state of such a run: {0}")]
    NotState(String),
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("it belongs to a run with other settings: {0}")]
    OtherRun(String),
}

/// The games of a run.
#[derive(Clone, Copy)]
pub struct Games {
    /// What is played. The parameters are those of its board.
    pub variant: Variant,
    /// The length of the run, in pairs of games.
    pub pairs: u64,
    /// How long each move may take.
    pub pace: Pace,
}

impl Games {
    fn tunable(&self, name: &str) -> Result<Tunable, TuningError> {
        let found = Tunable::all(self.variant.size()).find(|known| known.name() == name);
        found.ok_or_else(|| TuningError::UnknownParameter(name.to_owned()))
    }
}

/// A run and how far it has come. Its JSON is the file that lets it go on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    format: String,
    version: u32,
    /// Everything that must be the same to go on.
    settings: String,
    /// The pairs of games that have been played.
    pub done: u64,
    /// What has been learnt, by name.
    pub values: BTreeMap<String, f64>,
}

impl State {
    fn new(format: &str, settings: String, values: BTreeMap<String, f64>) -> Self {
        Self { format: format.to_owned(), version: VERSION, settings, done: 0, values }
    }
}

/// A way to choose the two sides of each pair, and to learn from the result.
pub trait Experiment {
    /// What it plays.
    fn games(&self) -> Games;

    /// A run that has played nothing.
    fn begin(&self) -> State;

    /// The two sides at a step, counted from 1.
    fn sides(&self, state: &State, step: u64) -> [ParameterValues; 2];

    /// `lead` is the first side's wins less its losses.
    fn learn(&self, state: &mut State, step: u64, lead: i32);

    /// Takes from an earlier run what its own settings leave open.
    fn follow(&mut self, _earlier: &State) {}

    /// Reads the state of an earlier run with the same settings.
    fn resume(&mut self, json: &[u8]) -> Result<State, TuningError> {
        let state: State = serde_json::from_slice(json)
            .map_err(|cause| TuningError::NotState(cause.to_string()))?;
        self.follow(&state);
        let fresh = self.begin();
        if state.format != fresh.format {
            Err(TuningError::NotState(format!("its format is not \"{}\"", fresh.format)))
        } else if state.version != VERSION {
            Err(TuningError::Version(state.version))
        } else if state.settings != fresh.settings || !state.values.keys().eq(fresh.values.keys()) {
            Err(TuningError::OtherRun(state.settings))
        } else {
            Ok(state)
        }
    }

    /// Plays the remaining pairs, and calls `save` after each. An error from it ends the run.
    fn run<E>(
        &self,
        state: &mut State,
        threads: usize,
        mut save: impl FnMut(&State) -> Result<(), E>,
    ) -> Result<(), E> {
        let Games { variant, pairs, pace } = self.games();
        thread::scope(|scope| {
            let (task_sender, tasks) =
                crossbeam_channel::unbounded::<(u64, [ParameterValues; 2])>();
            let (result_sender, results) = crossbeam_channel::unbounded();
            for _ in 0..threads {
                let (tasks, results) = (tasks.clone(), result_sender.clone());
                scope.spawn(move || {
                    let mut players = Players::new(variant, pace);
                    for (step, values) in tasks {
                        // Nobody listens once saving has failed.
                        let _ = results.send((step, players.play_pair(values, step)));
                    }
                });
            }
            drop(result_sender);
            let mut steps = state.done + 1..=pairs;
            let mut assign = |state: &State| {
                let task = steps.next().map(|step| (step, self.sides(state, step)));
                task.is_some_and(|task| task_sender.send(task).is_ok())
            };
            let mut running = (0..threads).filter(|_| assign(state)).count();
            while running > 0
                && let Ok((step, lead)) = results.recv()
            {
                self.learn(state, step, lead);
                state.done += 1;
                save(state)?;
                running -= usize::from(!assign(state));
            }
            Ok(())
        })
    }
}
