//! A game in progress: which moves are legal, and what the goal is.

use shakmaty::{Bitboard, Board, Piece, Role, Square, attacks};

use crate::board::{missing_pieces, role_name};
use crate::{Advice, Count, FullBoard, Move, Score, doubling, ladder, maximum};

/// A version of the solitaire, with what it starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// Version I: lift one colour of this deal and put it back to double the count.
    Doubling(FullBoard),
    /// Version II: fill an empty board for the highest count.
    Maximum,
    /// Version III: move each piece once, to end on an exact count.
    Ladder {
        /// The goal, less the count at the start.
        offset: Score,
    },
}

/// Why a move was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum IllegalMove {
    #[error("the game is over")]
    GameOver,
    #[error("first choose the colour to lift: white or black")]
    LiftFirst,
    #[error("a colour is lifted only as the first move of Version I")]
    CannotLift,
    #[error("pieces are placed in this version, as in Qd4, and then stay")]
    PlaceOnly,
    #[error("pieces move from square to square in this version, as in e4f4")]
    StepOnly,
    #[error("there is no {} in hand", role_name(*.0))]
    NotInHand(Role),
    #[error("{0} is occupied, and there are no captures")]
    Occupied(Square),
    #[error("a {} {} was dealt on {}, so none may land there", .0.color, role_name(.0.role), .1)]
    DealtThere(Piece, Square),
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("the {} on {} has made its move", role_name(*.0), .1)]
    AlreadyMoved(Role, Square),
    #[error("a {} does not move from {} to {}", role_name(*.0), .1, .2)]
    WrongShape(Role, Square, Square),
    #[error("the piece on {0} is in the way")]
    Blocked(Square),
}

/// A puzzle and the legal moves made in it so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    puzzle: Puzzle,
    count: Count,
    start: Board,
    /// Each move with the board after it.
    history: Vec<(Move, Board)>,
}

impl Game {
    /// Starts a game.
    pub fn new(puzzle: Puzzle, count: Count) -> Self {
        let start = match &puzzle {
            Puzzle::Doubling(deal) => deal.board().clone(),
            Puzzle::Maximum => Board::empty(),
            Puzzle::Ladder { .. } => ladder::start(),
        };
        Self { puzzle, count, start, history: Vec::new() }
    }

    /// What is being played.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// How it is counted.
    pub fn count(&self) -> Count {
        self.count
    }

