//! The moves of one position that belong in a theory: the best, and those that people would try.

use std::cmp::Reverse;

use twofold_book::{BookMove, Results};
use twofold_engine::{Control, Engine, Limits, Line, Request, Score, Skill};
use twofold_rules::{AnyPosition, Game, Move};

use super::Plan;
use crate::workers::{for_nodes, lines};

/// From a casual player to a good club player.
const LEVELS: [u8; 3] = [3, 6, 9];
/// The three get a try each for so many of the plan's nodes.
const NODES_PER_ROUND: u64 = 30_000;
const MOST_ROUNDS: u64 = 16;
/// A move is natural if it is chosen this often, in percent.
const NATURAL_APPEAL: u8 = 6;
const MOST_NATURAL: usize = 4;
/// A move that is not among the best gets this part of the plan's nodes, and a first move that
/// nobody chooses a smaller one.
const NATURAL_PART: u64 = 16;
const ANY_PART: u64 = 48;

/// With their scores, but no weights. Each side's first move may be any.
pub(super) fn find(
    engine: &mut Engine,
    position: &AnyPosition,
    ply: usize,
    plan: &Plan,
) -> Vec<BookMove> {
    let appeals = appeals(engine, position, plan.nodes);
    engine.clear();
    let mut request = for_nodes(Game::new(position.clone()), plan.nodes);
    request.multi_pv = plan.width;
    let mut scored = search(engine, &request);

    let is_new = |&&(chosen, _): &&(Move, u8)| scored.iter().all(|&(best, _)| best != chosen);
    let others = appeals.iter().filter(is_new);
    let natural = others.clone().take_while(|&&(_, appeal)| appeal >= NATURAL_APPEAL);
    let natural = natural.count().min(MOST_NATURAL);
    let others: Vec<Move> = others.map(|&(chosen, _)| chosen).collect();
    let (natural, rest) = others.split_at(natural);
    // The deeper search has found that none of the others is better.
    let ceiling = scored.iter().map(|&(_, score)| score).min().unwrap_or(Score::Mate(1));
    for (moves, part) in [(natural, NATURAL_PART), (if ply < 2 { rest } else { &[] }, ANY_PART)] {
        if !moves.is_empty() {
            request.limits = Limits::default();
            request.limits.soft_nodes =
                Some((plan.nodes / part).saturating_mul(moves.len() as u64));
            (request.root_moves, request.multi_pv) = (moves.to_vec(), moves.len());
            let found = search(engine, &request).into_iter();
            scored.extend(found.map(|(chosen, score)| (chosen, score.min(ceiling))));
        }
    }

    let known = |(chosen, score)| {
        let appeal = appeals.iter().find(|found| found.0 == chosen).map_or(0, |found| found.1);
        BookMove { appeal, ..searched((chosen, score)) }
    };
    scored.into_iter().map(known).collect()
}

/// The best move by a search that spends all of its nodes on one line.
pub(super) fn deep_choice(
    engine: &mut Engine,
    position: &AnyPosition,
    nodes: u64,
) -> Option<BookMove> {
    engine.clear();
    let best = *search(engine, &for_nodes(Game::new(position.clone()), nodes)).first()?;
    Some(BookMove { is_deep_choice: true, ..searched(best) })
}

fn searched((chosen, score): (Move, Score)) -> BookMove {
    let results = Results::default();
    BookMove { chosen, weight: 0, score: Some(score), appeal: 0, is_deep_choice: false, results }
}

fn search(engine: &mut Engine, request: &Request) -> Vec<(Move, Score)> {
    let scored = |line: &Line| Some((*line.moves.first()?, line.score));
    lines(engine, request).iter().filter_map(scored).collect()
}

/// Every legal move with how often the fallible levels choose it, in percent, the commonest first.
fn appeals(engine: &mut Engine, position: &AnyPosition, nodes: u64) -> Vec<(Move, u8)> {
    engine.clear();
    engine.set_seed(position.key());
    let mut request = Request::new(Game::new(position.clone()), Limits::default());
    let rounds = (nodes / NODES_PER_ROUND).clamp(1, MOST_ROUNDS) as usize;
    let choose = |skill| {
        request.skill = skill;
        engine.search(&request, &Control::new(), |_| {}).best
    };
    let skills = LEVELS.repeat(rounds).into_iter().filter_map(Skill::new);
    let choices: Vec<Move> = skills.filter_map(choose).collect();
    let appeal = |legal: Move| {
        let times = choices.iter().filter(|&&chosen| chosen == legal).count();
        (legal, (100 * times / choices.len().max(1)) as u8)
    };
    let mut appeals: Vec<(Move, u8)> = position.legal_moves().into_iter().map(appeal).collect();
    appeals.sort_by_key(|&(_, appeal)| Reverse(appeal));
    appeals
}
