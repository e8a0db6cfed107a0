//! Receivers of generated moves. They get whole bitboards of targets, so that perft can bulk-count.

use crate::{Bitboard, Geometry, Move, MoveKind, Role, Square};

pub(super) trait Sink<G: Geometry> {
    fn one(&mut self, mover: Role, found: Move);

    /// One piece's plain moves.
    #[inline(always)]
    fn piece_moves(&mut self, mover: Role, from: Square, targets: Bitboard<G>) {
        for to in targets {
            self.one(mover, Move::new(from, to, MoveKind::Plain));
        }
    }

    /// The moves of several pawns, each of which goes `step` squares along the ranks.
    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard<G>, kind: MoveKind) {
        for to in targets {
            self.one(Role::Pawn, Move::new(to.offset(-step), to, kind));
        }
    }
}

/// Calls a function for each move.
pub(super) struct Each<F>(pub F);

impl<G: Geometry, F: FnMut(Role, Move)> Sink<G> for Each<F> {
    #[inline(always)]
    fn one(&mut self, mover: Role, found: Move) {
        self.0(mover, found);
    }
}

/// Counts moves without making them.
pub(super) struct Count(pub u32);

impl<G: Geometry> Sink<G> for Count {
    #[inline(always)]
    fn one(&mut self, _: Role, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, _: Role, _: Square, targets: Bitboard<G>) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: i8, targets: Bitboard<G>, _: MoveKind) {
        self.0 += targets.count();
    }
}
