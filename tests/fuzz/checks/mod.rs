//! What must hold for any input to our parsers: no panic, no hang, and a usable result or an error.
//!
//! The fuzz targets call these functions, and so do the seeded tests in `tests/damage.rs`. Each
//! returns whether the input was accepted.

mod binary;
mod damage;
mod text;

pub use binary::{book, games, network, table};
pub use text::{epd, fen, pgn, variants};
