//! The line that punishes an error, if it has one clearly winning move at each turn and ends in a
//! mate or a plain gain.

use twofold_engine::{Control, Engine, Limits, Line, Request, Score};
use twofold_rules::{Game, Move, Outcome};

use crate::mate::longest_defence;
use crate::tactics::Course;
use crate::tactics::material::Gain;
use crate::workers::{for_nodes, lines};

/// A solution's move scores at least the first, and any other move at most the second.
const WINNING: Score = Score::Centipawns(280);
pub(super) const UNDECIDED: Score = Score::Centipawns(100);
const MOST_TURNS: usize = 5;
const LEAST_PAWNS: i32 = 2;
/// The mate solver's nodes are cheap, so it gets this many for each of a search.
const PROOF_FACTOR: u64 = 8;

pub(super) struct Solution {
    /// From the solver's position until the mate, or until the gain is safe.
    pub course: Course,
    /// How much of that the solver has to play.
    pub plies: usize,
}

impl Solution {
    pub fn moves(&self) -> Vec<Move> {
        self.course.moves[..self.plies].to_vec()
    }
}

pub(super) struct Solver<'a> {
    pub engine: &'a mut Engine,
    pub nodes: u64,
}

impl Solver<'_> {
    /// `posed` is the error alone.
    pub fn solve(&mut self, posed: &Game) -> Option<Solution> {
        let mut game = posed.clone();
        if posed.position().legal_moves().len() < 2 {
            return None;
        }
        for _ in 0..MOST_TURNS {
            if game.outcome().is_some() {
                return None;
            }
            if let Some(mate) = mate_in_one(&game) {
                let moves = [&game.moves()[1..], &[mate]].concat();
                let course = Course::new(posed.position(), &moves);
                return Some(Solution { course, plies: moves.len() });
            }
            let best = self.only_win(&game)?;
            let whole = Course::new(posed.start(), &[game.moves(), &best.moves].concat());
            game.play(best.moves[0]);
            let reply = match best.score {
                Score::Mate(moves) => self.proven_defence(&game, moves.unsigned_abs() - 1)?,
                Score::Centipawns(_) => {
                    let solution = for_gain(&whole)?;
                    if solution.plies < game.moves().len() {
                        // Anyone takes back.
                        let is_plain = solution.plies == 1 && is_exchange(&whole);
                        return (solution.plies + 1 == game.moves().len() && !is_plain)
                            .then_some(solution);
                    }
                    *best.moves.get(1)?
                }
            };
            game.play(reply);
        }
        None
    }

    fn only_win(&mut self, game: &Game) -> Option<Line> {
        let mut request = for_nodes(game.clone(), self.nodes);
        let mut search = |request: &Request| lines(self.engine, request).swap_remove(0);
        let best = Some(search(&request)).filter(|best| best.score >= WINNING)?;
        let first = *best.moves.first()?;
        request.root_moves = game.position().legal_moves().to_vec();
        request.root_moves.retain(|&other| other != first);
        (request.root_moves.is_empty() || search(&request).score <= UNDECIDED).then_some(best)
    }

    /// The reply that holds out longest, if the solver proves a mate within so many moves.
    fn proven_defence(&self, game: &Game, moves: u32) -> Option<Move> {
        let mut limits = Limits::default();
        limits.nodes = Some(self.nodes.saturating_mul(PROOF_FACTOR));
        let within = Some(moves).filter(|&moves| (moves as usize) < MOST_TURNS)?;
        longest_defence(game, within, limits, &Control::new())?.moves.first().copied()
    }
}

pub(super) fn mates(game: &Game, chosen: Move) -> bool {
    let after = game.position().after(chosen);
    after.in_check() && matches!(Game::new(after).outcome(), Some(Outcome::Checkmate { .. }))
}

fn mate_in_one(game: &Game) -> Option<Move> {
    game.position().legal_moves().into_iter().find(|&chosen| mates(game, chosen))
}

/// Whether the error is a capture, and the solution begins by taking back.
pub(super) fn is_exchange(whole: &Course) -> bool {
    whole.captures(0) && whole.takes_mover(1)
}

/// The solver plays on until the last capture or promotion that the gain needs. `whole` begins
/// with the error, and what that took counts if it is taken back.
fn for_gain(whole: &Course) -> Option<Solution> {
    let first = usize::from(!is_exchange(whole));
    let gain = Gain::of(&whole.part(first, usize::MAX), !whole.side())?;
    let course = whole.part(1, first + gain.plies);
    let wins = |&ply: &usize| course.captures(ply) || course.moves[ply].promotion().is_some();
    let last = course.own_plies().filter(wins).last()?;
    (gain.pawns() >= LEAST_PAWNS).then_some(Solution { course, plies: last + 1 })
}
