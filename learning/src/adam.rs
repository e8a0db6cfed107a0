//! The AdamW optimiser, which the tuner and the trainer share.

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
/// Gradients are sums over a batch. This also keeps the moments out of slow subnormal numbers.
const NEGLIGIBLE: f32 = 1e-9;

pub(crate) struct Adam {
    momentum: Vec<f32>,
    variance: Vec<f32>,
    steps: i32,
}

/// A learning rate that falls from `start` to almost nothing as `progress` goes from 0 to 1.
pub(crate) fn cosine_decay(start: f32, progress: f32) -> f32 {
    start * (0.005 + 0.995 * (1.0 + (progress * std::f32::consts::PI).cos()) / 2.0)
}

impl Adam {
    pub fn new(parameters: usize) -> Self {
        Self { momentum: vec![0.0; parameters], variance: vec![0.0; parameters], steps: 0 }
    }

    /// Moves each parameter against its gradient, and shrinks it by `rate * decay`.
    #[inline(always)]
    pub fn step(&mut self, parameters: &mut [f32], gradient: &[f32], rate: f32, decay: f32) {
        self.steps = self.steps.saturating_add(1);
        let step = rate * (1.0 - VARIANCE_DECAY.powi(self.steps)).sqrt()
            / (1.0 - MOMENTUM_DECAY.powi(self.steps));
        let moments = self.momentum.iter_mut().zip(&mut self.variance);
        for ((parameter, &slope), (momentum, variance)) in
            parameters.iter_mut().zip(gradient).zip(moments)
        {
            *momentum += (1.0 - MOMENTUM_DECAY) * (slope + NEGLIGIBLE * NEGLIGIBLE - *momentum);
            *variance +=
                (1.0 - VARIANCE_DECAY) * (slope * slope + NEGLIGIBLE * NEGLIGIBLE - *variance);
            *parameter = *parameter * (1.0 - rate * decay)
                - step * *momentum / (variance.sqrt() + NEGLIGIBLE);
        }
    }
}
