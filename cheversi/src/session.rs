//! A person's game: typed moves, hints that agree with each other, and climbing the ladder.

use crate::{Advice, Game, IllegalMove, Move, NotAMove, Puzzle, Score};

/// A game that a person is playing.
#[derive(Clone, Debug)]
pub struct GameSession {
    game: Game,
    /// The game as it was when it began or was last saved.
    saved: Game,
    /// The solver's view of `game`, kept while the player follows it so that hints agree.
    advice: Option<Advice>,
}

/// What follows a rung of the ladder that has been won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Climb {
    /// The game is now the rung with this offset.
    Next(Score),
    /// The rung with this offset is proved impossible, so the won game stays.
    Top(Score),
}

/// Why a typed line was refused.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LineError {
    #[error("{0:?} is neither a move nor a command (type help)")]
    Unknown(String),
    #[error("Illegal move {0:?}: {1}")]
    Misspelt(String, NotAMove),
    #[error("Illegal move {0}: {1}")]
    Illegal(Move, IllegalMove),
}

impl GameSession {
    /// Takes up a new or a resumed game.
    pub fn new(game: Game) -> Self {
        Self { saved: game.clone(), game, advice: None }
    }

    /// The current game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays a move.
    pub(crate) fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        self.game.play(chosen)?;
        match self.advice.as_mut().and_then(|advice| advice.solution.as_mut()) {
            Some(plan) if plan.moves.first() == Some(&chosen) => _ = plan.moves.remove(0),
            _ => self.advice = None,
        }
        Ok(())
    }

    /// Plays all the moves on a line, or none if any of them is refused.
    pub fn play_line(&mut self, line: &str) -> Result<(), LineError> {
        // `e4 f4` is one move, but `e4f4 a8e8` is two.
        let is_one_move = line.parse::<Move>().is_ok();
        let words = if is_one_move { vec![line] } else { line.split_whitespace().collect() };
        let mut next = self.clone();
        for word in words {
            let chosen = word.parse().map_err(|cause| match cause {
                NotAMove::Shape(_) => LineError::Unknown(word.to_owned()),
                _ => LineError::Misspelt(word.to_owned(), cause),
            })?;
            next.play(chosen).map_err(|cause| LineError::Illegal(chosen, cause))?;
        }
        *self = next;
        Ok(())
    }

    /// Takes back up to so many moves, and says whether there was one.
    pub fn undo(&mut self, moves: usize) -> bool {
        let undone = moves.min(self.game.moves().len());
        for _ in 0..undone {
            self.game.undo();
            self.advice = None;
        }
        undone > 0
    }

    /// The game with the solver's advice, which is searched for only if the last no longer holds.
    pub fn advise(&mut self) -> (&Game, &Advice) {
        (&self.game, self.advice.get_or_insert_with(|| self.game.advise()))
    }

    /// Moves on to the next rung, if the game is a rung of the ladder that has been won.
    pub fn climb(&mut self) -> Option<Climb> {
        let offset = match *self.game.puzzle() {
            Puzzle::Ladder { offset } if self.game.is_won() => offset + 1,
            _ => return None,
        };
        let next = Game::new(Puzzle::Ladder { offset }, self.game.count());
        let advice = next.advise();
        if advice.proven && advice.solution.is_none() {
            // A finished ladder has nothing left to resume.
            self.mark_saved();
            return Some(Climb::Top(offset));
        }
        (self.game, self.advice) = (next, Some(advice));
        Some(Climb::Next(offset))
    }

    /// Notes that the front end has stored the current game.
    pub fn mark_saved(&mut self) {
        self.saved = self.game.clone();
    }

    /// Whether leaving would lose something. A finished game has nothing to resume, except that a
    /// ladder has its rung.
    pub fn has_unsaved_play(&self) -> bool {
        let is_ladder = matches!(self.game.puzzle(), Puzzle::Ladder { .. });
        self.game != self.saved && (is_ladder || !self.game.is_over())
    }
}
