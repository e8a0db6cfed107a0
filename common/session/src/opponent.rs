//! What the engine is asked, as an opponent and for hints. The front end runs the searches.

use std::time::Duration;

use twofold_book::Book;
use twofold_engine::{Clock, Limits, Request, Score, Skill};
use twofold_rules::{Game, Move};

use crate::{GameSession, Timestamp};

const HINT_TIME: Duration = Duration::from_millis(500);
/// For getting a move from the search to the clock on a busy machine.
const MOVE_OVERHEAD: Duration = Duration::from_millis(50);

/// Twofold takes a draw at any time if it stands worse by this many centipawns.
const DRAW_WELCOME_DEFICIT: i32 = 150;
/// From this move on, it also takes one in a position that is level within a few centipawns.
const LEVEL_DRAW_FROM_MOVE: u32 = 30;
const LEVEL_MARGIN: i32 = 20;

/// How the engine finds its next move.
#[derive(Clone, Debug)]
pub enum EngineTurn {
    /// Play this move of the opening book.
    Book(Move),
    /// Play the best move of this search.
    Search(Box<Request>),
}

/// A text that names no skill level.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the levels go from 0 to {}", Skill::FULL.level())]
pub struct UnknownLevel;

/// Reads a skill level.
pub fn parse_level(text: &str) -> Result<Skill, UnknownLevel> {
    text.parse().ok().and_then(Skill::new).ok_or(UnknownLevel)
}

/// A text that names no rating of Twofold's.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the ratings go from {} to {}", Skill::ELO.start(), Skill::ELO.end())]
pub struct UnknownElo;

/// Reads the rating at which Twofold is to play.
pub fn parse_elo(text: &str) -> Result<Skill, UnknownElo> {
    text.parse().ok().and_then(Skill::from_elo).ok_or(UnknownElo)
}

impl GameSession {
    /// What the engine does next, if it is to move. `random` chooses among book moves.
    pub fn engine_turn(&self, now: Timestamp, random: &mut fastrand::Rng) -> Option<EngineTurn> {
        if !self.is_engine_to_move() {
            return None;
        }
        let book = self.uses_book.then(|| Book::built_in_from(self.game().start()));
        if let Some(known) = book.and_then(|book| book.pick_in_game(self.game(), random)) {
            return Some(EngineTurn::Book(known));
        }
        let mut limits = Limits::default();
        limits.move_time = self.thinking_time();
        limits.move_overhead = MOVE_OVERHEAD;
        limits.clock = self.clocks().map(|clocks| Clock {
            remaining: clocks.running(self.turn(), now),
            increment: clocks.control().increment,
            moves_to_go: clocks.moves_to_go(),
        });
        let mut request = Request::new(self.game().clone(), limits);
        request.skill = self.skill;
        Some(EngineTurn::Search(Box::new(request)))
    }

    /// The search for a hint, at full strength. Give it to another engine than the opponent's, or
    /// a weak opponent will find the hint's results in its transposition table.
    pub fn hint_request(&self) -> Request {
        let mut limits = Limits::default();
        limits.move_time = Some(HINT_TIME);
        Request::new(self.game().clone(), limits)
    }
}

/// Whether Twofold accepts a draw in this game, given the score from its own side.
pub fn accepts_draw(game: &Game, score: Option<Score>) -> bool {
    let is_late = game.position().fullmove_number() >= LEVEL_DRAW_FROM_MOVE;
    let most = Score::Centipawns(if is_late { LEVEL_MARGIN } else { -DRAW_WELCOME_DEFICIT });
    let is_drawn = game.outcome().is_some_and(|outcome| outcome.winner().is_none());
    is_drawn || score.is_some_and(|score| score <= most)
}

#[cfg(test)]
mod tests {
    use twofold_rules::{AnyPosition, Variant};

    use super::*;

    #[test]
    fn a_draw_is_taken_when_far_behind_or_level_late() {
        let accepts = |counters: &str, lead| {
            let fen = format!("4k3/p7/8/8/8/8/P7/4K3 w - - {counters}");
            let game = Game::new(AnyPosition::from_fen(Variant::CHESS, &fen).unwrap());
            accepts_draw(&game, Some(Score::Centipawns(lead)))
        };
        assert_eq!([accepts("0 29", -150), accepts("0 29", -149)], [true, false]);
        assert_eq!([accepts("0 30", 20), accepts("0 30", 21)], [true, false]);
        assert!(accepts("100 80", 900));
    }
}
