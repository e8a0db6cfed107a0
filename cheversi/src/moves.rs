//! Moves, their notation, and the sequences of them that the solvers return.

use std::fmt;
use std::str::FromStr;

use shakmaty::{Board, Color, Piece, Role, Square};

use crate::Score;

/// One action of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Take all eight pieces of a colour in hand, which opens Version I. Written `white`.
    Lift(Color),
    /// Put a piece from the hand on a square. Written `Qd4`, or `qd4` for a black piece.
    Place(Piece, Square),
    /// An ordinary chess move from one square to another, in Version III. Written `e4f4`.
    Step(Square, Square),
}

/// A way to finish a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The moves, in an order that is legal.
    pub moves: Vec<Move>,
    /// The board after them.
    pub board: Board,
    /// Its count.
    pub score: Score,
}

/// What a search with limited effort can say about a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// In Versions I and II, the best finish found, which may fall short of the goal.
    /// In Version III, a finish that meets the goal, if one was found.
    pub solution: Option<Solution>,
    /// Whether the search was exhaustive: no better finish exists, or none at all.
    pub proven: bool,
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lift(color) => write!(formatter, "{color}"),
            Self::Place(piece, square) => write!(formatter, "{}{square}", piece.char()),
            Self::Step(from, to) => write!(formatter, "{from}{to}"),
        }
    }
}

/// Text that is no [`Move`].
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum NotAMove {
    #[error("{0:?} is not a move")]
    Shape(String),
    #[error("{0:?} is not a square: they run from a1 to h8")]
    Square(String),
    #[error("{0:?} is not a piece: use K, Q, R, B or N")]
    Piece(char),
}

impl FromStr for Move {
    type Err = NotAMove;

    /// Also reads `Q@d4`, `e4-f4` and `e4 f4`.
    fn from_str(text: &str) -> Result<Self, NotAMove> {
        let letters: Vec<char> = text.chars().filter(|&letter| !" -@".contains(letter)).collect();
        match letters[..] {
            [letter, file, rank @ '0'..='9'] => {
                Ok(Self::Place(piece(letter)?, square(file, rank)?))
            }
            [from_file, from_rank @ '0'..='9', to_file, to_rank @ '0'..='9'] => {
                Ok(Self::Step(square(from_file, from_rank)?, square(to_file, to_rank)?))
            }
            _ => match text.to_lowercase().parse() {
                Ok(color) => Ok(Self::Lift(color)),
                Err(_) => Err(NotAMove::Shape(text.to_owned())),
            },
        }
    }
}

fn piece(letter: char) -> Result<Piece, NotAMove> {
    let piece = Piece::from_char(letter).filter(|piece| piece.role != Role::Pawn);
    piece.ok_or(NotAMove::Piece(letter))
}

fn square(file: char, rank: char) -> Result<Square, NotAMove> {
    let name = format!("{}{rank}", file.to_ascii_lowercase());
    name.parse().map_err(|_| NotAMove::Square(name))
}
