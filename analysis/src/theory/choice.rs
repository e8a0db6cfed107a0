//! What a book says of one position: how good each move is, and what a person might play.

use fastrand::Rng;
use twofold_book::{Book, BookMove, Results};
use twofold_engine::Score;
use twofold_rules::{AnyPosition, Game, Move};

use super::traffic::Chooser;
use super::tree::{Edge, Node};
use crate::WhiteScore;
use crate::score::loss;

/// Nobody should be told off for a move that loses no more.
const SOUND_CENTIPAWNS: u32 = 15;
/// A trap is chosen this often, in percent. It turns a position that is at least playable into one
/// that is as good as lost.
const TRAP_APPEAL: u8 = 8;
const PLAYABLE: Score = Score::Centipawns(-60);
const LOST: Score = Score::Centipawns(-160);
/// A line that goes on for longer makes no better exercise.
const LONG_ENOUGH: usize = 8;

/// Where a move stands in a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The book plays it.
    Main,
    /// It is nearly as good.
    Sound,
    /// It is natural, and loses.
    Trap,
    /// It is worse, or has no score.
    Other,
}

impl Standing {
    /// That of a move, given the best score of its position.
    pub fn of(known: &BookMove, best: Option<Score>) -> Self {
        let loss = best.zip(known.score).and_then(|(best, score)| loss(best, score));
        let is_lost = known.score.is_some_and(|score| score <= LOST);
        match loss {
            _ if known.weight > 0 => Self::Main,
            Some(..=SOUND_CENTIPAWNS) => Self::Sound,
            _ if known.appeal >= TRAP_APPEAL && best >= Some(PLAYABLE) && is_lost => Self::Trap,
            _ => Self::Other,
        }
    }
}

/// A position's score with best play, if the book was made by search, and its games' results.
pub fn outlook(book: &Book, position: &AnyPosition) -> (Option<WhiteScore>, Results) {
    let node = Node::alone(book, position, 0);
    (node.white_score(), node.results())
}

/// A move for the other side of a drill. It is one that a person might play, and more likely the
/// longer the book goes on after it. None if the book could not answer any.
pub fn sparring_move(book: &Book, game: &Game, random: &mut Rng) -> Option<Move> {
    let position = game.position();
    let node = Node::alone(book, position, game.moves().len());
    let follow = |at: &AnyPosition| Some(at.after(book.moves(at).first()?.chosen));
    let lot = |(edge, share): (&Edge, f64)| {
        let line = std::iter::successors(follow(&position.after(edge.known.chosen)), follow);
        (edge.known.chosen, share * line.take(LONG_ENOUGH).count().pow(2) as f64)
    };
    let lots: Vec<(Move, f64)> =
        node.edges.iter().zip(node.shares(Chooser::Person)).map(lot).collect();
    let mut ticket = random.f64() * lots.iter().map(|&(_, size)| size).sum::<f64>();
    let is_drawn = |&(_, size): &(Move, f64)| {
        ticket -= size;
        ticket < 0.0
    };
    lots.into_iter().find(is_drawn).map(|(chosen, _)| chosen)
}
