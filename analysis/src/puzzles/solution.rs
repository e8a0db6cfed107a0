//! The line that punishes an error, if it has one clearly winning move at each turn and ends in a
//! mate or a plain gain.

use twofold_engine::{Control, Engine, Limits, Line, Score};
use twofold_eval::{Evaluation, Evaluator};
use twofold_rules::{Game, Move, Outcome};

use crate::Motif;
use crate::mate::longest_defence;
use crate::tactics::material::Gain;
use crate::tactics::{Course, Reasons};
use crate::workers::{for_nodes, lines};

/// In centipawns, a solution's move scores at least the first, and any other at most the second.
/// A clear piece is worth about 330 in the middle game.
pub(super) const WINNING: i32 = 200;
const NO_BETTER: i32 = 20;
const SMALL_EDGE: i32 = 100;
/// The first two marks for the hand evaluations of each board, which count much as people do.
const SECOND_OPINIONS: [&[(Evaluation, i32, i32)]; 2] = [
    &[(Evaluation::Tuned, 220, NO_BETTER)],
    &[(Evaluation::Tuned, 380, NO_BETTER), (Evaluation::Inventor, 150, 120)],
];
const MOST_TURNS: usize = 5;
const BLOWS: [Motif; 7] = [
    Motif::Fork,
    Motif::Skewer,
    Motif::Pin,
    Motif::DiscoveredAttack,
    Motif::DoubleCheck,
    Motif::DoubleAttack,
    Motif::TrappedPiece,
];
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

    /// `whole` begins with the error.
    pub fn reasons(&self, whole: &Course) -> Reasons {
        let traded = usize::from(is_exchange(whole));
        match self.course.ends_in_mate() {
            true => Reasons::for_mate(&self.course, traded),
            false => Reasons::for_gain(&self.course, traded),
        }
    }

    /// Whether its point is on the board before the last two plies.
    fn has_blow(&self, whole: &Course) -> bool {
        let Reasons { motifs, sight } = self.reasons(whole);
        let is_seen = sight.is_some_and(|sight| (1..self.plies - 1).contains(&sight.plies));
        is_seen && motifs.first().is_some_and(|motif| BLOWS.contains(motif))
    }
}

pub(super) struct Solver<'a> {
    pub engine: &'a mut Engine,
    pub nodes: u64,
    /// By how many centipawns a score may miss its mark.
    pub slack: i32,
    pub is_strict: bool,
}

impl Solver<'_> {
    /// `posed` is the error alone.
    pub fn solve(&mut self, posed: &Game) -> Option<Solution> {
        let mut game = posed.clone();
        if posed.position().legal_moves().len() < 2 {
            return None;
        }
        // The line up to a blow such as a fork, which will do if there are several ways to cash in.
        let mut until_blow = None;
        for _ in 0..MOST_TURNS {
            if game.outcome().is_some() {
                return None;
            }
            if let Some(mate) = mate_in_one(&game) {
                let moves = [&game.moves()[1..], &[mate]].concat();
                let course = Course::new(posed.position(), &moves);
                return Some(Solution { course, plies: moves.len() });
            }
            let best = self.win(&game)?;
            if self.has_other_above(&game, best.moves[0], self.most_for_others(best.score)) {
                return until_blow;
            }
            until_blow = None;
            let whole = Course::new(posed.start(), &[game.moves(), &best.moves].concat());
            game.play(best.moves[0]);
            let reply = match best.score {
                Score::Mate(moves) => self.proven_defence(&game, moves.unsigned_abs() - 1)?,
                Score::Centipawns(_) => {
                    let solution = for_gain(&whole)?;
                    if solution.plies < game.moves().len() {
                        // Anyone takes back.
                        let takes_back = solution.plies == 1 && is_exchange(&whole);
                        return (solution.plies + 1 == game.moves().len() && !takes_back)
                            .then_some(solution);
                    }
                    let plies = game.moves().len() - 1;
                    if solution.plies == plies + 2 && solution.has_blow(&whole) {
                        until_blow = Some(Solution { plies, ..solution });
                    }
                    *best.moves.get(1)?
                }
            };
            game.play(reply);
        }
        None
    }

    /// Whether the hand evaluations agree at each turn. The network alone would pose wins that rest
    /// on fine judgement, and reject a move that keeps extra material for the same reason.
    pub fn is_plain(&mut self, posed: &Game, solution: &Solution) -> bool {
        let opinions = SECOND_OPINIONS[posed.position().size() as usize];
        let agree = opinions.iter().all(|&(evaluation, winning, no_better)| {
            let mut by_hand = Evaluator::default();
            by_hand.select(evaluation);
            self.engine.set_evaluator(by_hand);
            self.confirms(posed.clone(), solution, winning, no_better)
        });
        self.engine.set_evaluator(Evaluator::default());
        agree
    }

    fn confirms(
        &mut self,
        mut game: Game,
        solution: &Solution,
        winning: i32,
        no_better: i32,
    ) -> bool {
        solution.moves().chunks(2).all(|turn| {
            let mut request = for_nodes(game.clone(), self.nodes);
            request.root_moves = vec![turn[0]];
            let wins = solution.course.ends_in_mate()
                || lines(self.engine, &request)[0].score >= Score::Centipawns(winning);
            let is_only =
                mates(&game, turn[0]) || wins && !self.has_other_above(&game, turn[0], no_better);
            turn.iter().for_each(|&played| game.play(played));
            is_only
        })
    }

    /// Beside a great win, a small edge is no second solution.
    fn most_for_others(&self, best: Score) -> i32 {
        let most = match best {
            _ if self.is_strict => NO_BETTER,
            Score::Centipawns(lead) => (lead / 6).clamp(NO_BETTER, SMALL_EDGE),
            Score::Mate(_) => SMALL_EDGE,
        };
        most + self.slack
    }

    fn win(&mut self, game: &Game) -> Option<Line> {
        let best = lines(self.engine, &for_nodes(game.clone(), self.nodes)).swap_remove(0);
        let is_winning = best.score >= Score::Centipawns(WINNING - self.slack);
        (is_winning && !best.moves.is_empty()).then_some(best)
    }

    fn has_other_above(&mut self, game: &Game, best: Move, centipawns: i32) -> bool {
        let mut request = for_nodes(game.clone(), self.nodes);
        request.root_moves = game.position().legal_moves().to_vec();
        request.root_moves.retain(|&other| other != best);
        !request.root_moves.is_empty()
            && lines(self.engine, &request)[0].score > Score::Centipawns(centipawns)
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
fn is_exchange(whole: &Course) -> bool {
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
