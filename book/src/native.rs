//! Our own format.
//!
//! | Bytes | Content |
//! |--:|---|
//! | 8 | `2foldBK` and a line feed |
//! | 2 | The version, 2, big-endian |
//! | | A list of [`StoredTable`], one for each game, in postcard's wire format |
//! | 4 | The CRC-32 of all that comes before, big-endian |
//!
//! The table `8x8` has Polyglot's keys and moves. The others are named by a variant's descriptor and its Unicorn's move,
//! as in `symchess C`, and have the keys of `Position::key` and the moves of `Move::pack`.
//!
//! In version 1 each table is the length of its name (1), the name, the number of entries (8), and
//! the entries in the order of their keys: key (8), move (2), weight (2). All are big-endian.

use serde::{Deserialize, Serialize};
use twofold_rules::{Size, Variant, excerpt};

use crate::BookError;
use crate::note::Note;
use crate::table::{Entry, Scope, Table};

pub(crate) const MAGIC: &[u8; 8] = b"2foldBK\n";
const VERSION: u16 = 2;
const EIGHT_BY_EIGHT: &str = "8x8";
const CUT_SHORT: BookError = BookError::Damaged("it is cut short");

#[derive(Serialize, Deserialize)]
struct StoredTable {
    name: String,
    /// In the order of their keys.
    positions: Vec<StoredPosition>,
}

#[derive(Serialize, Deserialize)]
struct StoredPosition {
    /// Big-endian.
    key: [u8; 8],
    /// The code, the weight and the rest.
    moves: Vec<(u16, u16, Note)>,
}

pub(crate) fn write(tables: &[Table]) -> Vec<u8> {
    let position = |rows: &[(Entry, Note)]| StoredPosition {
        key: rows[0].0.key.to_be_bytes(),
        moves: rows.iter().map(|&(entry, note)| (entry.code, entry.weight, note)).collect(),
    };
    let stored = |table: &Table| {
        let rows: Vec<_> = table.rows().collect();
        let positions = rows.chunk_by(|left, right| left.0.key == right.0.key);
        StoredTable { name: name(table.scope), positions: positions.map(position).collect() }
    };
    let tables: Vec<StoredTable> = tables.iter().map(stored).collect();
    seal(VERSION, &postcard::to_allocvec(&tables).expect("lists of numbers can be written"))
}

/// The weighted moves as version 1 has them.
pub(crate) fn outline(tables: &[Table]) -> Vec<u8> {
    let mut body = Vec::new();
    for table in tables {
        let name = name(table.scope);
        body.push(name.len() as u8);
        body.extend(name.bytes());
        body.extend((table.plain_entries().count() as u64).to_be_bytes());
        table.plain_entries().for_each(|entry| entry.write(&mut body));
    }
    seal(1, &body)
}

fn seal(version: u16, body: &[u8]) -> Vec<u8> {
    let mut bytes = [MAGIC.as_slice(), &version.to_be_bytes(), body].concat();
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    bytes
}

pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Table>, BookError> {
    let (checked, checksum) = bytes.split_last_chunk().ok_or(CUT_SHORT)?;
    let mut body = checked.strip_prefix(MAGIC).ok_or(CUT_SHORT)?;
    let read_body = match u16::from_be_bytes(take(&mut body)?) {
        1 => read_version_1,
        VERSION => read_version_2,
        found => return Err(BookError::Version { found, known: VERSION }),
    };
    if crc32fast::hash(checked) != u32::from_be_bytes(*checksum) {
        return Err(BookError::Damaged("its checksum is wrong"));
    }
    let tables = read_body(body)?;
    if !tables.iter().all(|table| table.rows().is_sorted_by_key(|(entry, _)| entry.key)) {
        return Err(BookError::Damaged("its entries are out of order"));
    }
    Ok(tables)
}

fn read_version_2(body: &[u8]) -> Result<Vec<Table>, BookError> {
    let Ok((tables, [])) = postcard::take_from_bytes::<Vec<StoredTable>>(body) else {
        return Err(BookError::Damaged("its tables cannot be read"));
    };
    let rows = |StoredPosition { key, moves }| {
        let key = u64::from_be_bytes(key);
        moves.into_iter().map(move |(code, weight, note)| (Entry { key, code, weight }, note))
    };
    let table = |StoredTable { name, positions }| {
        Ok(Table::new(scope(&name)?, positions.into_iter().flat_map(rows)))
    };
    tables.into_iter().map(table).collect()
}

fn read_version_1(mut body: &[u8]) -> Result<Vec<Table>, BookError> {
    let (rest, mut tables) = (&mut body, Vec::new());
    while let Ok([name_length]) = take(rest) {
        let name = String::from_utf8_lossy(rest.split_off(..name_length.into()).ok_or(CUT_SHORT)?);
        let (scope, count) = (scope(&name)?, u64::from_be_bytes(take(rest)?));
        let entries = (0..count).map(|_| take(rest).map(Entry::from_bytes));
        tables.push(Table::plain(scope, entries.collect::<Result<_, _>>()?));
    }
    Ok(tables)
}

fn name(scope: Scope) -> String {
    match scope {
        Scope::EightByEight => EIGHT_BY_EIGHT.to_owned(),
        Scope::Symchess(variant) => format!("{} {}", variant.descriptor(), variant.unicorn()),
    }
}

fn scope(name: &str) -> Result<Scope, BookError> {
    let symchess = || {
        let (variant, unicorn) = name.split_once(' ')?;
        let variant = variant.parse::<Variant>().ok()?.with_unicorn(unicorn.parse().ok()?);
        (variant.size() == Size::Ten).then_some(Scope::Symchess(variant))
    };
    let found = if name == EIGHT_BY_EIGHT { Some(Scope::EightByEight) } else { symchess() };
    found.ok_or_else(|| BookError::UnknownVariant(excerpt(name)))
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], BookError> {
    let (taken, after) = rest.split_first_chunk().ok_or(CUT_SHORT)?;
    *rest = after;
    Ok(*taken)
}
