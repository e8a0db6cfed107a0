//! A line with all of its positions.

use twofold_rules::{AnyPosition, Color, Move, Ranks, Square};

use super::Sight;
use super::board::Board;

/// Nobody follows more moves than these in a sentence.
const SPOKEN_PLIES: usize = 5;

/// A line of play. `moves[ply]` is made in `positions[ply]`, and one more position ends it.
#[derive(Clone)]
pub struct Course {
    pub moves: Vec<Move>,
    pub positions: Vec<AnyPosition>,
}

impl Course {
    pub fn new(start: &AnyPosition, moves: &[Move]) -> Self {
        let mut positions = vec![start.clone()];
        for (ply, &played) in moves.iter().enumerate() {
            positions.push(positions[ply].after(played));
        }
        Self { moves: moves.to_vec(), positions }
    }

    /// In moves, if it ends in mate.
    pub fn mate_length(&self) -> Option<u32> {
        self.ends_in_mate().then(|| self.moves.len().div_ceil(2) as u32)
    }

    /// The part from one position to another, or to the end.
    pub fn part(&self, from: usize, to: usize) -> Self {
        let to = to.min(self.moves.len());
        Self { moves: self.moves[from..to].to_vec(), positions: self.positions[from..=to].to_vec() }
    }

    pub fn side(&self) -> Color {
        self.positions[0].turn()
    }

    pub fn end(&self) -> &AnyPosition {
        &self.positions[self.moves.len()]
    }

    pub fn ends_in_mate(&self) -> bool {
        self.end().in_check() && self.end().legal_moves().is_empty()
    }

    /// The plies at which the side that begins moves.
    pub fn own_plies(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.moves.len()).step_by(2)
    }

    pub fn captures(&self, ply: usize) -> bool {
        self.moves.get(ply).is_some_and(|&played| self.positions[ply].captured(played).is_some())
    }

    /// Whether a ply takes the man that has just moved.
    pub fn takes_mover(&self, ply: usize) -> bool {
        ply > 0 && self.captures(ply) && self.moves[ply].to() == self.moves[ply - 1].to()
    }

    /// Where the man on a square before one ply stood before an earlier one. None if it has castled.
    pub fn trace(&self, square: Square, ply: usize, earlier: usize) -> Option<Square> {
        let back =
            |square, played: &Move| if played.to() == square { played.from() } else { square };
        let origin = self.moves[earlier..ply].iter().rev().fold(square, back);
        let color = self.positions[ply].color_at(square)?;
        (self.positions[earlier].color_at(origin) == Some(color)).then_some(origin)
    }

    /// The lengths at which it can be cut without cutting an exchange in two, from the shortest.
    pub fn quiet_lengths(&self) -> Vec<usize> {
        let changes_material =
            |ply: usize| self.captures(ply) || self.moves[ply].promotion().is_some();
        let is_quiet = |&length: &usize| {
            let position = &self.positions[length];
            match length < self.moves.len() {
                true => !changes_material(length) && !position.in_check(),
                false => {
                    !changes_material(length - 1)
                        || position.win_on(self.moves[length - 1].to()) == 0
                }
            }
        };
        (1..=self.moves.len()).filter(is_quiet).collect()
    }

    /// A sight's clause with the moves that lead to it, such as `after Nc7+ the knight forks ...`.
    pub fn tell(&self, sight: &Sight) -> String {
        match sight.spoken {
            0 => sight.clause.clone(),
            plies if plies > SPOKEN_PLIES => format!("later in the line {}", sight.clause),
            plies => {
                let moves = self.positions[0].san_line(&self.moves[..plies], Ranks::FromOne);
                format!("after {} {}", moves.join(" "), sight.clause)
            }
        }
    }
}
