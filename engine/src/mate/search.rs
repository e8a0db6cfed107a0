//! `go mate`: the solver and the ordinary search in turns. The solver proves that nothing is
//! shorter; the ordinary search finds a long mate far sooner, and a move if there is no mate.

use twofold_rules::{Move, on_board};

use super::prover::forcing_first;
use super::{Interrupted, MateSolver};
use crate::{Bound, Control, Engine, Line, Report, Request, Score, Skill};

const FIRST_SEARCH_NODES: u64 = 20_000;
/// A turn of the ordinary search multiplies the nodes so far by about this. The solver's next turn
/// multiplies its own by ten or more.
const SEARCH_GROWTH: u64 = 3;

struct MateSearch<'a> {
    engine: &'a mut Engine,
    /// For the ordinary search.
    request: Request,
    control: &'a Control,
    solver: MateSolver,
    /// The first moves that are not yet known to mate.
    candidates: Vec<Move>,
    proven: Vec<Line>,
    /// The best that the ordinary search has found.
    report: Report,
    /// The shortest mate is known.
    is_solved: bool,
}

/// Looks for the shortest mates within `most` moves, among first moves of which there must be one.
pub(crate) fn search(
    engine: &mut Engine,
    request: &Request,
    most: u32,
    control: &Control,
    listener: &mut dyn FnMut(&Report),
) -> Report {
    let solver = MateSolver::new(&request.game, request.limits, control);
    let mut candidates =
        on_board!(request.game.position(), root => forcing_first(root, 0)).to_vec();
    request.keep_root_moves(&mut candidates);
    let mut request = Request { skill: Skill::FULL, ..request.clone() };
    request.limits.soft_nodes = Some(FIRST_SEARCH_NODES);
    let report = engine.search_best(&request, control, &mut |_| {});

    let most = most.min(request.limits.depth.unwrap_or(u32::MAX).div_ceil(2));
    let mut search = MateSearch {
        engine,
        request,
        control,
        solver,
        candidates,
        proven: Vec::new(),
        report,
        is_solved: false,
    };
    // Whatever was proven before an interruption still holds.
    let _ = search.deepen(most.min(MateSolver::MAX_MOVES), listener);
    search.summary()
}

impl MateSearch<'_> {
    fn deepen(&mut self, most: u32, listener: &mut dyn FnMut(&Report)) -> Result<(), Interrupted> {
        let wanted = self.request.multi_pv.clamp(1, self.candidates.len());
        for moves in 1..=most {
            // Nothing is shorter, so a mate that the ordinary search has seen needs no second proof.
            if wanted == 1 && self.has_whole_line_to_mate(moves) {
                self.is_solved = true;
                break;
            }
            self.solve(moves, wanted)?;
            if self.proven.len() == wanted {
                break;
            }
            if self.proven.is_empty() {
                self.report.no_mate_within = moves;
            }
            if moves < most && self.control.nodes() > SEARCH_GROWTH * FIRST_SEARCH_NODES {
                self.search_further(most);
                listener(&self.summary());
            }
        }
        Ok(())
    }

    fn has_whole_line_to_mate(&self, moves: u32) -> bool {
        let line = &self.report.lines[0];
        line.score == Score::Mate(moves as i32) && line.moves.len() == 2 * moves as usize - 1
    }

    /// Finds keys that mate in exactly `moves`, until enough are known.
    fn solve(&mut self, moves: u32, wanted: usize) -> Result<(), Interrupted> {
        let favourite = self.report.lines[0].moves[0];
        self.candidates.sort_by_key(|&candidate| candidate != favourite);
        for key in self.candidates.clone() {
            if self.proven.len() < wanted
                && self.solver.attack_wins(self.request.game.position(), key, moves)?
            {
                // The proof stands even if a limit comes before its line is traced.
                let line = self.solver.line(key, moves).unwrap_or_else(|Interrupted| vec![key]);
                self.proven.push(Line {
                    score: Score::Mate(moves as i32),
                    bound: Bound::Exact,
                    moves: line,
                });
                self.candidates.retain(|&candidate| candidate != key);
                self.is_solved = true;
            }
        }
        Ok(())
    }

    fn search_further(&mut self, most: u32) {
        let has_mate = self.report.lines[0].score >= Score::Mate(most as i32);
        if !has_mate && self.proven.is_empty() {
            self.request.limits.soft_nodes = Some(SEARCH_GROWTH * self.control.nodes());
            let report = self.engine.search_best(&self.request, self.control, &mut |_| {});
            if report.depth >= self.report.depth || matches!(report.lines[0].score, Score::Mate(_))
            {
                self.report = Report { no_mate_within: self.report.no_mate_within, ..report };
            }
        }
    }

    fn summary(&mut self) -> Report {
        self.solver.prover.publish_nodes();
        let mut report = self.report.clone();
        (report.nodes, report.elapsed) = (self.control.nodes(), self.control.elapsed());
        if let Some(&Line { score: Score::Mate(moves), .. }) = self.proven.last() {
            report.depth = report.depth.max(2 * moves as u32 - 1);
            report.selective_depth = report.selective_depth.max(report.depth);
            report.lines = self.proven.clone();
        }
        if self.is_solved {
            report.no_mate_within = 0;
        }
        report
    }
}
