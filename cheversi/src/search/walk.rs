//! What the two branch and bound searches share. A *walk* is one exhaustive search, and its *floor*
//! is the lowest score that is still wanted.

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};
use shakmaty::{Bitboard, Role, Square};

use super::task::{Arrangement, MAX_SLOTS, Task};
use super::{attack_search, cover_search};
use crate::Score;

/// A visitor returns this floor to end the walk: no score reaches it.
pub(super) const STOP: Score = 10_000;

/// Is shown an arrangement and its score, and returns the floor for the rest of the walk.
type Visitor<'a> = &'a mut dyn FnMut(&Arrangement, Score) -> Score;

/// How a walk went.
pub(crate) struct WalkResult {
    pub nodes: u64,
    /// False if it ran out of nodes.
    pub is_complete: bool,
}

/// Visits every playable arrangement that scores `floor` or more, once for each way that the
/// board can look. The visitor may raise the floor.
pub(crate) fn walk(task: &Task, floor: Score, node_limit: u64, visit: Visitor<'_>) -> WalkResult {
    let mut walk =
        Walk { task, floor, nodes: 0, node_limit, arrangement: [None; MAX_SLOTS], visit };
    let groups = groups(task);
    if task.count.is_distinct() {
        dispatch!(Level::new(), simd => cover_search::search(simd, &mut walk, &task.fixed, groups));
    } else {
        dispatch!(Level::new(), simd => attack_search::start(simd, &mut walk, groups));
    }
    WalkResult { nodes: walk.nodes, is_complete: walk.nodes <= node_limit }
}

/// Interchangeable pieces that still need squares. Treating them as one saves trying their
/// permutations: a square that has been tried is struck off for all of them.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub role: Role,
    pub pieces: u8,
    first_slot: u8,
    pub squares: Bitboard,
}

pub(super) type Groups = ArrayVec<Group, MAX_SLOTS>;

impl Group {
    /// The slot that the group fills next.
    #[inline(always)]
    pub fn slot(&self) -> usize {
        usize::from(self.first_slot + self.pieces - 1)
    }
}

fn groups(task: &Task) -> Groups {
    let mut next_slot = 0;
    let alike = task.slots.chunk_by(|one, other| one.key() == other.key());
    let group = |slots: &[super::Slot]| {
        let (first_slot, pieces) = (next_slot, slots.len() as u8);
        next_slot += pieces;
        Group { role: slots[0].piece.role, pieces, first_slot, squares: slots[0].squares }
    };
    alike.map(group).collect()
}

/// What is left to place after a piece of the group `chosen` has taken `square`.
#[inline(always)]
pub(super) fn remaining(groups: &Groups, chosen: usize, square: Square) -> Groups {
    let mut rest = groups.clone();
    for group in &mut rest {
        group.squares.discard(square);
    }
    rest[chosen].pieces -= 1;
    if rest[chosen].pieces == 0 {
        rest.swap_remove(chosen);
    }
    rest
}

/// The state that a walk carries from node to node.
pub(super) struct Walk<'a> {
    pub task: &'a Task,
    pub floor: Score,
    nodes: u64,
    node_limit: u64,
    arrangement: Arrangement,
    visit: Visitor<'a>,
}

impl Walk<'_> {
    /// Gives `square` to a piece of `group`.
    #[inline(always)]
    pub fn enter(&mut self, group: &Group, square: Square) {
        self.nodes += 1;
        if self.nodes > self.node_limit {
            self.floor = STOP;
        }
        self.arrangement[group.slot()] = Some(square);
    }

    /// Whether the squares given so far can be reached by legal moves. This costs more than most
    /// bounds, so test it after them.
    #[inline(always)]
    pub fn is_playable(&self) -> bool {
        self.task.is_playable(&self.arrangement)
    }

    /// Undoes [`Self::enter`].
    #[inline(always)]
    pub fn leave(&mut self, group: &Group) {
        self.arrangement[group.slot()] = None;
    }

    /// Reports that every piece has a square.
    pub fn arrive(&mut self, score: Score) {
        if score >= self.floor && self.is_playable() {
            self.floor = (self.visit)(&self.arrangement, score);
        }
    }
}
