//! Playing below full strength, as people do: thinking less, overlooking moves, and misjudging
//! which of several fair ones is best.

use twofold_rules::Move;

use crate::{Limits, Line, Score};

/// How well the engine plays, from 0 to 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skill(u8);

const NODES_AT_LEVEL_ZERO: f64 = 60.0;
const NODE_GROWTH_PER_LEVEL: f64 = 1.6;
const OVERLOOKED_AT_LEVEL_ZERO: f64 = 0.65;
const OVERLOOKED_DECAY_PER_LEVEL: f64 = 0.72;
/// The scale of the misjudgement, in centipawns for each level below the top.
const MISJUDGEMENT_PER_LEVEL: f64 = 2.0;
const LINES_COMPARED: usize = 4;

impl Skill {
    /// No handicap.
    pub const FULL: Self = Self(20);

    /// The skill of a level from 0 to 20.
    pub fn new(level: u8) -> Option<Self> {
        (level <= Self::FULL.0).then_some(Self(level))
    }

    /// The level.
    pub fn level(self) -> u8 {
        self.0
    }

    pub(crate) fn lines(self) -> usize {
        if self == Self::FULL { 1 } else { LINES_COMPARED }
    }

    /// Nodes and not time, so that a level is as strong on any machine.
    pub(crate) fn restrict(self, mut limits: Limits) -> Limits {
        if self != Self::FULL {
            let nodes = (NODES_AT_LEVEL_ZERO * NODE_GROWTH_PER_LEVEL.powi(self.0.into())) as u64;
            limits.soft_nodes = Some(limits.soft_nodes.map_or(nodes, |given| given.min(nodes)));
        }
        limits
    }

    /// Drops the moves that this player fails to think of, leaving at least one.
    pub(crate) fn overlook(self, moves: &mut Vec<Move>, random: &mut fastrand::Rng) {
        if self != Self::FULL {
            let chance = OVERLOOKED_AT_LEVEL_ZERO * OVERLOOKED_DECAY_PER_LEVEL.powi(self.0.into());
            let kept = random.choice(moves.iter().copied());
            moves.retain(|&found| Some(found) == kept || random.f64() >= chance);
        }
    }

    /// Moves the line that this player likes best to the front. A mate is never misjudged.
    pub(crate) fn prefer(self, lines: &mut [Line], random: &mut fastrand::Rng) {
        let scale = MISJUDGEMENT_PER_LEVEL * f64::from(Self::FULL.0 - self.0);
        let mut perceive = |line: &Line| match line.score {
            Score::Centipawns(score) => {
                Score::Centipawns(score - (scale * (1.0 - random.f64()).ln()) as i32)
            }
            mate => mate,
        };
        if self != Self::FULL
            && let Some(liked) = (0..lines.len()).rev().max_by_key(|&place| perceive(&lines[place]))
        {
            lines[..=liked].rotate_right(1);
        }
    }
}

impl Default for Skill {
    fn default() -> Self {
        Self::FULL
    }
}
