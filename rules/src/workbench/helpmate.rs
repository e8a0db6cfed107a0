//! The shortest game that ends in mate, with both sides helping: a game's fool's mate.

use crate::{AnyPosition, Geometry, Move, MoveKind, Position, on_board};

const LONGEST: usize = 12;

/// What a bounded search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Helpmate {
    /// The moves, if a mate was found.
    pub line: Option<Vec<Move>>,
    /// No game of this many plies or fewer ends in mate.
    pub excluded_plies: usize,
}

struct Exhausted;

impl Helpmate {
    /// Tries every move for as many plies as so many positions allow. With as many again it looks
    /// further, at games in which the loser only moves to or from the squares around its king.
    pub fn search(start: &AnyPosition, positions: u64) -> Self {
        on_board!(start, start => Self::search_on(start, positions))
    }

    fn search_on<G: Geometry>(start: &Position<G>, positions: u64) -> Self {
        let mut found = Self::default();
        for is_narrow in [false, true] {
            let mut search = Search { positions, is_narrow };
            for plies in found.excluded_plies + 1..=LONGEST {
                match search.mate(start, plies) {
                    Ok(None) if is_narrow => {}
                    Ok(None) => found.excluded_plies = plies,
                    Ok(Some(line)) => return Self { line: Some(line), ..found },
                    Err(Exhausted) => break,
                }
            }
        }
        found
    }
}

struct Search {
    positions: u64,
    is_narrow: bool,
}

impl Search {
    fn mate<G: Geometry>(
        &mut self,
        position: &Position<G>,
        plies: usize,
    ) -> Result<Option<Vec<Move>>, Exhausted> {
        self.positions = self.positions.checked_sub(1).ok_or(Exhausted)?;
        let moves = position.legal_moves();
        if plies == 1 {
            let squares = position.check_squares();
            let may_check = |chosen: Move| {
                chosen.kind() != MoveKind::Plain || squares.is_check(position, chosen)
            };
            let mates = |next: Position<G>| next.in_check() && next.count_moves() == 0;
            let mate =
                moves.iter().find(|&&chosen| may_check(chosen) && mates(position.after(chosen)));
            return Ok(mate.map(|&mate| vec![mate]));
        }
        let around = G::king_attacks(position.king(position.turn()));
        let is_free = !self.is_narrow || plies % 2 == 1;
        for &chosen in &moves {
            if (is_free || around.contains(chosen.from()) || around.contains(chosen.to()))
                && let Some(rest) = self.mate(&position.after(chosen), plies - 1)?
            {
                return Ok(Some([vec![chosen], rest].concat()));
            }
        }
        Ok(None)
    }
}
