//! Positions that are dead because the pawns are locked.

use super::Position;
use crate::{Bitboard, Color, Geometry, Role, Square};

/// Every square that one side's men could ever stand on or attack, while no pawn is captured. Only
/// pawns that will never move count as obstacles, so each set may be too large but never too small.
struct Reach<G: Geometry> {
    pawns: Bitboard<G>,
    king: Bitboard<G>,
    /// The squares that the other pieces attack, and so could move to or defend.
    pieces: Bitboard<G>,
}

impl<G: Geometry> Position<G> {
    /// Whether no sequence of moves can end in mate, because no pawn can be freed or captured and
    /// what else is on the board cannot mate. It finds this with kings, bishops and Unicorns.
    ///
    /// Unlike [`Position::is_insufficient_material`] it does not end a [`Game`](crate::Game).
    #[inline(always)]
    pub fn is_locked(&self) -> bool {
        let pawns = self.role(Role::Pawn);
        let pieces = self.role(Role::Bishop) | self.role(Role::Unicorn);
        self.occupied() == pawns | pieces | self.role(Role::King)
            && pawns.any()
            && self.has_lasting_wall()
    }

    fn has_lasting_wall(&self) -> bool {
        let pawns = Color::ALL.map(|color| self.pieces(color, Role::Pawn));
        let is_opposed = |color: Color| {
            (pawns[color.index()] & !pawns[(!color).index()].fill_forward(!color)).is_empty()
        };
        let is_checked_by_pawn = (self.checkers & self.role(Role::Pawn)).any();
        if !Color::ALL.into_iter().all(is_opposed)
            || is_checked_by_pawn
            || self.en_passant.is_some()
        {
            return false;
        }
        let wall = self.fixed_pawns();
        let [white, black] = Color::ALL.map(|color| self.reach(color, wall));
        [(Color::White, &white, &black), (Color::Black, &black, &white)].into_iter().all(
            |(color, ours, theirs)| {
                self.keeps_pawns(color, wall, ours, theirs)
                    && !self.may_mate(color, wall, ours, theirs)
            },
        )
    }

    /// The pawns that stand against an enemy pawn, and those that stand right behind such.
    fn fixed_pawns(&self) -> Bitboard<G> {
        let of_side = |color: Color| {
            let ours = self.pieces(color, Role::Pawn);
            let rammed = self.pieces(!color, Role::Pawn).forward(!color) & ours;
            flood(rammed, |fixed| fixed.forward(!color) & ours)
        };
        of_side(Color::White) | of_side(Color::Black)
    }

    fn reach(&self, color: Color, wall: Bitboard<G>) -> Reach<G> {
        let (our_wall, guarded) = (wall & self.side(color), self.guarded_by(!color, wall));
        let their_pawns = self.pieces(!color, Role::Pawn);
        let pieces = |role| {
            let attacks = |squares| self.attacks_from(color, role, squares, wall);
            attacks(flood(self.pieces(color, role), |squares| attacks(squares) & !our_wall))
        };
        Reach {
            pawns: flood(self.pieces(color, Role::Pawn), |at| at.forward(color) & !their_pawns),
            king: flood(self.pieces(color, Role::King), |at| beside(at) & !(our_wall | guarded)),
            pieces: pieces(Role::Bishop) | pieces(Role::Unicorn),
        }
    }

    fn guarded_by(&self, color: Color, wall: Bitboard<G>) -> Bitboard<G> {
        (wall & self.side(color)).pawn_attacks(color)
    }

    fn attacks_from(
        &self,
        color: Color,
        role: Role,
        origins: Bitboard<G>,
        wall: Bitboard<G>,
    ) -> Bitboard<G> {
        let attacks = |from| self.attacks(color, role, from, wall);
        origins.into_iter().fold(Bitboard::EMPTY, |all, from| all | attacks(from))
    }

    fn minor_pieces(&self, color: Color) -> Bitboard<G> {
        (self.role(Role::Bishop) | self.role(Role::Unicorn)) & self.side(color)
    }

    /// Whether a side can neither capture a pawn nor let one of the opponent's capture.
    fn keeps_pawns(
        &self,
        us: Color,
        wall: Bitboard<G>,
        ours: &Reach<G>,
        theirs: &Reach<G>,
    ) -> bool {
        let men = ours.pawns | self.minor_pieces(us) | ours.pieces & !wall;
        ((ours.king | ours.pieces) & theirs.pawns).is_empty()
            && (men & theirs.pawns.pawn_attacks(!us)).is_empty()
    }

    /// Whether a side could give check on a square whose flight squares might all be taken away.
    fn may_mate(&self, us: Color, wall: Bitboard<G>, ours: &Reach<G>, theirs: &Reach<G>) -> bool {
        let checks = ours.pieces | ours.pawns.pawn_attacks(us);
        let safe = theirs.king & !(checks | beside(ours.king) | theirs.pawns);
        let blockers = self.minor_pieces(!us);
        let blockable = blockers | theirs.pieces & !wall;
        let has_flight = |king: Square| {
            let flights = G::king_attacks(king) & safe;
            (flights & !blockable).any() || flights.count() > blockers.count()
        };
        !(theirs.king & checks).into_iter().all(has_flight)
    }
}

/// The squares, and all that any number of steps lead to.
fn flood<G: Geometry>(
    mut squares: Bitboard<G>,
    step: impl Fn(Bitboard<G>) -> Bitboard<G>,
) -> Bitboard<G> {
    let mut newest = squares;
    while newest.any() {
        newest = step(newest) & !squares;
        squares |= newest;
    }
    squares
}

/// The squares, and those that are one king move away.
fn beside<G: Geometry>(squares: Bitboard<G>) -> Bitboard<G> {
    let row = squares | squares.west() | squares.east();
    row | row.forward(Color::White) | row.forward(Color::Black)
}
