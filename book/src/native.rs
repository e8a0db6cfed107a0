//! Our own format. Numbers are big-endian.
//!
//! | Bytes | Content |
//! |--:|---|
//! | 8 | `2foldBK` and a line feed |
//! | 2 | The version, 1 |
//! | | A table for each game |
//! | 4 | The CRC-32 of all that comes before |
//!
//! A table has the length of its name (1), the name, the number of entries (8), and the entries in
//! the order of their keys: key (8), move (2), weight (2). The table `8x8` has Polyglot's keys and
//! moves. The others are named by a variant's descriptor and its Unicorn's move, as in `symchess C`, and have
//! the keys of `Position::key` and the moves of `Move::pack`.

use twofold_rules::{Size, Variant, excerpt};

use crate::BookError;
use crate::table::{Entry, Scope, Table};

pub(crate) const MAGIC: &[u8; 8] = b"2foldBK\n";
const VERSION: u16 = 1;
const EIGHT_BY_EIGHT: &str = "8x8";
const CUT_SHORT: BookError = BookError::Damaged("it is cut short");

pub(crate) fn write(tables: &[Table]) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    bytes.extend(VERSION.to_be_bytes());
    for table in tables {
        let name = match table.scope {
            Scope::EightByEight => EIGHT_BY_EIGHT.to_owned(),
            Scope::Symchess(variant) => format!("{} {}", variant.descriptor(), variant.unicorn()),
        };
        bytes.push(name.len() as u8);
        bytes.extend(name.bytes());
        bytes.extend((table.entries.len() as u64).to_be_bytes());
        table.entries.iter().for_each(|entry| entry.write(&mut bytes));
    }
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    bytes
}

/// Reads bytes that begin with [`MAGIC`].
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Table>, BookError> {
    let (checked, checksum) = bytes.split_last_chunk().ok_or(CUT_SHORT)?;
    let mut rest = checked.get(MAGIC.len()..).ok_or(CUT_SHORT)?;
    let version = u16::from_be_bytes(take(&mut rest)?);
    if version != VERSION {
        return Err(BookError::Version { found: version, known: VERSION });
    }
    if crc32fast::hash(checked) != u32::from_be_bytes(*checksum) {
        return Err(BookError::Damaged("its checksum is wrong"));
    }
    let mut tables = Vec::new();
    while !rest.is_empty() {
        tables.push(read_table(&mut rest)?);
    }
    Ok(tables)
}

fn read_table(rest: &mut &[u8]) -> Result<Table, BookError> {
    let [name_length] = take(rest)?;
    let name = String::from_utf8_lossy(rest.split_off(..name_length.into()).ok_or(CUT_SHORT)?);
    let scope = parse_scope(&name).ok_or_else(|| BookError::UnknownVariant(excerpt(&name)))?;
    let count = u64::from_be_bytes(take(rest)?);
    let entries: Vec<Entry> =
        (0..count).map(|_| take(rest).map(Entry::from_bytes)).collect::<Result<_, _>>()?;
    if !entries.is_sorted_by_key(|entry| entry.key) {
        return Err(BookError::Damaged("its entries are out of order"));
    }
    Ok(Table { scope, entries })
}

fn parse_scope(name: &str) -> Option<Scope> {
    if name == EIGHT_BY_EIGHT {
        return Some(Scope::EightByEight);
    }
    let (variant, unicorn) = name.split_once(' ')?;
    let variant = variant.parse::<Variant>().ok()?.with_unicorn(unicorn.parse().ok()?);
    (variant.size() == Size::Ten).then_some(Scope::Symchess(variant))
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], BookError> {
    let (taken, after) = rest.split_first_chunk().ok_or(CUT_SHORT)?;
    *rest = after;
    Ok(*taken)
}
