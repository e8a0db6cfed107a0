//! What to search, and for how long.

use std::time::Duration;

use twofold_rules::{Game, Move};

use crate::Skill;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// The moves until more time is given, if it will be.
    pub moves_to_go: Option<u32>,
}

/// When a search ends: at the first limit that it reaches. The default has none.
///
/// ```
/// let mut limits = twofold_engine::Limits::default();
/// assert!(limits.is_unlimited());
/// limits.nodes = Some(10_000);
/// assert!(!limits.is_unlimited());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// After this many plies.
    pub depth: Option<u32>,
    /// At this many nodes.
    pub nodes: Option<u64>,
    /// After the iteration that passes this many nodes, so that none is wasted.
    pub soft_nodes: Option<u64>,
    /// On proving the shortest mate within this many moves, or that there is none.
    pub mate: Option<u32>,
    /// After this time.
    pub move_time: Option<Duration>,
    /// After a sensible share of this clock.
    pub clock: Option<Clock>,
    /// The time that a move loses on its way to the referee.
    pub move_overhead: Duration,
}

impl Limits {
    /// Whether only a stop, or running out of depth, ends the search.
    pub fn is_unlimited(&self) -> bool {
        *self == Self { move_overhead: self.move_overhead, ..Self::default() }
    }
}

/// One search to be made.
///
/// ```
/// use twofold_engine::{Control, Engine, Limits, Request};
/// use twofold_rules::{Game, Variant};
///
/// let mut request = Request::new(Game::new(Variant::TSC.start()), Limits::default());
/// (request.limits.depth, request.multi_pv) = (Some(4), 3);
/// let report = Engine::new().search(&request, &Control::new(), |_| {}).report;
/// assert_eq!(report.lines.len(), 3);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The position, with the history that decides repetitions.
    pub game: Game,
    /// When to end.
    pub limits: Limits,
    /// The moves to choose from; all if none of these is legal.
    pub root_moves: Vec<Move>,
    /// How many best lines to find.
    pub multi_pv: usize,
    /// How well to play.
    pub skill: Skill,
}

impl Request {
    /// A search for the one best move, at full strength.
    pub fn new(game: Game, limits: Limits) -> Self {
        Self { game, limits, root_moves: Vec::new(), multi_pv: 1, skill: Skill::FULL }
    }

    /// Narrows the legal moves to those that were asked for.
    pub(crate) fn keep_root_moves(&self, moves: &mut Vec<Move>) {
        if self.root_moves.iter().any(|wanted| moves.contains(wanted)) {
            moves.retain(|found| self.root_moves.contains(found));
        }
    }
}
