//! How likely a game is to reach each position of a tree. Plain arithmetic alone decides that, so
//! every machine agrees.

use super::tree::{Edge, Node, Tree};
use crate::score::loss;

/// A good player chooses a move that loses this much a quarter as often as the best.
const NOTICEABLE_CENTIPAWNS: f64 = 20.0;

/// Who chooses a side's moves.
#[derive(Clone, Copy)]
pub(super) enum Chooser {
    /// By the weights.
    Book,
    /// A blend of good and fallible players.
    Person,
}

impl Tree {
    /// For each node, with these choosers for the side that begins and for the other.
    pub fn traffic(&self, choosers: [Chooser; 2]) -> Vec<f64> {
        let mut traffic = vec![0.0; self.nodes.len()];
        traffic[0] = 1.0;
        for (place, node) in self.nodes.iter().enumerate() {
            for (edge, share) in node.edges.iter().zip(node.shares(choosers[node.ply % 2])) {
                if let Some(child) = edge.child {
                    traffic[child] += traffic[place] * share;
                }
            }
        }
        traffic
    }
}

impl Node {
    /// How often each of its moves is chosen.
    pub fn shares(&self, chooser: Chooser) -> Vec<f64> {
        let by_weight = || self.by(|edge| edge.known.weight.into());
        let best = match (chooser, self.score()) {
            (Chooser::Book, _) => return by_weight(),
            (_, None) => {
                return blend(&[by_weight(), self.by(|edge| edge.known.results.games() as f64)]);
            }
            (_, Some(best)) => best,
        };
        let merit = |edge: &Edge| {
            let loss = edge.known.score.and_then(|score| loss(best, score));
            let loss = loss.map_or(f64::INFINITY, f64::from) / NOTICEABLE_CENTIPAWNS;
            1.0 / (1.0 + 3.0 * loss * loss)
        };
        let mut kinds = vec![self.by(merit), self.by(|edge| edge.known.appeal.into())];
        // Someone will try any first move.
        kinds.extend((self.ply < 2).then(|| self.by(|_| 1.0)));
        blend(&kinds)
    }

    fn by(&self, measure: impl Fn(&Edge) -> f64) -> Vec<f64> {
        let total = self.edges.iter().map(&measure).sum::<f64>().max(f64::MIN_POSITIVE);
        self.edges.iter().map(|edge| measure(edge) / total).collect()
    }
}

fn blend(kinds: &[Vec<f64>]) -> Vec<f64> {
    let sum = |index: usize| kinds.iter().map(|shares| shares[index]).sum::<f64>();
    (0..kinds[0].len()).map(|index| sum(index) / kinds.len() as f64).collect()
}
