//! Finding why a line wins: its motifs, in words and as a drawing.
//!
//! Nothing here searches. A motif is read off a line of best play, and only off the moves that win
//! the material or give the mate. Every piece is asked the same questions, by its attacks alone.

pub(crate) mod board;
mod combination;
mod course;
pub(crate) mod material;
mod mating;
mod means;

use twofold_rules::Square;
use twofold_rules::pgn::{Mark, MarkColor};

pub(crate) use course::Course;
use material::Trade;

/// A tactical theme. The earlier ones say more about a line than the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Motif {
    /// A leap mates a king that its own men surround.
    SmotheredMate,
    /// A mate along the first rank, with the king's own men in front of it.
    BackRankMate,
    /// Two pieces check at once.
    DoubleCheck,
    /// Any forced mate.
    Mate,
    /// Taking back a piece that has just captured.
    Recapture,
    /// A piece has no defender.
    HangingPiece,
    /// One piece attacks two.
    Fork,
    /// An attacked piece moves, and bares a lesser one behind it.
    Skewer,
    /// A move opens the line of another piece.
    DiscoveredAttack,
    /// A piece shields a greater one, and so cannot flee or defend.
    Pin,
    /// An attacked piece has no safe move.
    TrappedPiece,
    /// A piece falls once its defender is taken.
    CapturingDefender,
    /// A defender is forced away.
    Deflection,
    /// A pawn promotes within a few moves.
    Promotion,
    /// A pawn cannot be stopped, though it has some way to go.
    AdvancedPawn,
    /// Two pieces are in danger at once, from different attackers.
    DoubleAttack,
    /// A pawn has no defender.
    HangingPawn,
    /// A piece has defenders, but taking it wins material all the same.
    Underdefended,
}

impl Motif {
    pub(crate) const ALL: [Self; 18] = [
        Self::SmotheredMate,
        Self::BackRankMate,
        Self::DoubleCheck,
        Self::Mate,
        Self::Recapture,
        Self::HangingPiece,
        Self::Fork,
        Self::Skewer,
        Self::DiscoveredAttack,
        Self::Pin,
        Self::TrappedPiece,
        Self::CapturingDefender,
        Self::Deflection,
        Self::Promotion,
        Self::AdvancedPawn,
        Self::DoubleAttack,
        Self::HangingPawn,
        Self::Underdefended,
    ];

    /// Its name in JSON, which is that of the Lichess puzzle theme if there is one.
    pub fn name(self) -> &'static str {
        match self {
            Self::SmotheredMate => "smotheredMate",
            Self::BackRankMate => "backRankMate",
            Self::DoubleCheck => "doubleCheck",
            Self::Mate => "mate",
            Self::Recapture => "recapture",
            Self::HangingPiece => "hangingPiece",
            Self::Fork => "fork",
            Self::Skewer => "skewer",
            Self::DiscoveredAttack => "discoveredAttack",
            Self::Pin => "pin",
            Self::TrappedPiece => "trappedPiece",
            Self::CapturingDefender => "capturingDefender",
            Self::Deflection => "deflection",
            Self::Promotion => "promotion",
            Self::AdvancedPawn => "advancedPawn",
            Self::DoubleAttack => "doubleAttack",
            Self::HangingPawn => "hangingPawn",
            Self::Underdefended => "underdefended",
        }
    }
}

/// Something that can be seen on the board at one moment of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sight {
    /// The moves of the line that lead to it.
    pub plies: usize,
    /// Those to name before the clause, which may itself describe the last.
    pub spoken: usize,
    /// Such as `the knight forks the king and the rook on a8`.
    pub clause: String,
    pub marks: Vec<Mark>,
}

impl Sight {
    pub fn new(
        plies: usize,
        clause: String,
        arrows: impl IntoIterator<Item = (Square, Square)>,
    ) -> Self {
        Self { plies, spoken: plies, clause, marks: arrows.into_iter().map(mark).collect() }
    }
}

/// An arrow from a square to itself is a ring.
pub(crate) fn mark((from, to): (Square, Square)) -> Mark {
    Mark { color: MarkColor::Blue, from, to }
}

/// A motif where it stands in a line.
#[derive(Clone, Debug)]
pub(crate) struct Tactic {
    pub motif: Motif,
    pub sight: Sight,
}

/// Why a line wins, for the side that begins it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reasons {
    /// Each once, the most telling first.
    pub motifs: Vec<Motif>,
    /// The first motif, or with none the main capture.
    pub sight: Option<Sight>,
}

impl Reasons {
    /// A motif that the caller puts into words.
    pub fn bare(motif: Motif) -> Self {
        Self { motifs: vec![motif], sight: None }
    }

    /// Whether a new piece is the point of the line, and survives it.
    pub fn is_promotion(&self, trade: &Trade) -> bool {
        matches!(self.motifs.first(), Some(Motif::Promotion | Motif::AdvancedPawn))
            && trade.promoted.len() > trade.conceded.len()
    }

    fn new(tactics: Vec<Tactic>) -> Self {
        let mut motifs = Vec::new();
        for tactic in &tactics {
            if !motifs.contains(&tactic.motif) {
                motifs.push(tactic.motif);
            }
        }
        Self { motifs, sight: tactics.into_iter().next().map(|tactic| tactic.sight) }
    }
}
