//! Going through games for their errors. Each stage costs more than the last, and sees fewer.

use twofold_engine::{Control, Engine, Score};
use twofold_rules::{AnyPosition, Game, Move};

use super::solution::{Solution, Solver};
use super::{Puzzle, rate, theme};
use crate::workers::{Workers, for_nodes, lines};

/// A solution is sought with these parts of the nodes in turn. The shorter searches are less sure,
/// so their scores may miss the mark by some centipawns.
const STAGES: [(u64, i32); 3] = [(80, 60), (12, 15), (1, 0)];
/// A glance underrates a combination, so it asks for less than a solution does.
const PROMISING: Score = Score::Centipawns(150);
/// Before an error its opponent has no more than this.
const UNDECIDED: Score = Score::Centipawns(100);

/// Finds puzzles. The same games always give the same ones.
#[derive(Clone, Copy, Debug)]
pub struct Miner {
    /// The nodes of each search that confirms a move.
    pub nodes: u64,
    /// The nodes of the glance at every position, which finds the errors.
    pub glance_nodes: u64,
    /// How many games are looked at side by side.
    pub threads: usize,
    /// Solutions with a lower rating are passed over before they cost a long search.
    pub least_rating: u16,
    /// Whether no other move may gain any edge, and the hand evaluations must agree.
    pub is_strict: bool,
}

impl Default for Miner {
    /// With enough nodes that a longer search seldom disagrees.
    fn default() -> Self {
        Self { nodes: 300_000, glance_nodes: 5_000, threads: 1, least_rating: 0, is_strict: false }
    }
}

impl Miner {
    /// The puzzles of each game, in its order.
    pub fn mine(&self, games: &[Game]) -> Vec<Vec<Puzzle>> {
        let workers =
            Workers { threads: self.threads, nodes: self.nodes, control: &Control::new() };
        let mine = |engine: &mut Engine, number: usize| {
            let mut found = Vec::new();
            for (before, error) in self.errors(engine, games[number].clone()).into_iter().rev() {
                found.extend(self.puzzle(engine, before, error, &found));
            }
            found
        };
        workers.run(games.len(), &mut |_| {}, mine).unwrap_or_default()
    }

    /// The moves that seem to lose a game which was not lost, with their positions. It goes
    /// backwards, so that what is found later in the game informs the moves before it.
    fn errors(&self, engine: &mut Engine, mut game: Game) -> Vec<(AnyPosition, Move)> {
        engine.clear();
        let mut errors = Vec::new();
        let mut after = score(engine, &game, self.glance_nodes);
        while let Some(played) = game.undo() {
            let before = score(engine, &game, self.glance_nodes);
            if after >= PROMISING && before.backed_up() < PROMISING && played != Move::NULL {
                errors.push((game.position().clone(), played));
            }
            after = before;
        }
        errors
    }

    /// A puzzle stands alone, so the game's earlier positions do not count as repetitions. A blow
    /// that both players overlook for some moves is posed only once.
    fn puzzle(
        &self,
        engine: &mut Engine,
        before: AnyPosition,
        error: Move,
        earlier: &[Puzzle],
    ) -> Option<Puzzle> {
        let unplayed = Game::new(before);
        let mut game = unplayed.clone();
        game.play(error);
        let is_strict = self.is_strict;
        let [glimpse, trial, proof] = STAGES.map(|(part, slack)| (self.nodes / part, slack));
        let solve = |engine: &mut Engine, (nodes, slack)| {
            let solution = Solver { engine, nodes, slack, is_strict }.solve(&game)?;
            let is_new = |known: &Puzzle| known.solution[0] != solution.course.moves[0];
            earlier.iter().all(is_new).then_some(solution)
        };
        solve(engine, glimpse)?;
        let is_plain = |engine: &mut Engine, solution: &Solution| {
            !is_strict
                || Solver { engine, nodes: trial.0, slack: 0, is_strict }.is_plain(&game, solution)
        };
        let tried = solve(engine, trial)?;
        if score(engine, &unplayed, trial.0).backed_up() > UNDECIDED || !is_plain(engine, &tried) {
            return None;
        }
        let tried = tried.moves();
        let rating =
            Some(rate(engine, &game, &tried)).filter(|&found| found >= self.least_rating)?;
        let solution = solve(engine, proof)?;
        let (themes, moves) = (theme::of(&game, &solution), solution.moves());
        if moves != tried && !is_plain(engine, &solution) {
            return None;
        }
        let rating = if moves == tried { rating } else { rate(engine, &game, &moves) };
        (rating >= self.least_rating).then_some(Puzzle { rating, themes, solution: moves, game })
    }
}

fn score(engine: &mut Engine, game: &Game, nodes: u64) -> Score {
    lines(engine, &for_nodes(game.clone(), nodes))[0].score
}
