//! A position of either board size: the boundary between generic code and everything else.

use std::fmt;

use crate::fen::Setup;
use crate::{
    Color, Eight, FenError, Move, MoveList, Piece, Position, Ranks, Repair, Role, Size, Square,
    Ten, Variant,
};

/// A valid position of any variant. It prints as a plain diagram.
///
/// ```
/// use twofold_rules::{AnyPosition, Ranks, Variant};
///
/// let position = AnyPosition::from_fen(Variant::CHESS, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")?;
/// let mate = position.parse_move("a1a8", Ranks::FromOne)?;
/// assert_eq!(position.san(mate, Ranks::FromOne), "Ra8#");
/// assert!(position.after(mate).legal_moves().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "Board")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyPosition {
    /// On the 8x8 board.
    Eight(Position<Eight>),
    /// On the 10x10 board.
    Ten(Position<Ten>),
}

/// Evaluates one expression for whichever [`Position`] an [`AnyPosition`] holds.
#[macro_export]
macro_rules! on_board {
    ($any:expr, $position:ident => $body:expr) => {
        match $any {
            $crate::AnyPosition::Eight($position) => $body,
            $crate::AnyPosition::Ten($position) => $body,
        }
    };
}

/// Repeats methods of `Position` that do not mention its geometry.
macro_rules! forward {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[doc = concat!("See [`Position::", stringify!($name), "`].")]
        pub fn $name(&self, $($argument: $type),*) -> $result {
            on_board!(self, position => position.$name($($argument),*))
        }
    )*};
}

impl AnyPosition {
    /// Reads a FEN, and silently repairs harmless faults such as missing move counters.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, FenError> {
        Self::from_fen_with_repairs(variant, fen).map(|(position, _)| position)
    }

    /// Reads a FEN, and says what had to be repaired.
    pub fn from_fen_with_repairs(
        variant: Variant,
        fen: &str,
    ) -> Result<(Self, Vec<Repair>), FenError> {
        let mut repairs = Vec::new();
        let setup = Setup::parse(variant.size(), fen, &mut repairs)?;
        let position = match variant.size() {
            Size::Eight => Self::Eight(Position::from_setup(variant, &setup, &mut repairs)?),
            Size::Ten => Self::Ten(Position::from_setup(variant, &setup, &mut repairs)?),
        };
        Ok((position, repairs))
    }

    forward! {
        variant() -> Variant;
        turn() -> Color;
        piece_at(square: Square) -> Option<Piece>;
        king(color: Color) -> Square;
        in_check() -> bool;
        en_passant() -> Option<Square>;
        halfmove_clock() -> u16;
        fullmove_number() -> u32;
        key() -> u64;
        moved_role(chosen: Move) -> Role;
        captured(chosen: Move) -> Option<Role>;
        legal_moves() -> MoveList;
        unpack(packed: u16) -> Option<Move>;
        is_insufficient_material() -> bool;
        is_locked() -> bool;
        fen() -> String;
        to_shakmaty() -> Option<shakmaty::Chess>;
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.variant().size()
    }

    /// See [`Position::after`].
    pub fn after(&self, chosen: Move) -> Self {
        let mut next = self.clone();
        on_board!(&mut next, position => position.play(chosen));
        next
    }

    /// Every piece with its square, from a1 along the ranks.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        self.size().squares().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// Whether a role is on the board, or can come onto it by promotion.
    pub fn may_have(&self, role: Role) -> bool {
        self.variant().promotions().contains(&role)
            || self.pieces().any(|(_, piece)| piece.role() == role)
    }

    /// Whether a side still has a castling right.
    pub fn may_castle(&self, color: Color) -> bool {
        on_board!(self, position => (position.castling_rooks() & position.side(color)).any())
    }
}

impl fmt::Display for AnyPosition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size();
        for rank in (0..size.width()).rev() {
            write!(formatter, "{:>2} ", rank + size.first_rank_number(Ranks::FromOne))?;
            for file in 0..size.width() {
                let piece = self.piece_at(size.square(file, rank));
                write!(formatter, " {}", piece.map_or('.', Piece::letter))?;
            }
            writeln!(formatter)?;
        }
        write!(formatter, "   ")?;
        (0..size.width())
            .try_for_each(|file| write!(formatter, " {}", crate::square::file_letter(file)))
    }
}
