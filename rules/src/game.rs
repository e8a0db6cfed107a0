//! A game: a start, the moves since, and how it ends.

use std::fmt;

use crate::{AnyPosition, Color, Move, Variant};

/// `undo` replays fewer moves than this. Keeping every position would make a game slow to clone.
const CHECKPOINT_PLIES: usize = 32;

/// How the rules end a game. It prints as the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side to move is mated.
    Checkmate {
        /// The side that gave the mate.
        winner: Color,
    },
    /// The side to move has no move and is not in check.
    Stalemate,
    /// Neither side has material that could mate.
    InsufficientMaterial,
    /// Fifty moves each have passed with no capture or pawn move.
    FiftyMoves,
    /// The position stands for the third time.
    Repetition,
}

impl Outcome {
    /// Who won; nobody in a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        self.winner().map_or("1/2-1/2", |winner| winner.pick("1-0", "0-1"))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Checkmate { winner } => winner.pick("White mates", "Black mates"),
            Self::Stalemate => "Stalemate",
            Self::InsufficientMaterial => "Draw by insufficient material",
            Self::FiftyMoves => "Draw by the fifty-move rule",
            Self::Repetition => "Draw by repetition",
        })
    }
}

/// A position with the moves that led to it. Moves may go on past a draw, as GUIs allow.
///
/// ```
/// use twofold_rules::{Game, Outcome, Ranks, Variant};
///
/// let mut game = Game::new(Variant::CHESS.start());
/// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
///     game.play(game.position().parse_move(text, Ranks::FromOne)?);
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Repetition));
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), twofold_rules::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: AnyPosition,
    position: AnyPosition,
    moves: Vec<Move>,
    /// The Zobrist key before each move.
    keys: Vec<u64>,
    /// The position after every [`CHECKPOINT_PLIES`] moves, but for the current one.
    checkpoints: Vec<AnyPosition>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: AnyPosition) -> Self {
        Self {
            position: start.clone(),
            start,
            moves: Vec::new(),
            keys: Vec::new(),
            checkpoints: Vec::new(),
        }
    }

    /// The game that is being played.
    pub fn variant(&self) -> Variant {
        self.start.variant()
    }

    /// The position before the first move.
    pub fn start(&self) -> &AnyPosition {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &AnyPosition {
        &self.position
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a legal move of the current position, or [`Move::NULL`] when not in check.
    pub fn play(&mut self, chosen: Move) {
        if !self.moves.is_empty() && self.moves.len().is_multiple_of(CHECKPOINT_PLIES) {
            self.checkpoints.push(self.position.clone());
        }
        self.keys.push(self.position.key());
        self.moves.push(chosen);
        self.position = self.position.after(chosen);
    }

    /// Takes back the last move, if there is one, in constant time.
    pub fn undo(&mut self) -> Option<Move> {
        let undone = self.moves.pop()?;
        self.keys.pop();
        let since = &self.moves[self.checkpoints.len() * CHECKPOINT_PLIES..];
        let from = self.checkpoints.last().unwrap_or(&self.start).clone();
        self.position = since.iter().fold(from, |position, &played| position.after(played));
        if since.is_empty() {
            self.checkpoints.pop();
        }
        Some(undone)
    }

    /// The keys of the earlier positions that could still come again, oldest first.
    pub fn repetition_history(&self) -> &[u64] {
        let reversible = usize::from(self.position.halfmove_clock());
        &self.keys[self.keys.len().saturating_sub(reversible)..]
    }

    /// How the game has ended, if it has. A mate on the fiftieth move wins.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        let repetitions =
            || self.repetition_history().iter().filter(|&&key| key == position.key()).count();
        if position.legal_moves().is_empty() {
            let mate = Outcome::Checkmate { winner: !position.turn() };
            Some(if position.in_check() { mate } else { Outcome::Stalemate })
        } else if position.is_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if position.halfmove_clock() >= 100 {
            Some(Outcome::FiftyMoves)
        } else {
            (repetitions() >= 2).then_some(Outcome::Repetition)
        }
    }
}
