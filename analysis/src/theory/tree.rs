//! A book's lines from one start.

use std::collections::HashMap;
use std::iter::successors;

use twofold_book::{Book, BookMove, Results};
use twofold_engine::Score;
use twofold_rules::AnyPosition;

use crate::WhiteScore;

/// A book has more positions from one start than can be shown at once.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the book has more than {0} positions from this start")]
pub struct TooLarge(usize);

/// Transpositions share a node. Nodes come in the order of their plies, with the start first.
pub(super) struct Tree {
    pub nodes: Vec<Node>,
}

pub(super) struct Node {
    pub position: AnyPosition,
    /// The fewest moves that lead here.
    pub ply: usize,
    /// The heaviest first. A leaf has none.
    pub edges: Vec<Edge>,
}

pub(super) struct Edge {
    pub known: BookMove,
    /// None if the position comes at an earlier ply too. A tree without such moves has no cycle.
    pub child: Option<usize>,
}

impl Tree {
    /// Up to so many plies and nodes.
    pub fn of(
        book: &Book,
        start: &AnyPosition,
        plies: usize,
        most_nodes: usize,
    ) -> Result<Self, TooLarge> {
        let mut nodes = vec![Node { position: start.clone(), ply: 0, edges: Vec::new() }];
        let (mut places, mut place) = (HashMap::from([(start.key(), 0)]), 0);
        while let Some(node) = nodes.get(place).filter(|node| node.ply < plies) {
            let (position, ply) = (node.position.clone(), node.ply + 1);
            for known in book.known_moves(&position) {
                let position = position.after(known.chosen);
                let child = *places.entry(position.key()).or_insert_with(|| {
                    nodes.push(Node { position, ply, edges: Vec::new() });
                    nodes.len() - 1
                });
                let child = (nodes[child].ply == ply).then_some(child);
                nodes[place].edges.push(Edge { known, child });
            }
            if nodes.len() > most_nodes {
                return Err(TooLarge(most_nodes));
            }
            place += 1;
        }
        Ok(Self { nodes })
    }

    /// The number of nodes that have moves.
    pub fn searched(&self) -> usize {
        self.nodes.iter().filter(|node| !node.edges.is_empty()).count()
    }

    pub fn to_book(&self) -> Book {
        let moves = |node: &Node| node.edges.iter().map(|edge| edge.known).collect();
        let moves: Vec<Vec<BookMove>> = self.nodes.iter().map(moves).collect();
        let positions = self.nodes.iter().map(|node| &node.position);
        Book::from_positions(positions.zip(moves.iter().map(Vec::as_slice)))
    }

    /// For each first move that the book plays, its favourite moves with the nodes that they reach.
    pub fn main_lines(&self) -> impl Iterator<Item = Vec<(BookMove, usize)>> {
        let favourite = |&(_, place): &(BookMove, usize)| self.nodes[place].played().next();
        self.nodes[0].played().map(move |first| successors(Some(first), favourite).collect())
    }
}

impl Node {
    /// Its moves lead to no nodes.
    pub fn alone(book: &Book, position: &AnyPosition, ply: usize) -> Self {
        let edges = book.known_moves(position).into_iter().map(|known| Edge { known, child: None });
        Self { position: position.clone(), ply, edges: edges.collect() }
    }

    /// That of its best move.
    pub fn score(&self) -> Option<Score> {
        self.edges.iter().filter_map(|edge| edge.known.score).max()
    }

    pub fn white_score(&self) -> Option<WhiteScore> {
        self.score().map(|score| WhiteScore::new(score, self.position.turn()))
    }

    /// Those of all its moves.
    pub fn results(&self) -> Results {
        self.edges.iter().map(|edge| edge.known.results).sum()
    }

    /// Whether it has moves, but none that a deep search chose.
    pub fn lacks_deep_choice(&self) -> bool {
        !self.edges.is_empty() && !self.edges.iter().any(|edge| edge.known.is_deep_choice)
    }

    /// A move that is known already keeps its appeal, its results and its node.
    pub fn add_deep_choice(&mut self, choice: BookMove) {
        match self.edges.iter_mut().find(|edge| edge.known.chosen == choice.chosen) {
            Some(Edge { known, .. }) => (known.score, known.is_deep_choice) = (choice.score, true),
            None => self.edges.push(Edge { known: choice, child: None }),
        }
    }

    /// The moves that have a weight, and where they lead.
    pub fn played(&self) -> impl Iterator<Item = (BookMove, usize)> {
        let weighted = self.edges.iter().filter(|edge| edge.known.weight > 0);
        weighted.filter_map(|edge| Some((edge.known, edge.child?)))
    }
}
