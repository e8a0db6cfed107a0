//! The moves of one variant, sorted by the keys of their positions.

use std::cmp::Reverse;
use std::fmt;

use twofold_rules::{AnyPosition, Leap, Move, Size, Variant};

use crate::note::Note;
use crate::{BookMove, polyglot};

/// Which positions a table is for, and so how its keys and moves are coded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scope {
    /// Coded as in Polyglot. The 8x8 games differ only in castling rights, which the key includes.
    EightByEight,
    /// Coded by `key` and `pack` of the rules.
    Symchess(Variant),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub key: u64,
    pub code: u16,
    pub weight: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub scope: Scope,
    entries: Vec<Entry>,
    /// One for each entry, or none at all, as in the large books of other programs.
    notes: Vec<Note>,
}

impl Scope {
    pub fn of(variant: Variant) -> Self {
        match variant.size() {
            Size::Eight => Self::EightByEight,
            Size::Ten => Self::Symchess(variant),
        }
    }

    pub fn key(self, position: &AnyPosition) -> Option<u64> {
        match self {
            Self::EightByEight => polyglot::key(position),
            Self::Symchess(_) => Some(position.key()),
        }
    }

    pub fn encode(self, chosen: Move) -> u16 {
        match self {
            Self::EightByEight => polyglot::encode(chosen),
            Self::Symchess(_) => chosen.pack(),
        }
    }

    /// Gives `None` unless the code is that of a legal move, since the file may be damaged.
    fn decode(self, position: &AnyPosition, code: u16) -> Option<Move> {
        match self {
            Self::EightByEight => polyglot::decode(position, code),
            Self::Symchess(_) => position.unpack(code),
        }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::EightByEight => formatter.pad("the 8x8 games (chess, chess960, tsc)"),
            Self::Symchess(variant) => formatter.pad(&describe(variant)),
        }
    }
}

/// A variant's name, with its Unicorn if that was changed.
pub(crate) fn describe(variant: Variant) -> String {
    match variant.unicorn() {
        _ if !variant.is_built_in() => variant.descriptor(),
        Leap::UNICORN => variant.to_string(),
        changed => format!("{variant} with Unicorn {changed}"),
    }
}

impl Entry {
    pub const BYTES: usize = 12;

    /// Both formats begin an entry with these big-endian fields.
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        let [key @ .., code_high, code_low, weight_high, weight_low] = bytes;
        Self {
            key: u64::from_be_bytes(key),
            code: u16::from_be_bytes([code_high, code_low]),
            weight: u16::from_be_bytes([weight_high, weight_low]),
        }
    }

    pub fn write(self, bytes: &mut Vec<u8>) {
        bytes.extend(self.key.to_be_bytes());
        bytes.extend(self.code.to_be_bytes());
        bytes.extend(self.weight.to_be_bytes());
    }
}

impl Table {
    /// The rows must come in the order of their keys.
    pub fn new(scope: Scope, rows: impl IntoIterator<Item = (Entry, Note)>) -> Self {
        let (entries, mut notes): (Vec<Entry>, Vec<Note>) = rows.into_iter().unzip();
        if notes.iter().all(|&note| note == Note::default()) {
            notes = Vec::new();
        }
        Self { scope, entries, notes }
    }

    pub fn plain(scope: Scope, entries: Vec<Entry>) -> Self {
        Self { scope, entries, notes: Vec::new() }
    }

    pub fn has_notes(&self) -> bool {
        !self.notes.is_empty()
    }

    pub fn rows(&self) -> impl Iterator<Item = (Entry, Note)> {
        self.rows_from(0)
    }

    /// What a format without notes can hold. A move that has nothing but its note is left out.
    pub fn plain_entries(&self) -> impl Iterator<Item = Entry> {
        self.entries.iter().copied().filter(|entry| entry.weight > 0 || !self.has_notes())
    }

    pub fn moves(&self, position: &AnyPosition) -> Vec<BookMove> {
        let Some(key) = self.scope.key(position) else { return Vec::new() };
        let first = self.entries.partition_point(|entry| entry.key < key);
        let rows = self.rows_from(first).take_while(|(entry, _)| entry.key == key);
        // Book editors delete a move by giving it no weight.
        let mut moves: Vec<BookMove> = rows
            .filter(|&(entry, note)| entry.weight > 0 || note != Note::default())
            .filter_map(|(entry, note)| {
                Some(note.on(self.scope.decode(position, entry.code)?, entry.weight))
            })
            .collect();
        moves.sort_by_key(|found| Reverse(found.weight));
        moves
    }

    fn rows_from(&self, first: usize) -> impl Iterator<Item = (Entry, Note)> {
        let note = |place: usize| self.notes.get(place).copied().unwrap_or_default();
        (first..self.entries.len()).map(move |place| (self.entries[place], note(place)))
    }
}
