//! Quick games of the engine against itself.

use fastrand::Rng;
use twofold_engine::{Control, Engine, Limits, Request, Score};
use twofold_rules::{AnyPosition, Color, Game};

use crate::score::loss;

/// The first plies are drawn from among the best few moves, so that games differ without errors.
const VARIED_PLIES: usize = 8;
const CHOICES: usize = 4;
const CHOICE_CENTIPAWNS: u32 = 40;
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
    pub winner: Option<Color>,
    pub plies: usize,
}

impl Played {
    /// 1, a half or 0.
    pub fn white_score(&self) -> f64 {
        self.winner.map_or(0.5, |winner| winner.pick(1.0, 0.0))
    }
}

pub struct Player<'a> {
    pub engine: &'a mut Engine,
    pub control: &'a Control,
}

impl Player<'_> {
    pub fn play(&mut self, start: AnyPosition, pace: Pace, random: &mut Rng) -> Played {
        let mut limits = Limits::default();
        (limits.soft_nodes, limits.nodes) = (Some(pace.nodes), Some(pace.nodes.saturating_mul(20)));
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
            let is_close =
                |score| loss(lines[0].score, score).is_some_and(|loss| loss <= CHOICE_CENTIPAWNS);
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
        Played { winner, plies: request.game.moves().len() }
    }
}
