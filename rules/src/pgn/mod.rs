//! Portable Game Notation, read as people really have it and written as other programs expect it.
//!
//! Reading is a pipeline that holds one game at a time: bytes become lines, lines become tokens,
//! tokens are cut into games, and each game is replayed into a [`Record`].
//!
//! ```
//! use twofold_rules::{Ranks, pgn};
//!
//! let text = "[Variant \"symchess\"] 1. g5 f7 2. Kg3 Qg7 3. Qf2 Qxg5# 0-1";
//! for entry in pgn::Reader::new(text.as_bytes(), pgn::Defaults::default()) {
//!     let game = entry?.record.game();
//!     let mut record = pgn::Record::from_game(&game);
//!     record.tags.set("Event", "The shortest mate");
//!     record.main_line.plies[1].comments.push("a quiet start".to_owned());
//!     assert!(record.to_pgn(Ranks::FromZero).contains("1. g4 f6 {a quiet start} 2. Kg2"));
//! }
//! # Ok::<(), pgn::ReadError>(())
//! ```

mod advice;
mod byte_lines;
mod commands;
mod courier;
mod draft;
mod encoding;
mod ending;
mod error;
mod folding;
mod glyphs;
mod input;
mod letters;
mod lexer;
pub(crate) mod lines;
mod marks;
mod numbering;
pub(crate) mod prose;
mod reader;
mod record;
mod replay;
mod setup;
pub(crate) mod spelling;
pub(crate) mod tag;
mod time_tags;
mod words;
mod write;

pub use commands::{Command, commands, without};
pub use encoding::{Encoding, UnknownEncoding};
pub use error::{Fault, Notice, ReadError};
pub use glyphs::glyph_sign;
pub use input::Input;
pub use letters::{PieceLetters, UnknownPieceLetters};
pub use marks::{Mark, MarkColor, MarkedComment, renumbered_words};
pub use reader::{Entry, Reader};
pub use record::{GameResult, Line, Ply, Record, Tags};
pub(crate) use replay::read_moves;
pub use setup::{DERIVED_TAGS, Defaults, start_tags};
pub use write::{move_number, numbered_moves};

/// Input past these sizes is refused, so that no file can exhaust the memory or the stack.
#[allow(missing_docs, reason = "the names say it")]
pub mod limits {
    pub const LINE_BYTES: usize = 1 << 20;
    pub const WORD_BYTES: usize = 255;
    pub const TAG_BYTES: usize = 4096;
    pub const COMMENT_BYTES: usize = 1 << 16;
    pub const TAGS: usize = 256;
    pub const NESTING: usize = 128;
    pub const GAME_TOKENS: usize = 500_000;
    pub const GAME_BYTES: usize = 1 << 24;
}
