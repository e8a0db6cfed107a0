//! Version III: every piece makes one move, and the count must end on an exact figure.

use shakmaty::{Bitboard, Board, attacks};

use crate::search::{self, Slot, Task};
use crate::{Advice, Count, Game, Puzzle, Score};

/// Searches for sixteen moves that change the count by `offset`.
pub fn solve(count: Count, offset: Score) -> Advice {
    Game::new(Puzzle::Ladder { offset }, count).advise()
}

/// The inventor's start position.
pub(crate) fn start() -> Board {
    "R6r/1N4n1/2B2b2/3Qk3/3qK3/2b2B2/1n4N1/r6R".parse().expect("this is a valid board")
}

pub(crate) fn trapped(board: &Board, unmoved: Bitboard) -> Bitboard {
    let stuck = slots(board, unmoved).filter(|slot| slot.squares.is_empty());
    stuck.filter_map(|slot| slot.origin).collect()
}

/// Searches for a move of each unmoved piece such that the count ends at `goal`.
pub(crate) fn finish(board: &Board, unmoved: Bitboard, count: Count, goal: Score) -> Advice {
    let mut moved = board.clone();
    unmoved.for_each(|square| moved.discard_piece_at(square));
    search::exactly(&Task::new(count, moved, slots(board, unmoved)), goal)
}

/// Where each unmoved piece could go if the other unmoved pieces made way.
fn slots(board: &Board, unmoved: Bitboard) -> impl Iterator<Item = Slot> {
    let settled = board.occupied() & !unmoved;
    let waiting = board.iter().filter(move |&(square, _)| unmoved.contains(square));
    waiting.map(move |(square, piece)| Slot {
        piece,
        origin: Some(square),
        squares: attacks::attacks(square, piece, settled) & !settled,
    })
}
