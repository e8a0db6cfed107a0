//! The self-play of an examination.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use fastrand::Rng;
use twofold_engine::{Control, Engine, Limits, Request, Score};
use twofold_rules::{AnyPosition, Color, Game};

use super::{Plan, Progress};

/// The first plies are drawn from among the best few moves, so that games differ without errors.
const VARIED_PLIES: usize = 8;
const CHOICES: usize = 4;
const CHOICE_CENTIPAWNS: i32 = 40;
const MOST_PLIES: usize = 800;
/// A lead that has lasted so many plies may end a game.
const LASTING_PLIES: usize = 8;

#[derive(Clone, Copy)]
pub struct Pace {
    pub nodes: u64,
    /// The lead that ends a game early.
    pub decisive: Option<Score>,
}

pub struct Played {
    /// 1, a half or 0.
    pub white_score: f64,
    pub plies: usize,
}

pub struct Player<'a> {
    engine: Engine,
    control: &'a Control,
}

impl Player<'_> {
    pub fn play(&mut self, start: AnyPosition, pace: Pace, random: &mut Rng) -> Played {
        let mut limits = Limits::default();
        (limits.soft_nodes, limits.nodes) = (Some(pace.nodes), Some(20 * pace.nodes));
        let mut request = Request::new(Game::new(start), limits);
        let mut leaders: Vec<Option<Color>> = Vec::new();
        self.engine.clear();
        let winner = loop {
            let (plies, turn) = (request.game.moves().len(), request.game.position().turn());
            if let Some(outcome) = request.game.outcome() {
                break outcome.winner();
            }
            request.multi_pv = if plies < VARIED_PLIES { CHOICES } else { 1 };
            let lines = self.engine.search(&request, &self.control.child(), |_| {}).report.lines;
            let is_close = |score| match (lines[0].score, score) {
                (Score::Centipawns(best), Score::Centipawns(own)) => {
                    best - own <= CHOICE_CENTIPAWNS
                }
                (best, own) => best == own,
            };
            let choices: Vec<_> = lines.iter().filter(|line| is_close(line.score)).collect();
            let chosen = random.choice(choices).and_then(|line| line.moves.first());
            let Some(&chosen) = chosen.filter(|_| plies < MOST_PLIES && !self.control.is_stopped())
            else {
                break None;
            };
            request.game.play(chosen);
            let score = crate::WhiteScore::new(lines[0].score, turn);
            let leads =
                |&color: &Color| pace.decisive.is_some_and(|lead| score.for_side(color) >= lead);
            leaders.push(Color::ALL.into_iter().find(leads));
            if let Some(&[leader @ Some(_), ref later @ ..]) = leaders.last_chunk::<LASTING_PLIES>()
                && later.iter().all(|&other| other == leader)
            {
                break leader;
            }
        };
        let white_score = winner.map_or(0.5, |winner| winner.pick(1.0, 0.0));
        Played { white_score, plies: request.game.moves().len() }
    }
}

impl Plan {
    /// The results of so many games in their order, or none if they were stopped.
    pub(super) fn play<T: Send>(
        &self,
        (stage, total): (&'static str, usize),
        control: &Control,
        tell: &mut dyn FnMut(Progress),
        game: impl Fn(&mut Player, &AnyPosition, &mut Rng) -> T + Sync,
    ) -> Option<Vec<T>> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = |tell: &mut dyn FnMut(Progress)| {
            let (mut player, mut results) = (Player { engine: Engine::new(), control }, Vec::new());
            // Small searches run faster with a table that fits the cache; the default would do too.
            let _ = player.engine.set_hash_megabytes(1);
            while let number = next.fetch_add(1, Ordering::Relaxed)
                && number < total
                && !control.is_stopped()
            {
                let mut random =
                    Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ number as u64).fork();
                results.push((
                    number,
                    game(&mut player, &self.starts[number % self.starts.len()], &mut random),
                ));
                tell(Progress { stage, done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
            }
            results
        };
        let mut results = thread::scope(|scope| {
            let help = |_| thread::Builder::new().spawn_scoped(scope, || work(&mut |_| {})).ok();
            let helpers: Vec<_> = (1..self.threads).filter_map(help).collect();
            let mut results = work(tell);
            results
                .extend(helpers.into_iter().flat_map(|helper| helper.join().unwrap_or_default()));
            results
        });
        results.sort_by_key(|&(number, _)| number);
        let is_whole = results.len() == total && !control.is_stopped();
        is_whole.then(|| results.into_iter().map(|(_, result)| result).collect())
    }
}
