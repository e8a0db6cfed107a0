//! The move of a leaper, as a set of Betza atoms.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use crate::geometry::{LeapTable, leap_table};
use crate::{Size, excerpt};

/// Each atom's letter, with the longer and the shorter side of its leap.
const ATOMS: [(char, i8, i8); 9] = [
    ('W', 1, 0),
    ('F', 1, 1),
    ('D', 2, 0),
    ('N', 2, 1),
    ('A', 2, 2),
    ('H', 3, 0),
    ('C', 3, 1),
    ('Z', 3, 2),
    ('G', 3, 3),
];

const COMBINATIONS: usize = 1 << ATOMS.len();

/// The leaps of a piece, each in every direction. It reads and prints as Betza notation.
///
/// ```
/// use twofold_rules::{Leap, Variant};
///
/// let zebra: Leap = "Z".parse()?;
/// assert!(zebra.reaches(3, 2) && !zebra.is_colorbound());
/// assert_eq!(Variant::SYMCHESS.with_unicorn(zebra).unicorn(), zebra);
/// # Ok::<(), twofold_rules::LeapError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leap(u16);

/// Why a Betza string does not describe a leaper.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{text}\" is not a leaper: {cause}; use each of W F D N A H C Z G K at most once")]
pub struct LeapError {
    text: String,
    cause: String,
}

impl Leap {
    /// The inventor's Unicorn: three squares one way and one the other.
    pub const UNICORN: Self = Self::atom('C');
    /// The knight's leap.
    pub const KNIGHT: Self = Self::atom('N');
    pub(crate) const KING: Self = Self(Self::atom('W').0 | Self::atom('F').0);
    /// The inventor's Fil: as a king, or two squares straight or diagonally.
    pub const FIL: Self = Self(Self::KING.0 | Self::atom('A').0 | Self::atom('D').0);
    pub(crate) const ALL: Self = Self((1 << ATOMS.len()) - 1);
    pub(crate) const LONGEST: i8 = 3;

    /// Empty for a letter that is no atom.
    const fn atom(letter: char) -> Self {
        let mut index = 0;
        while index < ATOMS.len() && ATOMS[index].0 != letter {
            index += 1;
        }
        Self(if index < ATOMS.len() { 1 << index } else { 0 })
    }

    /// Whether the piece leaps by that many files and ranks.
    pub const fn reaches(self, files: i8, ranks: i8) -> bool {
        let (files, ranks) = (files.saturating_abs(), ranks.saturating_abs());
        let (longer, shorter) = if files > ranks { (files, ranks) } else { (ranks, files) };
        if longer == 0 || longer > Self::LONGEST {
            return false;
        }
        // `ATOMS` is sorted by the longer side and then the shorter, so a triangular number gives
        // the index.
        self.0 >> (longer * (longer + 1) / 2 + shorter - 1) & 1 == 1
    }

    /// Every leap, in files and ranks.
    pub fn offsets(self) -> impl Iterator<Item = (i8, i8)> {
        let span = || -Self::LONGEST..=Self::LONGEST;
        span()
            .flat_map(move |files| span().map(move |ranks| (files, ranks)))
            .filter(move |&(files, ranks)| self.reaches(files, ranks))
    }

    /// The letter of the atom that reaches each square of the block around a piece, row by row. The
    /// piece's own square has a space.
    pub fn grid() -> impl Iterator<Item = char> {
        let span = || -Self::LONGEST..=Self::LONGEST;
        let letter = |files, ranks| {
            let mut letters = ATOMS.into_iter().map(|(letter, ..)| letter);
            letters.find(|&letter| Self::atom(letter).reaches(files, ranks)).unwrap_or(' ')
        };
        span().flat_map(move |ranks| span().map(move |files| letter(files, ranks)))
    }

    /// Whether the piece stays on squares of one colour.
    pub const fn is_colorbound(self) -> bool {
        const CHANGES_COLOR: u16 =
            Leap::atom('W').0 | Leap::atom('N').0 | Leap::atom('H').0 | Leap::atom('Z').0;
        self.0 & CHANGES_COLOR == 0
    }

