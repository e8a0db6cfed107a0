//! When castling is allowed.

use super::Position;
use crate::{Bitboard, Geometry, Move, MoveKind, Square, zobrist};

impl<G: Geometry> Position<G> {
    /// Castling with a rook that has the right, if it is legal. The king must not be in check.
    #[inline(always)]
    pub(super) fn castle_with(&self, rook: Square) -> Option<Move> {
        let king = self.king(self.turn);
        let castle = Move::new(king, rook, MoveKind::Castle);
        let (king_target, rook_target) = self.variant.castling_targets(castle);
        let king_path = G::between(king, king_target) | Bitboard::single(king_target);
        let rook_path = G::between(rook, rook_target) | Bitboard::single(rook_target);
        // Both leave the occupancy: in Chess960 the rook may be all that shields the king's target.
        let others = self.occupied() ^ Bitboard::single(king) ^ Bitboard::single(rook);
        let is_clear = ((king_path | rook_path) & others).is_empty();
        (is_clear && self.is_safe_path(king_path, others)).then_some(castle)
    }

    fn is_safe_path(&self, path: Bitboard<G>, occupied: Bitboard<G>) -> bool {
        let enemies = self.side(!self.turn);
        path.into_iter().all(|square| (self.attackers(square, occupied) & enemies).is_empty())
    }

    /// Takes away any rights that these rooks have.
    #[inline(always)]
    pub(super) fn revoke_castling(&mut self, rooks: Bitboard<G>) {
        for rook in self.castling_rooks & rooks {
            self.key ^= zobrist::castling(rook);
            self.castling_rooks ^= Bitboard::single(rook);
        }
    }
}
