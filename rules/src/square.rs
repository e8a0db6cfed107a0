//! Squares, the two board sizes, and the two ways to number ten ranks.

use crate::{Color, Role};

/// A square, counted along the ranks from a1. Its file and rank depend on the [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The length of a table that any square can index without a bounds check.
    pub const SLOTS: usize = 128;

    #[inline(always)]
    pub(crate) const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// The square's number, below [`Square::SLOTS`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::SLOTS
    }

    #[inline(always)]
    pub(crate) const fn offset(self, by: i8) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }
}

/// How the ranks of a ten-rank board are written. Eight ranks always count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ranks {
    /// XBoard's way: 0 to 9, with castling written as a king move.
    FromZero,
    /// The inventor's way, and UCI's: 1 to 10.
    #[default]
    FromOne,
}

/// The size of a board. Files and ranks count from 0 in every method.
///
/// ```
/// use twofold_rules::{Ranks, Size};
///
/// let corner = Size::Ten.square(9, 9);
/// assert_eq!(Size::Ten.square_name(corner, Ranks::FromOne), "j10");
/// assert_eq!(Size::Ten.parse_square("j9", Ranks::FromZero), Some(corner));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    /// 8x8.
    Eight,
    /// 10x10.
    Ten,
}

impl Size {
    /// The smaller board, then the larger.
    pub const ALL: [Self; 2] = [Self::Eight, Self::Ten];

    /// The number of files, and of ranks.
    #[inline(always)]
    pub const fn width(self) -> u8 {
        match self {
            Self::Eight => 8,
            Self::Ten => 10,
        }
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn area(self) -> usize {
        (self.width() * self.width()) as usize
    }

    /// The roles that may stand on this board.
    #[inline(always)]
    pub const fn roles(self) -> &'static [Role] {
        match self {
            Self::Eight => Role::ALL.split_at(Role::King.index() + 1).0,
            Self::Ten => &Role::ALL,
        }
    }

    /// The square on a file and rank, which must both be below the width.
    #[inline(always)]
    pub const fn square(self, file: u8, rank: u8) -> Square {
        debug_assert!(file < self.width() && rank < self.width());
        Square(rank * self.width() + file)
    }

    /// Every square, from a1 along the ranks.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.area() as u8).map(Square)
    }

    /// The file of a square.
    #[inline(always)]
    pub const fn file(self, square: Square) -> u8 {
        square.0 % self.width()
    }

    /// The rank of a square.
    #[inline(always)]
    pub const fn rank(self, square: Square) -> u8 {
        square.0 / self.width()
    }

    /// A rank as `color` sees it, with 0 nearest.
    #[inline(always)]
    pub fn relative_rank(self, color: Color, rank: u8) -> u8 {
        color.pick(rank, self.width() - 1 - rank)
    }

    /// A square as `color` sees it: Black's view flips the ranks and keeps the files.
    #[inline(always)]
    pub fn relative(self, color: Color, square: Square) -> Square {
        self.square(self.file(square), self.relative_rank(color, self.rank(square)))
    }

    /// The number of king moves between two squares.
    #[inline(always)]
    pub fn distance(self, first: Square, second: Square) -> u8 {
        let files = self.file(first).abs_diff(self.file(second));
        files.max(self.rank(first).abs_diff(self.rank(second)))
    }

    /// Whether a square is light; a1 is dark.
    pub const fn is_light(self, square: Square) -> bool {
        (self.file(square) + self.rank(square)) % 2 == 1
    }

    /// The rank on which White's pawns start.
    #[inline(always)]
    pub const fn pawn_rank(self) -> u8 {
        self.home_rank() + 1
    }

    /// The rank on which White's king starts and castles.
    #[inline(always)]
    pub const fn home_rank(self) -> u8 {
        match self {
            Self::Eight => 0,
            Self::Ten => 1,
        }
    }

    /// The number that is written for the lowest rank.
    pub(crate) fn first_rank_number(self, ranks: Ranks) -> u8 {
        u8::from(self == Self::Eight || ranks == Ranks::FromOne)
    }

    /// A square's name, such as `e4` or `j10`.
    pub fn square_name(self, square: Square, ranks: Ranks) -> String {
        let number = self.rank(square) + self.first_rank_number(ranks);
        format!("{}{number}", file_letter(self.file(square)))
    }

    /// The square that has this name.
    pub fn parse_square(self, name: &str, ranks: Ranks) -> Option<Square> {
        let (letter, number) = name.split_at_checked(1)?;
        let file = self.parse_file(letter.chars().next()?)?;
        Some(self.square(file, self.parse_rank(number, ranks)?))
    }

    pub(crate) fn parse_file(self, letter: char) -> Option<u8> {
        (0..self.width()).find(|&file| file_letter(file) == letter)
    }

    pub(crate) fn parse_rank(self, digits: &str, ranks: Ranks) -> Option<u8> {
        let number = match digits.as_bytes() {
            [digit @ b'0'..=b'9'] => digit - b'0',
            b"10" => 10,
            _ => return None,
        };
        let rank = number.checked_sub(self.first_rank_number(ranks))?;
        (rank < self.width()).then_some(rank)
    }
}

pub(crate) fn file_letter(file: u8) -> char {
    char::from(b'a' + file)
}