    /// Its moves from all the squares of an empty 10x10 board together.
    #[inline]
    pub const fn mobility(self) -> i32 {
        static SUMS: [u16; COMBINATIONS] = {
            let (mut sums, mut atoms) = ([0; COMBINATIONS], 1_usize);
            while atoms < COMBINATIONS {
                let (_, longer, shorter) = ATOMS[atoms.trailing_zeros() as usize];
                let directions = if shorter == 0 || shorter == longer { 4 } else { 8 };
                let origins = (10 - longer) as u16 * (10 - shorter) as u16;
                sums[atoms] = sums[atoms & (atoms - 1)] + directions * origins;
                atoms += 1;
            }
            sums
        };
        SUMS[self.0 as usize % COMBINATIONS] as i32
    }

    /// Whether the piece counts with the rooks, as the Fil does, and not with the minor pieces.
    #[inline]
    pub fn is_major(self) -> bool {
        2 * self.mobility() > const { Self::KNIGHT.mobility() + Self::FIL.mobility() }
    }

    /// A bit for each of W, F, D, N, A, H, C, Z and G, from the lowest.
    pub fn to_bits(self) -> u16 {
        self.0
    }

    /// The inverse of [`Leap::to_bits`].
    pub fn from_bits(bits: u16) -> Option<Self> {
        (1..=Self::ALL.0).contains(&bits).then_some(Self(bits))
    }

    /// Whether a mate of a bare king by this piece and its king can exist. The attacking king
    /// cannot cover all the flight squares, so the piece must attack two orthogonally adjacent
    /// squares: the king's and a flight square.
    pub fn can_mate_alone(self) -> bool {
        !self.is_colorbound() && self.offsets().any(|(files, ranks)| self.reaches(files + 1, ranks))
    }

    /// The attacks on the 10x10 board, built on first use.
    pub(crate) fn table(self) -> &'static LeapTable {
        static TABLES: [OnceLock<Box<LeapTable>>; COMBINATIONS] =
            [const { OnceLock::new() }; COMBINATIONS];
        TABLES[usize::from(self.0)].get_or_init(|| Box::new(leap_table(Size::Ten, self)))
    }
}

impl FromStr for Leap {
    type Err = LeapError;

    fn from_str(text: &str) -> Result<Self, LeapError> {
        let refuse = |cause: String| Err(LeapError { text: excerpt(text), cause });
        let mut atoms = 0;
        for letter in text.trim().chars() {
            let added = if letter == 'K' { Self::KING } else { Self::atom(letter) }.0;
            match letter {
                'R' | 'B' | 'Q' => return refuse(format!("{letter} slides")),
                'a'..='z' => return refuse(format!("{letter} is a modifier")),
                '0'..='9' => return refuse("a number makes a rider".to_owned()),
                _ if added == 0 => return refuse(format!("{letter:?} is no leaper atom")),
                // In Betza a doubled atom is a rider, so it must not pass as a single one.
                _ if atoms & added != 0 => return refuse(format!("{letter} repeats a leap")),
                _ => atoms |= added,
            }
        }
        if atoms == 0 { refuse("it is empty".to_owned()) } else { Ok(Self(atoms)) }
    }
}

impl fmt::Display for Leap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let present = ATOMS.iter().filter(|(letter, ..)| self.0 & Self::atom(*letter).0 != 0);
        formatter.pad(&present.map(|(letter, ..)| letter).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mobility_counts_every_move_on_the_board() {
        for leap in (0..=u16::MAX).filter_map(Leap::from_bits) {
            let room = |length: i8| 10 - i32::from(length.abs());
            let moves = leap.offsets().map(|(files, ranks)| room(files) * room(ranks));
            assert_eq!(leap.mobility(), moves.sum(), "{leap}");
        }
    }

    #[test]
    fn each_atom_reaches_its_own_squares() {
        for (letter, longer, shorter) in ATOMS {
            let leap: Leap = letter.to_string().parse().unwrap();
            assert!(leap.reaches(-shorter, longer));
            let is_on_a_line = shorter == 0 || shorter == longer;
            assert_eq!(leap.offsets().count(), if is_on_a_line { 4 } else { 8 });
            assert_eq!(leap.is_colorbound(), (longer + shorter) % 2 == 0);
            assert!(!leap.can_mate_alone());
        }
        assert_eq!("KAD".parse(), Ok(Leap::FIL));
        assert!(Leap::FIL.can_mate_alone());
    }

    #[test]
    fn other_betza_is_refused_with_its_cause() {
        let cases = [("", "empty"), ("NN", "repeats"), ("KW", "repeats"), ("BN", "slides")];
        for (text, cause) in cases.into_iter().chain([("fN", "modifier"), ("W3", "rider")]) {
            assert!(text.parse::<Leap>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
