//! Forsyth-Edwards notation. Reading gives an unchecked [`Setup`]; validation makes the position.

mod read;
mod write;

use std::fmt;

use crate::{Color, MAX_MOVES, Piece, Square};

/// What a FEN says, which may be impossible.
pub(crate) struct Setup {
    pub pieces: Vec<(Square, Piece)>,
    pub turn: Color,
    pub castling: Vec<CastlingClaim>,
    pub en_passant: Option<EnPassantClaim>,
    pub halfmove_clock: u16,
    pub fullmove_number: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct CastlingClaim {
    pub letter: char,
    pub color: Color,
    pub rook: RookClaim,
}

#[derive(Clone, Copy)]
pub(crate) enum RookClaim {
    /// `Q`: the outermost rook towards the a-file.
    West,
    /// `K`: the outermost rook on the other side.
    East,
    File(u8),
}

#[derive(Clone, Copy)]
pub(crate) struct EnPassantClaim {
    pub file: u8,
    /// Unknown on ten ranks, where programs disagree about the number.
    pub rank: Option<u8>,
}

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum FenError {
    #[error("the FEN is empty")]
    Empty,
    #[error("the FEN has {found} ranks, but this variant's board has {expected}")]
    RankCount { found: usize, expected: u8 },
    #[error("rank {rank} of the FEN, \"{text}\", does not have {expected} squares")]
    RankLength { rank: u8, text: String, expected: u8 },
    #[error("rank {rank} of the FEN has {letter:?}, which is no piece of this variant")]
    Piece { rank: u8, letter: char },
    #[error("the FEN's {field} cannot be \"{text}\"")]
    Field { field: &'static str, text: String },
    #[error("the FEN goes on after its last field with \"{0}\"")]
    Trailing(String),
    #[error("{color} has {count} kings, and needs exactly one king")]
    Kings { color: Color, count: u32 },
    #[error("a pawn stands on {0}, on the first or last rank")]
    PawnOnEdge(String),
    #[error("{0}'s king is in check, but it is the other side's move")]
    WaitingSideInCheck(Color),
    #[error("no single move could give the checks on {0}'s king")]
    ImpossibleCheck(Color),
    #[error("{0} has too many pieces: they could have more than {MAX_MOVES} moves")]
    TooMuchMaterial(Color),
    #[error(
        "the FEN has {ranks} ranks of {files} squares: it is for another board size, {files}x{ranks}, and this variant's is {expected}x{expected}"
    )]
    BoardSize { files: usize, ranks: usize, expected: u8 },
}

/// A harmless fault in a FEN that was corrected; it prints as a notice for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repair {
    /// Fields were missing from the end, and got their defaults.
    MissingFields,
    /// The move number was 0.
    MoveNumber,
    /// The position or the variant rules out the castling right with this letter.
    DroppedCastling(char),
    /// No pawn can just have passed the en passant square.
    DroppedEnPassant,
}

impl fmt::Display for Repair {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingFields => {
                write!(formatter, "filled the FEN's missing fields from \"w - - 0 1\"")
            }
            Self::MoveNumber => write!(formatter, "changed the FEN's move number from 0 to 1"),
            Self::DroppedCastling(letter) => {
                write!(formatter, "dropped the impossible castling right {letter}")
            }
            Self::DroppedEnPassant => write!(formatter, "dropped the impossible en passant square"),
        }
    }
}
