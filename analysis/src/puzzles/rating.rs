//! How hard a puzzle is, by which of the fallible levels solve it.

use twofold_engine::{Control, Engine, Limits, Request, Skill};
use twofold_rules::{Game, Move};

use super::solution::mates;

/// The low levels are cheap, and their luck varies most.
const LOW_LEVELS: u8 = 10;
const LOW_TRIES: u32 = 10;
const HIGH_TRIES: u32 = 3;
/// Once so many levels in a row have never failed, the higher ones are taken on trust.
const SURE_LEVELS: u32 = 2;
/// The rating of a puzzle that no level fails, and what the root of the failures adds. `make
/// ladder` compares the outcome with Lichess's ratings.
const EASIEST: f64 = 700.0;
const SLOPE: f64 = 450.0;

/// The rating of a solution from a game's current position. It is the same each time.
pub fn rate(engine: &mut Engine, game: &Game, solution: &[Move]) -> u16 {
    engine.clear();
    engine.set_seed(game.position().key());
    let (mut failures, mut sure) = (0.0, 0);
    for skill in (0..).map_while(Skill::new).take_while(|&skill| skill != Skill::FULL) {
        let tries = if skill.level() < LOW_LEVELS { LOW_TRIES } else { HIGH_TRIES };
        let failed = (0..tries).filter(|_| !solves(engine, game, solution, skill)).count();
        failures += failed as f64 / f64::from(tries);
        sure = if failed == 0 { sure + 1 } else { 0 };
        if sure == SURE_LEVELS {
            break;
        }
    }
    (EASIEST + SLOPE * failures.sqrt()).round() as u16
}

/// One try of a level. Each of its moves must be the solution's, or mate.
pub fn solves(engine: &mut Engine, game: &Game, solution: &[Move], skill: Skill) -> bool {
    let mut request = Request::new(game.clone(), Limits::default());
    request.skill = skill;
    for turn in solution.chunks(2) {
        let chosen = engine.search(&request, &Control::new(), |_| {}).best;
        if chosen != Some(turn[0]) {
            return chosen.is_some_and(|chosen| mates(&request.game, chosen));
        }
        turn.iter().for_each(|&played| request.game.play(played));
    }
    true
}
