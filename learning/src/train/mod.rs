//! Training an NNUE network on the processor.

mod example;
mod factors;
mod model;
mod rehearsal;
mod slice;
mod teacher;
mod trainer;

use rayon::prelude::*;
use twofold_eval::Evaluator;
use twofold_eval::hand::Weights;
use twofold_eval::network::{MAX_SLICES, Network, WIDTH};

use crate::{Corpus, DataError};
use example::Example;
use model::Model;
use rehearsal::{Labeller, rehearse};
use teacher::Teacher;
use trainer::{BATCH, Schedule, Trainer};

/// These fill 4 GB, and more would teach little.
const MOST_REHEARSED: usize = 80_000_000;
const TEACHER_EPOCHS: u32 = 3;
const TEACHER_LEARNING_RATE: f32 = 0.001;
/// By weight decay, the teacher forgets a step within this part of its training.
const TEACHER_MEMORY: f32 = 0.4;

/// What a network has to go on besides the games.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Guide<'a> {
    /// A hand evaluation, which the network keeps and learns only to correct.
    Base(&'a Weights),
    /// An evaluation whose scores it also learns, and then does without.
    Teacher(&'a Evaluator),
    /// An earlier network for the same board, whose training goes on.
    Predecessor(&'a Network),
    /// Nothing, which takes the most games.
    Nothing,
    /// An earlier network that stands alone, whose training goes on, and a teacher for it.
    Pupil(&'a Network, &'a Evaluator),
    /// A slow teacher that is fitted to the games first, and perhaps an earlier network that stands
    /// alone, on which both build. This gets the most out of the games.
    Distilled(Option<&'a Network>),
}

impl<'a> Guide<'a> {
    fn base(self) -> Option<&'a Weights> {
        match self {
            Self::Base(base) => Some(base),
            Self::Predecessor(network) => network.base(),
            Self::Teacher(_) | Self::Pupil(..) | Self::Distilled(_) | Self::Nothing => None,
        }
    }

    fn predecessor(self) -> Option<&'a Network> {
        match self {
            Self::Predecessor(network) | Self::Pupil(network, _) => Some(network),
            Self::Distilled(network) => network,
            _ => None,
        }
    }
}

/// The settings of a training run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Training {
    /// The passes over the data.
    pub epochs: u32,
    /// From 0, to learn each position's own score, to 1, to learn the game's result.
    pub foresight: f32,
    /// The first step size; it falls along a cosine.
    pub learning_rate: f32,
    /// How strongly the weights shrink, which matters more the less data there is.
    pub weight_decay: f32,
    /// Decides the first weights and the order of the positions.
    pub seed: u64,
    /// The hidden values of each perspective: 128, 256, 384 or 512. An earlier network is widened
    /// to this, but never narrowed.
    pub width: usize,
    /// The positions that a teacher labels for each one of the games, up to 80 million.
    pub rehearsals: f32,
    /// Whether to add inputs for mobility, threats and king safety. An earlier network keeps its own.
    pub attacks: bool,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            epochs: 3,
            foresight: 0.8,
            learning_rate: 0.002,
            weight_decay: 1.0,
            seed: 0,
            width: WIDTH,
            rehearsals: 5.0,
            attacks: false,
        }
    }
}

/// The mean squared errors, in points, after one pass over the data.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Epoch {
    /// From 1.
    pub number: u32,
    /// Whether it is the teacher's, which [`Guide::Distilled`] trains first.
    pub is_teachers: bool,
    /// On the positions learnt from, as they went by.
    pub training_loss: f32,
    /// On the held-out games.
    pub held_out_loss: f32,
}

/// What training made.
#[non_exhaustive]
pub struct Trained {
    /// The network, in integers.
    pub network: Network,
    /// The positions learnt from.
    pub positions: usize,
}

/// The examples to learn from, and those held out.
fn examples(
    corpus: &Corpus,
    base: Option<&Weights>,
    foresight: f32,
) -> (Vec<Example>, Vec<Example>) {
    let (mut training, mut held_out) = (Vec::with_capacity(corpus.positions()), Vec::new());
    corpus.for_each_sample(foresight, |sample| {
        let example = Example::new(sample.position, base, sample.target);
        if sample.is_held_out { &mut held_out } else { &mut training }.extend(example);
    });
    (training, held_out)
}

impl Training {
    /// Trains a network, reporting after each epoch.
    pub fn run(
        &self,
        corpus: &Corpus,
        guide: Guide,
        report: impl FnMut(Epoch),
    ) -> Result<Trained, DataError> {
        let (model, positions) = self.fit(corpus, guide, report)?;
        let network = match guide.base() {
            Some(base) => model.quantise().correcting(base.clone()),
            None => model.quantise(),
        };
        Ok(Trained { network, positions })
    }

