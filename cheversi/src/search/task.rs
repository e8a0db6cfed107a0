//! What a search is asked to do.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Board, Piece, Square, attacks};

use crate::{Count, Move, Score, Solution};

pub(super) const MAX_SLOTS: usize = 16;

/// A piece that needs a square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub piece: Piece,
    /// Where it moves from, if it is moved rather than placed.
    pub origin: Option<Square>,
    /// Where it may end.
    pub squares: Bitboard,
}

/// The square given to each slot so far.
pub(super) type Arrangement = [Option<Square>; MAX_SLOTS];

/// A complete arrangement with its count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scored {
    pub arrangement: Arrangement,
    pub score: Score,
}

/// Pieces that stand still, and pieces that need squares.
#[derive(Debug)]
pub(crate) struct Task {
    pub(super) count: Count,
    pub(super) fixed: Board,
    /// Interchangeable slots are neighbours.
    pub(super) slots: ArrayVec<Slot, MAX_SLOTS>,
    has_origins: bool,
}

impl Slot {
    /// Slots with equal keys can swap squares without changing anything that matters.
    pub(super) fn key(&self) -> impl Ord + use<> {
        (std::cmp::Reverse(self.piece.role), self.squares, self.origin)
    }
}

impl Task {
    pub fn new(count: Count, fixed: Board, slots: impl IntoIterator<Item = Slot>) -> Self {
        let free = |slot: Slot| Slot { squares: slot.squares & !fixed.occupied(), ..slot };
        let mut slots: ArrayVec<_, MAX_SLOTS> = slots.into_iter().map(free).collect();
        slots.sort_by_key(Slot::key);
        let has_origins = slots.iter().any(|slot| slot.origin.is_some());
        Self { count, fixed, slots, has_origins }
    }

    pub fn board(&self, arrangement: &Arrangement) -> Board {
        let mut board = self.fixed.clone();
        for (slot, square) in self.assigned(arrangement) {
            board.set_piece_at(square, slot.piece);
        }
        board
    }

    pub(super) fn ceiling(&self) -> Score {
        self.count.ceiling(self.fixed.occupied().count() + self.slots.len())
    }

    pub(super) fn solution(&self, scored: &Scored) -> Solution {
        let moves =
            self.moves(&scored.arrangement).expect("searches keep to playable arrangements");
        Solution {
            moves: moves.to_vec(),
            board: self.board(&scored.arrangement),
            score: scored.score,
        }
    }

    /// Whether the slots that have squares can reach them in some order.
    #[inline(always)]
    pub(super) fn is_playable(&self, arrangement: &Arrangement) -> bool {
        !self.has_origins || self.moves(arrangement).is_some()
    }

    /// Puts the moves in a legal order, if they have one.
    ///
    /// A move can be made once the waiting pieces are off its path, provided that it does not end
    /// on the path of one of them. Such a move hinders no other, so there is no need to backtrack.
    fn moves(&self, arrangement: &Arrangement) -> Option<ArrayVec<Move, MAX_SLOTS>> {
        let mut moves = ArrayVec::new();
        let mut waiting = ArrayVec::<(Square, Square, Bitboard), MAX_SLOTS>::new();
        for (slot, to) in self.assigned(arrangement) {
            match slot.origin {
                Some(from) => waiting.push((from, to, attacks::between(from, to))),
                None => moves.push(Move::Place(slot.piece, to)),
            }
        }
        while !waiting.is_empty() {
            let (mut origins, mut paths) = (Bitboard::EMPTY, Bitboard::EMPTY);
            for &(from, _, path) in &waiting {
                origins.add(from);
                paths.add(path);
            }
            let made_before = moves.len();
            waiting.retain(|&mut (from, to, path)| {
                let must_wait = path.with(to).intersects(origins) || paths.contains(to);
                if !must_wait {
                    moves.push(Move::Step(from, to));
                }
                must_wait
            });
            if moves.len() == made_before {
                return None;
            }
        }
        Some(moves)
    }

    fn assigned(&self, arrangement: &Arrangement) -> impl Iterator<Item = (&Slot, Square)> {
        self.slots.iter().zip(arrangement).filter_map(|(slot, square)| Some((slot, (*square)?)))
    }
}
