//! The counts and records of an ending.

use rayon::prelude::*;
use twofold_rules::{Color, Geometry};

use crate::distance::FIFTY_MOVES;
use crate::generate::{GroupValues, Problem};
use crate::index::Placement;

/// The results for one side to move, over all legal placements: no symmetry is removed, the men
/// of a pair are told apart, and no pawn stands behind the rank that it starts on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// The wins, as if there were no fifty-move rule.
    pub wins: u64,
    /// The draws, likewise.
    pub draws: u64,
    /// The losses, likewise.
    pub losses: u64,
    /// The wins that the fifty-move rule spoils, even from a halfmove clock of 0.
    pub cursed_wins: u64,
    /// The moves of the longest win.
    pub longest_mate: u64,
    /// The most moves that a win needs before a capture, pawn move or mate.
    pub longest_zeroing: u64,
    /// The number of an entry with the longest mate.
    pub(crate) longest_entry: u64,
}

impl Statistics {
    pub(crate) const FIELDS: usize = 7;

    pub(crate) fn fields(&mut self) -> [&mut u64; Self::FIELDS] {
        [
            &mut self.wins,
            &mut self.draws,
            &mut self.losses,
            &mut self.cursed_wins,
            &mut self.longest_mate,
            &mut self.longest_zeroing,
            &mut self.longest_entry,
        ]
    }

    /// The statistics for each side to move.
    pub(crate) fn count<G: Geometry>(
        problem: &Problem<G>,
        dtm: &[GroupValues],
        dtz: &[GroupValues],
    ) -> [Self; 2] {
        Color::ALL.map(|turn| {
            let count =
                |group: usize| Self::of_group(problem, group, turn, [&dtm[group], &dtz[group]]);
            (0..dtm.len()).into_par_iter().map(count).reduce(Self::default, Self::merge)
        })
    }

    fn of_group<G: Geometry>(
        problem: &Problem<G>,
        group: usize,
        turn: Color,
        values: [&GroupValues; 2],
    ) -> Self {
        let (index, mut total) = (&problem.index, Self::default());
        let weight = index.folding.weight(group);
        for row in 0..index.rows_per_group() {
            let placement = problem.placement(group, row);
            if !index.is_possible(placement) || has_pawn_behind_its_start(problem, placement) {
                continue;
            }
            let (block, start) = index.split(row);
            let [dtm, dtz] =
                values.map(|sides| &sides[turn.index()][block][start..][..G::SIZE.area()]);
            // Illegal entries hold draws, so whole rows can be counted, which compiles to vectors.
            let (mut wins, mut losses, mut cursed, mut mate, mut zeroing) = (0, 0, 0, 0, 0);
            for (dtm, dtz) in dtm.iter().zip(dtz) {
                let is_win = u16::from(dtm.0 > 0);
                let [dtm_plies, dtz_plies] = [dtm, dtz].map(|value| is_win * value.plies() as u16);
                (wins, losses) = (wins + is_win, losses + u16::from(dtm.0 < 0));
                cursed += u16::from(dtz_plies > FIFTY_MOVES as u16);
                (mate, zeroing) = (dtm_plies.max(mate), dtz_plies.max(zeroing));
            }
            let longest_mate = u64::from(mate.div_ceil(2));
            let king = dtm.iter().position(|value| value.0 > 0 && value.plies() == mate.into());
            let legal = problem.men.legal(turn, placement).count();
            total = total.merge(Self {
                wins: weight * u64::from(wins),
                draws: weight * u64::from(legal - u32::from(wins + losses)),
                losses: weight * u64::from(losses),
                cursed_wins: weight * u64::from(cursed),
                longest_mate,
                longest_zeroing: zeroing.div_ceil(2).into(),
                longest_entry: ((group * index.rows_per_group() + row) * G::SIZE.area()
                    + king.unwrap_or(0)) as u64,
            });
        }
        total
    }

    fn merge(self, other: Self) -> Self {
        let longest = if other.longest_mate > self.longest_mate { other } else { self };
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            cursed_wins: self.cursed_wins + other.cursed_wins,
            longest_zeroing: self.longest_zeroing.max(other.longest_zeroing),
            ..longest
        }
    }
}

/// A FEN may put a pawn there on 10x10, and tables hold it, but no game can reach it.
fn has_pawn_behind_its_start<G: Geometry>(problem: &Problem<G>, placement: Placement) -> bool {
    problem.men.0.iter().zip(placement.men).any(|(man, square)| {
        let rank = G::SIZE.relative_rank(man.piece.color(), G::SIZE.rank(square));
        man.is_pawn() && rank < G::SIZE.pawn_rank()
    })
}
