//! Seeded opening lines, from a book or from nothing.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use twofold_book::Book;
use twofold_engine::{Control, Engine, Limits, Request};
use twofold_eval::{Evaluation, Evaluator};
use twofold_rules::{AnyPosition, Game, Move, TscStart, Variant};

use crate::MatchError;
use crate::adjudication::centipawns;

/// A line is balanced if a search of this many nodes scores it within this many centipawns of its
/// start.
const BALANCE_NODES: u64 = 3000;
const BALANCE_CENTIPAWNS: u32 = 60;
/// How many lines are tried for a new, balanced opening, before the best of them is taken.
const TRIES: usize = 100;

pub(super) struct OpeningGenerator {
    starts: Vec<AnyPosition>,
    book: Option<Book>,
    plies: usize,
    seed: u64,
    engine: Engine,
    /// White's score in each position that was searched.
    scores: HashMap<u64, i32>,
}

impl OpeningGenerator {
    pub fn new(
        mut starts: Vec<AnyPosition>,
        book: Option<Book>,
        plies: usize,
        seed: u64,
    ) -> Result<Self, MatchError> {
        let refuse = |cause: String| Err(MatchError::Setting(cause));
        if let Some(outcome) = starts.iter().find_map(|start| Game::new(start.clone()).outcome()) {
            return refuse(format!("the game is over before it begins ({outcome})"));
        }
        starts.retain(|start| book.as_ref().is_none_or(|book| !book.moves(start).is_empty()));
        if starts.is_empty() {
            return refuse("the book has no move for the start position".to_owned());
        }
        if starts.len() > usize::from(TscStart::COUNT) {
            // A short match of Chess960 would otherwise see only neighbouring arrays.
            shuffle(&mut starts, seed);
        }
        // The built-in starts are symmetric, so any other score would be the search's noise.
        let level = Some(starts[0].variant()).filter(|variant| variant.is_built_in());
        let scores =
            level.into_iter().flat_map(Variant::starts).map(|start| (start.key(), 0)).collect();
        Ok(Self { starts, book, plies, seed, engine: judge()?, scores })
    }

    pub fn variant(&self) -> Variant {
        self.starts[0].variant()
    }

    pub fn description(&self) -> String {
        let kind = match &self.book {
            Some(book) => format!("book {:08x}", book.fingerprint()),
            None => "random".to_owned(),
        };
        let starts = match &self.starts[..] {
            [only] => only.fen(),
            several => format!("{} starts", several.len()),
        };
        format!("{kind}, {} plies, seed {}, from {starts}", self.plies, self.seed)
    }

    /// Each round has a generator of its own, so that a shard need not draw the others' rounds.
    pub fn draw(&mut self, round: u64, reached: &HashSet<u64>) -> Game {
        let mut random = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ round).fork();
        let start = self.starts[(round % self.starts.len() as u64) as usize].clone();
        let mut best = ((true, true, u32::MAX), Game::new(start.clone()));
        for _ in 0..TRIES {
            let Some(game) = self.line(&start, &mut random) else { continue };
            let imbalance = if self.book.is_some() { 0 } else { self.imbalance(&game) };
            let is_repeat = reached.contains(&game.position().key());
            let flaws = (imbalance > BALANCE_CENTIPAWNS, is_repeat, imbalance);
            match flaws {
                (false, false, _) => return game,
                // Among balanced lines that were already used, keep the first, so that repeats are
                // spread evenly.
                (false, true, _) if !best.0.0 => {}
                _ if flaws < best.0 => best = (flaws, game),
                _ => {}
            }
        }
        best.1
    }

    /// `None` if the game ends on the way.
    fn line(&self, start: &AnyPosition, random: &mut Rng) -> Option<Game> {
        let mut game = Game::new(start.clone());
        for _ in 0..self.plies {
            let Some(chosen) = self.choose(game.position(), random) else { break };
            game.play(chosen);
            if game.outcome().is_some() {
                return None;
            }
        }
        Some(game)
    }

    fn choose(&self, position: &AnyPosition, random: &mut Rng) -> Option<Move> {
        if let Some(book) = &self.book {
            return book.pick(position, random);
        }
        let mut moves = position.legal_moves();
        // Sorted, so that the lines do not change with the move generator's order.
        moves.sort_unstable_by_key(|found| found.pack());
        moves.get(below(moves.len(), random)).copied()
    }

    /// How far a line has moved the score, so that odds stay odds.
    fn imbalance(&mut self, game: &Game) -> u32 {
        self.score(game.position()).abs_diff(self.score(game.start()))
    }

    fn score(&mut self, position: &AnyPosition) -> i32 {
        *self.scores.entry(position.key()).or_insert_with(|| {
            let mut limits = Limits::default();
            limits.nodes = Some(BALANCE_NODES);
            self.engine.clear();
            let request = Request::new(Game::new(position.clone()), limits);
            let report = self.engine.search(&request, &Control::new(), |_| {}).report;
            let score = report.lines.first().map_or(i32::MAX, |line| centipawns(line.score));
            position.turn().pick(score, -score)
        })
    }
}

/// The engine that judges balance. It uses the inventor's values, which tuning and training do not
/// change.
fn judge() -> Result<Engine, MatchError> {
    let mut evaluator = Evaluator::default();
    evaluator.select(Evaluation::Inventor);
    let mut engine = Engine::new();
    engine.set_evaluator(evaluator);
    engine.set_hash_megabytes(1).map_err(|error| MatchError::Setting(error.to_string()))?;
    Ok(engine)
}

/// Drawn as 64 bits, because `usize` would give other numbers on a 32-bit machine.
fn below(bound: usize, random: &mut Rng) -> usize {
    random.u64(..bound.max(1) as u64) as usize
}

pub(super) fn shuffle<T>(items: &mut [T], seed: u64) {
    let mut random = Rng::with_seed(seed);
    for last in 1..items.len() {
        items.swap(last, below(last + 1, &mut random));
    }
}
