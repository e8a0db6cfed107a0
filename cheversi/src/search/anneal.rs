//! Simulated annealing: quick, and proves nothing.

use fearless_simd::{Level, dispatch};
use shakmaty::{Board, Square};

use super::task::{Arrangement, Scored, Task};
use crate::Score;

/// The chance of accepting a loss of one point, at the start of a run and at its end.
const ATTACKS_TOLERANCE: (f32, f32) = (0.45, 0.12);
/// A count of squares moves in smaller steps, so the same loss means more.
const SQUARES_TOLERANCE: (f32, f32) = (0.15, 0.0);

#[derive(Clone, Copy)]
pub(super) enum Aim {
    Highest,
    Exactly(Score),
}

/// Anneals from `start` for at most `steps` steps, and returns what came closest to the aim.
pub(super) fn anneal(task: &Task, start: Scored, aim: Aim, steps: u32, seed: u64) -> Scored {
    let target = match aim {
        Aim::Highest => task.ceiling(),
        Aim::Exactly(goal) => goal,
    };
    if task.slots.is_empty() {
        return start;
    }
    let mut annealer = Annealer {
        task,
        target,
        choices: task.slots.iter().map(|slot| slot.squares.into_iter().collect()).collect(),
        generator: fastrand::Rng::with_seed(seed),
        board: task.board(&start.arrangement),
        current: start,
    };
    // Scoring is mostly popcounts, and a portable build gets that instruction only by dispatch.
    dispatch!(Level::new(), _simd => annealer.run(steps))
}

struct Annealer<'a> {
    task: &'a Task,
    target: Score,
    /// Each slot's squares, as a list to draw from.
    choices: Vec<Vec<Square>>,
    generator: fastrand::Rng,
    current: Scored,
    board: Board,
}

impl Annealer<'_> {
    #[inline(always)]
    fn run(&mut self, steps: u32) -> Scored {
        let is_distinct = self.task.count.is_distinct();
        let (first, last) = if is_distinct { SQUARES_TOLERANCE } else { ATTACKS_TOLERANCE };
        let cooling = (first - last) / steps as f32;
        let mut best = self.current;
        for step in 0..steps {
            if best.score == self.target {
                break;
            }
            self.step(first - cooling * step as f32);
            if self.distance(self.current.score) < self.distance(best.score) {
                best = self.current;
            }
        }
        best
    }

    #[inline(always)]
    fn step(&mut self, tolerance: f32) {
        let Some((arrangement, board)) = self.neighbour() else {
            return;
        };
        let score = self.task.count.score(&board);
        let loss = self.distance(score) - self.distance(self.current.score);
        let is_accepted = loss <= 0 || self.generator.f32() < tolerance.powi(loss);
        if is_accepted && self.task.is_playable(&arrangement) {
            self.current = Scored { arrangement, score };
            self.board = board;
        }
    }

    /// Sends a random piece to a random square. A piece that stands there takes its place.
    #[inline(always)]
    fn neighbour(&mut self) -> Option<(Arrangement, Board)> {
        let slots = &self.task.slots;
        let mover = self.generator.u32(..slots.len() as u32) as usize;
        let choices = &self.choices[mover];
        let to = choices[self.generator.u32(..choices.len() as u32) as usize];
        let (mut arrangement, mut board) = (self.current.arrangement, self.board.clone());
        let from = arrangement[mover]?;
        board.discard_piece_at(from);
        if board.occupied().contains(to) {
            let other = arrangement.iter().position(|&square| square == Some(to))?;
            if !slots[other].squares.contains(from) {
                return None;
            }
            arrangement[other] = Some(from);
            board.set_piece_at(from, slots[other].piece);
        }
        arrangement[mover] = Some(to);
        board.set_piece_at(to, slots[mover].piece);
        Some((arrangement, board))
    }

    #[inline(always)]
    fn distance(&self, score: Score) -> Score {
        (score - self.target).abs()
    }
}
