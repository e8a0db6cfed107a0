//! How bad a move was.

use twofold_engine::{Control, Limits, MateSolver, Score};
use twofold_rules::{AnyPosition, Color, Game, Size};

use crate::WhiteScore;

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// The judgement of a move that loses so much of [`WhiteScore::expected_score`].
    fn of_loss(loss: f64, size: Size) -> Option<Self> {
        Self::ALL.into_iter().rev().find(|judgement| loss >= judgement.least_loss(size))
    }

    /// What it costs to fall so far behind in a level middlegame. Stated in centipawns, the limits
    /// mean the same on both boards, and survive a new fit of the chances.
    pub(super) fn least_loss(self, size: Size) -> f64 {
        let behind = WhiteScore::Centipawns(-[65, 125, 220][self as usize]);
        0.5 - behind.middlegame_expected_score(size, Color::White)
    }

    /// `best` is the score of the position, and `after` that of the move played in it.
    pub(super) fn of(
        position: &AnyPosition,
        best: WhiteScore,
        after: WhiteScore,
        loss: f64,
    ) -> Option<Self> {
        // With much of the point already gone, the loss alone understates these errors.
        let (mover, by_loss) = (position.turn(), Self::of_loss(loss, position.size()));
        if is_collapse(best.for_side(mover), after.for_side(mover)) {
            return Some(match by_loss {
                None => Self::Inaccuracy,
                Some(Self::Inaccuracy) => Self::Mistake,
                Some(Self::Mistake | Self::Blunder) => Self::Blunder,
            });
        }
        let mates = [missed_mate(mover, best, after), allowed_mate(mover, best, after)];
        by_loss.or(mates.into_iter().flatten().any(is_short).then_some(Self::Inaccuracy))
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

/// The length of a longer mate is too uncertain to blame a move for it.
fn is_short(mate_in: u32) -> bool {
    mate_in <= 3
}

/// A fall of a piece's worth that halves a lead or doubles a deficit, while people would still
/// play on.
fn is_collapse(best: Score, after: Score) -> bool {
    const PIECE: i32 = 300;
    const RESIGNABLE: i32 = 800;
    let centipawns = |score| match score {
        Score::Centipawns(lead) => lead,
        Score::Mate(moves) => {
            if moves > 0 {
                4 * RESIGNABLE
            } else {
                -4 * RESIGNABLE
            }
        }
    };
    let (best, after) = (centipawns(best), centipawns(after));
    let nearer = best.abs().min(after.abs());
    nearer < RESIGNABLE && best - after >= nearer.max(PIECE)
}

/// The length of the mover's mate, if the move played mates later or not at all.
pub(super) fn missed_mate(mover: Color, best: WhiteScore, after: WhiteScore) -> Option<u32> {
    best.mate_by(mover).filter(|&moves| after.mate_by(mover).is_none_or(|left| left >= moves))
}

/// The score of a game's last move if it seems to miss a short mate, but the solver proves that it
/// mates as soon. A search may prune the quiet moves of a second solution.
pub(super) fn equal_mate(game: &Game, best: WhiteScore, after: WhiteScore) -> Option<WhiteScore> {
    let winner = !game.position().turn();
    let within =
        missed_mate(winner, best, after).filter(|&moves| moves > 1 && is_short(moves))? - 1;
    let moves =
        MateSolver::new(game, Limits::default(), &Control::new()).mated_in(within).ok()??;
    Some(WhiteScore::Mate { winner, moves })
}

/// The length of the opponent's mate, if the best move avoids it.
pub(super) fn allowed_mate(mover: Color, best: WhiteScore, after: WhiteScore) -> Option<u32> {
    after.mate_by(!mover).filter(|_| best.mate_by(!mover).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_counts_for_less_in_a_decided_game() {
        let verdict = |before, after| {
            let expectation = |lead| {
                WhiteScore::Centipawns(lead).middlegame_expected_score(Size::Eight, Color::White)
            };
            Judgement::of_loss(expectation(before) - expectation(after), Size::Eight)
                .map(Judgement::sign)
        };
        let from_level = [-60, -70, -130, -230].map(|after| verdict(0, after));
        assert_eq!(from_level, [None, Some("?!"), Some("?"), Some("??")]);
        assert_eq!(verdict(1200, 900), None);
    }

    #[test]
    fn a_decided_game_still_has_glaring_errors() {
        let start = twofold_rules::Variant::CHESS.start();
        let is_marked = |best, after| {
            let [best, after] = [best, after].map(|score| WhiteScore::new(score, Color::White));
            Judgement::of(&start, best, after, 0.0).is_some()
        };
        let (lead, mate) = (Score::Centipawns, Score::Mate);
        assert!(is_marked(mate(1), mate(1)) && !is_marked(mate(2), mate(1)));
        assert!(is_marked(mate(3), lead(1500)) && !is_marked(mate(9), lead(1500)));
        assert!(is_marked(lead(-1500), mate(-1)) && !is_marked(mate(-5), mate(-1)));
        assert!(is_marked(lead(-500), lead(-1400)) && !is_marked(lead(-900), lead(-2000)));
        assert!(is_marked(lead(1400), lead(600)) && !is_marked(lead(1000), lead(600)));
    }
}
