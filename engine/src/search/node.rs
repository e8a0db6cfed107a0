//! One node of the negamax search.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

use twofold_eval::{MAX_EVALUATION, MAX_PLY, Scorer};
use twofold_rules::{Geometry, Move, Position};

use super::Searcher;
use crate::Bound;
use crate::history::CorrectionIndex;
use crate::parameters::parameters;
use crate::picker::is_noisy;
use crate::score::{DRAW, INFINITE, mate_plies, mated_at};
use crate::transposition::Entry;

/// A step either ends the node with a score, or lets it go on.
pub(super) type Step<T = ()> = ControlFlow<i32, T>;

/// Knuth's node types, as expected before the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeType {
    /// On the principal variation: its exact score is wanted.
    Pv,
    /// Expected to fail high.
    Cut,
    /// Expected to fail low.
    All,
}

/// The arguments of one search call: its window, depth and place in the tree.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    pub node_type: NodeType,
    /// The move that a singular extension search leaves out.
    pub excluded: Option<Move>,
}

impl Node {
    /// The root, with the whole window.
    pub fn root(depth: i32) -> Self {
        Self {
            alpha: -INFINITE,
            beta: INFINITE,
            depth,
            ply: 0,
            node_type: NodeType::Pv,
            excluded: None,
        }
    }

    pub fn is_pv(&self) -> bool {
        self.node_type == NodeType::Pv
    }

    /// The node after a move, with the whole window.
    pub fn child(&self, depth: i32) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            ply: self.ply + 1,
            node_type: self.node_type,
            excluded: None,
        }
    }

    /// The node after a move, asking only whether that move scores above `bar`.
    pub fn null_window(&self, bar: i32, depth: i32) -> Self {
        let node_type = if self.node_type == NodeType::Cut { NodeType::All } else { NodeType::Cut };
        Self { alpha: -bar - 1, beta: -bar, node_type, ..self.child(depth) }
    }
}

/// What is known about a node before any move is tried.
pub(super) struct NodeFacts {
    pub entry: Option<Entry>,
    pub hash_move: Option<Move>,
    pub has_noisy_hash_move: bool,
    /// None in check.
    pub evaluation: Option<i32>,
    /// The same, or the entry's score if that is nearer the truth.
    pub estimate: Option<i32>,
    /// Whether the evaluation is better than at our last turn.
    pub is_improving: bool,
    pub was_pv: bool,
}

impl NodeFacts {
    pub fn has_quiet_hash_move(&self) -> bool {
        self.hash_move.is_some() && !self.has_noisy_hash_move
    }
}

