//! Backing up a tree's scores, and choosing the moves that the book plays.
//!
//! A search flatters the side to move, so a move's score tends to fall once its replies are searched.
//! Going by scores alone, the book would prefer the moves that it knows least about, and soon run out.

use std::cmp::Reverse;

use twofold_engine::Score;

use super::Plan;
use super::traffic::Chooser;
use super::tree::{Edge, Node, Tree};
use crate::score::loss;

const BEST_WEIGHT: f64 = 100.0;
const LEAST_WEIGHT: f64 = 20.0;
/// So that games vary, the second choice for each side's first move may miss the margin by this, the
/// third by half of it, and so on.
const FIRST_MOVE_ALLOWANCE: u32 = 20;
/// What it is worth to know one more move of the game.
const BOOK_MOVE_CENTIPAWNS: f64 = 8.0;
/// A deep search errs less than scores that are backed up from shallow ones. So other moves follow
/// its choice by at least this part of the way from the best weight to the least.
const DEEP_LEAD: f64 = 0.25;

/// How many more book moves a side can expect from a node, against a person.
#[derive(Clone, Copy, Default)]
struct Reach {
    mover: f64,
    waiter: f64,
}

impl Tree {
    /// Gives each move the score of the best reply to it, from the leaves up, and a weight to suit.
    pub fn back_up(&mut self, plan: &Plan) {
        let mut reaches = vec![Reach::default(); self.nodes.len()];
        for place in (0..self.nodes.len()).rev() {
            let mut edges = std::mem::take(&mut self.nodes[place].edges);
            for Edge { known, child } in &mut edges {
                let reply = child.and_then(|child| self.nodes[child].score());
                known.score = reply.map(Score::backed_up).or(known.score);
            }
            let node = &mut self.nodes[place];
            node.edges = edges;
            node.weigh(plan, &reaches);
            reaches[place] = node.reach(&reaches);
        }
    }
}

impl Edge {
    fn loss(&self, best: Score) -> Option<u32> {
        loss(best, self.known.score?)
    }

    /// Whether a deep search chose it, and its replies have not refuted it.
    fn is_trusted(&self, best: Score, plan: &Plan) -> bool {
        self.known.is_deep_choice && self.loss(best).is_some_and(|lost| lost <= plan.margin)
    }
}

impl Node {
    /// The favourite is a trusted move, or else the cheapest. The weights fall evenly from there, and
    /// faster with each move, so that variety comes early.
    fn weigh(&mut self, plan: &Plan, reaches: &[Reach]) {
        let Some(best) = self.score() else { return };
        self.edges.sort_by_key(|edge| {
            (edge.child.is_none(), !edge.is_trusted(best, plan), Reverse(edge.known.score))
        });
        let mut costs = self.costs(best, plan, reaches);
        let span = f64::from(plan.margin.max(1)) / (1.0 + (self.ply / 2) as f64 / 2.0);
        if let [Some(first), others @ ..] = &mut costs[..]
            && self.edges[0].is_trusted(best, plan)
        {
            *first = first.min(least(others) - DEEP_LEAD * span);
        }
        let (cheapest, is_first_move) = (least(&costs), self.is_first_move());
        let weight = |fall: f64| BEST_WEIGHT - (BEST_WEIGHT - LEAST_WEIGHT) * fall.min(1.0);
        for (rank, edge) in self.edges.iter_mut().enumerate() {
            let fall = costs.get(rank).copied().flatten().map(|cost| (cost - cheapest) / span);
            let fall = fall.filter(|&fall| fall <= 1.0 || is_first_move);
            edge.known.weight = fall.map_or(0, |fall| weight(fall) as u16);
        }
        self.edges.sort_by_key(|edge| Reverse(edge.known.weight));
    }

    /// What each move within the plan's width loses, less the worth of the book moves that follow it.
    /// A move that misses the margin has no cost, and is not played.
    fn costs(&self, best: Score, plan: &Plan, reaches: &[Reach]) -> Vec<Option<f64>> {
        let allowance = if self.is_first_move() { FIRST_MOVE_ALLOWANCE } else { 0 };
        let cost = |(rank, edge): (usize, &Edge)| {
            let most = plan.margin.saturating_add(allowance / rank.max(1) as u32);
            let lost = edge.loss(best).filter(|&lost| lost <= most)?;
            Some(f64::from(lost) - BOOK_MOVE_CENTIPAWNS * reaches[edge.child?].waiter)
        };
        self.edges.iter().enumerate().take(plan.width).map(cost).collect()
    }

    /// That of either side.
    fn is_first_move(&self) -> bool {
        self.ply < 2
    }

    fn reach(&self, reaches: &[Reach]) -> Reach {
        if self.played().next().is_none() {
            return Reach::default();
        }
        let mean = |chooser, part: fn(Reach) -> f64| -> f64 {
            let moves = self.edges.iter().zip(self.shares(chooser));
            moves.filter_map(|(edge, share)| Some(share * part(reaches[edge.child?]))).sum()
        };
        Reach {
            mover: 1.0 + mean(Chooser::Book, |next| next.waiter),
            waiter: mean(Chooser::Person, |next| next.mover),
        }
    }
}

fn least(costs: &[Option<f64>]) -> f64 {
    costs.iter().flatten().copied().fold(f64::MAX, f64::min)
}
