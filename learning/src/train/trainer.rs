//! Gradient descent, on every core.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::Epoch;
use super::example::Example;
use super::factors::Factors;
use super::slice::FloatSlice;
use crate::OutcomeModel;
use crate::adam::{Adam, cosine_decay};

/// The positions that make a step.
pub(super) const BATCH: usize = 8_192;
/// This many examples pass through one slice before the next, while its rows are in the cache.
pub(super) const CHUNK: usize = 128;
/// A thread needs this many examples to pay for a gradient of its own.
const SMALLEST_PART: usize = 512;
/// The step size rises over this first part of a run, while Adam's estimates are poor.
const WARM_UP: f32 = 0.02;

/// A network whose parameters lie in rows.
pub(super) trait Learner: Sync {
    /// Whether its weights decay towards their first values, and not towards zero.
    const IS_ANCHORED: bool;

    fn slices(&mut self) -> &mut [FloatSlice];

    /// The rows that the inputs of a slice share.
    fn factors(&self, slice: usize) -> Factors;

    /// The examples' summed loss. Their gradient is added to `gradient`, unless that is empty.
    fn learn(
        &self,
        outcomes: OutcomeModel,
        examples: &[Example],
        gradient: &mut [FloatSlice],
    ) -> f64;

    /// Keeps a slice's parameters within their ranges.
    fn limit(_parameters: &mut [f32]) {}
}

/// How long a run is, and how large its steps.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub epochs: u32,
    pub learning_rate: f32,
    pub weight_decay: f32,
}

/// What learns one slice.
struct Optimiser {
    factors: Factors,
    /// The slice's own, followed by the shared rows.
    parameters: Vec<f32>,
    /// What they decay towards; empty for zero.
    anchors: Vec<f32>,
    adam: Adam,
}

pub(super) struct Trainer<L> {
    /// The parameters with the shared rows added in.
    pub learner: L,
    outcomes: OutcomeModel,
    schedule: Schedule,
    optimisers: Vec<Optimiser>,
    /// By thread, then by slice.
    gradients: Vec<Vec<FloatSlice>>,
}

impl<L: Learner> Trainer<L> {
    pub fn new(mut learner: L, outcomes: OutcomeModel, schedule: Schedule) -> Self {
        let slices = learner.slices().to_vec();
        let optimiser = |(index, slice)| {
            let factors = learner.factors(index);
            let parameters = factors.extend(slice);
            let anchors = if L::IS_ANCHORED { parameters.clone() } else { Vec::new() };
            Optimiser { factors, anchors, adam: Adam::new(parameters.len()), parameters }
        };
        let threads = rayon::current_num_threads().min(BATCH / SMALLEST_PART);
        Self {
            optimisers: slices.iter().enumerate().map(optimiser).collect(),
            gradients: vec![slices; threads],
            learner,
            outcomes,
            schedule,
        }
    }

    /// Makes every pass, reporting after each.
    pub fn run(
        &mut self,
        examples: &mut [Example],
        held_out: &[Example],
        random: &mut fastrand::Rng,
        mut report: impl FnMut(Epoch),
    ) {
        for number in 0..self.schedule.epochs {
            let training_loss = self.epoch(number, examples, random);
            let held_out_loss = self.mean_loss(held_out);
            report(Epoch { number: number + 1, is_teachers: false, training_loss, held_out_loss });
        }
    }

    /// Makes the pass with this number, from 0. Returns the examples' mean loss as they went by.
    fn epoch(&mut self, number: u32, examples: &mut [Example], random: &mut fastrand::Rng) -> f32 {
        random.shuffle(examples);
        let (batches, mut loss) = (examples.len().div_ceil(BATCH), 0.0);
        for (index, batch) in examples.chunks(BATCH).enumerate() {
            let progress = (number as f32 + (index as f32 + 0.5) / batches as f32)
                / self.schedule.epochs as f32;
            let rate =
                cosine_decay(self.schedule.learning_rate, progress) * (progress / WARM_UP).min(1.0);
            loss += self.step(batch, rate);
        }
        (loss / examples.len() as f64) as f32
    }

    /// Learns from a batch, and returns its summed loss.
    fn step(&mut self, batch: &[Example], rate: f32) -> f64 {
        let parts = self.gradients.len();
        let learn = |(index, gradient): (usize, &mut Vec<FloatSlice>)| {
            let part = &batch[index * batch.len() / parts..(index + 1) * batch.len() / parts];
            gradient.iter_mut().for_each(FloatSlice::clear);
            self.learner.learn(self.outcomes, part, gradient)
        };
        let losses: Vec<f64> = self.gradients.par_iter_mut().enumerate().map(learn).collect();

        let slices = self.learner.slices().par_iter_mut().zip(&mut self.optimisers).enumerate();
        slices.for_each(|(index, (slice, Optimiser { factors, parameters, anchors, adam }))| {
            dispatch!(Level::new(), _ => {
                let gradient = factors.gather(self.gradients.iter().map(|part| &part[index]));
                adam.step(parameters, &gradient, rate, self.schedule.weight_decay);
                for (parameter, anchor) in parameters.iter_mut().zip(&*anchors) {
                    *parameter += rate * self.schedule.weight_decay * anchor;
                }
                L::limit(parameters);
                factors.fold(parameters, slice);
            });
        });
        losses.iter().sum()
    }

    fn mean_loss(&self, examples: &[Example]) -> f32 {
        let loss = |part| self.learner.learn(self.outcomes, part, &mut []);
        let losses: Vec<f64> = examples.par_chunks(SMALLEST_PART).map(loss).collect();
        (losses.iter().sum::<f64>() / examples.len() as f64) as f32
    }
}
