//! What a book says of one start: its main lines and its traps.

use std::collections::HashSet;

use twofold_book::{Book, BookMove};
use twofold_rules::{AnyPosition, Game, Move};

use super::Standing;
use super::traffic::Chooser;
use super::tree::{Node, TooLarge, Tree};

/// More would not fit one game of a PGN file.
const MOST_POSITIONS: usize = 50_000;

/// The theory of one start.
pub struct Opening {
    pub(super) tree: Tree,
    /// How often people reach each node.
    traffic: Vec<f64>,
    /// The node and the move by which they most often do, though a main line keeps its own.
    pub(super) parents: Vec<Option<(usize, Move)>>,
}

/// A natural move that loses.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trap {
    /// The moves before it.
    pub game: Game,
    /// The move, with its score and its appeal.
    pub error: BookMove,
}

impl Opening {
    /// The book's lines from a start, up to so many plies.
    pub fn of(book: &Book, start: &AnyPosition, plies: usize) -> Result<Self, TooLarge> {
        let tree = Tree::of(book, start, plies, MOST_POSITIONS)?;
        let traffic = tree.traffic([Chooser::Person; 2]);
        let mut parents = vec![None; tree.nodes.len()];
        let mut heaviest = vec![-1.0; tree.nodes.len()];
        for (place, node) in tree.nodes.iter().enumerate() {
            for (edge, share) in node.edges.iter().zip(node.shares(Chooser::Person)) {
                let flow = traffic[place] * share;
                if let Some(child) = edge.child.filter(|&child| flow > heaviest[child]) {
                    (parents[child], heaviest[child]) = (Some((place, edge.known.chosen)), flow);
                }
            }
        }
        let mut place = 0;
        for (known, child) in tree.main_lines().next().unwrap_or_default() {
            parents[child] = Some((place, known.chosen));
            place = child;
        }
        Ok(Self { tree, traffic, parents })
    }

    /// The position that it begins with.
    pub fn start(&self) -> &AnyPosition {
        &self.tree.nodes[0].position
    }

    /// The positions in which the book knows a move.
    pub fn positions(&self) -> usize {
        self.tree.searched()
    }

    /// For each first move that the book plays, the favourite first, the line of its favourite moves.
    pub fn main_lines(&self) -> Vec<Vec<Move>> {
        let moves = |line: Vec<(BookMove, _)>| line.iter().map(|(known, _)| known.chosen).collect();
        self.tree.main_lines().map(moves).collect()
    }

    /// The traps, by how often people would fall into them. A position or an error comes only in its
    /// commonest.
    pub fn traps(&self) -> Vec<Trap> {
        let mut traps = Vec::new();
        for (place, node) in self.tree.nodes.iter().enumerate() {
            let errors = node.edges.iter().map(|edge| edge.known);
            let falls = |error: BookMove| self.traffic[place] * f64::from(error.appeal);
            let errors = errors.filter(|error| is_trap(node, error));
            traps.extend(errors.map(|error| (falls(error), place, error)));
        }
        traps.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (mut places, mut errors) = (HashSet::new(), HashSet::new());
        traps.retain(|&(_, place, error)| places.insert(place) && errors.insert(error.chosen));
        let trap = |(_, place, error)| Trap { game: self.game_to(place), error };
        traps.into_iter().map(trap).collect()
    }

    pub(super) fn game_to(&self, place: usize) -> Game {
        let steps = std::iter::successors(self.parents[place], |&(parent, _)| self.parents[parent]);
        let mut game = Game::new(self.start().clone());
        steps.collect::<Vec<_>>().into_iter().rev().for_each(|(_, chosen)| game.play(chosen));
        game
    }
}

pub(super) fn is_trap(node: &Node, known: &BookMove) -> bool {
    Standing::of(known, node.score()) == Standing::Trap
}
