//! What a puzzle is about.

use std::fmt;

use twofold_rules::{Game, Role};

use super::solution::Solution;
use crate::Motif;
use crate::tactics::Course;

/// It prints as its name in JSON and PGN, such as `fork`, `mateIn2` or `unicorn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

impl Theme {
    /// The one that prints so.
    pub fn named(name: &str) -> Option<Self> {
        let motif = Motif::ALL.into_iter().find(|motif| motif.name() == name).map(Self::Motif);
        let piece = || new_roles().find(|role| role.name() == name).map(Self::Piece);
        let mate = || name.strip_prefix("mateIn")?.parse().ok().map(Self::MateIn);
        motif.or_else(piece).or_else(mate)
    }
}

fn new_roles() -> impl Iterator<Item = Role> {
    Role::ALL.into_iter().skip(Role::King.index() + 1)
}

/// `posed` is the error alone.
pub(super) fn of(posed: &Game, solution: &Solution) -> Vec<Theme> {
    let Solution { course, plies } = solution;
    let whole = Course::new(posed.start(), &[posed.moves(), &course.moves].concat());
    let reasons = solution.reasons(&whole);
    let moves = |&role: &Role| {
        (0..*plies)
            .step_by(2)
            .any(|ply| course.positions[ply].moved_role(course.moves[ply]) == role)
    };
    let pieces = new_roles().filter(moves);
    let motifs = reasons.motifs.into_iter().map(Theme::Motif);
    motifs.chain(course.mate_length().map(Theme::MateIn)).chain(pieces.map(Theme::Piece)).collect()
}
