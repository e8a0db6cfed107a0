//! The state of a game: the moves, who plays them, the clocks and the result.

use std::time::Duration;

use twofold_engine::Skill;
use twofold_rules::pgn::GameResult;
use twofold_rules::{AnyPosition, Color, Game, Move, Outcome, TimeControl};

use crate::{Clocks, Timestamp};

/// Low enough for someone who is still learning how the pieces move.
const DEFAULT_LEVEL: u8 = 3;
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

/// A game that a person is playing. The public fields are settings, and may change at any time.
#[derive(Clone, Debug)]
pub struct GameSession {
    /// The side that Twofold plays; `None` when people play both.
    pub engine_side: Option<Color>,
    /// How well Twofold plays.
    pub skill: Skill,
    /// The limit that the player chose for Twofold's thinking.
    pub move_time: Option<Duration>,
    /// Whether Twofold plays from its opening book. This setting alone is not saved.
    pub uses_book: bool,
    /// The day on which the game began, as PGN writes it: `2026.12.25`.
    pub date: Option<String>,
    /// Whether the game counts for the person's rating. Taking anything back ends that.
    pub is_rated: bool,
    /// Set if the opponent is elsewhere.
    pub correspondence: Option<Correspondence>,
    game: Game,
    pub(crate) clocks: Option<Clocks>,
    /// An ending that the position does not show, such as a resignation.
    pub(crate) off_board_ending: Option<Ending>,
}

/// One player's copy of a game that two play by sending it back and forth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correspondence {
    /// The same in both copies.
    pub id: String,
    /// The side of this copy's owner.
    pub seat: Color,
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Mate, or a draw by the rules.
    OnBoard(Outcome),
    /// This side resigned.
    Resigned(Color),
    /// The players agreed to a draw.
    Agreed,
    /// The side to move ran out of time.
    OutOfTime,
    /// A file gives this result and no reason.
    Recorded(GameResult),
}

impl GameSession {
    /// A game without clocks, in which the person has the side to move.
    pub fn new(game: Game) -> Self {
        Self {
            engine_side: Some(!game.position().turn()),
            skill: Skill::new(DEFAULT_LEVEL).expect("the default level is a level"),
            move_time: None,
            uses_book: true,
            date: None,
            is_rated: false,
            correspondence: None,
            game,
            clocks: None,
            off_board_ending: None,
        }
    }

    /// The start and the moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The current position.
    pub fn position(&self) -> &AnyPosition {
        self.game.position()
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.position().turn()
    }

    /// The clocks, if the game has any.
    pub fn clocks(&self) -> Option<&Clocks> {
        self.clocks.as_ref()
    }

    /// Gives both sides a full clock, and starts that of the side to move.
    pub fn start_clocks(&mut self, control: TimeControl, now: Timestamp) {
        self.clocks = Some(Clocks::new(control, self.game.moves().len(), now));
    }

    /// Whether the game goes on, and Twofold has the move.
    pub fn is_engine_to_move(&self) -> bool {
        self.engine_side == Some(self.turn()) && self.ending().is_none()
    }

    /// The side of the person at this board, unless they play both.
    pub fn own_side(&self) -> Option<Color> {
        let seat = self.correspondence.as_ref().map(|correspondence| correspondence.seat);
        self.engine_side.map(|engine| !engine).or(seat)
    }

    /// The longest that the engine may think, unless its clock or its level decides.
    pub fn thinking_time(&self) -> Option<Duration> {
        let is_unlimited = self.clocks.is_none() && self.skill == Skill::FULL;
        self.move_time.or(is_unlimited.then_some(DEFAULT_MOVE_TIME))
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.off_board_ending.or_else(|| self.game.outcome().map(Ending::OnBoard))
    }

    /// The result, which is unknown until the game is over.
    pub fn result(&self) -> GameResult {
        let waiting = !self.turn();
        let pieces = self.position().pieces().filter(|(_, piece)| piece.color() == waiting);
        match self.ending() {
            None => GameResult::Unknown,
            Some(Ending::OnBoard(outcome)) => GameResult::decided(outcome.winner()),
            Some(Ending::Resigned(loser)) => GameResult::Win(!loser),
            Some(Ending::Agreed) => GameResult::Draw,
            // A bare king cannot win, even on time.
            Some(Ending::OutOfTime) => GameResult::decided((pieces.count() > 1).then_some(waiting)),
            Some(Ending::Recorded(result)) => result,
        }
    }

    /// Whether the person at this board has won.
    pub fn is_won(&self) -> bool {
        self.own_side().is_some_and(|own| self.result() == GameResult::Win(own))
    }

    /// When the side to move runs out of time, if its clock is running.
    pub fn deadline(&self) -> Option<Timestamp> {
        let clocks = self.clocks.as_ref().filter(|_| self.ending().is_none())?;
        Some(clocks.deadline(self.turn()))
    }

    /// What a side's clock shows.
    pub fn time_left(&self, color: Color, now: Timestamp) -> Option<Duration> {
        let clocks = self.clocks.as_ref()?;
        Some(match self.ending() {
            None if color == self.turn() => clocks.running(color, now),
            Some(Ending::OutOfTime) if color == self.turn() => Duration::ZERO,
            _ => clocks.stopped(color),
        })
    }

    /// Ends the game if the side to move has run out of time, and says whether it did.
    pub fn check_flag(&mut self, now: Timestamp) -> bool {
        let has_fallen = self.deadline().is_some_and(|deadline| now >= deadline);
        if has_fallen {
            self.off_board_ending = Some(Ending::OutOfTime);
        }
        has_fallen
    }

    /// Plays a move, and says whether it counted: it must be legal, in time, and in a game that
    /// is not over.
    pub fn play(&mut self, chosen: Move, now: Timestamp) -> bool {
        self.check_flag(now);
        if self.ending().is_some() || !self.position().legal_moves().contains(&chosen) {
            return false;
        }
        if let Some(clocks) = &mut self.clocks {
            clocks.press(self.game.position().turn(), now);
        }
        self.game.play(chosen);
        true
    }

    /// Resigns for a side, unless the game is already over.
    pub fn resign(&mut self, loser: Color) {
        if self.ending().is_none() {
            self.off_board_ending = Some(Ending::Resigned(loser));
        }
    }

    /// Ends the game in a draw, unless it is already over.
    pub fn agree_draw(&mut self) {
        if self.ending().is_none() {
            self.off_board_ending = Some(Ending::Agreed);
        }
    }

    /// Takes back an ending that is not on the board, or else the person's last move with Twofold's
    /// reply. It says whether there was anything to take back.
    pub fn undo(&mut self, now: Timestamp) -> bool {
        if self.off_board_ending.take().is_none() {
            let plies = if self.engine_side == Some(!self.turn()) { 2 } else { 1 };
            if self.game.moves().len() < plies {
                return false;
            }
            for _ in 0..plies {
                self.game.undo();
            }
        }
        if let Some(clocks) = &mut self.clocks {
            clocks.rewind(self.game.moves().len(), now);
        }
        self.is_rated = false;
        true
    }
}
