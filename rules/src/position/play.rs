//! Playing a move.

use super::Position;
use crate::{Bitboard, Color, Geometry, Move, MoveKind, Piece, Role, Square, zobrist};

impl<G: Geometry> Position<G> {
    /// The position after a legal move of this one, or after [`Move::NULL`] when not in check.
    #[inline(always)]
    pub fn after(&self, chosen: Move) -> Self {
        let mut next = self.clone();
        next.play(chosen);
        next
    }

    /// Plays a move in place; see [`Position::after`].
    #[inline(always)]
    pub fn play(&mut self, chosen: Move) {
        self.play_as(self.turn, self.moved_role(chosen), self.piece_at(chosen.to()), chosen);
    }

    /// For a caller that knows what moves, and what stands on its target. Reading those from a fresh
    /// copy would wait for the copying.
    #[inline(always)]
    pub(crate) fn play_as(&mut self, us: Color, role: Role, victim: Option<Piece>, chosen: Move) {
        if let Some(target) = self.en_passant.take() {
            self.key ^= zobrist::en_passant(target);
        }
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        match chosen.kind() {
            MoveKind::Null => debug_assert!(!self.in_check()),
            MoveKind::Castle => self.castle(chosen),
            _ => self.move_piece(us, role, victim, chosen),
        }
        self.fullmove_number = self.fullmove_number.saturating_add(u32::from(us == Color::Black));
        self.turn = !us;
        self.key ^= zobrist::BLACK_TO_MOVE;
        self.find_checks_and_pins();
        if chosen.kind() == MoveKind::DoubleStep {
            self.offer_en_passant(chosen.to().offset(self.pawn_step()));
        }
    }

    /// The Zobrist key after a move, ignoring castling and en passant rights. It is good enough to
    /// prefetch an entry of the transposition table.
    #[inline(always)]
    pub fn approximate_key_after(&self, chosen: Move) -> u64 {
        let key_on =
            |piece: Option<Piece>, square| piece.map_or(0, |piece| zobrist::piece(piece, square));
        let (from, to) = (chosen.from(), chosen.to());
        let (mover, passed) = (self.piece_at(from), self.key ^ zobrist::BLACK_TO_MOVE);
        if chosen == Move::NULL {
            return passed;
        }
        passed ^ key_on(mover, from) ^ key_on(mover, to) ^ key_on(self.piece_at(to), to)
    }

    #[inline(always)]
    fn move_piece(&mut self, us: Color, role: Role, victim: Option<Piece>, chosen: Move) {
        let (from, to) = (chosen.from(), chosen.to());
        if let Some(victim) = victim {
            self.remove(victim, to);
            self.halfmove_clock = 0;
        } else if chosen.kind() == MoveKind::EnPassant {
            self.remove(Piece::new(!us, Role::Pawn), to.offset(-self.pawn_step()));
        }
        if let Some(promotion) = chosen.promotion() {
            self.remove(Piece::new(us, role), from);
            self.put(Piece::new(us, promotion), to);
        } else {
            self.shift(Piece::new(us, role), from, to);
        }
        self.revoke_castling(Bitboard::single(from) | Bitboard::single(to));
        match role {
            Role::Pawn => self.halfmove_clock = 0,
            Role::King => self.note_king_move(to),
            _ => {}
        }
    }

    fn castle(&mut self, castle: Move) {
        let (king, rook) = (Piece::new(self.turn, Role::King), Piece::new(self.turn, Role::Rook));
        let (king_target, rook_target) = self.variant.castling_targets(castle);
        self.note_king_move(king_target);
        self.remove(king, castle.from());
        self.remove(rook, castle.to());
        self.put(king, king_target);
        self.put(rook, rook_target);
    }

    #[inline(always)]
    fn note_king_move(&mut self, to: Square) {
        self.kings[self.turn.index()] = to;
        self.revoke_castling(self.side(self.turn));
    }

    /// Records the square that an enemy pawn has skipped, if a capture there is legal.
    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, skipped: Square) {
        let neighbours = G::pawn_attacks(!self.turn, skipped) & self.pieces(self.turn, Role::Pawn);
        if neighbours.any() && self.en_passant_capturers(skipped).any() {
            self.en_passant = Some(skipped);
            self.key ^= zobrist::en_passant(skipped);
        }
    }
}
