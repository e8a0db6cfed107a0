//! A result that fits the main line.
//!
//! A resignation or an agreed draw belongs to the line that it ended. When another line becomes
//! the main one, the result stays behind as a comment, and it comes back when its line does.

use twofold_rules::pgn::{GameResult, Record};
use twofold_rules::{Move, Outcome};

use super::MoveTree;

const TERMINATION: &str = "Termination";
/// The standard's values of that tag. Any other words after a result are a person's own.
const TERMINATIONS: [&str; 7] = [
    "abandoned",
    "adjudication",
    "death",
    "emergency",
    "normal",
    "rules infraction",
    "time forfeit",
];

/// The board allows no other result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the result is {}, since the main line ends so: {}", .0.result(), .0)]
pub struct DecidedOnBoard(pub Outcome);

/// How the rules end the main line. One with a null move is no game, and they end nothing.
pub(super) fn outcome(record: &Record) -> Option<Outcome> {
    let game = record.game();
    game.outcome().filter(|_| !game.moves().contains(&Move::NULL))
}

/// Whether the board gives this result too, or overrules it. A draw by rule can be played through.
pub(super) fn is_boards(outcome: Outcome, stated: GameResult) -> bool {
    matches!(outcome, Outcome::Checkmate { .. } | Outcome::Stalemate)
        || GameResult::decided(outcome.winner()) == stated
}

impl MoveTree {
    /// States how the main line ended.
    pub fn set_result(&mut self, result: GameResult) -> Result<(), DecidedOnBoard> {
        let on_board = outcome(&self.to_record());
        match on_board.filter(|&end| is_boards(end, result) || result == GameResult::Unknown) {
            Some(end) if GameResult::decided(end.winner()) != result => {
                return Err(DecidedOnBoard(end));
            }
            Some(_) => self.frame.result = GameResult::Unknown,
            None => self.frame.result = result,
        }
        self.frame.tags.remove(TERMINATION);
        Ok(())
    }

    /// Makes a change after which the main line may end elsewhere.
    pub(super) fn reshape<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let old_end = self.end();
        let answer = change(self);
        if self.end() != old_end {
            self.leave_result_at(old_end);
            self.take_up_result();
        }
        answer
    }

    pub(super) fn leave_result_at(&mut self, end: usize) {
        let result = std::mem::take(&mut self.frame.result);
        if result != GameResult::Unknown {
            let reason = self.frame.tags.remove(TERMINATION).map(|reason| format!(", {reason}"));
            self.nodes[end].comments.push(format!("{result}{}", reason.unwrap_or_default()));
        }
    }

    pub(super) fn take_up_result(&mut self) {
        let end = self.end();
        let comments = &mut self.nodes[end].comments;
        let mut places = comments.iter().enumerate().rev();
        let Some((place, (result, reason))) =
            places.find_map(|(place, comment)| Some((place, read_comment(comment)?)))
        else {
            return;
        };
        if let Some(reason) = reason {
            self.frame.tags.set(TERMINATION, reason);
        }
        self.frame.result = result;
        comments.remove(place);
    }
}

fn read_comment(comment: &str) -> Option<(GameResult, Option<&str>)> {
    let (text, reason) =
        comment.split_once(", ").map_or((comment, None), |(text, reason)| (text, Some(reason)));
    let result = GameResult::from_standard(text).filter(|&result| result != GameResult::Unknown)?;
    let is_standard = |reason: &str| TERMINATIONS.contains(&&*reason.to_lowercase());
    reason.is_none_or(is_standard).then_some((result, reason))
}
