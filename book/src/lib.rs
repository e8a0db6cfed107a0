//! Opening books: Polyglot for the 8x8 games, and a format of our own that also holds 10x10.
//!
//! ```
//! use twofold_book::Builder;
//! use twofold_rules::{Ranks, Variant};
//!
//! let start = Variant::SYMCHESS.start();
//! let first = start.parse_move("e5", Ranks::FromOne)?;
//! let mut builder = Builder::default();
//! builder.add(&start, first, 3);
//! let book = builder.finish(1);
//! assert_eq!(book.pick(&start, &mut fastrand::Rng::new()), Some(first));
//! # Ok::<(), twofold_rules::MoveError>(())
//! ```

mod builder;
mod built_in;
mod error;
mod merge;
mod native;
mod note;
mod polyglot;
mod results;
mod table;

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use twofold_engine::Score;
use twofold_rules::{AnyPosition, Game, Move, Variant};

pub use builder::Builder;
pub use error::BookError;
pub use results::Results;
use table::{Scope, Table};

/// Moves for the positions of one or more variants, with their weights, scores and results.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book {
    tables: Vec<Table>,
}

/// A legal move that a book knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    /// The move.
    pub chosen: Move,
    /// How often to play it, relative to the other moves of its position. With 0, never.
    pub weight: u16,
    /// For the side that plays it, if it was searched.
    pub score: Option<Score>,
    /// How often fallible players choose it, in percent, if it was searched.
    pub appeal: u8,
    /// Whether its position had a deeper search than the rest, and that chose this move.
    pub is_deep_choice: bool,
    /// The games in which it was played.
    pub results: Results,
}

impl Book {
    /// Reads and checks a whole book, in either format.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        // Reading a pipe or a device might never end.
        if !fs::metadata(path).map_err(BookError::Io)?.is_file() {
            return Err(BookError::NotAFile);
        }
        Self::from_bytes(&fs::read(path).map_err(BookError::Io)?)
    }

    /// Checks the contents of a book file, in either format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BookError> {
        let is_native = bytes.starts_with(native::MAGIC);
        let tables = if is_native { native::read(bytes)? } else { vec![polyglot::read(bytes)?] };
        Ok(Self { tables })
    }

    /// The contents of a book file: Polyglot if that can hold the book, otherwise our own format.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.polyglot_table().map_or_else(|| self.to_native_bytes(), polyglot::write)
    }

    /// The contents of a file in our own format, which is smaller than Polyglot's.
    pub fn to_native_bytes(&self) -> Vec<u8> {
        native::write(&self.tables)
    }

    /// A checksum of the moves and weights alone. Match journals hold it, so it must never change.
    pub fn fingerprint(&self) -> u32 {
        let plain = |table: &Table| Table::plain(table.scope, table.plain_entries().collect());
        crc32fast::hash(&match self.polyglot_table() {
            Some(table) => polyglot::write(&plain(table)),
            None => native::outline(&self.tables),
        })
    }

    /// Whether every move has a score.
    pub fn is_searched(&self) -> bool {
        self.tables.iter().flat_map(Table::rows).all(|(_, note)| note.score().is_some())
    }

    /// Refuses a variant that the book is not for.
    pub fn check_variant(&self, variant: Variant) -> Result<(), BookError> {
        if self.table(variant).is_some() {
            return Ok(());
        }
        let wanted = table::describe(variant);
        Err(BookError::OtherVariant { held: self.variants(), wanted })
    }

    /// The variants that the book is for, in words.
    pub fn variants(&self) -> String {
        let names: Vec<String> = self.tables.iter().map(|table| table.scope.to_string()).collect();
        if names.is_empty() { "no game".to_owned() } else { names.join(", ") }
    }

    /// How many moves the book plays, over all positions.
    pub fn move_count(&self) -> usize {
        self.tables.iter().flat_map(Table::rows).filter(|(entry, _)| entry.weight > 0).count()
    }

    /// The moves that the book plays in a position, the heaviest first.
    pub fn moves(&self, position: &AnyPosition) -> Vec<BookMove> {
        self.known_moves(position).into_iter().filter(|known| known.weight > 0).collect()
    }

    /// As [`Book::moves`], followed by those that it knows of but would not play.
    pub fn known_moves(&self, position: &AnyPosition) -> Vec<BookMove> {
        self.table(position.variant()).map_or_else(Vec::new, |table| table.moves(position))
    }

    /// One of the book's moves, drawn in proportion to its weight.
    pub fn pick(&self, position: &AnyPosition, random: &mut fastrand::Rng) -> Option<Move> {
        draw_lots(&self.moves(position), random)
    }

    /// As [`Book::pick`], for a game. A book knows positions and not how they arose, so it gives no
    /// move that draws or brings a position back, and none at all once a draw is near.
    pub fn pick_in_game(&self, game: &Game, random: &mut fastrand::Rng) -> Option<Move> {
        /// From this halfmove clock, the move or its reply could complete the fifty moves.
        const LATE_CLOCK: u16 = 98;
        let (position, mut moves) = (game.position(), self.moves(game.position()));
        let mut seen = HashSet::from([position.key()]);
        let is_new = |&key: &u64| seen.insert(key);
        if moves.is_empty()
            || position.halfmove_clock() >= LATE_CLOCK
            || !game.repetition_history().iter().all(is_new)
        {
            return None;
        }
        moves.retain(|found| {
            let after = Game::new(position.after(found.chosen));
            !seen.contains(&after.position().key())
                && after.outcome().is_none_or(|outcome| outcome.winner().is_some())
        });
        draw_lots(&moves, random)
    }

    fn of_tables(tables: impl IntoIterator<Item = Table>) -> Self {
        let mut tables = Vec::from_iter(tables);
        tables.sort_by_cached_key(|table| table.scope.to_string());
        Self { tables }
    }

    fn polyglot_table(&self) -> Option<&Table> {
        let [only] = &self.tables[..] else { return None };
        (only.scope == Scope::EightByEight).then_some(only)
    }

    fn table(&self, variant: Variant) -> Option<&Table> {
        self.tables.iter().find(|table| table.scope == Scope::of(variant))
    }
}

fn draw_lots(moves: &[BookMove], random: &mut fastrand::Rng) -> Option<Move> {
    let total: u64 = moves.iter().map(|found| u64::from(found.weight)).sum();
    let ticket = random.u64(..total.max(1));
    let mut passed = 0;
    let drawn = moves.iter().find(|found| {
        passed += u64::from(found.weight);
        ticket < passed
    });
    drawn.map(|found| found.chosen)
}
