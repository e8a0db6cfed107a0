//! Playing games to learn from. Each game depends only on the seed and its number, so threads,
//! shards and interruptions change nothing but the order in the file.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::thread;

use twofold_engine::{Control, Engine, Limits, Request};
use twofold_eval::Evaluator;
use twofold_matches::Shard;
use twofold_rules::{Game, Move, Variant};

use crate::games_file::{Appender, DataError, Record};
use crate::openings;
use crate::quick_games::{Ending, adjudicate, engine_for, short_score};

const MOST_LOPSIDED_START: i16 = 350;
const OPENING_TRIES: usize = 100;
const WON_SCORE: i16 = 900;
/// One game in this many is played to its end, so that won endings are seen too.
const PLAYED_OUT: u32 = 8;

/// A run of self-play.
#[derive(Clone)]
pub struct SelfPlay {
    /// The games take these in turn; one that is listed twice is played twice as often.
    pub(crate) variants: Vec<Variant>,
    /// The number of games in all shards together.
    pub(crate) games: u64,
    /// A search ends with the iteration that passes this many nodes.
    pub(crate) nodes: u64,
    /// Decides the openings.
    pub seed: u64,
    /// The part of the games that this run plays.
    pub shard: Shard,
    /// How many games are played at once.
    pub threads: usize,
    /// What both sides play with.
    pub evaluator: Evaluator,
}

/// What a file holds of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Black's wins, the draws, and White's wins.
    pub results: [u64; 3],
    /// The scored positions.
    pub positions: u64,
}

impl Tally {
    /// The number of games.
    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    fn add(&mut self, record: &Record) {
        self.results[usize::from(record.white_half_points)] += 1;
        self.positions += record.plies.len() as u64;
    }
}

impl SelfPlay {
    /// A run on one thread, with the default evaluation.
    pub fn new(variants: Vec<Variant>, games: u64, nodes: u64) -> Self {
        Self {
            variants,
            games,
            nodes,
            seed: 0,
            shard: Shard::WHOLE,
            threads: 1,
            evaluator: Evaluator::default(),
        }
    }

    fn numbers(&self) -> impl Iterator<Item = u64> + Send {
        (u64::from(self.shard.number() - 1)..self.games).step_by(self.shard.count() as usize)
    }

    /// The number of games in this run's shard.
    pub fn shard_games(&self) -> u64 {
        self.numbers().size_hint().0 as u64
    }

    /// Appends the games that the file still lacks, reporting after each.
    pub fn run(&self, path: &Path, mut progress: impl FnMut(&Tally)) -> Result<Tally, DataError> {
        let (mut tally, mut done) = (Tally::default(), HashSet::new());
        let mut file = Appender::open(path, |record| {
            if self.variants.iter().any(|variant| variant.size() != record.start.size()) {
                return Err(DataError::OtherBoard(path.to_owned()));
            }
            let is_ours = record.seed == self.seed
                && record.start.variant() == self.variant_of(record.number);
            if is_ours && done.insert(record.number) {
                tally.add(&record);
            }
            Ok(())
        })?;

        let waiting = &Mutex::new(self.numbers().filter(|number| !done.contains(number)));
        let next_number = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            let (sender, receiver) = crossbeam_channel::bounded(self.threads);
            for _ in 0..self.threads {
                let sender = sender.clone();
                scope.spawn(move || {
                    let mut engine = self.engine();
                    while next_number()
                        .is_some_and(|number| sender.send(self.play(&mut engine, number)).is_ok())
                    {
                    }
                });
            }
            drop(sender);
            for record in receiver {
                file.append(&record)?;
                tally.add(&record);
                progress(&tally);
            }
            Ok(tally)
        })
    }

    fn variant_of(&self, number: u64) -> Variant {
        self.variants[(number % self.variants.len() as u64) as usize]
    }

    fn engine(&self) -> Engine {
        let mut engine = engine_for(self.nodes);
        engine.set_evaluator(self.evaluator.clone());
        engine
    }

    fn search(&self, engine: &mut Engine, request: &Request) -> Option<(Move, i16)> {
        let result = engine.search(request, &Control::new(), |_| {});
        Some((result.best?, short_score(result.report.lines[0].score)))
    }

    fn play(&self, engine: &mut Engine, number: u64) -> Record {
        let mut random =
            fastrand::Rng::with_seed(fastrand::Rng::with_seed(self.seed).u64(..) ^ number);
        let starts = self.variant_of(number).starts();
        let mut limits = Limits::default();
        (limits.soft_nodes, limits.nodes) =
            (Some(self.nodes), Some(self.nodes.saturating_mul(20).max(5_000)));
        engine.clear();
        // A designer's game may have no level opening, or none that lasts.
        let mut request = Request::new(Game::new(starts[0].clone()), limits);
        for _ in 0..OPENING_TRIES {
            let Some(start) = openings::draw(&starts, &mut random) else { continue };
            request.game = Game::new(start);
            let found = self.search(engine, &request);
            if found.is_some_and(|(_, score)| score.abs() <= MOST_LOPSIDED_START) {
                break;
            }
        }
        let (won_score, mut scores) =
            ((random.u32(..PLAYED_OUT) > 0).then_some(WON_SCORE), Vec::new());
        let winner = loop {
            if let Some(outcome) = request.game.outcome() {
                break outcome.winner();
            }
            let Some((chosen, score)) = self.search(engine, &request) else { break None };
            let mover = request.game.position().turn();
            scores.push(score);
            request.game.play(chosen);
            match adjudicate(&scores, won_score) {
                Some(Ending::MoverWins) => break Some(mover),
                Some(Ending::Draw) => break None,
                None => {}
            }
        };
        let white_half_points = winner.map_or(1, |winner| winner.pick(2, 0));
        Record {
            seed: self.seed,
            number,
            white_half_points,
            start: request.game.start().clone(),
            plies: request.game.moves().iter().copied().zip(scores).collect(),
        }
    }
}
