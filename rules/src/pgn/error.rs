//! The errors and warnings of reading PGN and EPD.

use std::{fmt, io};

use super::{Encoding, GameResult};
use crate::{FenError, Leap, LeapError, MoveError, Repair, UnknownVariant, Variant};

/// A game or position that cannot be read. The reader goes on with the next one.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct ReadError {
    /// The line of the file, from 1.
    pub line: u64,
    /// What is wrong there.
    pub fault: Fault,
}

/// The cause of a [`ReadError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Fault {
    #[error("cannot read the file: {0}")]
    Io(io::Error),
    #[error("this is not a text file; if it is compressed, unpack it first")]
    NotText,
    #[error("{what} is over the limit of {limit} {unit}")]
    Limit { what: &'static str, limit: usize, unit: &'static str },
    #[error("{0} is not a tag of the form [Name \"value\"]")]
    Tag(String),
    #[error("the {0} that opens here is never closed")]
    Unclosed(&'static str),
    #[error("{0:?} closes nothing")]
    Unopened(char),
    #[error("a variation must follow the move that it replaces")]
    EarlyVariation,
    #[error("\"{0}\" is not a glyph from $0 to $255")]
    Glyph(String),
    #[error("{0}")]
    Variant(UnknownVariant),
    #[error("cannot read the FEN as {variant}: {cause}")]
    Fen { variant: Variant, cause: FenError },
    #[error("the SetUp tag promises a FEN tag, but there is none")]
    MissingFen,
    #[error("the Unicorn of the VariantMen tag: {0}")]
    Unicorn(LeapError),
    #[error("the VariantMen tag has \"{0}\", but this game's piece cannot move so")]
    ChangedPiece(String),
    #[error("move {number} {cause} (read as {reading})")]
    Move { number: String, cause: MoveError, reading: String },
    #[error("operation {opcode}: {cause}")]
    Operation { opcode: String, cause: String },
    #[error("it holds no games or positions, only text such as \"{0}\"")]
    OnlyText(String),
}

impl Fault {
    pub(crate) fn at(self, line: u64) -> ReadError {
        ReadError { line, fault: self }
    }

    pub(crate) fn too_long(what: &'static str, limit: usize) -> Self {
        Self::Limit { what, limit, unit: "bytes" }
    }
}

/// A warning about something that the reader had to decide or repair. It prints as a sentence for
/// the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The moves are legal with ranks 0-9 and with ranks 1-10.
    BothNumberings,
    /// A harmless fault in the FEN was corrected.
    Repaired(Repair),
    /// The `Result` tag says this, and the end of the moves something else.
    OverruledResult(GameResult),
    /// The `Result` tag is decided, but the moves end without a result.
    CutShort,
    /// The game's own Unicorn was used, and not the one that was asked for.
    OwnUnicorn(Leap),
    /// Some lines are not UTF-8, and were read in this encoding.
    GuessedEncoding(Encoding),
    /// Some bytes mean nothing in the encoding that was asked for.
    OtherEncoding(Encoding),
    /// Text that belongs to no game or position was passed over.
    SkippedText {
        /// The first line with such text.
        line: u64,
        /// The last one so far.
        last_line: u64,
        /// How the text begins.
        text: String,
    },
    /// A variation could not be followed, and the rest of it became a comment. This is the error.
    BadVariation(String),
    /// The tag of this name stands twice, with different values.
    RepeatedTag(String),
    /// The `Result` tag has this value, which PGN does not know.
    StrangeResult(String),
    /// Moves follow a FEN with no word to say what they are.
    IgnoredMoves,
    /// The moves are legal whether `P` is a pawn or the Dutch knight.
    PawnOrKnight,
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BothNumberings => {
                write!(formatter, "the moves are legal with ranks 0-9 and 1-10; using 1-10")
            }
            Self::Repaired(repair) => repair.fmt(formatter),
            Self::OverruledResult(tag) => {
                write!(formatter, "the Result tag says {tag}; using the result after the moves")
            }
            Self::CutShort => {
                write!(formatter, "no result follows the moves; the game may be cut short")
            }
            Self::OwnUnicorn(leap) => {
                write!(formatter, "using the Unicorn of the VariantMen tag, {leap}")
            }
            Self::GuessedEncoding(guess) => write!(
                formatter,
                "the text is not UTF-8; reading it as {guess}, unless --encoding names another"
            ),
            Self::OtherEncoding(named) => {
                write!(formatter, "some of the text is not in the encoding {named}")
            }
            Self::SkippedText { line, last_line, text } => {
                write!(formatter, "skipped the text \"{text}\" on line {line}")?;
                if last_line > line {
                    write!(formatter, ", and more up to line {last_line}")?;
                }
                Ok(())
            }
            Self::BadVariation(error) => {
                write!(formatter, "{error}; the rest of that variation is kept as a comment")
            }
            Self::RepeatedTag(name) => {
                write!(formatter, "the {name} tag is repeated; using its last value")
            }
            Self::StrangeResult(text) => {
                write!(formatter, "the Result tag says \"{text}\", which is no win, draw or *")
            }
            Self::PawnOrKnight => write!(
                formatter,
                "reading P as a pawn; if it is the Dutch knight, give --piece-letters nl"
            ),
            Self::IgnoredMoves => write!(
                formatter,
                "ignored the moves after the FEN; write \"moves\" before them to play them"
            ),
        }
    }
}
