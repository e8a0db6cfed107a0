//! Why a book cannot be used.

use std::io;

/// Why a book cannot be used. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum BookError {
    #[error("cannot read the book: {0}")]
    Io(io::Error),
    #[error("the book is not an ordinary file")]
    NotAFile,
    #[error("the book is empty")]
    Empty,
    #[error("this is no Twofold book, and no sound Polyglot book: {0}")]
    NotPolyglot(String),
    #[error("the book is damaged: {0}")]
    Damaged(&'static str),
    #[error("the book has format version {found}, and this program reads up to version {known}")]
    Version { found: u16, known: u16 },
    #[error("the book is for \"{0}\", which this program does not play")]
    UnknownVariant(String),
    #[error("this book is for {held}, not {wanted}")]
    OtherVariant { held: String, wanted: String },
    #[error("it has no theory of {0}")]
    NoTheory(String),
}
