//! Which moves give check, found without playing them.

use super::Position;
use super::sink::Each;
use crate::{Bitboard, Geometry, Move, MoveFilter, Role};

/// What the side to move needs to know to tell its checks. It overlooks those that castling, en
/// passant or a promoted piece give.
#[derive(Clone)]
pub struct CheckSquares<G: Geometry> {
    /// By role, the squares from which it would attack the enemy king.
    direct: [Bitboard<G>; Role::COUNT],
    /// Our pieces that alone stand between one of our sliders and the enemy king.
    discoverers: Bitboard<G>,
}

impl<G: Geometry> CheckSquares<G> {
    /// Shows no move to be a check.
    pub const UNKNOWN: Self =
        Self { direct: [Bitboard::EMPTY; Role::COUNT], discoverers: Bitboard::EMPTY };

    /// Whether a piece of that role would attack the enemy king from the move's target.
    #[inline(always)]
    pub fn is_direct(&self, mover: Role, chosen: Move) -> bool {
        self.direct[mover.index()].contains(chosen.to())
    }

    /// Whether any move might give a discovered check.
    #[inline(always)]
    pub fn can_discover(&self) -> bool {
        self.discoverers.any()
    }

    /// Whether a move of the position gives a direct or a discovered check.
    #[inline(always)]
    pub fn is_check(&self, position: &Position<G>, chosen: Move) -> bool {
        self.is_direct(position.moved_role(chosen), chosen)
            || self.discoverers.contains(chosen.from()) && position.uncovers_line(chosen)
    }
}

impl<G: Geometry> Position<G> {
    /// Whether a piece that shields the enemy king leaves the line, or leaps past the slider on it.
    fn uncovers_line(&self, chosen: Move) -> bool {
        let king = self.king(!self.turn);
        let others = self.occupied() ^ Bitboard::single(chosen.from());
        !G::ray(king, chosen.from()).contains(chosen.to())
            || (G::between(king, chosen.to()) & others).any()
    }

    /// Prepares to tell the checks of the side to move.
    #[inline(always)]
    pub fn check_squares(&self) -> CheckSquares<G> {
        let (them, occupied) = (!self.turn, self.occupied());
        let king = self.king(them);
        let mut direct = [Bitboard::EMPTY; Role::COUNT];
        for &role in G::SIZE.roles() {
            if role != Role::King {
                direct[role.index()] = self.attacks(them, role, king, occupied);
            }
        }
        let (_, shields) = self.sliders_aimed_at(king, self.turn);
        CheckSquares { direct, discoverers: shields & self.side(self.turn) }
    }

    /// Calls `visit` for each legal quiet move that `squares` shows to be a check.
    #[inline(always)]
    pub fn for_each_quiet_check(
        &self,
        squares: &CheckSquares<G>,
        mut visit: impl FnMut(Role, Move),
    ) {
        if squares.can_discover() || self.in_check() {
            // These positions are few, so they can take the slow way.
            return self.for_each_move(MoveFilter::Quiet, |mover, found| {
                if squares.is_check(self, found) {
                    visit(mover, found);
                }
            });
        }
        let (ours, sink) = (self.side(self.turn), &mut Each(visit));
        let targets = |role: Role| squares.direct[role.index()] & !self.occupied();
        self.pawn_moves(ours & self.role(Role::Pawn), MoveFilter::Quiet, targets(Role::Pawn), sink);
        self.moves_of_all_pieces(targets, sink);
    }
}
