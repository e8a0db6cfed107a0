//! Version II: how high can the count go?

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicI32, Ordering};

use rayon::prelude::*;
use shakmaty::{Bitboard, Board, Color, Piece, Role};

use crate::board::army;
use crate::search::{self, Slot, Task};
use crate::{Advice, Count, Score};

/// The eight ways to turn or mirror the board.
const SYMMETRIES: [fn(Bitboard) -> Bitboard; 8] = [
    std::convert::identity,
    Bitboard::rotate_90,
    Bitboard::rotate_180,
    Bitboard::rotate_270,
    Bitboard::flip_vertical,
    Bitboard::flip_horizontal,
    Bitboard::flip_diagonal,
    Bitboard::flip_anti_diagonal,
];

/// What to maximise, and with which pieces. The default is Version II.
#[derive(Clone, Copy, Debug, Default)]
pub struct Problem {
    /// How a board is counted.
    pub count: Count,
    /// Each colour must have one bishop on a light square and one on a dark square.
    pub opposite_bishops: bool,
    /// Use White's eight pieces alone, as the classic puzzles do.
    pub white_only: bool,
}

/// The highest count found.
#[derive(Clone, Debug)]
pub struct Record {
    /// A board that reaches it.
    pub board: Board,
    /// The count.
    pub score: Score,
    /// Whether no board counts more.
    pub proven: bool,
    /// How many boards reach it, up to symmetry and colour. Only [`prove`] tells, and only for
    /// the counts of attacks: those of squares have too many to list.
    pub best_boards: Option<usize>,
    /// How many positions [`prove`] searched.
    pub nodes: u64,
}

/// Looks for the highest count in a second or so, on all cores.
pub fn search(problem: Problem) -> Record {
    let Advice { solution, proven } = search::best_within_budget(&problem.task(Bitboard::EMPTY));
    let solution = solution.expect("the pieces fit on an empty board");
    Record { board: solution.board, score: solution.score, proven, best_boards: None, nodes: 0 }
}

/// Finds the highest count by exhaustive search, on all cores.
///
/// The work is split by where the queens stand. As each part ends, `on_part` is told how many
/// parts there are in all.
pub fn prove(problem: Problem, on_part: &(dyn Fn(usize) + Sync)) -> Record {
    let found = search(problem);
    // A search for ties also lists the best boards, where that is feasible.
    let lists_ties = !problem.count.is_distinct();
    let step = Score::from(!lists_ties);
    let floor = AtomicI32::new(found.score + step);
    let parts = queen_placements(problem.white_only);
    let search_part = |&queens: &Bitboard| {
        let task = problem.task(queens);
        let mut boards = Vec::new();
        let walked =
            search::walk(&task, floor.load(Ordering::Relaxed), u64::MAX, &mut |at, score| {
                boards.push((score, task.board(at)));
                floor.fetch_max(score + step, Ordering::Relaxed).max(score + step)
            });
        on_part(parts.len());
        (boards, walked.nodes)
    };
    let (boards, nodes): (Vec<_>, Vec<u64>) =
        parts.par_iter().with_max_len(1).map(search_part).unzip();
    let mut boards: Vec<(Score, Board)> = boards.into_iter().flatten().collect();
    let score = boards.iter().map(|&(score, _)| score).fold(found.score, Score::max);
    boards.retain(|&(reached, _)| reached == score);
    let shapes: BTreeSet<_> = boards.iter().map(|(_, board)| shape(board)).collect();
    Record {
        board: boards.into_iter().next().map_or(found.board, |(_, board)| board),
        score,
        proven: true,
        best_boards: lists_ties.then_some(shapes.len()),
        nodes: nodes.into_iter().sum(),
    }
}

/// What [`prove`] finds for Version II, so that a game need not wait for it. The tests compare.
pub(crate) fn proven_maximum(count: Count) -> Score {
    match count {
        Count::Attacks => 169,
        Count::AttacksAll => 188,
        Count::Squares => 48,
        Count::SquaresAll => 64,
    }
}

/// Searches for the best way to put `hand` on `board`.
pub(crate) fn finish(board: &Board, hand: Vec<Piece>, count: Count) -> Advice {
    let anywhere = |piece| Slot { piece, origin: None, squares: Bitboard::FULL };
    search::best_within_budget(&Task::new(count, board.clone(), hand.into_iter().map(anywhere)))
}

impl Problem {
    /// The task that is left once a queen stands on each of `queens`.
    fn task(self, queens: Bitboard) -> Task {
        let colors = if self.white_only { &Color::ALL[..1] } else { &Color::ALL[..] };
        let mut board = Board::empty();
        for (square, color) in queens.into_iter().zip(colors) {
            board.set_piece_at(square, color.queen());
        }
        let mut shade = Bitboard::DARK_SQUARES;
        let slot = |piece: Piece| {
            let mut squares = Bitboard::FULL;
            if self.opposite_bishops && piece.role == Role::Bishop {
                shade = !shade;
                squares = shade;
            }
            Slot { piece, origin: None, squares }
        };
        let pieces = colors.iter().flat_map(|&color| army(color));
        let hand = pieces.filter(|piece| piece.role != Role::Queen || queens.is_empty());
        Task::new(self.count, board, hand.map(slot))
    }
}

/// The ways to place one queen or two, without those that mirror another.
fn queen_placements(only_one: bool) -> Vec<Bitboard> {
    let singles = || Bitboard::FULL.into_iter().map(Bitboard::from_square);
    let pairs = singles().flat_map(|first| singles().map(move |second| first | second));
    let wanted = pairs.filter(|queens| queens.more_than_one() != only_one);
    let least_images =
        wanted.filter_map(|queens| SYMMETRIES.map(|turn| turn(queens)).into_iter().min());
    least_images.collect::<BTreeSet<_>>().into_iter().collect()
}

/// A key that boards share when they differ only by symmetry and colour.
fn shape(board: &Board) -> Option<[Bitboard; 6]> {
    SYMMETRIES.iter().map(|turn| Role::ALL.map(|role| turn(board.by_role(role)))).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetry_leaves_10_squares_for_one_queen_and_278_pairs_for_two() {
        assert_eq!(queen_placements(true).len(), 10);
        assert_eq!(queen_placements(false).len(), 278);
    }
}
