//! Fabien Letouzey's Polyglot format: sorted 16-byte entries, with no checksum.
//!
//! Readers pass over entries with key 0, so the other eight bytes of those can hold a header. Ours
//! is the book in our own format, with its scores and results, after zeros that fill up an entry.

use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Position};
use twofold_rules::{AnyPosition, Move, MoveKind, Square};

use crate::table::{Entry, Scope, Table};
use crate::{BookError, native};

/// After the common fields come four bytes for learning, which we ignore.
const ENTRY_BYTES: usize = 16;
const NO_KEY: [u8; 8] = [0; 8];
/// Codes from here up would promote to something beyond a queen.
const FIRST_BAD_CODE: u16 = 5 << 12;

pub(crate) fn key(position: &AnyPosition) -> Option<u64> {
    Some(position.to_shakmaty()?.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0)
}

/// Polyglot has the king take its rook to castle, as [`Move`] does.
pub(crate) fn encode(chosen: Move) -> u16 {
    let promotion = chosen.promotion().map_or(0, |role| role.index() as u16);
    promotion << 12 | encode_squares(chosen.from(), chosen.to())
}

fn encode_squares(from: Square, to: Square) -> u16 {
    (from.index() << 6 | to.index()) as u16
}

pub(crate) fn decode(position: &AnyPosition, code: u16) -> Option<Move> {
    let legal = position.legal_moves();
    // Some books write castling as the king's two-square move instead.
    let is_king_move = |found: &&Move| {
        found.kind() == MoveKind::Castle
            && code == encode_squares(found.from(), position.variant().castling_targets(**found).0)
    };
    let exact = legal.iter().find(|&&found| encode(found) == code);
    exact.or_else(|| legal.iter().find(is_king_move)).copied()
}

/// With no checksum, the length, the order and the move codes are all that can show damage.
pub(crate) fn read(bytes: &[u8]) -> Result<Table, BookError> {
    let refuse = |cause| Err(BookError::NotPolyglot(cause));
    let (records, rest) = bytes.as_chunks::<ENTRY_BYTES>();
    if !rest.is_empty() {
        return refuse(format!("its {} bytes are no multiple of {ENTRY_BYTES}", bytes.len()));
    }
    let mut entries: Vec<Entry> = Vec::with_capacity(records.len());
    for (number, &[common @ .., _, _, _, _]) in (1_u64..).zip(records) {
        let entry = Entry::from_bytes(common);
        if entries.last().is_some_and(|last| last.key > entry.key) {
            return refuse(format!("entry {number} is out of order"));
        }
        if entry.key != 0 {
            if entry.code >= FIRST_BAD_CODE {
                return refuse(format!("entry {number} holds no move"));
            }
            entries.push(entry);
        }
    }
    if entries.is_empty() {
        return Err(BookError::Empty);
    }
    // Another program may have edited the entries, and then the header no longer tells of them.
    let is_current = |table: &Table| {
        table.scope == Scope::EightByEight && table.plain_entries().eq(entries.iter().copied())
    };
    let own = read_header(records).filter(is_current);
    Ok(own.unwrap_or_else(|| Table::plain(Scope::EightByEight, entries)))
}

fn read_header(records: &[[u8; ENTRY_BYTES]]) -> Option<Table> {
    let bytes = records.iter().map_while(|record| record.strip_prefix(&NO_KEY)).flatten();
    let header: Vec<u8> = bytes.copied().skip_while(|&byte| byte == 0).collect();
    native::read(&header).ok()?.pop()
}

pub(crate) fn write(table: &Table) -> Vec<u8> {
    let mut bytes = Vec::new();
    if table.has_notes() {
        for part in native::write(std::slice::from_ref(table)).rchunks(NO_KEY.len()).rev() {
            bytes.resize(bytes.len() + ENTRY_BYTES - part.len(), 0);
            bytes.extend(part);
        }
    }
    for entry in table.plain_entries() {
        entry.write(&mut bytes);
        bytes.extend([0; ENTRY_BYTES - Entry::BYTES]);
    }
    bytes
}
