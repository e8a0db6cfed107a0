//! Growing a book by search, a round at a time. The book is all the state there is, so work can go
//! on from any saved round, and the same plan always gives the same book.

use std::collections::BTreeSet;

use fastrand::Rng;
use twofold_book::Book;
use twofold_engine::{Control, Engine, Score};
use twofold_rules::pgn::GameResult;
use twofold_rules::{AnyPosition, Game};

use super::candidates;
use super::traffic::Chooser;
use super::tree::{Edge, Node, Tree};
use crate::self_play::{Pace, Player};
use crate::workers::Workers;

/// The positions of a round are searched side by side. Their number shapes the book, so it must
/// not depend on the machine. It grows with the tree, by one for so many searched positions.
const SMALLEST_ROUND: usize = 8;
const SEARCHED_PER_POSITION: usize = 64;
/// The positions of the main lines get a second search, of so many times the nodes.
const DEEP_FACTOR: u64 = 16;
const GAMES_PER_ROUND: u64 = 50;
/// A line ends once a side has this lead and the search has shown how to keep it.
const DECIDED: Score = Score::Centipawns(200);
/// A game ends once a side has held this lead for some moves.
const RESIGNABLE: Score = Score::Centipawns(700);

/// The size of a book, and how close to the best its moves must be.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The nodes of each search.
    pub nodes: u64,
    /// The positions to search for each start, besides the start and those after one move.
    pub positions: usize,
    /// The most moves to play in a position.
    pub width: usize,
    /// How many centipawns a move that is played may be worse than the best.
    pub margin: u32,
    /// The most plies in a line.
    pub plies: usize,
    /// The plies that the main lines must reach, even if that takes more positions. With any, a
    /// deeper search chooses their moves.
    pub main_line: usize,
    /// The games to play from each start, for their results.
    pub games: u64,
    /// The nodes of a move in those games, once they have left the book.
    pub game_nodes: u64,
}

/// How much of a start's work is done.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// So many positions are searched.
    Positions(usize),
    /// So many games are played.
    Games(u64),
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            nodes: 100_000,
            positions: 64,
            width: 4,
            margin: 30,
            plies: 20,
            main_line: 0,
            games: 0,
            game_nodes: 5_000,
        }
    }
}

impl Plan {
    /// Does one round of a start's work on so many threads. Gives `false` if none was left.
    pub fn advance(
        &self,
        book: &mut Book,
        start: &AnyPosition,
        threads: usize,
        tell: &mut dyn FnMut(Progress),
    ) -> bool {
        let Ok(mut tree) = Tree::of(book, start, usize::MAX, usize::MAX) else { return false };
        tree.back_up(self);
        let has_worked = self.deep_round(&mut tree, threads, tell)
            || self.search_round(&mut tree, threads, tell)
            || self.play_round(&mut tree, threads, tell);
        *book = Book::merged(&[&tree.to_book(), book]);
        has_worked
    }

    fn deep_round(&self, tree: &mut Tree, threads: usize, tell: &mut dyn FnMut(Progress)) -> bool {
        if self.main_line == 0 {
            return false;
        }
        let (round, nodes) = (next_to_deepen(tree), self.nodes.saturating_mul(DEEP_FACTOR));
        let workers = Workers { threads, nodes, control: &Control::new() };
        let tell = &mut |_| tell(Progress::Positions(tree.searched()));
        let found = workers.run(round.len(), tell, |engine, number| {
            candidates::deep_choice(engine, &tree.nodes[round[number]].position, nodes)
        });
        for (&place, choice) in round.iter().zip(found.unwrap_or_default()) {
            if let Some(choice) = choice {
                tree.nodes[place].add_deep_choice(choice);
            }
        }
        round.iter().any(|&place| !tree.nodes[place].lacks_deep_choice())
    }

    fn search_round(
        &self,
        tree: &mut Tree,
        threads: usize,
        tell: &mut dyn FnMut(Progress),
    ) -> bool {
        let (searched, round) = (tree.searched(), self.next_leaves(tree));
        let workers = Workers { threads, nodes: self.nodes, control: &Control::new() };
        let tell = &mut |done| tell(Progress::Positions(searched + done));
        let found = workers.run(round.len(), tell, |engine, number| {
            let leaf = &tree.nodes[round[number]];
            candidates::find(engine, &leaf.position, leaf.ply, self)
        });
        for (&place, moves) in round.iter().zip(found.unwrap_or_default()) {
            tree.nodes[place].edges =
                moves.into_iter().map(|known| Edge { known, child: None }).collect();
        }
        round.iter().any(|&place| !tree.nodes[place].edges.is_empty())
    }

