//! Cutting a game into batches of positions, and putting their findings back in order.
//!
//! Batches have a fixed size, and each begins with an empty transposition table. So it does not
//! matter which engine searches a batch, or when.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;

use twofold_rules::{Game, Move};

use crate::{Finding, Status};

/// Large enough that neighbouring positions share a transposition table, and small enough that a
/// short game still keeps several threads busy.
pub(crate) const POSITIONS_PER_BATCH: usize = 10;

/// An older position cannot come again before the fifty-move rule has drawn the game. Leaving the
/// rest out makes a batch cost the same however long the game is.
const REMEMBERED_PLIES: usize = 100;

/// Neighbouring positions of a game.
pub(crate) struct Batch {
    /// The last of them, with its recent history.
    pub game: Game,
    /// Each as the number of moves before it in the whole game.
    pub plies: Range<usize>,
    /// The move with which the game went on.
    pub next: Option<Move>,
}

pub(crate) fn batches(whole: &Game, plies: Range<usize>) -> impl Iterator<Item = Batch> {
    let (end, moves) = (plies.end, whole.moves());
    let (mut start, mut skipped) = (whole.start().clone(), 0);
    plies.step_by(POSITIONS_PER_BATCH).map(move |first| {
        while skipped + REMEMBERED_PLIES < first {
            start = start.after(moves[skipped]);
            skipped += 1;
        }
        let plies = first..end.min(first + POSITIONS_PER_BATCH);
        let mut game = Game::new(start.clone());
        moves[skipped..plies.end - 1].iter().for_each(|&played| game.play(played));
        Batch { game, next: moves.get(plies.end - 1).copied(), plies }
    })
}

pub(crate) enum Event {
    /// An iteration of this depth is complete.
    Deepened(u32),
    /// The position after so many plies is finished.
    Found(usize, Finding),
}

/// Holds findings back until those before them have come.
pub(crate) struct Collector {
    early: HashMap<usize, Finding>,
    next_ply: usize,
    status: Status,
}

impl Collector {
    pub fn new(plies: Range<usize>) -> Self {
        let status = Status { total: plies.len(), ..Status::default() };
        Self { early: HashMap::new(), next_ply: plies.start, status }
    }

    /// Gives the findings whose turn has now come.
    pub fn accept(&mut self, event: Event) -> Vec<Finding> {
        match event {
            Event::Deepened(depth) => self.status.depth = depth,
            Event::Found(ply, finding) => {
                self.status.done += 1;
                self.early.insert(ply, finding);
            }
        }
        iter::from_fn(|| self.early.remove(&self.next_ply).inspect(|_| self.next_ply += 1))
            .collect()
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn is_complete(&self) -> bool {
        self.status.done == self.status.total
    }
}

#[cfg(test)]
mod tests {
    use twofold_rules::{Outcome, Ranks, Variant};

    use super::*;

    #[test]
    fn a_batch_of_a_long_game_is_short_and_knows_its_repetitions() {
        let mut game = Game::new(Variant::CHESS.start());
        for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(500).into_iter().chain(["e4", "e5"]) {
            game.play(game.position().parse_move(text, Ranks::FromOne).unwrap());
        }
        for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(4) {
            game.play(game.position().parse_move(text, Ranks::FromOne).unwrap());
        }
        let all: Vec<Batch> = batches(&game, 0..game.moves().len() + 1).collect();
        let longest = all.iter().map(|batch| batch.game.moves().len()).max();
        assert_eq!(longest, Some(REMEMBERED_PLIES + POSITIONS_PER_BATCH - 1));
        let last = &all.last().unwrap().game;
        assert_eq!((last.position(), last.outcome()), (game.position(), Some(Outcome::Repetition)));
    }
}
