//! What a puzzle is about.

use std::fmt;

use twofold_rules::{Game, Role};

use super::solution::{Solution, is_exchange};
use crate::Motif;
use crate::tactics::{Course, Reasons};

/// It prints as its name in JSON and PGN, such as `fork`, `mateIn2` or `unicorn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// The solution wins by this.
    Motif(Motif),
    /// It mates in so many moves.
    MateIn(u32),
    /// The solver moves this piece, which chess does not have.
    Piece(Role),
}

impl fmt::Display for Theme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Motif(motif) => formatter.write_str(motif.name()),
            Self::MateIn(moves) => write!(formatter, "mateIn{moves}"),
            Self::Piece(role) => formatter.write_str(role.name()),
        }
    }
}

/// `posed` is the error alone.
pub(super) fn of(posed: &Game, Solution { course, plies }: &Solution) -> Vec<Theme> {
    let whole = Course::new(posed.start(), &[posed.moves(), &course.moves].concat());
    let traded = usize::from(is_exchange(&whole));
    let reasons = match course.ends_in_mate() {
        true => Reasons::for_mate(course, traded),
        false => Reasons::for_gain(course, traded),
    };
    let moves = |&role: &Role| {
        (0..*plies)
            .step_by(2)
            .any(|ply| course.positions[ply].moved_role(course.moves[ply]) == role)
    };
    let pieces = Role::ALL.into_iter().skip(Role::King.index() + 1).filter(moves);
    let motifs = reasons.motifs.into_iter().map(Theme::Motif);
    motifs.chain(course.mate_length().map(Theme::MateIn)).chain(pieces.map(Theme::Piece)).collect()
}
