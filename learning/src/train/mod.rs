//! Training a network on the processor.

mod dataset;
mod factors;
mod model;
mod rehearsal;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use twofold_eval::Evaluator;
use twofold_eval::hand::Weights;
use twofold_eval::network::Network;
use twofold_rules::Size;

use super::adam::{Adam, cosine_decay};
use super::{Corpus, DataError};
use dataset::{Dataset, Example};
use factors::Factors;
use model::Model;
use rehearsal::Rehearsal;

/// A batch is always split into this many parts, so that the machine's cores do not change the sums.
const PARTS: usize = 2;
const BATCH: usize = 8_192;
/// A teacher's positions for each real one, at first. They fade, so that the games have the last word.
const REHEARSED: f32 = 5.0;
const LAST_REHEARSED_SHARE: f32 = 0.3;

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
}

impl<'a> Guide<'a> {
    fn base(self) -> Option<&'a Weights> {
        match self {
            Self::Base(base) => Some(base),
            Self::Predecessor(network) => network.base(),
            Self::Teacher(_) | Self::Nothing => None,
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
}

impl Default for Training {
    fn default() -> Self {
        Self { epochs: 3, foresight: 0.8, learning_rate: 0.002, weight_decay: 1.0, seed: 0 }
    }
}

/// The mean squared errors, in points, after one pass over the data.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Epoch {
    /// From 1.
    pub number: u32,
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

struct Trainer {
    factors: Factors,
    /// The model's own parameters, and then the shared rows.
    parameters: Vec<f32>,
    /// The parameters with the shared rows added in.
    model: Model,
    gradients: Vec<Model>,
    adam: Adam,
}

impl Trainer {
    fn new(model: Model, size: Size) -> Self {
        let factors = Factors::new(size);
        let parameters = factors.extend(&model);
        let gradients = vec![model.clone(); PARTS];
        Self { adam: Adam::new(parameters.len()), factors, parameters, model, gradients }
    }

    /// Learns from one batch and from what `rehearse` makes for each part, and returns the batch's
    /// summed loss.
    fn step(
        &mut self,
        dataset: &Dataset,
        batch: &[Example],
        rehearse: impl Fn(usize) -> Option<(Dataset, Vec<Example>)> + Sync,
        rate: f32,
        decay: f32,
    ) -> f32 {
        let model = &self.model;
        let learn = |(index, gradient): (usize, &mut Model)| {
            let part = &batch[index * batch.len() / PARTS..(index + 1) * batch.len() / PARTS];
            gradient.clear();
            if let Some((rehearsed, examples)) = rehearse(index) {
                dispatch!(Level::new(), _ => model.learn(&rehearsed, &examples, gradient));
            }
            dispatch!(Level::new(), _ => model.learn(dataset, part, gradient))
        };
        let losses: Vec<f32> = self.gradients.par_iter_mut().enumerate().map(learn).collect();
        dispatch!(Level::new(), _ => {
            let gradient = self.factors.gather(&self.gradients);
            self.adam.step(&mut self.parameters, &gradient, rate, decay);
            Model::limit_output_weights(&mut self.parameters);
            self.factors.fold(&self.parameters, &mut self.model);
        });
        losses.iter().sum()
    }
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
        let base = guide.base();
        let (dataset, mut training, held_out) = Dataset::new(corpus, base, self.foresight);
        if training.is_empty() || held_out.is_empty() {
            return Err(DataError::TooFewGames);
        }
        let mut random = fastrand::Rng::with_seed(self.seed);
        let model = match guide {
            Guide::Predecessor(network) => Model::of(network),
            _ => Model::random(corpus.size(), base.is_some(), &mut random),
        };
        let rehearsal = match guide {
            Guide::Teacher(teacher) => Some(Rehearsal::new(corpus, teacher)),
            _ => None,
        };
        let mut trainer = Trainer::new(model, corpus.size());
        for epoch in 0..self.epochs {
            random.shuffle(&mut training);
            let mut loss = 0.0;
            for (index, batch) in training.chunks(BATCH).enumerate() {
                let progress = (epoch as f32 + (index * BATCH) as f32 / training.len() as f32)
                    / self.epochs as f32;
                let rehearsed = (batch.len() / PARTS) as f32
                    * REHEARSED
                    * (1.0 - progress).max(LAST_REHEARSED_SHARE);
                let seed = random.u64(..);
                let rehearse = |part: usize| {
                    Some(rehearsal.as_ref()?.examples(rehearsed as usize, seed ^ part as u64))
                };
                let rate = cosine_decay(self.learning_rate, progress);
                loss += f64::from(trainer.step(&dataset, batch, rehearse, rate, self.weight_decay));
            }
            let held_out_loss =
                dispatch!(Level::new(), _ => trainer.model.mean_loss(&dataset, &held_out));
            report(Epoch {
                number: epoch + 1,
                training_loss: loss as f32 / training.len() as f32,
                held_out_loss,
            });
        }
        Ok((trainer.model, training.len()))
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
        let training = Training { epochs: 40, ..Training::default() };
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
            // With so many men no ending rule interferes.
            if sample.position.pieces().count() > 30 {
                let mut dataset = Dataset::empty(&corpus, None);
                let example = dataset.add(sample.position, 0.5);
                errors.push(
                    (model.forward(&dataset, &example).score
                        - evaluator.evaluate(sample.position) as f32)
                        .abs(),
                );
            }
        });
        assert!(errors.len() > 500 && errors.iter().sum::<f32>() / (errors.len() as f32) < 8.0);
    }
}
