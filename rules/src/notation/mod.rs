//! Moves as text: coordinates and standard algebraic notation.

mod betza;
mod read;
mod write;

use crate::{AnyPosition, Move, Ranks, Size};

/// Why a text is not a move of a position. Each variant holds the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum MoveError {
    #[error("\"{0}\" is not a move on this board")]
    Malformed(String),
    #[error("{0} is not a legal move here")]
    Illegal(String),
    #[error("{0} is ambiguous: say which piece moves")]
    Ambiguous(String),
    #[error("{0} needs the piece to promote to")]
    MissingPromotion(String),
    #[error(
        "{0} is ambiguous: it reads two ways, as a pawn's move and as a piece's; write only piece letters as capitals"
    )]
    TwoReadings(String),
}

impl MoveError {
    /// The same cause, about the text as it was written before it was respelled.
    pub(crate) fn about(mut self, written: String) -> Self {
        let (Self::Malformed(text)
        | Self::Illegal(text)
        | Self::Ambiguous(text)
        | Self::MissingPromotion(text)
        | Self::TwoReadings(text)) = &mut self;
        *text = written;
        self
    }
}

impl AnyPosition {
    /// Like [`parse_move`](Self::parse_move), but also reads the null move as UCI, XBoard and PGN
    /// files spell it. A side in check may not pass.
    pub fn parse_move_or_null(&self, text: &str, ranks: Ranks) -> Result<Move, MoveError> {
        match text {
            "--" | "Z0" | "0000" | "@@@@" if self.in_check() => {
                Err(MoveError::Illegal(text.to_owned()))
            }
            "--" | "Z0" | "0000" | "@@@@" => Ok(Move::NULL),
            _ => self.parse_move(text, ranks),
        }
    }
}

/// Whether a castling move is written `O-O`. On 10x10 that is the side with the nearer rook,
/// which for Black in central Symchess is the a-file; XBoard reads it so too.
fn is_short_castling(size: Size, castle: Move) -> bool {
    let is_eastward = castle.to() > castle.from();
    match size {
        Size::Eight => is_eastward,
        Size::Ten => is_eastward == (size.file(castle.from()) >= size.width() / 2),
    }
}
