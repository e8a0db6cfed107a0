//! The letters that languages have for the pieces.

use std::fmt;
use std::str::FromStr;

use crate::excerpt;

/// The language of a file's piece letters. It is read and printed as its two-letter code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PieceLetters {
    /// `en`: K Q R B N.
    #[default]
    English,
    /// `de`: K D T L S.
    German,
    /// `fr`: R D T F C.
    French,
    /// `es`: R D T A C.
    Spanish,
    /// `it`: R D T A C.
    Italian,
    /// `nl`: K D T L P.
    Dutch,
    /// `ru`: Кр Ф Л С К, also typed with Latin letters that look the same.
    Russian,
}

/// A code that belongs to no [`PieceLetters`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown language \"{0}\"; the piece letters are en, de, fr, es, it, nl and ru")]
pub struct UnknownPieceLetters(String);

impl PieceLetters {
    const ALL: [Self; 7] = [
        Self::English,
        Self::German,
        Self::French,
        Self::Spanish,
        Self::Italian,
        Self::Dutch,
        Self::Russian,
    ];

    /// The code, and the spellings of king, queen, rook, bishop and knight.
    fn definition(self) -> (&'static str, [&'static str; 5]) {
        match self {
            Self::English => ("en", [""; 5]),
            Self::German => ("de", ["K", "D", "T", "L", "S"]),
            Self::French => ("fr", ["R", "D", "T", "F", "C"]),
            Self::Spanish => ("es", ["R", "D", "T", "A", "C"]),
            Self::Italian => ("it", ["R", "D", "T", "A", "C"]),
            Self::Dutch => ("nl", ["K", "D", "T", "L", "P"]),
            Self::Russian => ("ru", ["Кр Кp Kр Kp", "Ф", "Л", "С C", "К K"]),
        }
    }

    /// The languages to try when these moves cannot be read. None if their letters are English: a
    /// French king could explain many a rook's wrong move.
    pub(crate) fn alternatives<'a>(
        self,
        moves: impl IntoIterator<Item = &'a str>,
    ) -> impl Iterator<Item = Self> {
        let is_foreign =
            |letter: char| letter.is_alphabetic() && !"KQRBNOZabcdefghijkqrnox".contains(letter);
        let may_help =
            self != Self::English || moves.into_iter().any(|text| text.contains(is_foreign));
        Self::ALL.into_iter().filter(move |_| may_help)
    }

    /// A move with figurines for this language's letters. Other letters keep their meaning.
    pub(super) fn to_figurines(self, text: &str) -> String {
        let mut text = text.to_owned();
        for (spellings, figurine) in self.definition().1.into_iter().zip(["♔", "♕", "♖", "♗", "♘"])
        {
            for spelling in spellings.split_whitespace() {
                text = text.replace(spelling, figurine);
            }
        }
        text
    }
}

impl FromStr for PieceLetters {
    type Err = UnknownPieceLetters;

    fn from_str(code: &str) -> Result<Self, UnknownPieceLetters> {
        let mut all = Self::ALL.into_iter();
        all.find(|letters| letters.definition().0.eq_ignore_ascii_case(code))
            .ok_or_else(|| UnknownPieceLetters(excerpt(code)))
    }
}

impl fmt::Display for PieceLetters {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.definition().0)
    }
}
