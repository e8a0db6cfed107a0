//! Going through games for their errors. Each stage costs more than the last, and sees fewer.

use twofold_engine::{Control, Engine, Score};
use twofold_rules::{AnyPosition, Game, Move};

use super::solution::{Solver, UNDECIDED};
use super::{Puzzle, rate, theme};
use crate::workers::{Workers, for_nodes, lines};

/// The parts of a confirming search that go into a glance at every position, and into a first try
/// at a solution.
const GLANCE_PART: u64 = 60;
const TRY_PART: u64 = 12;
/// A glance underrates a combination, so it asks for less than a solution does.
const PROMISING: Score = Score::Centipawns(180);

/// Finds puzzles. The same games always give the same ones.
#[derive(Clone, Copy, Debug)]
pub struct Miner {
    /// The nodes of each search that confirms a move.
    pub nodes: u64,
    /// How many games are looked at side by side.
    pub threads: usize,
}

impl Miner {
    /// Enough that a longer search seldom disagrees.
    pub const USUAL_NODES: u64 = 300_000;

    /// The puzzles of each game, in its order.
    pub fn mine(&self, games: &[Game]) -> Vec<Vec<Puzzle>> {
        let workers =
            Workers { threads: self.threads, nodes: self.nodes, control: &Control::new() };
        let mine = |engine: &mut Engine, number: usize| {
            let errors = self.errors(engine, games[number].clone()).into_iter().rev();
            errors.filter_map(|(before, error)| self.puzzle(engine, before, error)).collect()
        };
        workers.run(games.len(), &mut |_| {}, mine).unwrap_or_default()
    }

    /// The moves that seem to lose a game which was not lost, with their positions. It goes
    /// backwards, so that what is found later in the game informs the moves before it.
    fn errors(&self, engine: &mut Engine, mut game: Game) -> Vec<(AnyPosition, Move)> {
        engine.clear();
        let (mut errors, nodes) = (Vec::new(), self.nodes / GLANCE_PART);
        let mut after = score(engine, &game, nodes);
        while let Some(played) = game.undo() {
            let before = score(engine, &game, nodes);
            if after >= PROMISING && before.backed_up() < PROMISING && played != Move::NULL {
                errors.push((game.position().clone(), played));
            }
            after = before;
        }
        errors
    }

    /// A puzzle stands alone, so the game's earlier positions do not count as repetitions.
    fn puzzle(&self, engine: &mut Engine, before: AnyPosition, error: Move) -> Option<Puzzle> {
        engine.clear();
        let mut game = Game::new(before);
        if score(engine, &game, self.nodes / TRY_PART).backed_up() > UNDECIDED {
            return None;
        }
        game.play(error);
        Solver { engine, nodes: self.nodes / TRY_PART }.solve(&game)?;
        let solution = Solver { engine, nodes: self.nodes }.solve(&game)?;
        let (themes, moves) = (theme::of(&game, &solution), solution.moves());
        Some(Puzzle { rating: rate(engine, &game, &moves), themes, solution: moves, game })
    }
}

fn score(engine: &mut Engine, game: &Game, nodes: u64) -> Score {
    lines(engine, &for_nodes(game.clone(), nodes))[0].score
}
