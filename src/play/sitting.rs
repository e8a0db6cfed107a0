//! All that a saved game holds: the moves, who plays them, the clocks and the result.

use std::time::{Duration, Instant};

use twofold_engine::Skill;
use twofold_rules::pgn::GameResult;
use twofold_rules::{AnyPosition, Color, Game, Move, Outcome};

use super::clock::Clocks;

/// Low enough for someone who is still learning how the pieces move.
const USUAL_LEVEL: u8 = 3;
const USUAL_MOVE_TIME: Duration = Duration::from_secs(1);

pub struct Sitting {
    game: Game,
    /// None when people play both sides.
    pub engine_side: Option<Color>,
    pub skill: Skill,
    /// The limit that the player chose for the engine's thinking.
    pub move_time: Option<Duration>,
    pub clocks: Option<Clocks>,
    /// An end that the board does not show.
    pub verdict: Option<Ending>,
}

#[derive(Clone, Copy)]
pub enum Ending {
    OnBoard(Outcome),
    Resigned(Color),
    /// The side to move ran out of time.
    OutOfTime,
    /// A file gives this result and no reason.
    Recorded(GameResult),
}

impl Sitting {
    /// The player has the move.
    pub fn new(game: Game) -> Self {
        let engine_side = Some(!game.position().turn());
        let skill = Skill::new(USUAL_LEVEL).expect("the usual level is a level");
        Self { game, engine_side, skill, move_time: None, clocks: None, verdict: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &AnyPosition {
        self.game.position()
    }

    pub fn turn(&self) -> Color {
        self.position().turn()
    }

    pub fn is_engine_to_move(&self) -> bool {
        self.engine_side == Some(self.turn()) && self.ending().is_none()
    }

    /// The longest that the engine may think, unless only its clock decides.
    pub fn thinking_time(&self) -> Option<Duration> {
        self.move_time.or(self.clocks.is_none().then_some(USUAL_MOVE_TIME))
    }

    pub fn ending(&self) -> Option<Ending> {
        self.verdict.or_else(|| self.game.outcome().map(Ending::OnBoard))
    }

    pub fn result(&self) -> GameResult {
        let waiting = !self.turn();
        let pieces = self.position().pieces().filter(|(_, piece)| piece.color() == waiting);
        match self.ending() {
            None => GameResult::Unknown,
            Some(Ending::OnBoard(outcome)) => GameResult::decided(outcome.winner()),
            Some(Ending::Resigned(loser)) => GameResult::Win(!loser),
            // A bare king cannot win, even on time.
            Some(Ending::OutOfTime) => GameResult::decided((pieces.count() > 1).then_some(waiting)),
            Some(Ending::Recorded(result)) => result,
        }
    }

    /// When the side to move runs out of time, if its clock is running.
    pub fn deadline(&self) -> Option<Instant> {
        let clocks = self.clocks.as_ref().filter(|_| self.ending().is_none())?;
        Some(clocks.deadline(self.turn()))
    }

    /// What a side's clock shows.
    pub fn time_left(&self, color: Color) -> Option<Duration> {
        let clocks = self.clocks.as_ref()?;
        Some(match self.ending() {
            None if color == self.turn() => clocks.running(color),
            Some(Ending::OutOfTime) if color == self.turn() => Duration::ZERO,
            _ => clocks.standing(color),
        })
    }

    /// Plays a legal move, and says whether it came in time to count.
    pub fn play(&mut self, chosen: Move) -> bool {
        if self.deadline().is_some_and(|deadline| Instant::now() >= deadline) {
            self.verdict = Some(Ending::OutOfTime);
            return false;
        }
        if let Some(clocks) = &mut self.clocks {
            clocks.press(self.game.position().turn());
        }
        self.game.play(chosen);
        true
    }

    /// Withdraws a verdict, or else the player's last move with the engine's reply. It says
    /// whether there was anything to take back.
    pub fn undo(&mut self) -> bool {
        if self.verdict.take().is_none() {
            let plies = if self.engine_side == Some(!self.turn()) { 2 } else { 1 };
            if self.game.moves().len() < plies {
                return false;
            }
            for _ in 0..plies {
                self.game.undo();
            }
        }
        if let Some(clocks) = &mut self.clocks {
            clocks.rewind(self.game.moves().len());
        }
        true
    }
}
