//! The generator. `exits` looks up the captures and pawn moves, whose results are already known,
//! and `retrograde` works back from those and from the mates, one ply at a time.
//!
//! Pawns never go back, so a table is solved in *stages*, from the most advanced pawns to the
//! least. The groups of a stage are shared among the threads, and each writes only to its own.

mod bare_king;
mod exits;
mod retrograde;
mod seeds;

use std::sync::Arc;

use rayon::prelude::*;
use twofold_rules::{Eight, Geometry, Size, Square, Ten};

use crate::distance::Metric;
use crate::index::{Index, Placement};
use crate::men::Men;
use crate::table::{Plane, Table, empty_plane};
use crate::{Statistics, TableError, TableId};
pub(crate) use bare_king::Mates;
use exits::Exits;
use retrograde::Solver;
use seeds::Seeds;

/// The values of one group under one metric: for each side to move, a plane for each block.
pub(crate) type GroupValues = [Vec<Plane>; 2];

/// What every step of the generator needs to know about its ending.
pub(crate) struct Problem<G: Geometry> {
    pub index: Index,
    pub men: Men<G>,
    /// The squares of the men in each row of a group.
    rows: Vec<[Square; 2]>,
}

impl<G: Geometry> Problem<G> {
    fn new(id: &TableId) -> Self {
        let index = Index::new(id.ending(), G::SIZE);
        let rows = (0..index.rows_per_group()).map(|row| index.placement(row).men).collect();
        Self { index, men: Men::new(id), rows }
    }

    #[inline(always)]
    pub fn placement(&self, group: usize, row: usize) -> Placement {
        Placement { king: self.index.folding.kings[group], men: self.rows[row] }
    }

    /// The rows of each stage, in the order of solving.
    fn stages(&self) -> Vec<Vec<usize>> {
        let advance = |&row: &usize| -> u8 {
            let pawns = self.men.0.iter().zip(self.rows[row]).filter(|(man, _)| man.is_pawn());
            pawns.map(|(man, at)| G::SIZE.relative_rank(man.piece.color(), G::SIZE.rank(at))).sum()
        };
        let mut rows: Vec<usize> = (0..self.rows.len()).collect();
        rows.sort_by_key(advance);
        rows.chunk_by(|left, right| advance(left) == advance(right)).rev().map(Vec::from).collect()
    }

    fn empty_values(&self) -> Vec<GroupValues> {
        let planes = || (0..self.index.blocks_per_group()).map(|_| empty_plane(G::SIZE)).collect();
        self.index.folding.kings.par_iter().map(|_| [planes(), planes()]).collect()
    }
}

/// Solves an ending, given the tables of [`TableId::successors`].
pub(crate) fn generate(
    id: &TableId,
    successors: &[Arc<Table>],
    is_stopped: &(dyn Fn() -> bool + Sync),
) -> Result<Table, TableError> {
    match id.size() {
        Size::Eight => generate_on::<Eight>(id, successors, is_stopped),
        Size::Ten => generate_on::<Ten>(id, successors, is_stopped),
    }
}

fn generate_on<G: Geometry>(
    id: &TableId,
    successors: &[Arc<Table>],
    is_stopped: &(dyn Fn() -> bool + Sync),
) -> Result<Table, TableError> {
    let problem = &Problem::<G>::new(id);
    // Where every capture draws, the only way to win is to mate, and the two metrics agree.
    let needs_dtz = id.ending().has_pawns() || successors.iter().any(|table| table.has_wins());
    let metrics = &Metric::BOTH[..1 + usize::from(needs_dtz)];
    let mut values: Vec<Vec<GroupValues>> =
        metrics.iter().map(|_| problem.empty_values()).collect();
    let mut solver = Solver::new(problem);
    for rows in problem.stages() {
        let seed_group = |group| {
            let solved = values.iter().map(|groups| &groups[group]).collect();
            Seeds::gather(&Exits { problem, id, successors, solved }, group, &rows)
        };
        let groups = 0..problem.index.folding.kings.len();
        let seeds: Vec<[Seeds<G>; 2]> = groups.into_par_iter().map(seed_group).collect();
        for (&metric, values) in metrics.iter().zip(&mut values) {
            solver.solve(&seeds, metric, values, is_stopped)?;
        }
    }
    let statistics = Statistics::count(problem, &values[0], &values[metrics.len() - 1]);
    Ok(Table::solved(id, statistics, values))
}
