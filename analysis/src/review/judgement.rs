//! How bad a move was: by the chances that it gives away, and by what it plainly loses.

use twofold_engine::{Control, Limits, MateSolver, Score};
use twofold_rules::{Color, Game};

use super::explanation::Fault;
use crate::tactics::material::force;
use crate::{Explanation, Motif, ReviewedMove, WhiteScore};

/// The length of a longer mate is too uncertain to blame a move for it.
pub(super) const SHORT_MATE: u32 = 3;
/// Where one mate only gives way to another, a move is blamed for none longer than this.
const OBVIOUS_MATE: u32 = 2;
const RESIGNABLE: i32 = 900;
/// A loss of material is plain if it is complete within so many plies, and the score falls twice
/// this far, or once if the piece can be taken at once.
const PLAIN_PLIES: usize = 6;
const PLAIN_CENTIPAWNS: i32 = 100;
/// People see a piece that hangs, even where the line gives most of it back.
const HANGING_CENTIPAWNS: i32 = 50;

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Judgement {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Judgement {
    /// From the mildest to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The least of [`WhiteScore::expected_score`] that it stands for.
    pub(super) fn least_loss(self) -> f64 {
        [0.07, 0.14, 0.25][self as usize]
    }

    /// Whether the scores leave room for a verdict, so that the move's fault is worth finding.
    pub(super) fn is_possible(reviewed: &ReviewedMove) -> bool {
        let (mover, best, after) =
            (reviewed.position.turn(), reviewed.best_score(), reviewed.score);
        reviewed.loss >= Self::Inaccuracy.least_loss()
            || fall(reviewed) >= HANGING_CENTIPAWNS
            || missed_mate(mover, best, after)
            || allowed_mate(mover, best, after)
    }

    /// A marked move gets at least the grade that its sentence implies.
    pub(super) fn of(reviewed: &ReviewedMove, why: &Explanation) -> Option<Self> {
        let by_loss = Self::ALL.into_iter().rev().find(|grade| reviewed.loss >= grade.least_loss());
        let (mover, best, after) =
            (reviewed.position.turn(), reviewed.best_score(), reviewed.score);
        let by_material = |pawns| match pawns {
            5.. => Self::Blunder,
            2.. => Self::Mistake,
            _ => Self::Inaccuracy,
        };
        let for_loss = |pawns, plies, motifs| {
            let is_plain = is_plain(reviewed, pawns, plies, motifs);
            let is_grave = is_plain && by_loss >= Some(Self::Mistake);
            (if is_grave { Self::Blunder } else { by_material(pawns) }, is_plain)
        };
        let is_within = |moves: Option<u32>, most| moves.is_some_and(|moves| moves <= most);
        let (implied, is_plain) = match why.fault {
            // A bare king has nothing to hope for.
            Fault::AllowsMate(moves) if best.is_forced_win(!mover) => (
                Self::Mistake,
                is_within(moves, OBVIOUS_MATE) && force(&reviewed.position, mover) > 0,
            ),
            Fault::AllowsMate(moves) if is_within(moves, SHORT_MATE) => (Self::Blunder, true),
            Fault::MissesMate(moves) if after.is_forced_win(mover) => {
                (Self::Inaccuracy, is_within(moves, OBVIOUS_MATE))
            }
            Fault::AllowsMate(moves) | Fault::MissesMate(moves) => {
                (Self::Mistake, is_within(moves, SHORT_MATE))
            }
            Fault::Loses(pawns, plies) => for_loss(pawns, plies, &why.motifs),
            // Not to take back is to lose the piece that was taken.
            Fault::FailsToRecapture(pawns) => for_loss(pawns, 1, &why.missed_motifs),
            Fault::MissesGain(pawns, plies) => (
                by_material(pawns).min(Self::Mistake),
                is_plain(reviewed, pawns, plies, &why.missed_motifs),
            ),
            Fault::AllowsDraw | Fault::Positional(_) | Fault::Unknown => (Self::Inaccuracy, false),
        };
        by_loss.or(is_plain.then_some(implied)).map(|grade| grade.max(implied))
    }

    /// The sign that follows the move.
    pub(crate) fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The word, in lower case.
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// Its name with a capital.
    pub fn title(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    /// The NAG that PGN has for it.
    pub fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

/// By how many centipawns the move lowers the score. A forced win counts as a lead of twice the
/// resignable.
pub(super) fn fall(reviewed: &ReviewedMove) -> i32 {
    let mover = reviewed.position.turn();
    let centipawns = |score: WhiteScore| match score.for_side(mover) {
        _ if score.is_forced_win(mover) => 2 * RESIGNABLE,
        Score::Centipawns(lead) if !score.is_forced_win(!mover) => lead,
        _ => -2 * RESIGNABLE,
    };
    centipawns(reviewed.best_score()) - centipawns(reviewed.score)
}

/// In a decided game little chance is at stake, but people still see a piece go. Once it is past
/// resigning, scores are erratic, and only a piece that can be taken at once counts.
fn is_plain(reviewed: &ReviewedMove, pawns: i32, plies: usize, motifs: &[Motif]) -> bool {
    let mover = reviewed.position.turn();
    let is_over = reviewed.best_score().for_side(mover) < Score::Centipawns(-RESIGNABLE)
        || reviewed.score.for_side(mover) > Score::Centipawns(RESIGNABLE);
    let is_at_once = matches!(
        motifs.first(),
        Some(Motif::HangingPiece | Motif::Underdefended | Motif::Recapture)
    );
    let is_seen =
        if is_over { is_at_once && pawns > 2 } else { is_at_once || plies <= PLAIN_PLIES };
    let least_fall = match pawns {
        1.. if !is_over && motifs.first() == Some(&Motif::HangingPiece) => HANGING_CENTIPAWNS,
        2.. if is_at_once => PLAIN_CENTIPAWNS,
        2.. => 2 * PLAIN_CENTIPAWNS,
        _ => return false,
    };
    is_seen && fall(reviewed) >= least_fall
}

/// Whether the mover had a mate, and now mates later or not at all.
pub(super) fn missed_mate(mover: Color, best: WhiteScore, after: WhiteScore) -> bool {
    match (best.mate_by(mover), after.mate_by(mover)) {
        (Some(moves), Some(left)) => left >= moves,
        (Some(moves), None) => moves <= SHORT_MATE || !after.is_forced_win(mover),
        (None, _) => best.is_forced_win(mover) && !after.is_forced_win(mover),
    }
}

/// Whether the opponent mates, and the best move avoids that or, if it is near, puts it off.
pub(super) fn allowed_mate(mover: Color, best: WhiteScore, after: WhiteScore) -> bool {
    let is_hastened =
        |moves: u32| moves <= SHORT_MATE && best.mate_by(!mover).is_none_or(|later| later > moves);
    after.is_forced_win(!mover)
        && (!best.is_forced_win(!mover) || after.mate_by(!mover).is_some_and(is_hastened))
}

/// The score of a game's last move if it seems to miss a short mate, but the solver proves that it
/// mates as soon. A search may prune the quiet moves of a second solution.
pub(super) fn equal_mate(game: &Game, best: WhiteScore, after: WhiteScore) -> Option<WhiteScore> {
    let winner = !game.position().turn();
    let is_doubtful =
        |moves: &u32| (2..=SHORT_MATE).contains(moves) && missed_mate(winner, best, after);
    let within = best.mate_by(winner).filter(is_doubtful)? - 1;
    let moves =
        MateSolver::new(game, Limits::default(), &Control::new()).mated_in(within).ok()??;
    Some(WhiteScore::Mate { winner, moves })
}
