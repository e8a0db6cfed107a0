//! Why a move was bad. The words are read off the lines, so a player can check them on the board.

use twofold_rules::pgn::{Mark, renumbered_words};
use twofold_rules::{Game, Move, Ranks, Size};

use super::evidence::Evidence;
use crate::tactics::Course;
use crate::{Motif, ReviewedMove};

/// The end of a principal variation is barely searched, and long lines bury the game. A line goes
/// further only to prove what is said of it.
const SHOWN_PLIES: usize = 8;

/// What a player should know about a bad move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The best line, in place of the move; empty if none would have helped.
    pub better: Vec<Move>,
    /// The best line after the move; empty if the move ends the game.
    pub punishment: Vec<Move>,
    /// The motifs by which the punishment wins, the most telling first.
    pub motifs: Vec<Motif>,
    /// Those of the better line.
    pub missed_motifs: Vec<Motif>,
    /// What the sentence points to.
    pub drawing: Option<Drawing>,
    pub(super) fault: Fault,
    words: Sentence,
}

/// Arrows and rings for one position of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// Whether the line is the better one, and not the punishment.
    pub is_missed: bool,
    /// The moves of that line that lead to the position.
    pub plies: usize,
    /// What to draw there.
    pub marks: Vec<Mark>,
}

/// A sentence that names squares and moves, in either numbering of the ranks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sentence(pub String, pub Size);

/// What the sentence says that the move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// In so many moves, if the line shows that.
    AllowsMate(Option<u32>),
    MissesMate(Option<u32>),
    AllowsDraw,
    /// So many pawns' worth, within so many plies.
    Loses(i32, usize),
    MissesGain(i32, usize),
    /// So many pawns' worth.
    FailsToRecapture(i32),
    /// A lasting harm, which is named as in `weaken the king's shelter`.
    Positional(&'static str),
    Unknown,
}

impl Sentence {
    pub fn text(&self, ranks: Ranks) -> String {
        renumbered_words(&self.0, self.1, Ranks::FromOne, ranks)
    }
}

impl Explanation {
    /// One sentence, such as `Loses a rook: after Nc7+ the knight forks the king and the rook on a8.`
    pub fn words(&self, ranks: Ranks) -> String {
        self.words.text(ranks)
    }

    /// Whether the sentence gives a reason, and not only the better move.
    pub fn has_reason(&self) -> bool {
        self.fault != Fault::Unknown
    }

    /// Whether the sentence is about a plain harm that the opponent can force, and so names no
    /// better move.
    pub(crate) fn tells_of_punishment(&self) -> bool {
        matches!(
            self.fault,
            Fault::AllowsMate(_) | Fault::AllowsDraw | Fault::Loses(2.., ..=SHOWN_PLIES)
        )
    }

    /// `game` ends with the bad move, and is left so. `answer` is the search's line from there, and
    /// `previous` the move before.
    pub(super) fn new(
        reviewed: &ReviewedMove,
        previous: Option<&ReviewedMove>,
        game: &mut Game,
        answer: &[Move],
    ) -> Self {
        let evidence = Evidence::new(reviewed, previous, answer);
        let (punishing, missed) = (evidence.punishing(), evidence.missed());
        let charge = (evidence.ending(game, &punishing.0, &missed.0))
            .or_else(|| evidence.material(&punishing.0, &missed.0))
            .unwrap_or_else(|| evidence.positional());
        Self {
            better: shown(&evidence.better, charge.proof[0].max(missed.1)),
            punishment: shown(&evidence.punishment, charge.proof[1].max(punishing.1)),
            motifs: punishing.0.motifs,
            missed_motifs: missed.0.motifs,
            drawing: charge.drawing,
            fault: charge.fault,
            words: Sentence(charge.words + ".", reviewed.position.size()),
        }
    }

    /// For a move that comes too late to stop a short mate. The player is told of it once.
    pub(super) fn of_forced_mate(
        reviewed: &ReviewedMove,
        earlier: &[ReviewedMove],
        answer: &[Move],
    ) -> Option<Self> {
        let winner = !reviewed.position.turn();
        let doomed = earlier.iter().rev().skip(1).step_by(2);
        let mut doomed = doomed.take_while(|own| own.score.is_forced_win(winner));
        if !reviewed.best_score().is_forced_win(winner) || doomed.any(|own| own.harm().is_some()) {
            return None;
        }
        let evidence = Evidence::new(reviewed, None, answer);
        let (punishing, _) = evidence.punishing();
        let charge = evidence.forced_mate(&punishing)?;
        Some(Self {
            better: Vec::new(),
            punishment: evidence.punishment.moves,
            motifs: punishing.motifs,
            missed_motifs: Vec::new(),
            drawing: charge.drawing,
            fault: charge.fault,
            words: Sentence(charge.words + ".", reviewed.position.size()),
        })
    }
}

/// The part of a line that a player gets to see: at least so many plies, and no half exchange.
pub(super) fn shown(course: &Course, least: usize) -> Vec<Move> {
    let lengths = if course.ends_in_mate() { Vec::new() } else { course.quiet_lengths() };
    let enough = lengths.iter().find(|&&length| length >= least.max(SHOWN_PLIES));
    let length = enough.or(lengths.last().filter(|&&length| length >= least));
    course.moves[..length.copied().unwrap_or(course.moves.len())].to_vec()
}
