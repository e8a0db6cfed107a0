//! Why a move was bad. The words are read off the lines, so a player can check them on the board.

use twofold_engine::Score;
use twofold_rules::{AnyPosition, Game, Move, Outcome};

use super::judgement::{allowed_mate, missed_mate};
use super::material::{Trade, exchange, lead, quiet_lengths};
use crate::{ReviewedMove, WhiteScore};

/// The end of a principal variation is barely searched, and long lines bury the game. Only a mate
/// or an exchange is followed further.
const SHOWN_PLIES: usize = 8;

/// What a player should know about a bad move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The best line, in place of the move.
    pub better: Vec<Move>,
    /// The best line after the move; empty if the move ends the game.
    pub punishment: Vec<Move>,
    /// One sentence, such as `Loses a rook for a pawn.` It names no square, so it holds under
    /// either numbering of the ranks.
    pub words: String,
}

impl Explanation {
    /// `game` ends with the bad move, and is left so. `answer` is the search's line from there.
    pub(super) fn new(reviewed: &ReviewedMove, game: &mut Game, answer: &[Move]) -> Self {
        let start = &reviewed.position;
        let better = Shown::new(start, reviewed.finding.best_line());
        let played = Shown::new(start, &[&[reviewed.played], answer].concat());
        let punishment = played.moves[1..].to_vec();
        let (mover, best, after) = (start.turn(), reviewed.best_score(), reviewed.score);
        let missed =
            missed_mate(mover, best, after).filter(|&moves| better.is_mate_at(2 * moves - 1));
        let allowed =
            allowed_mate(mover, best, after).filter(|&moves| played.is_mate_at(2 * moves));
        let ending = allowed
            .map(|moves| format!("Allows mate in {moves}."))
            .or_else(|| draw_words(reviewed, game, &punishment));
        let words = match (missed, ending) {
            (Some(moves), Some(ending)) => {
                format!("Misses mate in {moves}, and {}", ending.to_lowercase())
            }
            (Some(moves), None) => format!("Misses mate in {moves}."),
            (None, ending) => ending
                .or_else(|| {
                    material_words(&better, &played, lead(start, mover), best.for_side(mover))
                })
                .unwrap_or_else(|| format!("Changes the score from {best} to {after}.")),
        };
        Self { better: better.moves, punishment, words }
    }
}

/// The part of a line that a player gets to see.
pub(super) struct Shown {
    pub moves: Vec<Move>,
    ends_in_mate: bool,
    /// For the side that begins. None if the line stops amid an exchange, or if the moves that are
    /// not shown take the gain or loss back.
    trade: Option<Trade>,
}

impl Shown {
    pub fn new(start: &AnyPosition, line: &[Move]) -> Self {
        let end = line.iter().fold(start.clone(), |position, &played| position.after(played));
        if end.in_check() && end.legal_moves().is_empty() {
            return Self { moves: line.to_vec(), ends_in_mate: true, trade: None };
        }
        let lengths = quiet_lengths(start, line);
        let Some(&longest) = lengths.last() else {
            return Self { moves: line.to_vec(), ends_in_mate: false, trade: None };
        };
        let length = lengths.into_iter().find(|&length| length >= SHOWN_PLIES).unwrap_or(longest);
        let [shown, whole] =
            [length, longest].map(|end| Trade::of(start, &line[..end], start.turn()));
        let lasts = shown.balance().signum() * (whole.balance() - shown.balance()) >= -1
            && shown.balance() * whole.balance() >= shown.balance().abs();
        Self { moves: line[..length].to_vec(), ends_in_mate: false, trade: lasts.then_some(shown) }
    }

    fn is_mate_at(&self, plies: u32) -> bool {
        self.ends_in_mate && self.moves.len() == plies as usize
    }
}

fn draw_words(reviewed: &ReviewedMove, game: &mut Game, punishment: &[Move]) -> Option<String> {
    if reviewed.score != WhiteScore::Centipawns(0) {
        return None;
    }
    punishment.iter().for_each(|&played| game.play(played));
    let outcome = game.outcome();
    punishment.iter().for_each(|_| _ = game.undo());
    let draw = match outcome? {
        Outcome::Checkmate { .. } => return None,
        Outcome::Stalemate => "stalemate",
        Outcome::InsufficientMaterial => "insufficient material",
        Outcome::FiftyMoves => "the fifty-move rule",
        Outcome::Repetition => "repetition",
    };
    Some(format!("{} by {draw}.", if punishment.is_empty() { "Draws" } else { "Allows a draw" }))
}

/// Only what the other line does not lose, or win, just as well. `lead` is the mover's in material
/// before either line, and `best` the mover's score for the better one.
fn material_words(better: &Shown, played: &Shown, lead: i32, best: Score) -> Option<String> {
    let (better, played) = (better.trade.as_ref()?, played.trade.as_ref()?);
    // Players ask first about a piece that they have lost, whatever they might have won.
    const MINOR_PIECE: i32 = 3;
    let (kept, left) = (better.balance(), played.balance());
    if kept <= left {
        None
    } else if left < 0 && -left >= kept.min(MINOR_PIECE) {
        match played.has_promotion() {
            false => Some(format!("Loses {}.", exchange(&played.lost, &played.won))),
            true => (played.conceded.len() > better.conceded.len())
                .then(|| "Lets a pawn promote.".to_owned()),
        }
    } else if is_compensated(kept.min(lead + kept), best) {
        None
    } else {
        match better.has_promotion() {
            false => {
                Some(format!("Misses a line that wins {}.", exchange(&better.won, &better.lost)))
            }
            true => (better.promoted.len() > played.promoted.len())
                .then(|| "Misses a line that promotes a pawn.".to_owned()),
        }
    }
}

/// Whether the score gives less than half their worth to pawns that put a side ahead. It has then
/// accepted a gambit, and won nothing.
fn is_compensated(pawns: i32, score: Score) -> bool {
    pawns > 0 && score < Score::Centipawns(50 * pawns)
}

#[cfg(test)]
mod tests {
    use twofold_rules::{Ranks, Variant};

    use super::*;

    #[test]
    fn material_is_won_only_if_the_score_shows_it() {
        let words = |fen: &str, score| {
            let start = AnyPosition::from_fen(Variant::CHESS, fen).unwrap();
            let [better, played] = ["Rxd5", "Ra1"]
                .map(|san| Shown::new(&start, &[start.parse_move(san, Ranks::FromOne).unwrap()]));
            material_words(&better, &played, lead(&start, start.turn()), Score::Centipawns(score))
        };
        let won = Some("Misses a line that wins a pawn.".to_owned());
        let level = "1r4k1/6p1/7p/3p4/8/7P/5PP1/3R2K1 w - - 0 1";
        assert_eq!([words(level, 15), words(level, 90)], [None, won.clone()]);
        let behind = "1r3bk1/6p1/7p/3p4/8/7P/5PP1/3R2K1 w - - 0 1";
        assert_eq!(words(behind, -300), won);
    }
}
