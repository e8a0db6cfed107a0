//! What a search has found.

use std::time::Duration;

use twofold_rules::{AnyPosition, Move};

use crate::Score;
use crate::chances::{CERTAIN_DRAW, Material};
use crate::score::{DRAW, TABLEBASE_WIN};

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is the true one.
    Exact,
    /// The true one is at least as high.
    Lower,
    /// The true one is at most as high.
    Upper,
}

impl Bound {
    /// The bound of a result from a search with this window.
    pub(crate) fn of(score: i32, alpha: i32, beta: i32) -> Self {
        if score >= beta {
            Self::Lower
        } else if score <= alpha {
            Self::Upper
        } else {
            Self::Exact
        }
    }

    /// Whether a score with this bound shows on which side of `threshold` the true one lies.
    pub(crate) fn settles(self, score: i32, threshold: i32) -> bool {
        self != if score >= threshold { Self::Upper } else { Self::Lower }
    }
}

/// A first move with its expected continuation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// For the side to move.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// Legal moves in turn; none only if the game is over.
    pub moves: Vec<Move>,
}

impl Line {
    /// Whether its score is a mate that it does not reach.
    fn stops_short(&self) -> bool {
        let Score::Mate(moves) = self.score else { return false };
        self.moves.len() as u32 + u32::from(moves > 0) != 2 * moves.unsigned_abs()
    }
}

/// The state of a search after an iteration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The iteration.
    pub depth: u32,
    /// The longest line that was looked at.
    pub selective_depth: u32,
    /// The moves played by all threads, passes included.
    pub nodes: u64,
    /// The time since the search's [`Control`](crate::Control) was made.
    pub elapsed: Duration,
    /// How much of the hash table this search has filled, in thousandths.
    pub hash_full: u32,
    /// The positions that tablebases decided.
    pub tablebase_hits: u64,
    /// The best first; never empty.
    pub lines: Vec<Line>,
    /// It is proven that the side to move has no mate in this many moves. Zero unless
    /// [`Limits::mate`](crate::Limits::mate) was set, and once the shortest mate is found.
    pub no_mate_within: u32,
    pub(crate) material: Material,
    /// The first moves that draw by the rules or by tablebases.
    pub(crate) proven_draws: Vec<Move>,
}

impl Report {
    /// For a line that an earlier search has found.
    pub fn of_line(position: &AnyPosition, depth: u32, line: Line) -> Self {
        Self {
            depth,
            selective_depth: depth,
            nodes: 0,
            elapsed: Duration::ZERO,
            hash_full: 0,
            tablebase_hits: 0,
            lines: vec![line],
            no_mate_within: 0,
            material: Material::of(position),
            proven_draws: Vec::new(),
        }
    }

    /// The chances of a win, a draw and a loss after one of its lines, in thousandths. What is
    /// proven is certain; the rest follows [`Score::win_draw_loss`].
    pub fn win_draw_loss(&self, line: &Line) -> [u32; 3] {
        let is_drawn = line
            .moves
            .first()
            .map_or(line.score != Score::Mate(0), |first| self.proven_draws.contains(first));
        if is_drawn { CERTAIN_DRAW } else { line.score.chances_with(self.material) }
    }

    /// A mate is shown only with its whole line. One whose line a limit has cut short is shown as
    /// a win from tablebases is.
    pub(crate) fn hide_unfinished_mates(&mut self) {
        for line in self.lines.iter_mut().filter(|line| line.stops_short()) {
            if let Score::Mate(moves) = line.score {
                line.score = Score::Centipawns(moves.signum() * TABLEBASE_WIN - 2 * moves);
            }
        }
    }

    /// For a game that the rules have drawn already. The moves serve one that goes on regardless.
    pub(crate) fn declare_draw(&mut self) {
        for line in &mut self.lines {
            (line.score, line.bound) = (Score::Centipawns(DRAW), Bound::Exact);
            line.moves.truncate(1);
        }
        self.proven_draws = self.lines.iter().flat_map(|line| line.moves.clone()).collect();
    }

    /// The speed so far.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// The end of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchResult {
    /// The move to play; none only in mate or stalemate.
    pub best: Option<Move>,
    /// The expected reply.
    pub ponder: Option<Move>,
    /// The last report.
    pub report: Report,
}
