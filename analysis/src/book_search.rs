//! Growing an opening book by search. The same plan always gives the same book.
//!
//! From each start, every legal first move gets its answers, since an opponent may play any.
//! After that the book grows where games that follow it are likeliest to go.

use std::collections::{BinaryHeap, HashMap};

use twofold_book::{Book, Builder};
use twofold_engine::{Limits, Score};
use twofold_rules::{AnyPosition, Game, Move};

use crate::{Finding, Pool, PoolError, Settings};

/// How many positions of one start are searched side by side. It shapes the book, so it must not
/// depend on the machine.
const POSITIONS_PER_ROUND: usize = 8;
/// The likelihood of a start. Likelihoods are whole numbers, so that every machine agrees.
const CERTAIN: u64 = 1 << 48;
/// The likelihood of a first move that the book would not play itself.
const OFFBEAT: u64 = CERTAIN / 50;
const BEST_WEIGHT: u32 = 100;
const LEAST_WEIGHT: u32 = 20;

/// The size of a book, and how close to the best its moves must be.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The nodes of each search.
    pub nodes: u64,
    /// The positions to search for each start, besides the start and those after one move.
    pub positions: usize,
    /// The most moves to keep in a position.
    pub width: usize,
    /// How many centipawns a kept move may be worse than the best.
    pub margin: u32,
    /// The most plies in a line.
    pub plies: usize,
}

impl Default for Plan {
    fn default() -> Self {
        Self { nodes: 100_000, positions: 64, width: 4, margin: 30, plies: 20 }
    }
}

/// Searches on so many threads, and tells `watch` how many positions are done out of how many.
pub fn search_book(
    starts: &[AnyPosition],
    plan: Plan,
    threads: usize,
    mut watch: impl FnMut(usize, usize),
) -> Result<Book, PoolError> {
    let mut limits = Limits::default();
    limits.nodes = Some(plan.nodes);
    let mut settings = Settings::new(limits);
    (settings.multi_pv, settings.hash_megabytes) = (plan.width, 4);
    let pool = Pool::new(threads, &settings)?;
    let size = |start: &AnyPosition| plan.positions.saturating_add(1 + start.legal_moves().len());
    let (mut done, total) = (0, starts.iter().map(size).fold(0, usize::saturating_add));

    let mut builder = Builder::default();
    for start in starts {
        let mut tree = Tree::new(start, plan);
        while let Some(round) = tree.next_round() {
            let pending: Vec<_> =
                round.iter().map(|leaf| pool.search_position(leaf.game.clone())).collect();
            for (leaf, pending) in round.iter().zip(pending) {
                for finding in pending.wait(|_| watch(done, total))? {
                    tree.grow(leaf, &finding, &mut builder);
                }
                done += 1;
            }
        }
    }
    Ok(builder.finish(1))
}

#[derive(Clone)]
struct Leaf {
    game: Game,
    likelihood: u64,
}

/// The lines from one start.
struct Tree {
    plan: Plan,
    /// The leaves that are searched whatever the budget.
    obligatory: Vec<Leaf>,
    /// The other leaves by likelihood and key, and their games by key.
    queue: BinaryHeap<(u64, u64)>,
    games: HashMap<u64, Game>,
    /// The ply at which each position was first reached.
    plies: HashMap<u64, usize>,
    budget: usize,
}

impl Tree {
    fn new(start: &AnyPosition, plan: Plan) -> Self {
        Self {
            plan,
            obligatory: vec![Leaf { game: Game::new(start.clone()), likelihood: CERTAIN }],
            queue: BinaryHeap::new(),
            games: HashMap::new(),
            plies: HashMap::from([(start.key(), 0)]),
            budget: plan.positions,
        }
    }

    fn next_round(&mut self) -> Option<Vec<Leaf>> {
        let mut round = std::mem::take(&mut self.obligatory);
        if round.is_empty() {
            let likeliest = std::iter::from_fn(|| {
                let (likelihood, key) = self.queue.pop()?;
                Some(Leaf { game: self.games.remove(&key)?, likelihood })
            });
            round.extend(likeliest.take(POSITIONS_PER_ROUND.min(self.budget)));
            self.budget -= round.len();
        }
        (!round.is_empty()).then_some(round)
    }

    fn grow(&mut self, leaf: &Leaf, finding: &Finding, builder: &mut Builder) {
        let (position, ply) = (leaf.game.position(), leaf.game.moves().len());
        let mut moves = weighted_moves(finding, self.margin(finding, ply));
        // A book that never leads back to an earlier ply cannot repeat moves for ever.
        moves.retain(|&(chosen, _)| {
            self.plies.get(&position.after(chosen).key()).is_none_or(|&first| first > ply)
        });
        let total: u64 = moves.iter().map(|&(_, weight)| u64::from(weight)).sum();
        for (chosen, weight) in moves {
            builder.add(position, chosen, weight);
            self.reach(&leaf.game, chosen, leaf.likelihood / total * u64::from(weight));
        }
        if ply == 0 {
            position
                .legal_moves()
                .into_iter()
                .for_each(|first| self.reach(&leaf.game, first, OFFBEAT));
        }
    }

    /// The margin for each side's first move may double to admit a second move, so that games vary.
    fn margin(&self, finding: &Finding, ply: usize) -> u32 {
        let margin = self.plan.margin;
        let gap = match &finding.report.lines[..] {
            [best, second, ..] if ply < 2 => loss(best.score, second.score),
            _ => None,
        };
        gap.map_or(margin, |gap| gap.clamp(margin, margin.saturating_mul(2)))
    }

    fn reach(&mut self, before: &Game, chosen: Move, likelihood: u64) {
        let mut game = before.clone();
        game.play(chosen);
        let (key, ply) = (game.position().key(), game.moves().len());
        if self.plies.contains_key(&key) {
            return;
        }
        self.plies.insert(key, ply);
        match ply {
            _ if ply >= self.plan.plies => {}
            1 => self.obligatory.push(Leaf { game, likelihood }),
            _ => {
                self.queue.push((likelihood, key));
                self.games.insert(key, game);
            }
        }
    }
}

/// The moves within the margin of the best. Their weights fall evenly across it.
fn weighted_moves(finding: &Finding, margin: u32) -> Vec<(Move, u32)> {
    let lines = &finding.report.lines;
    let Some(best) = lines.iter().map(|line| line.score).max() else { return Vec::new() };
    let weighted = lines.iter().filter_map(|line| {
        let loss = loss(best, line.score).filter(|&loss| loss <= margin)?;
        let weight = BEST_WEIGHT - (BEST_WEIGHT - LEAST_WEIGHT) * loss / margin.max(1);
        Some((*line.moves.first()?, weight))
    });
    weighted.collect()
}

/// How many centipawns worse a score is than the best; none if a mate parts them.
fn loss(best: Score, other: Score) -> Option<u32> {
    match (best, other) {
        (Score::Centipawns(best), Score::Centipawns(other)) => Some(best.abs_diff(other)),
        _ => (other == best).then_some(0),
    }
}
