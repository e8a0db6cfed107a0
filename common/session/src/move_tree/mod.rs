//! A game with its variations and comments, as a tree that can be edited.

mod merge;
mod result;

use std::iter::successors;

use twofold_rules::pgn::{GameResult, Line, Ply, Record};
use twofold_rules::{Game, Move};

pub use result::DecidedOnBoard;

/// A move's place in a [`MoveTree`]. The same record always gives the same numbers.
pub type NodeId = usize;

/// A move with what is said about it. The root stands for the start, and holds a pass.
#[derive(Clone, Debug)]
pub struct Node {
    /// The move.
    pub chosen: Move,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub glyphs: Vec<u8>,
    /// The comments after the move.
    pub comments: Vec<String>,
    /// If the move begins a variation, the comments before it.
    pub introduction: Vec<String>,
    /// If the move begins a variation, the comments after that has ended.
    pub afterword: Vec<String>,
    /// The file's `%` lines after the move.
    escape_lines: Vec<String>,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
}

impl Node {
    fn new(parent: Option<NodeId>, chosen: Move) -> Self {
        Self {
            chosen,
            glyphs: Vec::new(),
            comments: Vec::new(),
            introduction: Vec::new(),
            afterword: Vec::new(),
            escape_lines: Vec::new(),
            parent,
            children: Vec::new(),
        }
    }

    /// The move before; none for the root.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The replies, with the main one first.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }
}

/// The moves of a [`Record`]. Its methods panic if they are given a number that is not the tree's.
#[derive(Clone, Debug)]
pub struct MoveTree {
    /// The record, without its moves.
    frame: Record,
    /// A parent comes before its children. Deleted nodes stay, but nothing leads to them.
    nodes: Vec<Node>,
}

impl MoveTree {
    /// The node of the start position.
    pub const ROOT: NodeId = 0;

    /// The tree of a record's moves.
    pub fn new(mut record: Record) -> Self {
        // A result that the board shows must go when the moves change.
        if result::outcome(&record).is_some_and(|end| result::is_boards(end, record.result)) {
            record.result = GameResult::Unknown;
        }
        let mut main_line = std::mem::take(&mut record.main_line);
        let mut tree = Self { frame: record, nodes: Vec::new() };
        tree.push(None, Move::NULL);
        tree.nodes[Self::ROOT].comments = std::mem::take(&mut main_line.introduction);
        tree.add_line(Self::ROOT, main_line);
        tree
    }

