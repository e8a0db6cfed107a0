//! One step of gradient descent, on every core.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::example::Example;
use super::factors::Factors;
use super::model::Model;
use super::slice::FloatSlice;
use crate::OutcomeModel;
use crate::adam::Adam;

/// A thread needs this many examples to pay for a gradient of its own.
pub(super) const SMALLEST_PART: usize = 512;

pub(super) struct Trainer {
    /// The parameters with the shared rows added in.
    pub model: Model,
    outcomes: OutcomeModel,
    factors: Factors,
    /// For each slice, its own parameters followed by the shared rows, and their optimiser.
    optimisers: Vec<(Vec<f32>, Adam)>,
    /// By thread, then by slice.
    gradients: Vec<Vec<FloatSlice>>,
}

impl Trainer {
    pub fn new(model: Model, outcomes: OutcomeModel, threads: usize) -> Self {
        let factors = Factors::new(model.size);
        let optimiser = |slice| {
            let parameters = factors.extend(slice);
            let adam = Adam::new(parameters.len());
            (parameters, adam)
        };
        Self {
            optimisers: model.slices.iter().map(optimiser).collect(),
            gradients: vec![model.slices.clone(); threads],
            model,
            outcomes,
            factors,
        }
    }

    /// Learns from a batch, and from what `rehearse` makes for each thread's part of it. Returns
    /// the batch's summed loss.
    pub fn step(
        &mut self,
        batch: &[Example],
        rehearse: impl Fn(usize, &[Example]) -> Vec<Example> + Sync,
        rate: f32,
        decay: f32,
    ) -> f64 {
        let parts = self.gradients.len();
        let learn = |(index, gradient): (usize, &mut Vec<FloatSlice>)| {
            let part = &batch[index * batch.len() / parts..(index + 1) * batch.len() / parts];
            gradient.iter_mut().for_each(FloatSlice::clear);
            self.model.learn(self.outcomes, &rehearse(index, part), gradient);
            self.model.learn(self.outcomes, part, gradient)
        };
        let losses: Vec<f64> = self.gradients.par_iter_mut().enumerate().map(learn).collect();

        let slices = self.model.slices.par_iter_mut().zip(&mut self.optimisers).enumerate();
        slices.for_each(|(index, (slice, (parameters, adam)))| {
            dispatch!(Level::new(), _ => {
                let gradient = self.factors.gather(self.gradients.iter().map(|part| &part[index]));
                adam.step(parameters, &gradient, rate, decay);
                FloatSlice::limit_output_weights(parameters);
                self.factors.fold(parameters, slice);
            });
        });
        losses.iter().sum()
    }

    pub fn mean_loss(&self, examples: &[Example]) -> f32 {
        let loss = |part| self.model.learn(self.outcomes, part, &mut []);
        let losses: Vec<f64> = examples.par_chunks(SMALLEST_PART).map(loss).collect();
        (losses.iter().sum::<f64>() / examples.len() as f64) as f32
    }
}
