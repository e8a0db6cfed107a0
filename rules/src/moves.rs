//! Moves, and their 16-bit form for the transposition table and for files.

use std::fmt;
use std::num::NonZeroU32;

use arrayvec::ArrayVec;

use crate::{Role, Square};

/// No valid position has more legal moves: validation refuses material that could.
pub const MAX_MOVES: usize = 768;

/// The legal moves of a position, without an allocation.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// What a move does besides taking a piece from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// Nothing, or an ordinary capture.
    Plain,
    /// A pawn goes two squares.
    DoubleStep,
    /// A pawn takes one that has just passed it.
    EnPassant,
    /// The king castles. The move goes to the *rook's* square, which is never ambiguous.
    Castle,
    /// A pawn becomes this piece.
    Promotion(Role),
    /// The null move. It is not legal, but searches and annotators use it.
    Null,
}

/// A move. Only a position makes one, and it means something only in that position.
///
/// ```
/// use twofold_rules::{MoveKind, Ranks, Variant};
///
/// let start = Variant::SYMCHESS.start();
/// let push = start.parse_move("e5", Ranks::FromOne)?;
/// assert_eq!(push.kind(), MoveKind::DoubleStep);
/// assert_eq!(start.variant().coordinates(push, Ranks::FromOne), "e3e5");
/// assert_eq!(start.unpack(push.pack()), Some(push));
/// # Ok::<(), twofold_rules::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU32);

/// Set in a packed promotion. The low seven bits always hold the target. Above them a promotion
/// has its role (four bits) and its origin's distance from the target (four bits, less seven,
/// since a pawn steps 7 to 11 squares along the ranks); any other move has its origin.
const PROMOTION_FLAG: u16 = 1 << 15;
const SHORTEST_PAWN_STEP: u16 = 7;

impl Move {
    /// The null move, which passes the turn. A side in check must not play it.
    pub const NULL: Self = Self::new(Square::from_index(0), Square::from_index(0), MoveKind::Null);

    /// A move is one word, so that it is built, compared and passed in a register. Its bytes are the
    /// origin, the target, the kind from 1, and the role of a promotion.
    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        let (kind, role) = match kind {
            MoveKind::Plain => (1, 0),
            MoveKind::DoubleStep => (2, 0),
            MoveKind::EnPassant => (3, 0),
            MoveKind::Castle => (4, 0),
            MoveKind::Promotion(role) => (5, role.index() as u32),
            MoveKind::Null => (6, 0),
        };
        let word = from.index() as u32 | (to.index() as u32) << 8 | kind << 16 | role << 24;
        Self(NonZeroU32::new(word).expect("no kind is zero"))
    }

    #[inline(always)]
    const fn byte(self, place: usize) -> u8 {
        (self.0.get() >> (8 * place)) as u8
    }

    /// Where the piece stood.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index(self.byte(0))
    }

    /// Where it goes; for castling, where the rook stood.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index(self.byte(1))
    }

    /// What else the move does.
    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        match self.byte(2) {
            1 => MoveKind::Plain,
            2 => MoveKind::DoubleStep,
            3 => MoveKind::EnPassant,
            4 => MoveKind::Castle,
            5 => MoveKind::Promotion(Role::from_index(self.byte(3) as usize)),
            _ => MoveKind::Null,
        }
    }

    /// What the pawn becomes, if it promotes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        match self.kind() {
            MoveKind::Promotion(role) => Some(role),
            _ => None,
        }
    }

    /// The move in 16 bits, which a position's `unpack` reverses. No legal move packs to 0.
    /// Books and training data store this form, so it never changes.
    #[inline(always)]
    pub fn pack(self) -> u16 {
        let (from, to) = (self.from().index() as u16, self.to().index() as u16);
        match self.promotion() {
            None => from << 7 | to,
            Some(role) => {
                let step = from.abs_diff(to) - SHORTEST_PAWN_STEP;
                PROMOTION_FLAG | step << 11 | (role.index() as u16) << 7 | to
            }
        }
    }

    /// The origin and target of a packed move, given which way the mover's pawns go.
    #[inline(always)]
    pub(crate) fn packed_squares(packed: u16, forward_sign: i8) -> (Square, Square) {
        let to = Square::from_index(packed as u8 & 127);
        if packed & PROMOTION_FLAG == 0 {
            return (Square::from_index((packed >> 7) as u8 & 127), to);
        }
        let step = (packed >> 11 & 15) + SHORTEST_PAWN_STEP;
        (to.offset(-forward_sign * step as i8), to)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_tuple("Move");
        fields.field(&self.from()).field(&self.to()).field(&self.kind()).finish()
    }
}