    /// Every node, by its number.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// A node, to change what is said about it.
    pub fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node]
    }

    /// The game up to a node.
    pub fn game(&self, node: NodeId) -> Game {
        let mut game = Game::new(self.frame.start.clone());
        self.ancestry(node).iter().for_each(|&step| game.play(self.nodes[step].chosen));
        game
    }

    /// Goes on from a node with a legal move or a pass, which is added unless the tree has it.
    ///
    /// The main line takes no pass, and no move after a stated result. At its end these go into a
    /// variation that repeats the last move, the only way that PGN has.
    pub fn play(&mut self, mut node: NodeId, chosen: Move) -> NodeId {
        let is_aside = chosen == Move::NULL || self.frame.result != GameResult::Unknown;
        if let Some(parent) = self.nodes[node].parent.filter(|_| is_aside && node == self.end()) {
            let last = self.nodes[node].chosen;
            let twin = self.replies(parent, last).nth(1);
            node = twin.unwrap_or_else(|| self.push(Some(parent), last));
        }
        if let Some(known) = self.replies(node, chosen).next() {
            return known;
        }
        self.reshape(|tree| {
            // A pass from the start has no move to be a variation of, until one comes.
            let is_first_move = node == Self::ROOT
                && tree.replies(node, Move::NULL).count() == tree.nodes[node].children.len();
            let added = tree.push(Some(node), chosen);
            tree.nodes[node].children.rotate_right(is_first_move.into());
            added
        })
    }

    /// The replies to a node that are this move, which a tree may have more than once.
    pub fn replies(&self, node: NodeId, chosen: Move) -> impl Iterator<Item = NodeId> {
        let children = self.nodes[node].children.iter().copied();
        children.filter(move |&child| self.nodes[child].chosen == chosen)
    }

    /// Removes a move with all that follows it, and gives the move before. The root stays.
    pub fn delete(&mut self, node: NodeId) -> NodeId {
        let Some(parent) = self.nodes[node].parent else { return node };
        self.reshape(|tree| tree.nodes[parent].children.retain(|&child| child != node));
        parent
    }

    /// Makes the moves up to a node the main line.
    pub fn promote(&mut self, node: NodeId) {
        self.reshape(|tree| {
            let mut parent = Self::ROOT;
            for step in tree.ancestry(node) {
                tree.nodes[parent].children.sort_by_key(|&child| child != step);
                parent = step;
            }
        });
    }

    /// The way to a node, as the place of each move among its siblings. Unlike a node's number,
    /// it still holds in the tree of [`MoveTree::to_record`].
    pub fn path(&self, node: NodeId) -> Vec<usize> {
        let place = |step: NodeId| {
            let siblings = &self.nodes[self.nodes[step].parent?].children;
            siblings.iter().position(|&sibling| sibling == step)
        };
        self.ancestry(node).into_iter().map_while(place).collect()
    }

    /// The node at the end of a path, if there is one.
    pub fn follow(&self, path: &[usize]) -> Option<NodeId> {
        path.iter()
            .try_fold(Self::ROOT, |node, &place| self.nodes[node].children.get(place).copied())
    }

    /// The game as PGN holds it.
    pub fn to_record(&self) -> Record {
        let mut record = self.frame.clone();
        record.main_line.introduction = self.nodes[Self::ROOT].comments.clone();
        record.main_line.plies = self.plies_after(Self::ROOT);
        if let Some(end) = result::outcome(&record)
            && (record.result == GameResult::Unknown || result::is_boards(end, record.result))
        {
            record.result = GameResult::decided(end.winner());
        }
        record
    }

    /// The last node of the main line.
    fn end(&self) -> NodeId {
        let line = successors(Some(Self::ROOT), |&node| self.nodes[node].children.first().copied());
        line.last().unwrap_or(Self::ROOT)
    }

    /// The moves from the first to this one.
    fn ancestry(&self, node: NodeId) -> Vec<NodeId> {
        let mut steps: Vec<NodeId> =
            successors(Some(node), |&step| self.nodes[step].parent).collect();
        steps.pop();
        steps.reverse();
        steps
    }

    fn push(&mut self, parent: Option<NodeId>, chosen: Move) -> NodeId {
        let node = self.nodes.len();
        self.nodes.push(Node::new(parent, chosen));
        if let Some(parent) = parent {
            self.nodes[parent].children.push(node);
        }
        node
    }

    fn add_line(&mut self, mut parent: NodeId, mut line: Line) {
        for ply in line.plies {
            let id = self.push(Some(parent), ply.chosen);
            let node = &mut self.nodes[id];
            (node.glyphs, node.comments) = (ply.glyphs, ply.comments);
            node.escape_lines = ply.escape_lines;
            node.introduction = std::mem::take(&mut line.introduction);
            node.afterword = std::mem::take(&mut line.afterword);
            for variation in ply.variations {
                self.add_line(parent, variation);
            }
            parent = id;
        }
    }

    fn plies_after(&self, mut parent: NodeId) -> Vec<Ply> {
        let mut plies = Vec::new();
        while let Some((&main, others)) = self.nodes[parent].children.split_first() {
            let node = &self.nodes[main];
            // A promoted variation has no brackets any more, but its comments stay.
            let comments = [&node.introduction[..], &node.comments, &node.afterword].concat();
            let mut ply = bare_ply(node, comments);
            ply.variations = others.iter().map(|&other| self.variation(other)).collect();
            plies.push(ply);
            parent = main;
        }
        plies
    }

    fn variation(&self, first: NodeId) -> Line {
        let node = &self.nodes[first];
        let mut line = Line::default();
        (line.introduction, line.afterword) = (node.introduction.clone(), node.afterword.clone());
        line.plies.push(bare_ply(node, node.comments.clone()));
        line.plies.extend(self.plies_after(first));
        line
    }
}

fn bare_ply(node: &Node, comments: Vec<String>) -> Ply {
    let mut ply = Ply::new(node.chosen);
    (ply.glyphs, ply.comments) = (node.glyphs.clone(), comments);
    ply.escape_lines = node.escape_lines.clone();
    ply
}
