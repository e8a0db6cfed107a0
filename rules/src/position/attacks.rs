//! Who attacks what.

use super::Position;
use crate::{Bitboard, Color, Geometry, Role, Square};

impl<G: Geometry> Position<G> {
    /// What a piece would attack from a square, given the blockers.
    #[inline(always)]
    pub fn attacks(
        &self,
        color: Color,
        role: Role,
        from: Square,
        occupied: Bitboard<G>,
    ) -> Bitboard<G> {
        match role {
            Role::Pawn => G::pawn_attacks(color, from),
            Role::Knight => G::knight_attacks(from),
            Role::Bishop => G::bishop_attacks(from, occupied),
            Role::Rook => G::rook_attacks(from, occupied),
            Role::Queen => G::bishop_attacks(from, occupied) | G::rook_attacks(from, occupied),
            Role::King => G::king_attacks(from),
            Role::Archbishop => G::bishop_attacks(from, occupied) | G::knight_attacks(from),
            Role::Chancellor => G::rook_attacks(from, occupied) | G::knight_attacks(from),
            Role::Unicorn => Bitboard::from_wide(self.unicorn_attacks[from.index()]),
            Role::Fil => Bitboard::from_wide(self.fil_attacks[from.index()]),
        }
    }

    /// Both sides' pieces that slide as a rook does.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard<G> {
        self.role(Role::Rook) | self.role(Role::Queen) | self.role(Role::Chancellor)
    }

    /// Both sides' pieces that slide as a bishop does.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard<G> {
        self.role(Role::Bishop) | self.role(Role::Queen) | self.role(Role::Archbishop)
    }

    /// Both sides' pieces that leap as a knight does.
    #[inline(always)]
    fn knight_leapers(&self) -> Bitboard<G> {
        self.role(Role::Knight) | self.role(Role::Archbishop) | self.role(Role::Chancellor)
    }

    /// The pieces of either side, other than pawns and kings, that attack a square by a leap.
    /// Every leap is its own reverse, so we look from the target.
    #[inline(always)]
    fn leapers_attacking(&self, target: Square) -> Bitboard<G> {
        let unicorn_squares = Bitboard::from_wide(self.unicorn_attacks[target.index()]);
        G::knight_attacks(target) & self.knight_leapers()
            | unicorn_squares & self.role(Role::Unicorn)
            | Bitboard::from_wide(self.fil_attacks[target.index()]) & self.role(Role::Fil)
    }

    /// The pieces of either side that attack a square, given the blockers.
    #[inline(always)]
    pub fn attackers(&self, target: Square, occupied: Bitboard<G>) -> Bitboard<G> {
        self.leapers_attacking(target)
            | G::pawn_attacks(Color::White, target) & self.pieces(Color::Black, Role::Pawn)
            | G::pawn_attacks(Color::Black, target) & self.pieces(Color::White, Role::Pawn)
            | G::king_attacks(target) & self.role(Role::King)
            | G::rook_attacks(target, occupied) & self.straight_sliders()
            | G::bishop_attacks(target, occupied) & self.diagonal_sliders()
    }

    /// What the side that is not to move attacks. It is whole only beside the mover's king, since
    /// it leaves out pieces that cannot reach there.
    #[inline(always)]
    pub(super) fn king_danger(&self) -> Bitboard<G> {
        let (king, them) = (self.king(self.turn), !self.turn);
        let approaches = &G::tables().approaches[king.index()];
        let near = |squares| self.side(them) & Bitboard::from_wide(squares);
        // Take the king out of the occupancy, so that a checking slider x-rays through it.
        let occupied = self.occupied() ^ Bitboard::single(king);
        let knights = self.knight_leapers() & near(approaches.knight);
        let straight = self.straight_sliders() & near(approaches.straight);
        let diagonal = self.diagonal_sliders() & near(approaches.diagonal);
        let leapers = near(approaches.any_leap);
        let steps = if near(approaches.step).any() {
            self.pieces(them, Role::Pawn).pawn_attacks(them) | G::king_attacks(self.king(them))
        } else {
            Bitboard::EMPTY
        };
        steps
            | self.all_attacks(Role::Knight, knights, occupied)
            | self.all_attacks(Role::Rook, straight, occupied)
            | self.all_attacks(Role::Bishop, diagonal, occupied)
            | self.all_attacks(Role::Unicorn, leapers & self.role(Role::Unicorn), occupied)
            | self.all_attacks(Role::Fil, leapers & self.role(Role::Fil), occupied)
    }

    /// What enemy pieces of that role would attack from these squares.
    #[inline(always)]
    fn all_attacks(&self, role: Role, origins: Bitboard<G>, occupied: Bitboard<G>) -> Bitboard<G> {
        let mut attacked = Bitboard::EMPTY;
        for from in origins {
            attacked |= self.attacks(!self.turn, role, from, occupied);
        }
        attacked
    }

    /// Finds the checks and pins against the side to move.
    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let (king, enemies) = (self.king(self.turn), self.side(!self.turn));
        let pawns = G::pawn_attacks(self.turn, king) & self.role(Role::Pawn);
        let (sliders, shields) = self.sliders_aimed_at(king, !self.turn);
        self.checkers = (self.leapers_attacking(king) | pawns) & enemies | sliders;
        self.pinned = shields & self.side(self.turn);
    }

    /// One side's sliders that attack a square, and the pieces of either side that alone block one.
    #[inline(always)]
    pub(super) fn sliders_aimed_at(
        &self,
        target: Square,
        color: Color,
    ) -> (Bitboard<G>, Bitboard<G>) {
        let (mut attackers, mut shields) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let aimed = G::rook_lines(target) & self.straight_sliders()
            | G::bishop_lines(target) & self.diagonal_sliders();
        for slider in aimed & self.side(color) {
            let blockers = G::between(target, slider) & self.occupied();
            if blockers.is_empty() {
                attackers |= Bitboard::single(slider);
            } else if !blockers.more_than_one() {
                shields |= blockers;
            }
        }
        (attackers, shields)
    }

    /// The pawns that may legally capture en passant on `target`. Two pawns leave their squares
    /// at once, which pins do not describe, so we test the king on the resulting board.
    pub(super) fn en_passant_capturers(&self, target: Square) -> Bitboard<G> {
        let victim = Bitboard::single(target.offset(-self.pawn_step()));
        let enemies = self.side(!self.turn) ^ victim;
        let mut capturers = Bitboard::EMPTY;
        for from in G::pawn_attacks(!self.turn, target) & self.pieces(self.turn, Role::Pawn) {
            let occupied =
                self.occupied() ^ victim ^ Bitboard::single(from) | Bitboard::single(target);
            if (self.attackers(self.king(self.turn), occupied) & enemies).is_empty() {
                capturers |= Bitboard::single(from);
            }
        }
        capturers
    }
}