    /// First the answers to every first move. Then the ends of main lines that are too short, and
    /// the leaves that games are likeliest to reach, whichever sides follow the book.
    fn next_leaves(&self, tree: &Tree) -> Vec<usize> {
        let is_open = |&place: &usize| {
            let Node { position, ply, edges } = &tree.nodes[place];
            edges.is_empty() && *ply < self.plies && Game::new(position.clone()).outcome().is_none()
        };
        let early = (0..tree.nodes.len()).take_while(|&place| tree.nodes[place].ply < 2);
        let mut round: Vec<usize> = early.filter(is_open).collect();
        if !round.is_empty() {
            return round;
        }
        let short = tree.main_lines().filter(|line| line.len() < self.main_line);
        round.extend(short.filter_map(|line| Some(line.last()?.1)).filter(is_open));

        let later =
            tree.nodes.iter().filter(|node| node.ply >= 2 && !node.edges.is_empty()).count();
        let size = (later / SEARCHED_PER_POSITION).max(SMALLEST_ROUND);
        let size = size.min(self.positions.saturating_sub(later));
        round.extend(by_traffic(tree).into_iter().filter(is_open).take(size));
        round.sort_unstable();
        round.dedup();
        round
    }

    fn play_round(&self, tree: &mut Tree, threads: usize, tell: &mut dyn FnMut(Progress)) -> bool {
        let root = &tree.nodes[0];
        let played = root.results().games();
        let count = self.games.saturating_sub(played).min(GAMES_PER_ROUND);
        if count == 0 || root.played().next().is_none() {
            return false;
        }
        let workers = Workers { threads, nodes: self.game_nodes, control: &Control::new() };
        let tell = &mut |done| tell(Progress::Games(played + done as u64));
        let games = workers.run(count as usize, tell, |engine, number| {
            let seed = root.position.key() ^ (played + number as u64);
            self.play(engine, tree, &mut Rng::with_seed(seed).fork())
        });
        for (path, result) in games.unwrap_or_default() {
            for (place, index) in path {
                tree.nodes[place].edges[index].known.results.add(result);
            }
        }
        true
    }

    /// The nodes that a game passed with the number of its move in each, and its result.
    fn play(
        &self,
        engine: &mut Engine,
        tree: &Tree,
        random: &mut Rng,
    ) -> (Vec<(usize, usize)>, GameResult) {
        let (mut path, mut place) = (Vec::new(), 0);
        loop {
            let played = tree.nodes[place].played().enumerate();
            let lots = played.flat_map(|(index, (known, child))| {
                std::iter::repeat_n((index, child), known.weight.into())
            });
            let Some((index, child)) = random.choice(lots.collect::<Vec<_>>()) else { break };
            path.push((place, index));
            place = child;
        }
        let pace = Pace { nodes: self.game_nodes, decisive: Some(RESIGNABLE) };
        let mut player = Player { engine, control: &Control::new() };
        let played = player.play(tree.nodes[place].position.clone(), pace, random);
        (path, GameResult::decided(played.winner))
    }
}

/// The first node of each main line that lacks a deep choice. Later ones wait, since the line may
/// turn there.
fn next_to_deepen(tree: &Tree) -> Vec<usize> {
    let is_shallow = |&place: &usize| tree.nodes[place].lacks_deep_choice();
    if is_shallow(&0) {
        return vec![0];
    }
    let first = |line: Vec<_>| line.into_iter().map(|(_, place)| place).find(is_shallow);
    let distinct: BTreeSet<usize> = tree.main_lines().filter_map(first).collect();
    distinct.into_iter().collect()
}

/// The nodes that follow an undecided position, the likeliest first.
fn by_traffic(tree: &Tree) -> Vec<usize> {
    let choosers = [Chooser::Book, Chooser::Person];
    let pairings = choosers.into_iter().flat_map(|first| choosers.map(|second| [first, second]));
    let traffics: Vec<Vec<f64>> = pairings.map(|pairing| tree.traffic(pairing)).collect();
    // Every game of a start with odds is decided.
    let is_decided =
        |node: &Node| node.score().is_some_and(|score| score.max(score.backed_up()) > DECIDED);
    let is_level = !is_decided(&tree.nodes[0]);
    let undecided = tree.nodes.iter().filter(|node| !(is_level && is_decided(node)));
    let children = undecided.flat_map(|node| &node.edges).filter_map(|edge| edge.child);
    let with_traffic = |place: usize| (traffics.iter().map(|all| all[place]).sum::<f64>(), place);
    let mut ranked: Vec<(f64, usize)> = children.map(with_traffic).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
    ranked.dedup();
    ranked.into_iter().map(|(_, place)| place).collect()
}