    /// The moves so far.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.history.iter().map(|(played, _)| *played)
    }

    /// The board now.
    pub fn board(&self) -> &Board {
        self.history.last().map_or(&self.start, |(_, board)| board)
    }

    /// The count now.
    pub fn score(&self) -> Score {
        self.count.score(self.board())
    }

    /// The count to reach: at least this in Versions I and II, exactly this in Version III.
    pub fn goal(&self) -> Score {
        let start = self.count.score(&self.start);
        match self.puzzle {
            Puzzle::Doubling(_) => 2 * start,
            Puzzle::Maximum => maximum::proven_maximum(self.count),
            Puzzle::Ladder { offset } => start.saturating_add(offset),
        }
    }

    /// The pieces that wait to be placed.
    pub fn hand(&self) -> Vec<Piece> {
        missing_pieces(self.board())
    }

    /// The squares of the pieces that have yet to make their move in Version III.
    pub fn unmoved(&self) -> Bitboard {
        let Puzzle::Ladder { .. } = self.puzzle else {
            return Bitboard::EMPTY;
        };
        self.moves().fold(self.start.occupied(), |unmoved, played| match played {
            Move::Step(from, _) => unmoved.without(from),
            _ => unmoved,
        })
    }

    /// Those of them that are walled in by pieces that have moved, and so will never move.
    pub fn trapped(&self) -> Bitboard {
        ladder::trapped(self.board(), self.unmoved())
    }

    /// Whether every piece has been placed or moved.
    pub fn is_over(&self) -> bool {
        !self.awaits_lift() && self.hand().is_empty() && self.unmoved().is_empty()
    }

    /// Whether the game is over and the goal met.
    pub fn is_won(&self) -> bool {
        self.is_over()
            && match self.puzzle {
                Puzzle::Ladder { .. } => self.score() == self.goal(),
                _ => self.score() >= self.goal(),
            }
    }

    /// Makes a move, or says why not and changes nothing.
    ///
    /// Colour never affects a count, so a placement takes the piece of the other colour when
    /// only that one is in hand.
    pub fn play(&mut self, wanted: Move) -> Result<(), IllegalMove> {
        let mut board = self.board().clone();
        let played = self.check(wanted)?;
        match played {
            Move::Lift(color) => board = doubling::without(&board, color),
            Move::Place(piece, square) => board.set_piece_at(square, piece),
            Move::Step(from, to) => {
                let piece = board.remove_piece_at(from).ok_or(IllegalMove::NoPiece(from))?;
                board.set_piece_at(to, piece);
            }
        }
        self.history.push((played, board));
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        self.history.pop().map(|(played, _)| played)
    }

    /// Searches for a finish from here. It takes a few seconds at most, and usually far less.
    pub fn advise(&self) -> Advice {
        let (board, count) = (self.board(), self.count);
        let exact = |solution| Advice { solution: Some(solution), proven: true };
        match &self.puzzle {
            Puzzle::Doubling(deal) if self.awaits_lift() => {
                exact(doubling::solve(deal, count).best().clone())
            }
            Puzzle::Doubling(_) => exact(doubling::finish(&self.start, board, self.hand(), count)),
            Puzzle::Maximum => maximum::finish(board, self.hand(), count),
            Puzzle::Ladder { .. } => ladder::finish(board, self.unmoved(), count, self.goal()),
        }
    }

    fn awaits_lift(&self) -> bool {
        matches!(self.puzzle, Puzzle::Doubling(_)) && self.history.is_empty()
    }

    fn check(&self, wanted: Move) -> Result<Move, IllegalMove> {
        let is_ladder = matches!(self.puzzle, Puzzle::Ladder { .. });
        match wanted {
            _ if self.is_over() => Err(IllegalMove::GameOver),
            Move::Lift(_) if self.awaits_lift() => Ok(wanted),
            Move::Lift(_) => Err(IllegalMove::CannotLift),
            _ if self.awaits_lift() => Err(IllegalMove::LiftFirst),
            Move::Place(..) if is_ladder => Err(IllegalMove::StepOnly),
            Move::Place(piece, square) => self.check_placement(piece, square),
            Move::Step(from, to) if is_ladder => self.check_step(from, to),
            Move::Step(..) => Err(IllegalMove::PlaceOnly),
        }
    }

    fn check_placement(&self, wanted: Piece, square: Square) -> Result<Move, IllegalMove> {
        let hand = self.hand();
        let piece = [wanted, wanted.role.of(!wanted.color)]
            .into_iter()
            .find(|piece| hand.contains(piece))
            .ok_or(IllegalMove::NotInHand(wanted.role))?;
        if self.board().occupied().contains(square) {
            Err(IllegalMove::Occupied(square))
        } else if self.start.piece_at(square) == Some(piece) {
            Err(IllegalMove::DealtThere(piece, square))
        } else {
            Ok(Move::Place(piece, square))
        }
    }

    fn check_step(&self, from: Square, to: Square) -> Result<Move, IllegalMove> {
        let piece = self.board().piece_at(from).ok_or(IllegalMove::NoPiece(from))?;
        let occupied = self.board().occupied();
        let blockers = attacks::between(from, to) & occupied;
        let nearest_blocker = if from < to { blockers.first() } else { blockers.last() };
        if !self.unmoved().contains(from) {
            Err(IllegalMove::AlreadyMoved(piece.role, from))
        } else if !attacks::attacks(from, piece, Bitboard::EMPTY).contains(to) {
            Err(IllegalMove::WrongShape(piece.role, from, to))
        } else if let Some(blocker) = nearest_blocker {
            Err(IllegalMove::Blocked(blocker))
        } else if occupied.contains(to) {
            Err(IllegalMove::Occupied(to))
        } else {
            Ok(Move::Step(from, to))
        }
    }
}
