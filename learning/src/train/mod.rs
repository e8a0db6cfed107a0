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
use twofold_eval::network::{MAX_WIDTH, Network};

use crate::{Corpus, DataError};
use example::Example;
use model::Model;
use rehearsal::{Labeller, rehearse};
use slice::WIDTH;
pub use teacher::{Teacher, TeacherError, TeacherOrigin, TeacherTraining};
use trainer::{BATCH, Schedule, Trainer};

/// These fill 4 GB, and more would teach little.
const MOST_REHEARSED: usize = 80_000_000;

/// Where training begins.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// At random, for a network that needs no hand evaluation.
    Scratch,
    /// At random, for a residual network that corrects this hand evaluation.
    Residual(&'a Weights),
    /// At an earlier network for the same board and leaps, which keeps its kind.
    Network(&'a Network),
}

impl<'a> Origin<'a> {
    /// The hand evaluation that the network will correct.
    pub fn base(self) -> Option<&'a Weights> {
        match self {
            Self::Scratch => None,
            Self::Residual(base) => Some(base),
            Self::Network(network) => network.base(),
        }
    }

    fn network(self) -> Option<&'a Network> {
        if let Self::Network(network) = self { Some(network) } else { None }
    }
}

/// Whose scores a network learns besides the games. A residual network takes none.
#[derive(Clone, Copy)]
pub enum Distillation<'a> {
    /// Those of a slow teacher that is fitted to the games first. This gets the most out of them.
    Fitted,
    /// Those of a teacher that is fitted already.
    Teacher(&'a Teacher),
    /// Those of an evaluation.
    From(&'a Evaluator),
}

/// The settings of a training run.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    /// Where it begins.
    pub origin: Origin<'a>,
    /// Its teacher.
    pub distillation: Option<Distillation<'a>>,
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
    /// The hidden neurons of each perspective. An earlier network is widened to this, but never
    /// narrowed.
    pub width: usize,
    /// The positions that a teacher labels for each one of the games, up to 80 million.
    pub rehearsals: f32,
    /// Whether to add inputs for mobility, threats and king safety. An earlier network keeps its own.
    pub attacks: bool,
}

/// The mean squared errors, in points, after one pass over the data.
#[derive(Clone, Copy, Debug)]
pub struct Epoch {
    /// From 1.
    pub number: u32,
    /// Whether it is a teacher's. [`Distillation::Fitted`] trains one first.
    pub is_teachers: bool,
    /// On the positions learnt from, as they went by.
    pub training_loss: f32,
    /// On the held-out games.
    pub held_out_loss: f32,
}

/// What training made.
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
) -> Result<(Vec<Example>, Vec<Example>), DataError> {
    let (mut training, mut held_out) = (Vec::with_capacity(corpus.positions()), Vec::new());
    corpus.for_each_sample(foresight, |sample| {
        let example = Example::new(sample.position, base, sample.target);
        if sample.is_held_out { &mut held_out } else { &mut training }.extend(example);
    });
    if training.is_empty() || held_out.is_empty() {
        return Err(DataError::TooFewGames);
    }
    Ok((training, held_out))
}

fn check_width(width: usize) -> Result<(), DataError> {
    let is_allowed = (WIDTH..=MAX_WIDTH).contains(&width) && width.is_multiple_of(WIDTH);
    if is_allowed { Ok(()) } else { Err(DataError::Width(width)) }
}

impl Training<'_> {
    /// Trains a network, reporting after each epoch.
    pub fn run(&self, corpus: &Corpus, report: impl FnMut(Epoch)) -> Result<Trained, DataError> {
        let (model, positions) = self.fit(corpus, report)?;
        let network = match self.origin.base() {
            Some(base) => model.quantize().correcting(base.clone()),
            None => model.quantize(),
        };
        Ok(Trained { network, positions })
    }

    fn fit(
        &self,
        corpus: &Corpus,
        mut report: impl FnMut(Epoch),
    ) -> Result<(Model, usize), DataError> {
        check_width(self.width)?;
        let (mut training, held_out) = examples(corpus, self.origin.base(), self.foresight)?;
        let mut random = fastrand::Rng::with_seed(self.seed);
        let (rules, is_residual) = (corpus.any_position(), self.origin.base().is_some());
        let mut model = match self.origin.network() {
            Some(network) => Model::of(network, rules),
            None => Model::empty(rules, is_residual),
        };
        model.widen(self.width, &mut random);
        if self.attacks {
            model.see_attacks();
        }
        let positions = training.len();
        let for_each = self.rehearsals.max(0.0).min(MOST_REHEARSED as f32 / positions as f32);
        let fitted;
        let labeller = match self.distillation {
            Some(Distillation::From(evaluator)) => Some(Labeller::Evaluator(evaluator)),
            Some(Distillation::Teacher(teacher)) => Some(Labeller::Teacher(teacher)),
            Some(Distillation::Fitted) => {
                let origin =
                    self.origin.network().map_or(TeacherOrigin::Scratch, TeacherOrigin::Network);
                let settings = TeacherTraining { seed: self.seed, ..TeacherTraining::new(origin) };
                fitted = settings.fit(corpus, &mut training, &held_out, &mut report);
                Some(Labeller::Teacher(&fitted))
            }
            None => None,
        };
        if let Some(Labeller::Teacher(teacher)) = labeller {
            // Its labels are less noisy than the games' own, which many epochs would learn by heart.
            training.par_chunks_mut(BATCH).for_each(|part| teacher.label(corpus.model(), part));
        }
        if let Some(labeller) = labeller {
            rehearse(corpus, labeller, for_each, &mut random, &mut training);
        }
        let Self { epochs, learning_rate, weight_decay, .. } = *self;
        let mut trainer =
            Trainer::new(model, corpus.model(), Schedule { epochs, learning_rate, weight_decay });
        trainer.run(&mut training, &held_out, &mut random, report);
        Ok((trainer.learner, positions))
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
        let training = Training {
            origin: Origin::Scratch,
            distillation: None,
            epochs: 40,
            foresight: 0.8,
            learning_rate: 0.002,
            weight_decay: 1.0,
            seed: 0,
            width: 2 * WIDTH,
            rehearsals: 0.0,
            attacks: true,
        };
        let (model, _) = training.fit(&corpus, |epoch| losses.push(epoch.training_loss)).unwrap();
        assert!(losses[39] < 0.7 * losses[0], "{losses:?}");

        assert_eq!(
            Model::of(&model.quantize(), corpus.any_position()).quantize(),
            model.quantize()
        );
        std::fs::write(&file, model.quantize().to_bytes()).unwrap();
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
