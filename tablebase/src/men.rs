//! How the men of an ending move, for all squares of the black king at once.

use twofold_rules::{Bitboard, Color, Geometry, Leap, Piece, Role, Size, Square};

use crate::TableId;
use crate::index::Placement;

/// A man other than a king.
pub(crate) struct Man<G: Geometry> {
    pub piece: Piece,
    leaps: [Bitboard<G>; Square::SLOTS],
    slides_straight: bool,
    slides_diagonally: bool,
}

impl<G: Geometry> Man<G> {
    fn new(piece: Piece, leap: Option<Leap>) -> Self {
        let (size, role) = (G::SIZE, piece.role());
        let mut leaps = [Bitboard::EMPTY; Square::SLOTS];
        for from in size.squares() {
            let apart = |to, line: fn(_, _) -> u8| line(size, to) as i8 - line(size, from) as i8;
            leaps[from.index()] = match role {
                Role::Pawn => G::pawn_attacks(piece.color(), from),
                Role::Knight | Role::Archbishop | Role::Chancellor => G::knight_attacks(from),
                Role::Unicorn | Role::Fil => set_of(size.squares().filter(|&to| {
                    leap.is_some_and(|leap| {
                        leap.reaches(apart(to, Size::file), apart(to, Size::rank))
                    })
                })),
                Role::Bishop | Role::Rook | Role::Queen | Role::King => Bitboard::EMPTY,
            };
        }
        Self {
            piece,
            leaps,
            slides_straight: matches!(role, Role::Rook | Role::Chancellor | Role::Queen),
            slides_diagonally: matches!(role, Role::Bishop | Role::Archbishop | Role::Queen),
        }
    }

    pub fn is_pawn(&self) -> bool {
        self.piece.role() == Role::Pawn
    }

    #[inline(always)]
    pub fn attacks(&self, from: Square, occupied: Bitboard<G>) -> Bitboard<G> {
        let mut attacks = self.leaps[from.index()];
        if self.slides_straight {
            attacks |= G::rook_attacks(from, occupied);
        }
        if self.slides_diagonally {
            attacks |= G::bishop_attacks(from, occupied);
        }
        attacks
    }

    /// The squares on which the black king would be in the way of a move. In White's way it would
    /// be in check with White to move, which is ruled out anyway.
    #[inline(always)]
    pub fn blocked_by_king(&self, from: Square, to: Square) -> Bitboard<G> {
        if self.piece.color() == Color::Black && (self.slides_straight || self.slides_diagonally) {
            G::between(from, to)
        } else {
            Bitboard::EMPTY
        }
    }
}

/// The men of an ending, in the order of its name. Every set of squares that these methods return
/// is one of squares for the black king.
pub(crate) struct Men<G: Geometry>(pub Vec<Man<G>>);

impl<G: Geometry> Men<G> {
    pub fn new(id: &TableId) -> Self {
        Self(
            id.ending()
                .pieces()
                .iter()
                .map(|&piece| Man::new(piece, id.leap_of(piece.role())))
                .collect(),
        )
    }

    /// Each man of a side, with its slot in a placement.
    #[inline(always)]
    pub fn of(&self, color: Color) -> impl Iterator<Item = (usize, &Man<G>)> {
        self.0.iter().enumerate().filter(move |(_, man)| man.piece.color() == color)
    }

    #[inline(always)]
    pub fn occupied(&self, Placement { king, men }: Placement) -> Bitboard<G> {
        set_of([king, men[0], men[self.0.len() - 1]])
    }

    /// What White attacks or defends.
    pub fn white_attacks(&self, placement: Placement) -> Bitboard<G> {
        let occupied = self.occupied(placement);
        self.of(Color::White).fold(G::king_attacks(placement.king), |attacks, (slot, man)| {
            attacks | man.attacks(placement.men[slot], occupied)
        })
    }

    /// Where the position is legal: the side that has just moved is not in check.
    pub fn legal(&self, turn: Color, placement: Placement) -> Bitboard<G> {
        let occupied = self.occupied(placement);
        if turn == Color::White {
            return !(occupied | self.white_attacks(placement));
        }
        let mut legal = !(occupied | G::king_attacks(placement.king));
        for (slot, man) in self.of(Color::Black) {
            if man.attacks(placement.men[slot], occupied).contains(placement.king) {
                legal &= man.blocked_by_king(placement.men[slot], placement.king);
            }
        }
        legal
    }

    /// Visits the rows that a side's pieces reach without a capture, each with where the move is
    /// not blocked. Such moves are reversible, so these are also the rows that lead here.
    #[inline(always)]
    pub fn for_each_quiet_move(
        &self,
        color: Color,
        placement: Placement,
        mut visit: impl FnMut([Square; 2], Bitboard<G>),
    ) {
        let occupied = self.occupied(placement);
        for (slot, man) in self.of(color).filter(|(_, man)| !man.is_pawn()) {
            let from = placement.men[slot];
            for to in man.attacks(from, occupied) & !occupied {
                let [first, second] = placement.men;
                let men = if slot == 0 { [to, second] } else { [first, to] };
                visit(men, !man.blocked_by_king(from, to));
            }
        }
    }
}

#[inline(always)]
pub(crate) fn set_of<G: Geometry>(squares: impl IntoIterator<Item = Square>) -> Bitboard<G> {
    squares.into_iter().fold(Bitboard::EMPTY, |set, square| set | Bitboard::single(square))
}

/// The squares that are one king move from any of these.
#[inline(always)]
pub(crate) fn king_steps<G: Geometry>(squares: Bitboard<G>) -> Bitboard<G> {
    let beside = squares.west() | squares.east();
    beside | (beside | squares).forward(Color::White) | (beside | squares).forward(Color::Black)
}
