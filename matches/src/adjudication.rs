//! Ending a game early on the engines' own scores.

use serde::{Deserialize, Serialize};
use twofold_engine::Score;
use twofold_rules::{Color, Game};

use crate::MatchError;
use crate::record::{Ending, Verdict};
use crate::words::Word;

/// When the referee ends a game that the rules have not. The default is never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    /// When a game is lost.
    pub resign: Option<ResignRule>,
    /// When a game is drawn.
    pub draw: Option<DrawRule>,
    /// After how many moves of each side any game is drawn. An opening's moves count, unless they
    /// alone reach the limit.
    pub max_moves: Option<u32>,
}

/// An engine loses once its score has been bad enough for some moves in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResignRule {
    move_count: usize,
    score: i32,
    is_two_sided: bool,
}

/// A game is drawn once both scores have been near zero for some moves in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawRule {
    move_number: u32,
    move_count: usize,
    score: i32,
}

impl ResignRule {
    /// Reads `movecount=`, `score=` and `twosided=`, each of which has a default.
    pub fn from_words(words: &[impl AsRef<str>]) -> Result<Self, MatchError> {
        let mut rule = Self { move_count: 3, score: 600, is_two_sided: false };
        for word in words {
            let word = Word::split(word.as_ref())?;
            match word.key {
                "movecount" => rule.move_count = word.number(1..=1000)?,
                "score" => rule.score = word.number(1..=100_000)?,
                "twosided" => rule.is_two_sided = word.switch()?,
                _ => return Err(word.unknown("movecount, score, twosided")),
            }
        }
        Ok(rule)
    }

    /// Whether a side must resign: the one that moved last if `skipped` is 0, and the other if it
    /// is 1.
    fn must_resign(self, scores: &[Option<i32>], skipped: usize) -> bool {
        let holds = |skipped, sign: i32| {
            let own = scores.iter().rev().skip(skipped).step_by(2).take(self.move_count);
            own.flatten().filter(|score| score.saturating_mul(sign) >= self.score).count()
                == self.move_count
        };
        holds(skipped, -1) && (!self.is_two_sided || holds(1 - skipped, 1))
    }
}

impl DrawRule {
    /// Reads `movenumber=`, `movecount=` and `score=`, each of which has a default.
    pub fn from_words(words: &[impl AsRef<str>]) -> Result<Self, MatchError> {
        let mut rule = Self { move_number: 40, move_count: 8, score: 10 };
        for word in words {
            let word = Word::split(word.as_ref())?;
            match word.key {
                "movenumber" => rule.move_number = word.number(0..=100_000)?,
                "movecount" => rule.move_count = word.number(1..=1000)?,
                "score" => rule.score = word.number(0..=100_000)?,
                _ => return Err(word.unknown("movenumber, movecount, score")),
            }
        }
        Ok(rule)
    }

    fn applies(self, game: &Game, scores: &[Option<i32>]) -> bool {
        let plies = 2 * self.move_count;
        let is_level = |score: &&i32| score.saturating_abs() <= self.score;
        game.position().fullmove_number() > self.move_number
            && usize::from(game.position().halfmove_clock()) >= plies
            && scores.iter().rev().take(plies).flatten().filter(is_level).count() == plies
    }
}

/// A score on one scale, with mates beyond every threshold.
pub(crate) fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(1..) => i32::MAX,
        Score::Mate(_) => -i32::MAX,
    }
}

impl Adjudication {
    /// Judges a game by the score that came with each of the engines' moves, the last move last.
    pub(crate) fn judge(&self, game: &Game, scores: &[Option<i32>]) -> Option<Verdict> {
        let position = game.position();
        let verdict = |winner: Option<Color>, reason: String| {
            Some(Verdict { winner, ending: Ending::Adjudication, reason })
        };
        for (skipped, winner) in [(0, position.turn()), (1, !position.turn())] {
            if self.resign.is_some_and(|rule| rule.must_resign(scores, skipped)) {
                return verdict(Some(winner), format!("{winner} wins by adjudication"));
            }
        }
        if self.draw.is_some_and(|rule| rule.applies(game, scores)) {
            return verdict(None, "Draw by adjudication".to_owned());
        }
        let limit = self.max_moves?;
        let reaches_limit = |plies: usize| plies / 2 >= limit as usize;
        let opening = game.moves().len().saturating_sub(scores.len());
        if reaches_limit(if reaches_limit(opening) { scores.len() } else { game.moves().len() }) {
            return verdict(None, format!("Draw by adjudication after {limit} moves"));
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use twofold_rules::{AnyPosition, Variant};

    use super::*;

    /// The winner, if the game is ended, after Black's move number 50.
    fn judge(rules: Adjudication, quiet_plies: u32, scores: &[i32]) -> Option<Option<Color>> {
        let fen = format!("4k2r/8/8/8/8/8/8/R3K3 w - - {quiet_plies} 51");
        let game = Game::new(AnyPosition::from_fen(Variant::CHESS, &fen).unwrap());
        let scores: Vec<_> = scores.iter().copied().map(Some).collect();
        rules.judge(&game, &scores).map(|verdict| verdict.winner)
    }

    #[test]
    fn resigning_needs_enough_bad_scores_in_a_row() {
        let rules = |sides| Adjudication {
            resign: ResignRule::from_words(&["movecount=2", "score=500", sides]).ok(),
            ..Adjudication::default()
        };
        let (one, two) = (rules("twosided=false"), rules("twosided=true"));
        assert_eq!(judge(one, 0, &[0, -500, 0, -900]), Some(Some(Color::White)));
        assert_eq!(judge(one, 0, &[0, -499, 0, -900]), None);
        assert_eq!(judge(one, 0, &[0, -900]), None);
        assert_eq!(judge(two, 0, &[0, -500, 600, -900]), None);
        assert_eq!(judge(two, 0, &[-500, 500, -600, 900]), Some(Some(Color::Black)));
    }

    #[test]
    fn a_draw_needs_level_scores_late_in_a_quiet_game() {
        let rules = |number| Adjudication {
            draw: DrawRule::from_words(&["movecount=2", number]).ok(),
            ..Adjudication::default()
        };
        assert_eq!(judge(rules("movenumber=50"), 4, &[90, 10, -10, 0, 0]), Some(None));
        assert_eq!(judge(rules("movenumber=51"), 4, &[0; 4]), None);
        assert_eq!(judge(rules("movenumber=50"), 3, &[0; 4]), None);
        assert_eq!(judge(rules("movenumber=50"), 4, &[11, 0, 0, 0]), None);
    }
}
