//! Learning from our own games: self-play makes the data, and the tuner and the trainer fit the
//! hand evaluation and the network to it.

mod adam;
mod chances;
mod games_file;
mod openings;
mod outcome_model;
mod quick_games;
mod samples;
mod selfplay;
mod train;
mod tune;
#[cfg(feature = "tuning")]
pub mod tuning;

pub use chances::fit_chances;
pub use games_file::DataError;
pub use outcome_model::OutcomeModel;
pub use samples::Corpus;
pub use selfplay::{SelfPlay, Tally};
pub use train::{
    Distillation, Epoch, Origin, Teacher, TeacherError, TeacherOrigin, TeacherTraining, Trained,
    Training,
};
pub use tune::{Tuned, Tuning};
