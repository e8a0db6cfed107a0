//! Collecting moves into a book.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use twofold_rules::pgn::{GameResult, Record};
use twofold_rules::{AnyPosition, Move};

use crate::Book;
use crate::table::{Entry, Scope, Table};

/// Adds up the weights of moves. The book does not depend on the order in which they come.
///
/// ```
/// use twofold_book::{Book, Builder};
/// use twofold_rules::{Ranks, Variant};
///
/// let start = Variant::SYMCHESS.start();
/// let push = start.parse_move("e5", Ranks::FromOne)?;
/// let mut builder = Builder::default();
/// builder.add(&start, push, 10);
/// let book = Book::from_bytes(&builder.finish(1).to_bytes())?;
/// assert_eq!(book.moves(&start)[0].chosen, push);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Builder {
    /// By the key of the position and the code of the move.
    tallies: HashMap<Scope, BTreeMap<(u64, u16), Tally>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    times: u32,
    weight: u32,
}

impl Builder {
    /// Adds weight to a legal move of a position.
    pub fn add(&mut self, position: &AnyPosition, chosen: Move, weight: u32) {
        let scope = Scope::of(position.variant());
        let Some(key) = scope.key(position) else { return };
        let tally =
            self.tallies.entry(scope).or_default().entry((key, scope.encode(chosen))).or_default();
        tally.times = tally.times.saturating_add(1);
        tally.weight = tally.weight.saturating_add(weight);
    }

    /// Adds the first plies of a main line, up to any null move. As in Polyglot, a move gains 2
    /// from a win and 1 from a draw; a game without a result counts as a draw.
    pub fn add_game(&mut self, record: &Record, plies: usize) {
        let mut position = record.start.clone();
        let moves = record.main_line.plies.iter().take(plies).map(|ply| ply.chosen);
        for chosen in moves.take_while(|&chosen| chosen != Move::NULL) {
            let weight = match record.result {
                GameResult::Win(winner) => 2 * u32::from(winner == position.turn()),
                GameResult::Draw | GameResult::Unknown => 1,
            };
            self.add(&position, chosen, weight);
            position = position.after(chosen);
        }
    }

    /// The book of the moves that have some weight and were added at least so many times.
    pub fn finish(self, minimum_times: u32) -> Book {
        let mut tables = Vec::new();
        for (scope, tallies) in self.tallies {
            let kept: Vec<Weighted> = (tallies.into_iter())
                .filter(|(_, tally)| tally.times >= minimum_times && tally.weight > 0)
                .map(|((key, code), tally)| Weighted { key, code, weight: tally.weight.into() })
                .collect();
            let positions = kept.chunk_by(|left, right| left.key == right.key);
            tables.push(Table { scope, entries: positions.flat_map(scaled).collect() });
        }
        tables.retain(|table| !table.entries.is_empty());
        tables.sort_by_cached_key(|table| table.scope.to_string());
        Book { tables }
    }
}

struct Weighted {
    key: u64,
    code: u16,
    weight: u64,
}

/// The moves of one position, the heaviest first, with weights that fit 16 bits and stay above 0.
fn scaled(moves: &[Weighted]) -> Vec<Entry> {
    let limit = u64::from(u16::MAX);
    let heaviest = moves.iter().map(|found| found.weight).fold(limit, u64::max);
    let entry = |&Weighted { key, code, weight }: &Weighted| Entry {
        key,
        code,
        weight: (weight * limit).div_ceil(heaviest) as u16,
    };
    let mut entries: Vec<Entry> = moves.iter().map(entry).collect();
    entries.sort_by_key(|entry| Reverse(entry.weight));
    entries
}
