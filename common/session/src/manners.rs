//! How Twofold behaves at the board: it takes a moment over a hard move, and knows when it has lost.

use std::time::Duration;

use twofold_engine::Score;
use twofold_eval::hand::inventors_value;
use twofold_rules::{AnyPosition, Color, Move, Role};

use crate::{GameSession, Timestamp};

const PAUSE_PER_FORCING_MOVE: Duration = Duration::from_millis(300);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// A pause takes at most one part in so many of the time on the clock.
const CLOCK_PARTS: u32 = 100;

const HOPELESS_SCORE: Score = Score::Centipawns(-600);
/// The least loss of material, in pawns, that any opponent can see to be decisive.
const HOPELESS_PAWNS: i32 = 7;

impl GameSession {
    /// How long Twofold should seem to think before it plays this move, its search included. A move
    /// is the harder the more captures and checks there are, unless it takes back or is forced.
    pub fn pause_before(&self, chosen: Move, now: Timestamp) -> Duration {
        let (position, last) = (self.position(), self.game().moves().last());
        let moves = position.legal_moves();
        if moves.len() == 1 || last.is_some_and(|last| last.to() == chosen.to()) {
            return Duration::ZERO;
        }
        let is_forcing = |&&other: &&Move| {
            position.captured(other).is_some() || position.after(other).in_check()
        };
        let wanted = PAUSE_PER_FORCING_MOVE * moves.iter().filter(is_forcing).count() as u32;
        let on_clock = self.time_left(self.turn(), now).map(|left| left / CLOCK_PARTS);
        [self.move_time, on_clock]
            .into_iter()
            .flatten()
            .fold(wanted.min(LONGEST_PAUSE), Duration::min)
    }

    /// Whether Twofold, which is to move and has this score, should offer to resign. The material
    /// must have been lost in play, a turn ago: odds and exercises are there to be played out.
    pub fn is_hopeless(&self, score: Score) -> bool {
        let (game, us) = (self.game(), self.turn());
        let mut earlier = game.clone();
        earlier.undo();
        earlier.undo();
        let has_lost = |position| {
            lead(game.start(), us) - lead(position, us)
                >= HOPELESS_PAWNS * inventors_value(Role::Pawn)
        };
        score <= HOPELESS_SCORE && has_lost(game.position()) && has_lost(earlier.position())
    }
}

fn lead(position: &AnyPosition, color: Color) -> i32 {
    let signed = position.pieces().map(|(_, piece)| {
        let value = inventors_value(piece.role());
        if piece.color() == color { value } else { -value }
    });
    signed.sum()
}
