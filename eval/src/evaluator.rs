//! The choice of evaluation, and the networks and weights behind it.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::Level;
use twofold_rules::{AnyPosition, Size, Variant, excerpt, on_board};

use crate::hand::Weights;
use crate::network::{Network, NetworkError};
use crate::{Leaps, Scorer, SimdLevel};

/// The ways to judge a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Evaluation {
    /// The neural network, which plays best.
    #[default]
    Network,
    /// The hand-crafted evaluation (HCE), with weights fitted to self-play.
    Tuned,
    /// The same terms, with the piece values that Symchess's inventor gives.
    Inventor,
}

/// A name that belongs to no [`Evaluation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown evaluation \"{0}\"; choose Network, Tuned or Inventor")]
pub struct UnknownEvaluation(String);

impl Evaluation {
    /// Every evaluation.
    pub const ALL: [Self; 3] = [Self::Network, Self::Tuned, Self::Inventor];
}

impl fmt::Display for Evaluation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

impl FromStr for Evaluation {
    type Err = UnknownEvaluation;

    fn from_str(text: &str) -> Result<Self, UnknownEvaluation> {
        let is_named = |evaluation: &Self| evaluation.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| UnknownEvaluation(excerpt(text)))
    }
}

/// A chosen [`Evaluation`], with any networks or weights that replace the built-in ones.
///
/// ```
/// use twofold_eval::Evaluator;
/// use twofold_rules::{AnyPosition, Variant};
///
/// let queen_up = AnyPosition::from_fen(Variant::CHESS, "4k3/pppppppp/8/8/8/8/PPPPPPPP/3QK3 w")?;
/// assert!(Evaluator::default().evaluate(&queen_up) > 500);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Evaluator {
    evaluation: Evaluation,
    networks: [Option<Arc<Network>>; 2],
    /// The network for the latest other leaps, which all threads share.
    adapted: Arc<Mutex<Option<Arc<Network>>>>,
    weights: [Option<Arc<Weights>>; 2],
    simd: SimdLevel,
}

impl Evaluator {
    /// Chooses the evaluation.
    pub fn select(&mut self, evaluation: Evaluation) {
        self.evaluation = evaluation;
    }

    /// Uses a slower instruction set than the best, to test or time it.
    pub fn use_simd(&mut self, simd: SimdLevel) {
        self.simd = simd;
    }

    pub(crate) fn simd_level(&self) -> Level {
        self.simd.level
    }

    /// Replaces the network of the board that the file is for. On an error nothing changes.
    pub fn load_network(&mut self, path: &Path) -> Result<Size, NetworkError> {
        let network = Network::open(path)?;
        let size = network.size();
        self.use_network(network);
        Ok(size)
    }

    /// Replaces the network of the board that this one is for.
    pub fn use_network(&mut self, network: Network) {
        let size = network.size();
        self.networks[size as usize] = Some(Arc::new(network));
        self.adapted = Arc::default();
    }

    /// Replaces the hand evaluation's weights for the board that they are for.
    pub fn use_weights(&mut self, weights: Weights) {
        let size = weights.size();
        self.weights[size as usize] = Some(Arc::new(weights));
    }

    /// The score of one position, for the side to move.
    pub fn evaluate(&self, position: &AnyPosition) -> i32 {
        let mut scorer = Scorer::new(self, position.variant());
        on_board!(position, position => scorer.evaluate(0, position))
    }

    /// The network that scores a variant, unless the hand evaluation does.
    pub(crate) fn network(&self, variant: Variant) -> Option<Arc<Network>> {
        if self.evaluation != Evaluation::Network {
            return None;
        }
        let (size, leaps) = (variant.size(), Leaps::of(variant));
        let network =
            self.networks[size as usize].clone().unwrap_or_else(|| Network::built_in(size));
        if network.leaps() == leaps || size == Size::Eight {
            return Some(network);
        }
        let mut adapted = self.adapted.lock().unwrap_or_else(PoisonError::into_inner);
        adapted.take_if(|earlier| earlier.leaps() != leaps);
        Some(adapted.get_or_insert_with(|| Arc::new(network.adapted_to(leaps))).clone())
    }

    pub(crate) fn weights(&self, variant: Variant) -> Arc<Weights> {
        let size = variant.size();
        let mut weights =
            self.weights[size as usize].clone().unwrap_or_else(|| Weights::built_in(size));
        if self.evaluation == Evaluation::Inventor {
            Arc::make_mut(&mut weights).adopt_inventors_values();
        }
        if !variant.has_usual_leaps() {
            Arc::make_mut(&mut weights).adapt(Leaps::USUAL, Leaps::of(variant));
        }
        weights
    }
}
