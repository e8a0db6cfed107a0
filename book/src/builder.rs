//! Collecting moves into a book.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use twofold_rules::pgn::{GameResult, Record};
use twofold_rules::{AnyPosition, Move};

use crate::note::Note;
use crate::table::{Entry, Scope, Table};
use crate::{Book, Results};

/// Adds up the weights and results of moves. The book does not depend on the order in which they come.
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
    results: Results,
}

impl Builder {
    /// Adds weight to a legal move of a position.
    pub fn add(&mut self, position: &AnyPosition, chosen: Move, weight: u32) {
        self.count(position, chosen, weight);
    }

    fn count(&mut self, position: &AnyPosition, chosen: Move, weight: u32) -> Option<&mut Tally> {
        let scope = Scope::of(position.variant());
        let key = scope.key(position)?;
        let tally =
            self.tallies.entry(scope).or_default().entry((key, scope.encode(chosen))).or_default();
        tally.times = tally.times.saturating_add(1);
        tally.weight = tally.weight.saturating_add(weight);
        Some(tally)
    }

    /// Adds the first plies of a main line, up to any null move. As in Polyglot, a move gains 2
    /// from a win and 1 from a draw; a game without a result counts as a draw.
    pub fn add_game(&mut self, record: &Record, plies: usize) {
        let (mut position, mut played) = (record.start.clone(), HashSet::new());
        let moves = record.main_line.plies.iter().take(plies).map(|ply| ply.chosen);
        for chosen in moves.take_while(|&chosen| chosen != Move::NULL) {
            let weight = match record.result {
                GameResult::Win(winner) => 2 * u32::from(winner == position.turn()),
                GameResult::Draw | GameResult::Unknown => 1,
            };
            if let Some(tally) = self.count(&position, chosen, weight)
                && played.insert((position.key(), chosen))
            {
                tally.results.add(record.result);
            }
            position = position.after(chosen);
        }
    }

    /// The book of the moves that were added at least so many times.
    pub fn finish(self, minimum_times: u32) -> Book {
        let table = |(scope, tallies): (Scope, BTreeMap<_, Tally>)| {
            let kept: Vec<_> =
                tallies.into_iter().filter(|(_, tally)| tally.times >= minimum_times).collect();
            let positions = kept.chunk_by(|((left, _), _), ((right, _), _)| left == right);
            Table::new(scope, positions.flat_map(scaled))
        };
        let tables = self.tallies.into_iter().map(table);
        Book::of_tables(tables.filter(|table| table.rows().any(|(entry, _)| entry.weight > 0)))
    }
}

/// The moves of one position, the heaviest first, with weights that fit 16 bits. None falls to 0.
fn scaled(moves: &[((u64, u16), Tally)]) -> Vec<(Entry, Note)> {
    let limit = u64::from(u16::MAX);
    let heaviest = moves.iter().map(|(_, tally)| tally.weight.into()).fold(limit, u64::max);
    let row = |&((key, code), tally): &((u64, u16), Tally)| {
        let weight = (u64::from(tally.weight) * limit).div_ceil(heaviest) as u16;
        (Entry { key, code, weight }, Note::of_games(tally.results))
    };
    let mut rows: Vec<_> = moves.iter().map(row).collect();
    rows.sort_by_key(|(entry, _)| Reverse(entry.weight));
    rows
}
