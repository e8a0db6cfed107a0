//! Colours, kinds of piece, and the two together.

use std::fmt;
use std::ops::Not;
use std::sync::OnceLock;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Moves first, up the board.
    White,
    /// Moves second, down the board.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// The place in [`Color::ALL`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Chooses between two values.
    #[inline(always)]
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.pick("White", "Black"))
    }
}

/// A kind of piece. The six of chess come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// As in chess.
    Pawn,
    /// As in chess.
    Knight,
    /// As in chess.
    Bishop,
    /// As in chess.
    Rook,
    /// As in chess.
    Queen,
    /// As in chess.
    King,
    /// Moves as a bishop or a knight.
    Archbishop,
    /// Moves as a rook or a knight.
    Chancellor,
    /// Leaps three and one, unless the variant gives it another [`Leap`](crate::Leap).
    Unicorn,
    /// Moves as a king, or leaps two squares straight or diagonally, unless the variant says otherwise.
    Fil,
}

impl Role {
    /// How many roles there are.
    pub const COUNT: usize = 10;

    /// Every role. Stored moves and networks depend on this order.
    pub const ALL: [Self; Self::COUNT] = [
        Self::Pawn,
        Self::Knight,
        Self::Bishop,
        Self::Rook,
        Self::Queen,
        Self::King,
        Self::Archbishop,
        Self::Chancellor,
        Self::Unicorn,
        Self::Fil,
    ];

    /// Whatever a pawn could become, in the order in which promotions are generated.
    pub const PROMOTIONS: [Self; 8] = [
        Self::Queen,
        Self::Chancellor,
        Self::Archbishop,
        Self::Knight,
        Self::Rook,
        Self::Bishop,
        Self::Unicorn,
        Self::Fil,
    ];

    /// Those of [`Role::PROMOTIONS`] that are among these roles, in its order.
    pub fn promotion_set(roles: &[Self]) -> &'static [Self] {
        static SETS: [OnceLock<Vec<Role>>; 256] = [const { OnceLock::new() }; 256];
        let bit = |bits, role| bits << 1 | usize::from(roles.contains(role));
        SETS[Self::PROMOTIONS.iter().fold(0, bit)].get_or_init(|| {
            Self::PROMOTIONS.into_iter().filter(|role| roles.contains(role)).collect()
        })
    }

    /// The place in [`Role::ALL`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// A match compiles to nothing, where indexing [`Role::ALL`] would be a load.
    #[inline(always)]
    #[rustfmt::skip]
    pub(crate) const fn from_index(index: usize) -> Self {
        use Role::*;
        match index {
            0 => Pawn, 1 => Knight, 2 => Bishop, 3 => Rook, 4 => Queen,
            5 => King, 6 => Archbishop, 7 => Chancellor, 8 => Unicorn, _ => Fil,
        }
    }

    /// The capital letter of SAN and FEN.
    pub const fn letter(self) -> char {
        b"PNBRQKACUF"[self.index()] as char
    }

    /// The role of a letter in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        let capital = letter.to_ascii_uppercase();
        Self::ALL.into_iter().find(|role| role.letter() == capital)
    }

    /// The English name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pawn => "pawn",
            Self::Knight => "knight",
            Self::Bishop => "bishop",
            Self::Rook => "rook",
            Self::Queen => "queen",
            Self::King => "king",
            Self::Archbishop => "archbishop",
            Self::Chancellor => "chancellor",
            Self::Unicorn => "unicorn",
            Self::Fil => "fil",
        }
    }
}

/// A role with a colour, in one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(PieceCode);

/// An enum and not a number, so that `Option<Piece>` is one byte and indexing needs no check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
enum PieceCode {
    WhitePawn, BlackPawn, WhiteKnight, BlackKnight, WhiteBishop, BlackBishop,
    WhiteRook, BlackRook, WhiteQueen, BlackQueen, WhiteKing, BlackKing,
    WhiteArchbishop, BlackArchbishop, WhiteChancellor, BlackChancellor,
    WhiteUnicorn, BlackUnicorn, WhiteFil, BlackFil,
}

impl PieceCode {
    /// A match, for the same reason as in [`Role::from_index`].
    #[inline(always)]
    #[rustfmt::skip]
    const fn from_index(index: usize) -> Self {
        use PieceCode::*;
        match index {
            0 => WhitePawn, 1 => BlackPawn, 2 => WhiteKnight, 3 => BlackKnight,
            4 => WhiteBishop, 5 => BlackBishop, 6 => WhiteRook, 7 => BlackRook,
            8 => WhiteQueen, 9 => BlackQueen, 10 => WhiteKing, 11 => BlackKing,
            12 => WhiteArchbishop, 13 => BlackArchbishop, 14 => WhiteChancellor,
            15 => BlackChancellor, 16 => WhiteUnicorn, 17 => BlackUnicorn,
            18 => WhiteFil, _ => BlackFil,
        }
    }
}

impl Piece {
    /// How many pieces there are.
    pub const COUNT: usize = 2 * Role::COUNT;

    /// The piece of that colour and role.
    #[inline(always)]
    pub const fn new(color: Color, role: Role) -> Self {
        Self(PieceCode::from_index(2 * role.index() + color.index()))
    }

    /// A number below [`Piece::COUNT`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whose piece it is.
    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.index().is_multiple_of(2) { Color::White } else { Color::Black }
    }

    /// What kind of piece it is.
    #[inline(always)]
    pub const fn role(self) -> Role {
        Role::from_index(self.index() / 2)
    }

    /// The letter of FEN: a capital for White.
    pub fn letter(self) -> char {
        let capital = self.role().letter();
        self.color().pick(capital, capital.to_ascii_lowercase())
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Some(Self::new(color, Role::from_letter(letter)?))
    }
}
