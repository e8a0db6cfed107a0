//! A pair of games between two sets of parameters, inside this process.

use std::fmt;

use twofold_engine::tuning::ParameterValues;
use twofold_engine::{Clock, Control, Engine, Limits, Request, Score};
use twofold_rules::{AnyPosition, Game, TimeControl, Variant};

use crate::openings;
use crate::quick_games::{Ending, adjudicate, engine_for, short_score};

const OPENING_NODES: u64 = 1_000;
const MOST_LOPSIDED_START: i32 = 150;
const WON_SCORE: i16 = 500;

/// How long each move may take.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// This many nodes. Games are repeatable, but blind to speed and to the time manager.
    Nodes(u64),
    /// A share of this clock.
    Clock(TimeControl),
}

impl fmt::Display for Pace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nodes(nodes) => write!(formatter, "{nodes} nodes"),
            Self::Clock(control) => write!(formatter, "clock {control}"),
        }
    }
}

pub(super) struct Players {
    engines: [Engine; 2],
    starts: Vec<AnyPosition>,
    pace: Pace,
}

impl Players {
    pub fn new(variant: Variant, pace: Pace) -> Self {
        let engine = || match pace {
            Pace::Nodes(nodes) => engine_for(nodes),
            Pace::Clock(_) => Engine::new(),
        };
        Self { engines: [engine(), engine()], starts: variant.starts(), pace }
    }

    /// The first set's wins less its losses, over one opening with both colours.
    pub fn play_pair(&mut self, values: [ParameterValues; 2], seed: u64) -> i32 {
        for (engine, values) in self.engines.iter_mut().zip(values) {
            engine.set_parameters(values);
        }
        let start = self.balanced_opening(&mut fastrand::Rng::with_seed(seed));
        let lead = |first| self.winner(&start, first).map_or(0, |winner| [1, -1][winner]);
        (0..2).map(lead).sum()
    }

    fn balanced_opening(&mut self, random: &mut fastrand::Rng) -> AnyPosition {
        let mut limits = Limits::default();
        limits.nodes = Some(OPENING_NODES);
        self.engines[0].clear();
        loop {
            let Some(start) = openings::draw(&self.starts, random) else { continue };
            let request = Request::new(Game::new(start.clone()), limits);
            let report = self.engines[0].search(&request, &Control::new(), |_| {}).report;
            if matches!(report.lines[0].score, Score::Centipawns(lead) if lead.abs() <= MOST_LOPSIDED_START)
            {
                return start;
            }
        }
    }

    fn winner(&mut self, start: &AnyPosition, first: usize) -> Option<usize> {
        self.engines.iter_mut().for_each(Engine::clear);
        let mut request = Request::new(Game::new(start.clone()), Limits::default());
        let (mut remaining, mut scores) = ([None; 2], Vec::new());
        loop {
            let (mover, moves_made) = ((first + scores.len()) % 2, scores.len() as u32 / 2);
            if let Some(outcome) = request.game.outcome() {
                return outcome.winner().map(|_| 1 - mover);
            }
            match self.pace {
                Pace::Nodes(nodes) => request.limits.nodes = Some(nodes),
                Pace::Clock(control) => {
                    request.limits.clock = Some(Clock {
                        remaining: remaining[mover].unwrap_or(control.base),
                        increment: control.increment,
                        moves_to_go: control.moves_to_go(moves_made),
                    });
                }
            }
            let result = self.engines[mover].search(&request, &Control::new(), |_| {});
            if let (Pace::Clock(control), Some(clock)) = (self.pace, request.limits.clock) {
                let used = result.report.elapsed;
                if used > clock.remaining {
                    return Some(1 - mover);
                }
                remaining[mover] = Some(control.after_move(clock.remaining, used, moves_made));
            }
            request.game.play(result.best?);
            scores.push(short_score(result.report.lines[0].score));
            // On a clock the last moves matter too, since it may run out.
            if let Pace::Nodes(_) = self.pace
                && let Some(ending) = adjudicate(&scores, Some(WON_SCORE))
            {
                return matches!(ending, Ending::MoverWins).then_some(mover);
            }
        }
    }
}
