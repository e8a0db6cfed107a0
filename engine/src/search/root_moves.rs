//! The moves to choose from, with what each iteration has learnt about them.

use std::cmp::Reverse;
use std::ops::Range;

use twofold_rules::Move;

use crate::endings::{Basis, Verdict};
use crate::score::{DRAW, INFINITE};
use crate::{Bound, Line, Request, Score};

#[derive(Clone)]
pub(super) struct RootMove {
    /// The move and its continuation.
    pub line: Vec<Move>,
    /// The last score found, with its bound; none if another move has always been better.
    pub result: Option<(i32, Bound)>,
    /// Whether `result` comes from the latest pass over the moves.
    pub is_fresh: bool,
    pub nodes: u64,
    verdict: Option<Verdict>,
}

impl RootMove {
    pub fn score(&self) -> i32 {
        self.result.map_or(-INFINITE, |(score, _)| score)
    }

    fn rank(&self) -> Option<i32> {
        self.verdict.as_ref().map(|verdict| verdict.rank)
    }

    /// Tablebases know better than the search, until that sees a mate which they do not give, or
    /// a draw by the fifty-move rule which they cannot.
    pub fn to_line(&self, fallback: i32, sees_fifty_moves: bool) -> Line {
        if let Some(Verdict { score, mating_line: Some(line), .. }) = &self.verdict {
            return Line {
                score: Score::from_search(*score),
                bound: Bound::Exact,
                moves: line.clone(),
            };
        }
        let (score, bound) = self.result.unwrap_or((fallback, Bound::Exact));
        let (score, bound) = match (Score::from_search(score), &self.verdict) {
            (draw @ Score::Centipawns(DRAW), Some(Verdict { basis: Basis::Wdl, .. }))
                if sees_fifty_moves =>
            {
                (draw, bound)
            }
            (Score::Centipawns(_), Some(verdict)) => {
                (Score::Centipawns(verdict.score), Bound::Exact)
            }
            (score, _) => (score, bound),
        };
        Line { score, bound, moves: self.line.clone() }
    }
}

/// Best first, as far as is known.
#[derive(Clone)]
pub(crate) struct RootMoves {
    pub(super) moves: Vec<RootMove>,
    /// How many of them need an exact score.
    pub(super) wanted: usize,
}

impl RootMoves {
    /// Takes the candidates as the tables have judged them, if they have.
    pub fn new(
        request: &Request,
        candidates: Vec<Move>,
        judged: Option<Vec<(Move, Verdict)>>,
    ) -> Self {
        let describe = |first, verdict| RootMove {
            line: vec![first],
            result: None,
            is_fresh: false,
            nodes: 0,
            verdict,
        };
        let moves: Vec<RootMove> = match judged {
            Some(judged) => {
                judged.into_iter().map(|(first, verdict)| describe(first, Some(verdict))).collect()
            }
            None => candidates.into_iter().map(|first| describe(first, None)).collect(),
        };
        Self { wanted: request.multi_pv.clamp(1, moves.len()), moves }
    }

    /// How many moves tablebases have judged.
    pub fn judged(&self) -> usize {
        self.moves.iter().filter(|root_move| root_move.verdict.is_some()).count()
    }

    /// Whether the best moves of the tables make progress, so that no further probe is needed.
    pub fn has_distances(&self) -> bool {
        self.moves[0].verdict.as_ref().is_some_and(|verdict| verdict.basis == Basis::Distances)
    }

    /// Whether the tables give every wanted line to its mate, so that a search can add nothing.
    pub fn is_solved(&self) -> bool {
        let has_mate = |verdict: &Verdict| verdict.mating_line.is_some();
        self.moves[..self.wanted]
            .iter()
            .all(|root_move| root_move.verdict.as_ref().is_some_and(has_mate))
    }

    /// The moves that compete for a place: those from it on that tablebases rank as high.
    pub(super) fn rivals(&self, place: usize) -> Range<usize> {
        let rank = self.moves[place].rank();
        place..place + self.moves[place..].iter().take_while(|rival| rival.rank() == rank).count()
    }

    /// Puts the moves that have just scored first, and leaves the rest in their order.
    pub(super) fn sort(&mut self, places: Range<usize>) {
        let fresh_score = |root_move: &RootMove| root_move.is_fresh.then(|| root_move.score());
        self.moves[places]
            .sort_by_key(|root_move| Reverse((root_move.rank(), fresh_score(root_move))));
    }
}
