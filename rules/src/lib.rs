//! The rules of chess, Total Symmetry Chess and Symchess: no evaluation, no printing.
//!
//! There are two ways in. [`Position`] is generic over a [`Geometry`] and is what the search
//! uses. [`AnyPosition`] and [`Game`] hide the board size, for everything else.
//!
//! ```
//! use twofold_rules::{Game, Ranks, Variant};
//!
//! let mut game = Game::new(Variant::SYMCHESS.start());
//! for text in ["g5", "f7", "Kg3", "Qg7", "Qf2", "Qxg5#"] {
//!     game.play(game.position().parse_move(text, Ranks::FromOne)?);
//! }
//! assert_eq!(game.outcome().map(|outcome| outcome.result()), Some("0-1"));
//! # Ok::<(), twofold_rules::MoveError>(())
//! ```

pub mod epd;
pub mod pgn;
pub mod workbench;

mod any_position;
mod bitboard;
mod bits;
mod fen;
mod game;
mod geometry;
mod leap;
mod moves;
mod notation;
mod perft;
mod piece;
mod position;
mod seconds;
mod square;
mod time_control;
mod tsc;
mod variant;
mod zobrist;

pub use any_position::AnyPosition;
pub use bitboard::Bitboard;
pub use fen::{FenError, Repair};
pub use game::{Game, Outcome};
pub use geometry::{Eight, Geometry, Ten};
pub use leap::{Leap, LeapError};
pub use moves::{MAX_MOVES, Move, MoveKind, MoveList};
pub use notation::MoveError;
pub use perft::MAX_PERFT_DEPTH;
pub use piece::{Color, Piece, Role};
pub use position::CheckSquares;
pub use position::{MoveFilter, Position};
pub use seconds::{parse_duration, seconds};
pub use square::{Ranks, Size, Square};
pub use time_control::TimeControl;
pub use tsc::TscStart;
pub use variant::{
    Castling, Design, DesignError, UnknownVariant, Variant, VariantFile, VariantFileError,
};

/// Quotes at most the start of a user's text, so that an error stays one short line.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let printable = |letter: char| if letter.is_control() { '?' } else { letter };
    let mut start: String = text.chars().take(LONGEST).map(printable).collect();
    if text.chars().nth(LONGEST).is_some() {
        start.push_str("...");
    }
    start
}