    fn fit(
        &self,
        corpus: &Corpus,
        guide: Guide,
        mut report: impl FnMut(Epoch),
    ) -> Result<(Model, usize), DataError> {
        if !(1..=MAX_SLICES).any(|slices| slices * WIDTH == self.width) {
            return Err(DataError::Width(self.width));
        }
        let (mut training, held_out) = examples(corpus, guide.base(), self.foresight);
        if training.is_empty() || held_out.is_empty() {
            return Err(DataError::TooFewGames);
        }
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut model = guide
            .predecessor()
            .map_or_else(|| Model::empty(corpus.size(), guide.base().is_some()), Model::of);
        model.widen(self.width, &mut random);
        if self.attacks {
            model.see_attacks();
        }
        let positions = training.len();
        let for_each = self.rehearsals.max(0.0).min(MOST_REHEARSED as f32 / positions as f32);
        match guide {
            Guide::Teacher(evaluator) | Guide::Pupil(_, evaluator) => {
                rehearse(
                    corpus,
                    Labeller::Evaluator(evaluator),
                    for_each,
                    &mut random,
                    &mut training,
                );
            }
            Guide::Distilled(predecessor) => {
                let rules = corpus.any_position().clone();
                let teacher = Teacher::random(rules, predecessor.map(Model::of), &mut random);
                let mut trainer =
                    Trainer::new(teacher, corpus.model(), teacher_schedule(positions));
                trainer.run(&mut training, &held_out, &mut random, |epoch| {
                    report(Epoch { is_teachers: true, ..epoch });
                });
                let teacher = &trainer.learner;
                // Its labels are less noisy than the games' own, which many epochs would learn by heart.
                training.par_chunks_mut(BATCH).for_each(|part| teacher.label(corpus.model(), part));
                rehearse(corpus, Labeller::Teacher(teacher), for_each, &mut random, &mut training);
            }
            Guide::Base(_) | Guide::Predecessor(_) | Guide::Nothing => {}
        }
        let Self { epochs, learning_rate, weight_decay, .. } = *self;
        let mut trainer =
            Trainer::new(model, corpus.model(), Schedule { epochs, learning_rate, weight_decay });
        trainer.run(&mut training, &held_out, &mut random, report);
        Ok((trainer.learner, positions))
    }
}

fn teacher_schedule(positions: usize) -> Schedule {
    let steps = (TEACHER_EPOCHS as usize * positions.div_ceil(BATCH)) as f32;
    Schedule {
        epochs: TEACHER_EPOCHS,
        learning_rate: TEACHER_LEARNING_RATE,
        weight_decay: (1.0 / (TEACHER_LEARNING_RATE * TEACHER_MEMORY * steps)).min(4.0),
    }
}

#[cfg(test)]
mod tests {
    use twofold_eval::{Evaluation, Evaluator};
    use twofold_rules::Variant;

    use super::*;
    use crate::SelfPlay;

    #[test]
    fn training_lowers_the_loss_and_quantising_keeps_the_scores() {
        let folder = tempfile::tempdir().unwrap();
        let (games, file) = (folder.path().join("games"), folder.path().join("network"));
        SelfPlay::new(vec![Variant::SYMCHESS], 40, 1).run(&games, |_| {}).unwrap();
        let corpus = Corpus::read(&[games]).unwrap();
        let mut losses = Vec::new();
        let training =
            Training { epochs: 40, width: 2 * WIDTH, attacks: true, ..Training::default() };
        let (model, _) = training
            .fit(&corpus, Guide::Nothing, |epoch| losses.push(epoch.training_loss))
            .unwrap();
        assert!(losses[39] < 0.7 * losses[0], "{losses:?}");

        assert_eq!(Model::of(&model.quantise()).quantise(), model.quantise());
        std::fs::write(&file, model.quantise().to_bytes()).unwrap();
        let mut evaluator = Evaluator::default();
        evaluator.select(Evaluation::Network);
        evaluator.load_network(&file).unwrap();
        let mut errors = Vec::new();
        corpus.for_each_sample(0.0, |sample| {
            let example = Example::new(sample.position, None, 0.5).unwrap();
            let score = model.scores(&[example])[0];
            errors.push((score - evaluator.evaluate(sample.position) as f32).abs());
        });
        assert!(errors.len() > 500 && errors.iter().sum::<f32>() / (errors.len() as f32) < 8.0);
    }
}
