//! A set of squares with one bit for each.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::bits::Bits;
use crate::{Color, Geometry, Square};

/// A set of squares on the board `G`. Iterating goes from a1 along the ranks.
///
/// ```
/// use twofold_rules::{Bitboard, Size, Ten};
///
/// let crossing = Bitboard::<Ten>::file(4) & Bitboard::rank(9);
/// assert_eq!(crossing, Bitboard::single(Size::Ten.square(4, 9)));
/// assert_eq!((!crossing).count(), 99);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard<G: Geometry>(pub(crate) G::Bits);

impl<G: Geometry> Bitboard<G> {
    /// No square.
    pub const EMPTY: Self = Self(G::Bits::ZERO);

    /// Tables hold `u128` for both boards, so that one `const fn` builds them.
    #[inline(always)]
    pub(crate) fn from_wide(wide: u128) -> Self {
        Self(G::Bits::truncate(wide))
    }

    /// Every square.
    #[inline(always)]
    pub(crate) fn full() -> Self {
        Self::from_wide((1 << G::SIZE.area()) - 1)
    }

    /// Only that square.
    #[inline(always)]
    pub fn single(square: Square) -> Self {
        Self::from_wide(G::tables().single[square.index()])
    }

    /// A whole rank.
    #[inline(always)]
    pub fn rank(rank: u8) -> Self {
        let width = G::SIZE.width();
        Self::from_wide(((1 << width) - 1) << (rank * width))
    }

    /// A whole file.
    #[inline(always)]
    pub fn file(file: u8) -> Self {
        let first: u128 = const { ((1 << G::SIZE.area()) - 1) / ((1 << G::SIZE.width()) - 1) };
        Self::from_wide(first << file)
    }

    /// The light squares.
    #[inline(always)]
    pub fn light() -> Self {
        Self::from_wide(G::tables().light)
    }

    /// Whether the set has no square.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether the set has a square.
    #[inline(always)]
    pub fn any(self) -> bool {
        !self.is_empty()
    }

    /// Whether the set has two squares or more.
    #[inline(always)]
    pub fn more_than_one(self) -> bool {
        let bits = self.0.widen();
        bits & bits.wrapping_sub(1) != 0
    }

    /// Whether the set has that square.
    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        (self & Self::single(square)).any()
    }

    /// The number of squares.
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.widen().count_ones()
    }

    /// The bits, eight squares to a byte, from a1.
    #[inline(always)]
    pub fn to_bytes(self) -> [u8; Square::SLOTS / 8] {
        self.0.widen().to_le_bytes()
    }

    /// The square nearest to a1 along the ranks.
    #[inline(always)]
    pub fn first(self) -> Option<Square> {
        self.any().then(|| Square::from_index(self.0.widen().trailing_zeros() as u8))
    }

    /// Every square moved one rank towards the opponent of `color`.
    #[inline(always)]
    pub fn forward(self, color: Color) -> Self {
        match color {
            Color::White => Self(self.0 << G::SIZE.width()) & Self::full(),
            Color::Black => Self(self.0 >> G::SIZE.width()),
        }
    }

    /// Every square moved one file towards the a-file.
    #[inline(always)]
    pub fn west(self) -> Self {
        Self((self & !Self::file(0)).0 >> 1)
    }

    /// Every square moved one file away from the a-file.
    #[inline(always)]
    pub fn east(self) -> Self {
        Self((self & !Self::file(G::SIZE.width() - 1)).0 << 1)
    }

    /// The squares, and all that lie ahead of them as `color` sees it.
    #[inline(always)]
    pub fn fill_forward(self, color: Color) -> Self {
        let mut filled = self.0;
        for ranks in [1, 2, 4, 8] {
            if ranks < G::SIZE.width() {
                let shift = ranks * G::SIZE.width();
                filled = filled | color.pick(filled << shift, filled >> shift);
            }
        }
        Self(filled) & Self::full()
    }

    /// What pawns of `color` on these squares attack.
    #[inline(always)]
    pub fn pawn_attacks(self, color: Color) -> Self {
        let ahead = self.forward(color);
        ahead.west() | ahead.east()
    }
}

macro_rules! implement_operator {
    ($($operator:ident $method:ident $assign_operator:ident $assign_method:ident),*) => {$(
        impl<G: Geometry> $operator for Bitboard<G> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<G: Geometry> $assign_operator for Bitboard<G> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}
implement_operator!(
    BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign,
    BitXor bitxor BitXorAssign bitxor_assign
);

impl<G: Geometry> Not for Bitboard<G> {
    type Output = Self;

    /// The other squares of the board; bits beyond it stay clear.
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::full()
    }
}

/// The squares of a [`Bitboard`]. It takes one 64-bit word at a time, since finding and clearing
/// the lowest of 128 bits needs several times the instructions.
pub struct Squares<G: Geometry> {
    word: u64,
    /// The index of the square in the word's lowest bit.
    base: u8,
    next_word: u64,
    board: PhantomData<G>,
}

impl<G: Geometry> Iterator for Squares<G> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.word == 0 {
            if self.next_word == 0 {
                return None;
            }
            (self.word, self.base, self.next_word) = (self.next_word, u64::BITS as u8, 0);
        }
        let square = Square::from_index(self.base + self.word.trailing_zeros() as u8);
        self.word &= self.word - 1;
        Some(square)
    }
}

impl<G: Geometry> IntoIterator for Bitboard<G> {
    type Item = Square;
    type IntoIter = Squares<G>;

    #[inline(always)]
    fn into_iter(self) -> Squares<G> {
        let bits = self.0.widen();
        let (word, next_word) = (bits as u64, (bits >> u64::BITS) as u64);
        Squares { word, base: 0, next_word, board: PhantomData }
    }
}
