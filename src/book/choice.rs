//! Which book to read, and from which start.

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use twofold_book::Book;
use twofold_files::printable;
use twofold_rules::{AnyPosition, Variant};

use crate::arguments::PositionArguments;

#[derive(clap::Args)]
pub struct BookArguments {
    /// A Polyglot or Twofold book [default: the built-in book]
    #[arg(value_name = "BOOK")]
    pub book: Option<PathBuf>,

    #[command(flatten)]
    pub start: PositionArguments,
}

impl BookArguments {
    pub fn name(&self) -> String {
        let own = |path: &PathBuf| printable(path.display()).to_string();
        self.book.as_ref().map_or("the built-in book".to_owned(), own)
    }

    /// The book, and a start of a variant that it is for.
    pub fn open(&self) -> Result<(Cow<'static, Book>, AnyPosition)> {
        let Some(path) = &self.book else {
            let start = self.start.resolve()?;
            let book = Book::built_in(start.variant()).with_context(|| self.name())?;
            return Ok((Cow::Borrowed(book), start));
        };
        let book = Book::open(path).with_context(|| self.name())?;
        let start = self.start_in(&book)?;
        book.check_variant(start.variant()).with_context(|| self.name())?;
        Ok((Cow::Owned(book), start))
    }

    /// The book, and those of the variant's starts that it knows, unless the flags name one.
    pub fn open_with_starts(&self) -> Result<(Cow<'static, Book>, Vec<AnyPosition>)> {
        let (book, start) = self.open()?;
        let is_fixed = self.start.fen.is_some() || self.start.position.is_some();
        let mut starts = if is_fixed { vec![start] } else { start.variant().starts() };
        starts.retain(|start| !book.known_moves(start).is_empty());
        ensure!(!starts.is_empty(), "{} has no move for the start position", self.name());
        Ok((book, starts))
    }

    /// Without flags, the first start that the book knows, with Symchess before the others.
    fn start_in(&self, book: &Book) -> Result<AnyPosition> {
        let (flags, defaults) = (&self.start, self.start.defaults(None)?);
        if let Some(start) = defaults.start.or(defaults.variant.map(Variant::start)) {
            return Ok(start);
        }
        let variants = [Variant::SYMCHESS].into_iter().chain(Variant::known());
        let variants = variants.filter_map(|variant| flags.game.variant_or(variant).ok());
        let held: Vec<Variant> =
            variants.filter(|&variant| book.check_variant(variant).is_ok()).collect();
        let known = held
            .iter()
            .flat_map(|variant| variant.starts())
            .find(|start| !book.known_moves(start).is_empty());
        known.or(held.first().map(|variant| variant.start())).map_or_else(|| flags.resolve(), Ok)
    }
}
