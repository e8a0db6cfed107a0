//! Iterative deepening, aspiration windows, and the search of the first moves.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use twofold_eval::MAX_EVALUATION;
use twofold_rules::{Geometry, Move, Position};
use twofold_tablebase::Endings;

use super::node::Node;
use super::root_moves::RootMove;
use super::{RootMoves, Searcher};
use crate::chances::Material;
use crate::history::Context;
use crate::parameters::parameters;
use crate::picker::MovePicker;
use crate::score::{DRAW, INFINITE, is_decisive, mate_plies};
use crate::threats::Threats;
use crate::time_manager::Iteration;
use crate::{Bound, Line, Report, Score};

/// Before this, iterations follow each other too fast for a failed window to be news.
const REPORT_BOUNDS_AFTER: Duration = Duration::from_secs(2);

/// Where the main thread reports; helpers have nowhere.
pub(crate) type Listener<'a, 'b> = Option<&'a mut (dyn FnMut(&Report) + 'b)>;

impl Searcher<'_> {
    /// Searches ever deeper until a limit is reached. The listener hears of all but the last iteration.
    pub fn iterative_deepening<G: Geometry>(
        &mut self,
        position: &Position<G>,
        mut root: RootMoves,
        mut listener: Listener,
    ) -> Report {
        self.history.fade::<G>();
        self.order_first_moves(position, &mut root);
        let (mut stability, mut average, mut completed) = (0, None, 1);
        for depth in 1..=self.time_manager.deepest() {
            let previous_best = root.moves[0].line[0];
            (self.root_depth, self.selective_depth) = (depth as i32, 0);
            for place in 0..root.wanted {
                self.aspiration_search(position, &mut root, place, &mut listener);
            }
            if self.is_aborted {
                break;
            }
            completed = depth;
            let (best, score) = (&root.moves[0], root.moves[0].score());
            stability = if best.line[0] == previous_best { stability + 1 } else { 0 };
            let iteration = Iteration {
                depth,
                score,
                stability,
                node_share: best.nodes as f64 / self.nodes as f64,
                score_drop: average.unwrap_or(score) - score,
                is_only_move: root.moves.len() == 1,
            };
            average = Some(i32::midpoint(average.unwrap_or(score), score));
            self.check_limits();
            if depth == self.time_manager.deepest()
                || self.is_aborted
                || !self.time_manager.allows_another::<G>(self.shared.control, &iteration)
            {
                break;
            }
            self.tell(&mut listener, position, &root, depth);
        }
        self.report(position, &root, completed)
    }

    /// Orders the first moves as any node's, so that even a search cut short has a fair one.
    fn order_first_moves<G: Geometry>(&mut self, position: &Position<G>, root: &mut RootMoves) {
        let threats = Threats::against_mover(position);
        let context = Context::new(position, &threats, self.recent(0));
        let hash_move =
            self.table.probe(position.key(), 0).and_then(|entry| entry.legal_move(position));
        let mut picker = MovePicker::all(self.stack, hash_move, None);
        let mut place = 0;
        while let Some(next) = picker.next(self.sources(), position, &context) {
            if let Some(offset) =
                root.moves[place..].iter().position(|root_move| root_move.line[0] == next)
            {
                root.moves.swap(place, place + offset);
                place += 1;
            }
        }
        picker.finish(self.stack);
        root.sort(0..place);
    }

    /// Finds the move for one place in the ranking. A narrow window around its last score is
    /// faster when it holds, and is widened when it does not.
    fn aspiration_search<G: Geometry>(
        &mut self,
        position: &Position<G>,
        root: &mut RootMoves,
        place: usize,
        listener: &mut Listener,
    ) {
        let tuned = parameters(G::SIZE);
        let (guess, depth) = (root.moves[place].score(), self.root_depth);
        let mut node = Node::root(depth);
        let mut width = tuned.aspiration_half_width + guess.abs() / tuned.aspiration_score_divisor;
        if depth >= tuned.aspiration_depth && !is_decisive(guess) {
            (node.alpha, node.beta) = (guess - width, guess + width);
        }
        while !self.is_aborted {
            let score = self.search_root(position, root, place, node, listener.is_some());
            width += width * tuned.aspiration_growth_percent / 100;
            // A window that ended among the mates would fail again for each shorter one.
            let reach = if mate_plies(score).is_some() { INFINITE } else { width };
            match Bound::of(score, node.alpha, node.beta) {
                _ if self.is_aborted => return,
                Bound::Exact => return root.sort(0..place + 1),
                Bound::Upper => {
                    (node.beta, node.depth) = (i32::midpoint(node.alpha, node.beta) + 1, depth);
                    node.alpha = (score - reach).max(-INFINITE);
                }
                // A move that beats the window is good; a little less depth will confirm it.
                Bound::Lower => {
                    (node.beta, node.depth) =
                        ((score + reach).min(INFINITE), (node.depth - 1).max(depth - 3).max(1))
                }
            }
            if root.wanted == 1 && self.shared.control.elapsed() > REPORT_BOUNDS_AFTER {
                self.tell(listener, position, root, depth as u32);
            }
        }
    }

    fn search_root<G: Geometry>(
        &mut self,
        position: &Position<G>,
        root: &mut RootMoves,
        place: usize,
        mut node: Node,
        is_main: bool,
    ) -> i32 {
        let tuned = parameters(G::SIZE);
        let evaluation = self.evaluate(position, 0);
        let facts = self.assess(position, &node, None, evaluation);
        let threats = Threats::against_mover(position);
        let context = Context::new(position, &threats, self.recent(0));
        let (rivals, total, mut best_score) = (root.rivals(place), root.moves.len(), -INFINITE);
        root.moves[rivals.clone()].iter_mut().for_each(|root_move| root_move.is_fresh = false);
        for (root_move, number) in root.moves[rivals.clone()].iter_mut().zip(1..) {
            if is_main && node.depth > tuned.aspiration_depth {
                self.shared.control.note_root_move(
                    self.root_depth as u32,
                    root_move.line[0],
                    place + number as usize - 1,
                    total,
                );
            }
            let (candidate, nodes_before) =
                (self.describe(position, &context, root_move.line[0], number), self.nodes);
            // A weakened player misjudges each move by some centipawns, but never a mate.
            let bias = self.shared.handicap.map_or(0, |it| it.bias(position, candidate.chosen));
            let shifted = |score, by| match is_decisive(score) {
                true => score,
                false => i32::clamp(score + by, -MAX_EVALUATION, MAX_EVALUATION),
            };
            let window =
                Node { alpha: shifted(node.alpha, -bias), beta: shifted(node.beta, -bias), ..node };
            let score =
                self.principal_variation_search(position, &window, &facts, &candidate, best_score);
            let score = shifted(score, bias);
            root_move.nodes += self.nodes - nodes_before;
            if self.is_aborted {
                break;
            }
            best_score = best_score.max(score);
            if number == 1 || score > node.alpha {
                self.record(position, &node, root_move, score, is_main);
            }
            if score >= node.beta {
                break;
            }
            node.alpha = node.alpha.max(score);
        }
        root.sort(rivals);
        best_score
    }

    /// Gives a first move its new score. One outside the window comes with no line, so the move
    /// keeps its earlier one; but a mate is recorded only with its line.
    fn record<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        root_move: &mut RootMove,
        score: i32,
        is_main: bool,
    ) {
        let bound = Bound::of(score, node.alpha, node.beta);
        let (score, has_line) = match (bound, mate_plies(score)) {
            (Bound::Exact, _) => (score, true),
            (_, None) => (score, false),
            (Bound::Upper, Some(_)) => (node.alpha, false),
            (Bound::Lower, Some(_)) => match self.trace_mate(position, root_move.line[0]) {
                traced if traced >= node.beta && !self.is_aborted => (traced, true),
                _ => (node.beta, false),
            },
        };
        (root_move.result, root_move.is_fresh) = (Some((score, bound)), true);
        if has_line {
            root_move.line.truncate(1);
            root_move.line.extend_from_slice(&self.lines[1]);
            if is_main && mate_plies(score).is_some_and(|plies| plies > root_move.line.len() as i32)
            {
                self.finish_line_from_tables(&mut root_move.line);
            }
        }
    }

    /// The score of a first move whose mate is in the transposition table. A shallow search with
    /// the whole window follows it there, and leaves the line.
    fn trace_mate<G: Geometry>(&mut self, position: &Position<G>, first: Move) -> i32 {
        let mut next = position.clone();
        self.play(&mut next, 0, first);
        -self.search(&next, Node::root(1).child(1))
    }

    /// A line ends where it enters an endgame table, which knows the rest.
    fn finish_line_from_tables(&self, line: &mut Vec<Move>) {
        let Some(Endings { own: tables, .. }) = self.shared.endings else { return };
        let end =
            line.iter().fold(self.shared.root.clone(), |before, &played| before.after(played));
        let has_time = |_: &Move| !self.time_manager.is_out_of_time(self.shared.control);
        line.extend(tables.line_to_mate(&end).take_while(has_time));
    }

    fn tell<G: Geometry>(
        &mut self,
        listener: &mut Listener,
        position: &Position<G>,
        root: &RootMoves,
        depth: u32,
    ) {
        if let Some(listener) = listener {
            listener(&self.report(position, root, depth));
        }
    }

    fn report<G: Geometry>(
        &mut self,
        position: &Position<G>,
        root: &RootMoves,
        depth: u32,
    ) -> Report {
        self.publish_nodes();
        let unsearched_score = self.scorer.evaluate(0, position);
        let wanted = root.moves[..root.wanted].iter();
        let sees_fifty_moves = u32::from(position.halfmove_clock()) + depth >= 100;
        let lines: Vec<Line> =
            wanted.map(|root_move| root_move.to_line(unsearched_score, sees_fifty_moves)).collect();
        let is_proven_draw = |line: &&Line| match line.score {
            Score::Centipawns(score) if root.judged() > 0 => !is_decisive(score),
            Score::Centipawns(DRAW) => self.ends_game_in_draw(position, line.moves[0]),
            _ => false,
        };
        Report {
            proven_draws: lines.iter().filter(is_proven_draw).map(|line| line.moves[0]).collect(),
            depth,
            selective_depth: depth.max(self.selective_depth as u32),
            nodes: self.shared.control.nodes(),
            elapsed: self.shared.control.elapsed(),
            hash_full: self.table.permille_full(),
            tablebase_hits: self.shared.tablebase_hits.load(Relaxed),
            lines,
            no_mate_within: 0,
            material: Material::on(position),
        }
    }

    fn ends_game_in_draw<G: Geometry>(&mut self, position: &Position<G>, first: Move) -> bool {
        self.keys[self.root_index] = position.key();
        self.frames[1].repeatable = self.frames[0].repeatable + 1;
        let next = position.after(first);
        self.is_draw(&next, 1) || !next.in_check() && next.count_moves() == 0
    }
}
