//! Retrograde analysis of one stage, a whole row at a time.
//!
//! Each ply takes moves back from the positions that the ply before decided. A move into a loss
//! wins. A move into a win makes a candidate, which loses if a look forwards finds no escape.

use std::mem::{replace, swap, take};

use rayon::prelude::*;
use twofold_rules::{Bitboard, Color, Geometry};

use super::seeds::{Decided, Seeds};
use super::{GroupValues, Problem};
use crate::TableError;
use crate::distance::{Distance, Metric};
use crate::index::Placement;
use crate::men::{king_steps, set_of};
use crate::table::Plane;

/// What other groups may read about one group and side to move.
struct Known<G: Geometry> {
    /// For each row, the legal positions that are not known to be won: the opponent's escapes.
    not_won: Vec<Bitboard<G>>,
    /// What the last ply decided.
    news: Vec<Decided<G>>,
}

/// What is still open in a row.
#[derive(Clone, Copy)]
struct Cell<G: Geometry> {
    undecided: Bitboard<G>,
    /// An exit is better than losing at this ply.
    has_exit: Bitboard<G>,
}

/// The state of one group and side to move, which only one thread touches.
struct Worker<G: Geometry> {
    group: usize,
    turn: Color,
    cells: Vec<Cell<G>>,
    /// By row. A ply writes all over these two, so each is kept small enough for the cache.
    wins: Vec<Bitboard<G>>,
    candidates: Vec<Bitboard<G>>,
    /// A bit for each row that has wins or candidates to settle.
    touched: Vec<u64>,
    news: Vec<Decided<G>>,
}

/// The memory of the analysis, which serves every stage and both metrics.
pub(super) struct Solver<'a, G: Geometry> {
    problem: &'a Problem<G>,
    known: Vec<[Known<G>; 2]>,
    workers: Vec<[Worker<G>; 2]>,
}

impl<'a, G: Geometry> Solver<'a, G> {
    pub fn new(problem: &'a Problem<G>) -> Self {
        let (rows, none) = (problem.index.rows_per_group(), Bitboard::EMPTY);
        let cell = Cell { undecided: none, has_exit: none };
        let new_group = |group| {
            let known = |_| Known { not_won: vec![none; rows], news: Vec::new() };
            let worker = |turn| {
                let (cells, touched) = (vec![cell; rows], vec![0; rows.div_ceil(64)]);
                let (wins, candidates) = (vec![none; rows], vec![none; rows]);
                Worker { group, turn, cells, wins, candidates, touched, news: Vec::new() }
            };
            (Color::ALL.map(known), Color::ALL.map(worker))
        };
        let groups = 0..problem.index.folding.kings.len();
        let (known, workers) = groups.into_par_iter().map(new_group).unzip();
        Self { problem, known, workers }
    }

    /// Writes the wins and losses of a stage into `values`, and leaves its draws as they are.
    pub fn solve(
        &mut self,
        seeds: &[[Seeds<G>; 2]],
        metric: Metric,
        values: &mut [GroupValues],
        is_stopped: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), TableError> {
        self.for_each_side(|worker, known| {
            for start in &seeds[worker.group][worker.turn.index()].starts {
                let cell = &mut worker.cells[start.row];
                (cell.undecided, cell.has_exit) = (start.legal, start.with_exit);
                known.not_won[start.row] = start.legal;
            }
        });
        let horizon = seeds.iter().flatten().map(|seeds| seeds.horizon(metric)).max().unwrap_or(0);
        let mut ply = 0;
        while ply < horizon || self.known.iter().flatten().any(|known| !known.news.is_empty()) {
            if is_stopped() {
                return Err(TableError::Cancelled);
            }
            let (problem, known) = (self.problem, &self.known);
            let groups = (&mut self.workers, &mut *values, seeds).into_par_iter().with_max_len(1);
            groups.for_each(|(workers, values, seeds)| {
                for ((worker, planes), seeds) in workers.iter_mut().zip(values).zip(seeds) {
                    worker.take_exits(seeds.due(metric, ply));
                    worker.take_moves_back(problem, known);
                    worker.settle(problem, known, ply, planes);
                }
            });
            self.for_each_side(Worker::publish);
            ply += 1;
        }
        Ok(())
    }

    fn for_each_side(&mut self, step: impl Fn(&mut Worker<G>, &mut Known<G>) + Sync) {
        (&mut self.workers, &mut self.known).into_par_iter().for_each(|(workers, known)| {
            workers.iter_mut().zip(known).for_each(|(worker, known)| step(worker, known));
        });
    }
}

