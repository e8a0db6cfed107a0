//! How bad a move was.

use twofold_rules::Color;

use crate::WhiteScore;

/// How bad a move was.
#[doc(alias("NAG", "MoveClassification"))]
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

    /// The judgement of a move that loses so much of [`WhiteScore::expectation`].
    fn of_loss(loss: f64) -> Option<Self> {
        Self::ALL.into_iter().rev().find(|judgement| loss >= judgement.least_loss())
    }

    pub(super) fn least_loss(self) -> f64 {
        [0.06, 0.12, 0.20][self as usize]
    }

    /// `best` is the score of the position, and `after` that of the move played in it.
    pub(super) fn of(mover: Color, best: WhiteScore, after: WhiteScore, loss: f64) -> Option<Self> {
        // In a decided game a mate changes no expectation, yet players want to hear of it.
        let concerns_mate = missed_mate(mover, best, after).is_some_and(is_short)
            || allowed_mate(mover, best, after).is_some_and(is_short);
        Self::of_loss(loss).or(concerns_mate.then_some(Self::Inaccuracy))
    }

    /// The sign that follows the move.
    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The word, in lower case.
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub(crate) fn title(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    pub(super) fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

/// The length of a longer mate is too uncertain to blame a move for it.
fn is_short(mate_in: u32) -> bool {
    mate_in <= 3
}

/// The length of the mover's mate, if the move played mates later or not at all.
pub(super) fn missed_mate(mover: Color, best: WhiteScore, after: WhiteScore) -> Option<u32> {
    best.mate_by(mover).filter(|&moves| after.mate_by(mover).is_none_or(|left| left >= moves))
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
            let expectation = |lead| WhiteScore::Centipawns(lead).expectation(Color::White);
            Judgement::of_loss(expectation(before) - expectation(after)).map(Judgement::sign)
        };
        let from_level = [-60, -70, -130, -230].map(|after| verdict(0, after));
        assert_eq!(from_level, [None, Some("?!"), Some("?"), Some("??")]);
        assert_eq!(verdict(1200, 900), None);
    }
}
