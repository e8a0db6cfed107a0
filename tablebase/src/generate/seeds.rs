//! What a stage's solution starts from: the mates, and the exits sorted by their distance.

use twofold_rules::{Bitboard, Color, Geometry};

use super::exits::{BestExits, Exits};
use crate::distance::{Distance, Metric};

/// Positions of one row that are won, and others that are lost, for the side to move.
#[derive(Clone, Copy)]
pub(super) struct Decided<G: Geometry> {
    pub row: usize,
    pub won: Bitboard<G>,
    pub lost: Bitboard<G>,
}

/// The positions of a row, before anything is decided.
pub(super) struct Start<G: Geometry> {
    pub row: usize,
    pub legal: Bitboard<G>,
    pub with_exit: Bitboard<G>,
}

/// The seeds of one group and side to move.
pub(super) struct Seeds<G: Geometry> {
    pub starts: Vec<Start<G>>,
    /// By metric and ply, the positions whose best exit wins or loses in that many plies. Checks
    /// without an exit count as losses in 0: they are mates unless a quiet move escapes.
    due: [Vec<Vec<Decided<G>>>; 2],
}

impl<G: Geometry> Seeds<G> {
    /// The seeds of some rows of a group, for each side to move.
    pub fn gather(exits: &Exits<G>, group: usize, rows: &[usize]) -> [Self; 2] {
        let (problem, mut best) = (exits.problem, BestExits::none());
        Color::ALL.map(|turn| {
            let mut seeds = Self { starts: Vec::new(), due: [Vec::new(), Vec::new()] };
            for &row in rows {
                let placement = problem.placement(group, row);
                if !problem.index.is_possible(placement) {
                    continue;
                }
                exits.find(turn, placement, &mut best);
                let legal = problem.men.legal(turn, placement);
                let in_check = legal & !problem.men.legal(!turn, placement);
                seeds.starts.push(Start { row, legal, with_exit: best.squares });
                for metric in 0..exits.solved.len() {
                    seeds.add(metric, row, in_check & !best.squares, Distance::MATED);
                    for square in best.squares {
                        let value = best.values[square.index()][metric];
                        seeds.add(metric, row, Bitboard::single(square), value);
                    }
                }
            }
            seeds
        })
    }

    #[inline(always)]
    fn add(&mut self, metric: usize, row: usize, squares: Bitboard<G>, value: Distance) {
        if value == Distance::DRAW || squares.is_empty() {
            return;
        }
        let (due, ply) = (&mut self.due[metric], value.plies() as usize);
        if due.len() <= ply {
            due.resize(ply + 1, Vec::new());
        }
        let (won, lost) =
            if value.sign() > 0 { (squares, Bitboard::EMPTY) } else { (Bitboard::EMPTY, squares) };
        match due[ply].last_mut() {
            Some(last) if last.row == row => {
                (last.won, last.lost) = (last.won | won, last.lost | lost)
            }
            _ => due[ply].push(Decided { row, won, lost }),
        }
    }

    pub fn due(&self, metric: Metric, ply: u32) -> &[Decided<G>] {
        self.due[metric as usize].get(ply as usize).map_or(&[], Vec::as_slice)
    }

    /// The first ply from which nothing more is due.
    pub fn horizon(&self, metric: Metric) -> u32 {
        self.due[metric as usize].len() as u32
    }
}