impl Searcher<'_> {
    /// The score of a position: exact inside the window, and a bound outside it.
    #[inline(always)]
    pub(super) fn search<G: Geometry>(&mut self, position: &Position<G>, node: Node) -> i32 {
        if node.depth > 0 {
            self.search_node(position, node)
        } else {
            self.quiesce(position, Node { depth: 0, ..node })
        }
    }

    fn search_node<G: Geometry>(&mut self, position: &Position<G>, node: Node) -> i32 {
        let (Break(score) | Continue(score)) = self.visit(position, node);
        score
    }

    #[inline(always)]
    fn visit<G: Geometry>(&mut self, position: &Position<G>, mut node: Node) -> Step<i32> {
        self.enter(position, &mut node)?;
        let evaluation = self.evaluate(position, node.ply);
        let entry = self.probe_table(position, &node)?;
        self.probe_tablebases(position, &node)?;
        let mut facts = self.assess(position, &node, entry, evaluation);
        if let Some(gain) = self.opponents_gain(&node) {
            self.update_history_from_gain::<G>(!position.turn(), &node, gain);
            self.hindsight_reduction::<G>(&mut node, gain);
        }
        self.extend_few_evasions(position, &mut node);
        self.prune_node(position, &mut node, &facts)?;
        let comfortable = node.beta + parameters(G::SIZE).improving_margin;
        facts.is_improving |= evaluation >= Some(comfortable);
        let extension = self.singular_extension(position, &node, &facts)?;
        let best = self.search_moves(position, node, &facts, extension)?;
        self.store_and_correct(position, &node, &facts, &best);
        Continue(best.score)
    }

    /// Ends a node that the rules or the limits decide.
    #[inline(always)]
    pub(super) fn enter<G: Geometry>(&mut self, position: &Position<G>, node: &mut Node) -> Step {
        if node.is_pv() {
            self.lines[node.ply].clear();
            self.selective_depth = self.selective_depth.max(node.ply);
        }
        if self.must_abort() || self.is_draw(position, node.ply) {
            return Break(DRAW);
        }
        if node.ply >= MAX_PLY - 1 {
            return Break(self.scorer.evaluate(node.ply, position));
        }
        // Mate distance pruning: no line from here can beat a shorter mate that is already known.
        node.alpha = node.alpha.max(mated_at(node.ply));
        node.beta = node.beta.min(-mated_at(node.ply + 1));
        if node.alpha >= node.beta { Break(node.alpha) } else { Continue(()) }
    }

    /// One repetition inside the search draws, since it could be repeated again; a position from
    /// the game must have stood twice.
    #[inline(always)]
    pub(super) fn is_draw<G: Geometry>(&self, position: &Position<G>, ply: usize) -> bool {
        let clock = usize::from(position.halfmove_clock());
        if clock >= 100 {
            return !position.in_check() || !position.legal_moves().is_empty();
        }
        let (mut back, mut has_stood_before) = (4, false);
        while back <= clock.min(self.frames[ply].repeatable) {
            if self.keys[self.root_index + ply - back] == position.key() {
                if back < ply || has_stood_before {
                    return true;
                }
                has_stood_before = true;
            }
            back += 2;
        }
        // One test spares most positions the other three.
        position.straight_sliders().is_empty()
            && (position.is_insufficient_material()
                || position.is_locked()
                || Scorer::is_corner_fortress(position))
    }

    #[inline(always)]
    pub(super) fn probe_table<G: Geometry>(
        &self,
        position: &Position<G>,
        node: &Node,
    ) -> Step<Option<Entry>> {
        let entry = self.table.probe(position.key(), node.ply);
        let may_cut = !node.is_pv() && node.excluded.is_none();
        match entry {
            Some(Entry { score, bound, depth, .. })
                if may_cut
                    && depth >= node.depth
                    && bound.settles(score, node.beta)
                    && holds_at_clock(position, node.ply, score) =>
            {
                Break(score)
            }
            _ => Continue(entry),
        }
    }

    #[inline(always)]
    fn probe_tablebases<G: Geometry>(&mut self, position: &Position<G>, node: &Node) -> Step {
        let Some(score) = self
            .shared
            .endings
            .and_then(|tables| crate::endings::score(tables, position, node.ply))
        else {
            return Continue(());
        };
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        // A probe may unpack a block, which takes as long as a hundred nodes.
        self.next_check = self.next_check.saturating_sub(100);
        let entry = Entry {
            packed_move: 0,
            score,
            bound: Bound::Exact,
            depth: MAX_PLY as i32,
            was_pv: false,
        };
        self.table.store(position.key(), node.ply, entry);
        Break(score)
    }

    /// The corrected evaluation; none in check, where the position is not at rest. It comes before
    /// the hash probe, which might have spared it, because it fills the wait for the entry.
    #[inline(always)]
    pub(super) fn evaluate<G: Geometry>(
        &mut self,
        position: &Position<G>,
        ply: usize,
    ) -> Option<i32> {
        let tuned = parameters(G::SIZE);
        if position.in_check() {
            self.frames[ply].correction = 0;
            return None;
        }
        let index = CorrectionIndex::new(position, self.recent(ply));
        let Self { scorer, evaluations, history, .. } = self;
        history.prefetch_correction(index);
        let raw = evaluations.get_or_insert_with(position.key(), || scorer.evaluate(ply, position));
        let correction = history.correction::<G>(index);
        self.frames[ply].correction = correction;
        let faded = raw * (tuned.fade_plies - i32::from(position.halfmove_clock().min(100)))
            / tuned.fade_plies;
        Some((faded + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION))
    }

    /// How much the last move raised the static evaluation for its player. None in a singular
    /// extension search, which visits the same position again.
    #[inline(always)]
    fn opponents_gain(&self, node: &Node) -> Option<i32> {
        let (before, now) =
            (self.frames[node.ply - 1].evaluation, self.frames[node.ply].evaluation);
        node.excluded.is_none().then_some(-now? - before?)
    }

    #[inline(always)]
    pub(super) fn assess<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        entry: Option<Entry>,
        evaluation: Option<i32>,
    ) -> NodeFacts {
        let at = |back| self.frames[node.ply.checked_sub(back)?].evaluation;
        let is_improving =
            evaluation.is_some_and(|now| at(2).or_else(|| at(4)).is_none_or(|before| now > before));
        let was_pv = node.is_pv() || entry.is_some_and(|entry| entry.was_pv);
        let hash_move = entry.and_then(|entry| entry.legal_move(position));
        (self.frames[node.ply].evaluation, self.frames[node.ply].was_pv) = (evaluation, was_pv);
        self.frames[node.ply + 1].killer = None;
        self.frames[node.ply + 2].cutoffs = 0;
        self.frames[node.ply + 1].double_extensions = self.frames[node.ply].double_extensions;
        NodeFacts {
            entry,
            hash_move,
            has_noisy_hash_move: hash_move.is_some_and(|found| is_noisy(position, found)),
            evaluation,
            estimate: evaluation.map(|evaluation| Entry::refine(entry, evaluation)),
            is_improving,
            was_pv,
        }
    }
}

/// Keys ignore the halfmove clock, so a stored score may not hold if fifty moves are near, or would
/// pass before its mate.
#[inline(always)]
pub(super) fn holds_at_clock<G: Geometry>(position: &Position<G>, ply: usize, score: i32) -> bool {
    let clock = i32::from(position.halfmove_clock());
    clock < 90 && mate_plies(score).is_none_or(|plies| clock + plies - ply as i32 <= 100)
}
