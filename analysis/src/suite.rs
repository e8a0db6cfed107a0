//! What a line of an EPD test suite asks of the engine.

use twofold_engine::Score;
use twofold_rules::pgn::ReadError;
use twofold_rules::{Move, epd};

use crate::{Finding, Solution};

/// The conditions of `bm`, `am` and `dm`. All that are given must be met.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Goal {
    /// `bm`: play one of these.
    pub best_moves: Vec<Move>,
    /// `am`: play none of these.
    pub avoided_moves: Vec<Move>,
    /// `dm`: find a mate in at most so many moves. Below 0, see that the mover is mated as soon.
    pub mate: Option<i32>,
}

impl Goal {
    /// The goal of a line, if it sets one.
    pub fn of(entry: &epd::Entry) -> Result<Option<Self>, ReadError> {
        let (best_moves, avoided_moves) = (entry.moves("bm")?, entry.moves("am")?);
        let mate = entry.number("dm")?;
        let is_set = !best_moves.is_empty() || !avoided_moves.is_empty() || mate.is_some();
        Ok(is_set.then_some(Self { best_moves, avoided_moves, mate }))
    }

    /// Whether the search solved the position.
    pub fn is_met_by(&self, finding: &Finding) -> bool {
        self.is_met(finding.best_move(), finding.report.lines.first().map(|line| line.score))
    }

    /// Whether one of a problem's fastest keys solves the position.
    pub fn is_met_by_key(&self, solution: &Solution) -> bool {
        let keys = solution.keys.as_deref().unwrap_or_default();
        let mut fastest = keys.iter().take_while(|key| key.moves == keys[0].moves);
        fastest.any(|key| self.is_met(Some(key.line[0]), Some(Score::Mate(key.moves as i32))))
    }

    fn is_met(&self, best: Option<Move>, score: Option<Score>) -> bool {
        let is_among = |moves: &[Move]| best.is_some_and(|best| moves.contains(&best));
        let mates_within = |wanted: i32| match score {
            Some(Score::Mate(found)) => {
                (1..=wanted).contains(&found) || (wanted..=0).contains(&found)
            }
            _ => false,
        };
        (self.best_moves.is_empty() || is_among(&self.best_moves))
            && !is_among(&self.avoided_moves)
            && self.mate.is_none_or(mates_within)
    }
}
