//! Fitting a teacher to games.

use rayon::prelude::*;
use twofold_eval::network::Network;

use super::Teacher;
use crate::train::example::Example;
use crate::train::model::Model;
use crate::train::trainer::{BATCH, Schedule, Trainer};
use crate::train::{Epoch, check_width, examples, slice};
use crate::{Corpus, DataError};

/// The part of each target that an earlier teacher decides. Its scores stand in for its games.
const HERITAGE: f32 = 0.35;
/// By weight decay, the teacher forgets a step within this part of a run.
const MEMORY: f32 = 0.4;
/// That would leave nothing of a very short run.
const MOST_WEIGHT_DECAY: f32 = 4.0;

/// What a teacher knows before the games. It must be for their board and leaps.
#[derive(Clone, Copy)]
pub enum TeacherOrigin<'a> {
    /// Only material.
    Scratch,
    /// The scores of a network that is not residual.
    Network(&'a Network),
    /// All that an earlier teacher knows.
    Teacher(&'a Teacher),
}

/// The settings of a teacher's training run.
#[derive(Clone, Copy)]
pub struct TeacherTraining<'a> {
    /// Where it begins.
    pub origin: TeacherOrigin<'a>,
    /// A multiple of 128. An earlier teacher is widened to this, but never narrowed.
    pub width: usize,
    /// The passes over the data.
    pub epochs: u32,
    /// The first step size; it falls along a cosine.
    pub learning_rate: f32,
    /// Decides the first weights and the order of the positions.
    pub seed: u64,
}

impl<'a> TeacherTraining<'a> {
    /// The usual settings.
    pub fn new(origin: TeacherOrigin<'a>) -> Self {
        Self { origin, width: slice::WIDTH, epochs: 3, learning_rate: 0.0005, seed: 0 }
    }

    /// Trains a teacher, reporting after each epoch. `foresight` is as in [`Training`](crate::Training).
    pub fn run(
        &self,
        corpus: &Corpus,
        foresight: f32,
        report: impl FnMut(Epoch),
    ) -> Result<Teacher, DataError> {
        check_width(self.width)?;
        let (mut training, held_out) = examples(corpus, None, foresight)?;
        Ok(self.fit(corpus, &mut training, &held_out, report))
    }

    pub(in crate::train) fn fit(
        &self,
        corpus: &Corpus,
        training: &mut [Example],
        held_out: &[Example],
        mut report: impl FnMut(Epoch),
    ) -> Teacher {
        let (rules, mut random) = (corpus.any_position(), fastrand::Rng::with_seed(self.seed));
        let mut teacher = match self.origin {
            TeacherOrigin::Scratch => Teacher::empty(rules, None),
            TeacherOrigin::Network(network) => {
                Teacher::empty(rules, Some(Model::of(network, rules)))
            }
            TeacherOrigin::Teacher(earlier) => {
                let temper =
                    |part: &mut [Example]| earlier.blend_targets(corpus.model(), HERITAGE, part);
                training.par_chunks_mut(BATCH).for_each(temper);
                earlier.clone()
            }
        };
        teacher.widen(self.width, &mut random);

        let Self { epochs, learning_rate, .. } = *self;
        let steps = (epochs as usize * training.len().div_ceil(BATCH)) as f32;
        let weight_decay = (1.0 / (learning_rate * MEMORY * steps)).min(MOST_WEIGHT_DECAY);
        let mut trainer =
            Trainer::new(teacher, corpus.model(), Schedule { epochs, learning_rate, weight_decay });
        trainer.run(training, held_out, &mut random, |epoch| {
            report(Epoch { is_teachers: true, ..epoch })
        });
        trainer.learner
    }
}
