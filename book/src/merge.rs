//! Making a book of whole positions, and one book of several.

use std::collections::HashMap;

use twofold_rules::AnyPosition;

use crate::note::Note;
use crate::table::{Entry, Scope, Table};
use crate::{Book, BookMove};

/// A move, with the number of the source that it comes from.
type Row = (usize, Entry, Note);

impl Book {
    /// The book of these positions and their legal moves. Of two equal positions the first counts.
    pub fn from_positions<'a>(
        positions: impl IntoIterator<Item = (&'a AnyPosition, &'a [BookMove])>,
    ) -> Self {
        let mut rows: HashMap<Scope, Vec<Row>> = HashMap::new();
        for (source, (position, moves)) in positions.into_iter().enumerate() {
            let scope = Scope::of(position.variant());
            let Some(key) = scope.key(position) else { continue };
            for known in moves {
                let entry = Entry { key, code: scope.encode(known.chosen), weight: known.weight };
                rows.entry(scope).or_default().push((source, entry, Note::of(known)));
            }
        }
        Self::of_rows(rows)
    }

    /// All of the books' positions. Each has the moves of the first book that knows it.
    pub fn merged(books: &[&Self]) -> Self {
        let mut rows: HashMap<Scope, Vec<Row>> = HashMap::new();
        for (source, book) in books.iter().enumerate() {
            for table in &book.tables {
                let own = table.rows().map(|(entry, note)| (source, entry, note));
                rows.entry(table.scope).or_default().extend(own);
            }
        }
        Self::of_rows(rows)
    }

    fn of_rows(rows: HashMap<Scope, Vec<Row>>) -> Self {
        Self::of_tables(rows.into_iter().map(|(scope, mut rows)| {
            rows.sort_by_key(|(_, entry, _)| entry.key);
            rows.dedup_by(|later, kept| later.1.key == kept.1.key && later.0 != kept.0);
            Table::new(scope, rows.into_iter().map(|(_, entry, note)| (entry, note)))
        }))
    }
}
