//! Questions for the mate solver: a problem's keys, and a suite's `dm`.

use twofold_engine::{Bound, Control, Interrupted, Limits, Line, MateKey, MateSolver, Score};
use twofold_rules::{Game, Move};

/// The answer to "mate in so many moves".
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The moves that were allowed.
    pub within: u32,
    /// Every first move that mates in time, the fastest first.
    pub keys: Result<Vec<MateKey>, Interrupted>,
    /// The work that it took.
    pub(crate) nodes: u64,
}

impl Solution {
    /// Solves the current position of a game. Limits of nodes or time, or a stop, interrupt it.
    pub fn find(game: &Game, within: u32, limits: Limits, control: &Control) -> Self {
        let keys = MateSolver::new(game, limits, control).keys(within);
        Self { within, keys, nodes: control.progress().nodes }
    }
}

/// The longest defence, if the side to move has one and is mated within so many moves.
pub(crate) fn longest_defence(
    game: &Game,
    within: u32,
    limits: Limits,
    control: &Control,
) -> Option<Line> {
    let within = within.min(limits.depth.unwrap_or(u32::MAX) / 2);
    let moves = MateSolver::new(game, limits, control).mated_in(within).ok()??;
    let holds_out = |reply: Move| {
        let mut after = game.clone();
        after.play(reply);
        let keys = MateSolver::new(&after, limits, control).keys(moves).ok()?;
        let fastest = keys.into_iter().next().filter(|key| key.moves == moves)?;
        Some([&[reply], &fastest.line[..]].concat())
    };
    let replies = game.position().legal_moves();
    let line = replies.iter().copied().find_map(holds_out)?;
    Some(Line { score: Score::Mate(-(moves as i32)), bound: Bound::Exact, moves: line })
}