impl<G: Geometry> Worker<G> {
    #[inline(always)]
    fn note(&mut self, row: usize, wins: Bitboard<G>, candidates: Bitboard<G>) {
        if wins.any() {
            self.wins[row] |= wins;
        }
        if candidates.any() {
            self.candidates[row] |= candidates;
        }
        self.touched[row / 64] |= 1 << (row % 64);
    }

    fn take_exits(&mut self, due: &[Decided<G>]) {
        for &Decided { row, won, lost } in due {
            self.cells[row].has_exit &= !lost;
            self.note(row, won, lost);
        }
    }

    fn take_moves_back(&mut self, problem: &Problem<G>, known: &[[Known<G>; 2]]) {
        let (index, opponent) = (&problem.index, (!self.turn).index());
        for &Decided { row, won, lost } in &known[self.group][opponent].news {
            let placement = problem.placement(self.group, row);
            problem.men.for_each_quiet_move(self.turn, placement, |men, clear| {
                self.note(index.row_in_group(men), lost & clear, won & clear);
            });
            if self.turn == Color::Black {
                self.note(row, king_steps(lost), king_steps(won));
            }
        }
        if self.turn == Color::Black {
            return;
        }
        for to in G::king_attacks(index.folding.kings[self.group]) {
            let fold = index.folding.fold(to);
            let news = &known[fold.group][opponent].news;
            if index.folding.kings[fold.group] == to {
                news.iter().for_each(|&Decided { row, won, lost }| self.note(row, lost, won));
                continue;
            }
            let unfold = |square| fold.symmetries[0].undo(square);
            for &Decided { row, won, lost } in news {
                let [won, lost] = [won, lost].map(|set| set_of(set.into_iter().map(unfold)));
                self.note(index.row_in_group(problem.rows[row].map(unfold)), lost, won);
            }
        }
    }

    fn settle(
        &mut self,
        problem: &Problem<G>,
        known: &[[Known<G>; 2]],
        ply: u32,
        planes: &mut [Plane],
    ) {
        for word in 0..self.touched.len() {
            let mut rows = take(&mut self.touched[word]);
            while rows != 0 {
                let row = 64 * word + rows.trailing_zeros() as usize;
                rows &= rows - 1;
                let cell = self.cells[row];
                let won = replace(&mut self.wins[row], Bitboard::EMPTY) & cell.undecided;
                let candidates = replace(&mut self.candidates[row], Bitboard::EMPTY);
                let mut lost = candidates & cell.undecided & !(cell.has_exit | won);
                if lost.any() {
                    lost = self.without_escape(problem, known, row, lost);
                }
                if (won | lost).any() {
                    self.cells[row].undecided ^= won | lost;
                    self.news.push(Decided { row, won, lost });
                    let (block, start) = (row / G::SIZE.area(), row % G::SIZE.area());
                    let entries = &mut planes[block][start * G::SIZE.area()..];
                    won.into_iter().for_each(|king| entries[king.index()] = Distance::win(ply));
                    lost.into_iter().for_each(|king| entries[king.index()] = Distance::loss(ply));
                }
            }
        }
    }

    /// Those of the candidates in which every quiet move leads to a win for the opponent.
    fn without_escape(
        &self,
        Problem { index, men, rows }: &Problem<G>,
        known: &[[Known<G>; 2]],
        row: usize,
        mut candidates: Bitboard<G>,
    ) -> Bitboard<G> {
        let escapes = |group: usize| &known[group][(!self.turn).index()].not_won;
        let placement = Placement { king: index.folding.kings[self.group], men: rows[row] };
        if self.turn == Color::Black {
            candidates &= !king_steps(escapes(self.group)[row]);
        } else {
            // A square that a man stands on gives a row with no legal position, and so no escape.
            for to in G::king_attacks(placement.king) {
                let fold = index.folding.fold(to);
                let apply = |square| fold.symmetries[0].apply(square);
                let safe = escapes(fold.group)[index.row_in_group(placement.men.map(apply))];
                candidates = if index.folding.kings[fold.group] == to {
                    candidates & !safe
                } else {
                    set_of(candidates.into_iter().filter(|&king| !safe.contains(apply(king))))
                };
                if candidates.is_empty() {
                    break;
                }
            }
        }
        if candidates.any() {
            let escapes = escapes(self.group);
            men.for_each_quiet_move(self.turn, placement, |men, clear| {
                candidates &= !(escapes[index.row_in_group(men)] & clear);
            });
        }
        candidates
    }

    fn publish(&mut self, known: &mut Known<G>) {
        for decided in &self.news {
            known.not_won[decided.row] ^= decided.won;
        }
        swap(&mut self.news, &mut known.news);
        self.news.clear();
    }
}
