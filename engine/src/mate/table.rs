//! The mate solver's transposition table. It keeps whole keys, since a collision would be a false
//! proof.

use bytemuck::{Pod, Zeroable};

const BUCKETS: usize = 1 << 19;

/// What has been proven about a position. Lengths are the attacker's moves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Proof {
    key: u64,
    /// There is no mate this short.
    no_mate_within: u16,
    /// There is a mate this short; zero if none is known.
    mate_within: u16,
    /// The attacker's key, or the defence that held longest.
    pub packed_move: u16,
    /// The longest mate that was looked for, as a measure of the work that the entry saves.
    effort: u16,
}

impl Proof {
    /// Whether there is a mate that short, if that is known.
    pub fn answer(self, moves: u32) -> Option<bool> {
        if moves <= self.no_mate_within.into() {
            Some(false)
        } else {
            (1..=moves).contains(&self.mate_within.into()).then_some(true)
        }
    }
}

/// Each bucket keeps its costliest proof and its latest.
pub(super) struct ProofTable(Box<[[Proof; 2]]>);

impl ProofTable {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_slice_box(BUCKETS))
    }

    pub fn probe(&self, key: u64) -> Proof {
        let known = self.0[key as usize % BUCKETS].into_iter().find(|proof| proof.key == key);
        known.unwrap_or(Proof { key, ..Proof::zeroed() })
    }

    /// Adds a new answer to what `probe` gave.
    pub fn store(&mut self, mut proof: Proof, moves: u32, is_mate: bool) {
        *if is_mate { &mut proof.mate_within } else { &mut proof.no_mate_within } = moves as u16;
        proof.effort = proof.effort.max(moves as u16);
        let [costliest, latest] = &mut self.0[proof.key as usize % BUCKETS];
        *if proof.effort >= costliest.effort { costliest } else { latest } = proof;
    }
}
