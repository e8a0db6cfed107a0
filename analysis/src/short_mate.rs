//! Short mates, which a search can overlook when the key is quiet or another win is at hand.

use twofold_engine::{Bound, Control, Limits, Line, MateSolver, Score};
use twofold_rules::Game;

use crate::Finding;

/// A small part of what a review gives each position.
const NODES: u64 = 30_000;
/// With a smaller lead a mate in three is too rare to pay for the looking.
const WINNING: i32 = 300;

impl Finding {
    /// The finding, led by the solver's mate if that is shorter than any that the search saw.
    pub(crate) fn with_short_mate(mut self, game: &Game) -> Self {
        let Some(best) = self.report.lines.first() else { return self };
        let most = match best.score {
            Score::Mate(moves) => (moves - 1).clamp(0, 3) as u32,
            Score::Centipawns(lead) => {
                if lead >= WINNING {
                    3
                } else {
                    2
                }
            }
        };
        let mut limits = Limits::default();
        limits.nodes = Some(NODES);
        let mut solver = MateSolver::new(game, limits, &Control::new());
        let mut keys = (1..=most).map_while(|moves| solver.keys(moves).ok()).flatten();
        if let Some(key) = keys.next() {
            let score = Score::Mate(key.moves as i32);
            self.report.lines.retain(|line| line.moves.first() != key.line.first());
            self.report.lines.insert(0, Line { score, bound: Bound::Exact, moves: key.line });
        }
        self
    }
}
