//! How deeply each move is searched: extensions and late move reductions (LMR).

use std::ops::ControlFlow::{Break, Continue};

use twofold_rules::{Geometry, Position};

use super::Searcher;
use super::moves::Candidate;
use super::node::{Node, NodeFacts, NodeType, Step};
use crate::Bound;
use crate::parameters::{PLY, parameters};
use crate::score::is_decisive;
use crate::transposition::Entry;

const LOGARITHM_ONE: u32 = 256;

/// Natural logarithms, by summing 1/x in small steps, since `ln` is not a `const fn`.
const LOGARITHMS: [u16; 64] = {
    const STEPS: usize = 64;
    let (mut table, mut sum, mut step) = ([0; 64], 0.0, STEPS);
    while step < table.len() * STEPS {
        if step % STEPS == 0 {
            table[step / STEPS] = (sum * LOGARITHM_ONE as f64) as u16;
        }
        sum += 1.0 / (step as f64 + 0.5);
        step += 1;
    }
    table
};

/// The reduction that a move's depth and place alone suggest, in parts of a ply.
#[inline(always)]
pub(super) fn base_reduction<G: Geometry>(depth: i32, number: i32) -> i32 {
    let tuned = parameters(G::SIZE);
    let logarithm = |value: i32| u32::from(LOGARITHMS[(value as usize).min(63)]);
    let product = tuned.reduction_slope as u32 * logarithm(depth) * logarithm(number);
    tuned.reduction_base + (product / LOGARITHM_ONE.pow(2)) as i32
}

impl Searcher<'_> {
    /// Hindsight: the move that led here was reduced before its evaluation was known. That now
    /// shows the reduction to be too harsh, or too mild.
    #[inline(always)]
    pub(super) fn hindsight_reduction<G: Geometry>(&self, node: &mut Node, opponents_gain: i32) {
        let tuned = parameters(G::SIZE);
        let reduced = self.frames[node.ply - 1].reduction;
        if reduced >= tuned.hindsight_plies && opponents_gain > 0 {
            node.depth += 1;
        } else if reduced > 0 && node.depth >= 2 && opponents_gain < -tuned.hindsight_loss {
            node.depth -= 1;
        }
    }

    /// A check that leaves few replies costs little to follow, and is how most mates go.
    #[inline(always)]
    pub(super) fn extend_few_evasions<G: Geometry>(&self, position: &Position<G>, node: &mut Node) {
        if position.in_check()
            && node.excluded.is_none()
            && self.may_extend(node)
            && position.count_moves() as i32 <= parameters(G::SIZE).few_evasions
        {
            node.depth += 1;
        }
    }

    /// Without this limit, a line of extended moves might never end.
    #[inline(always)]
    fn may_extend(&self, node: &Node) -> bool {
        (node.ply as i32) < 2 * self.root_depth
    }

    /// Singular extension: search the other moves against a bar just under the hash move's score.
    /// If all fail, the hash move deserves more depth; if one beats beta, multi-cut ends the node.
    #[inline(always)]
    pub(super) fn singular_extension<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        facts: &NodeFacts,
    ) -> Step<i32> {
        let tuned = parameters(G::SIZE);
        let Some(Entry { score: hash_score, bound: Bound::Exact | Bound::Lower, depth, .. }) =
            facts.entry
        else {
            return Continue(0);
        };
        if node.excluded.is_some() || !self.may_extend(node) {
            return Continue(0);
        }
        if node.depth < tuned.singular_depth {
            // A move that cut off from so poor a position is probably the only one.
            let is_poor = |evaluation| evaluation + tuned.shallow_extension_margin < node.alpha;
            return Continue(
                (node.node_type == NodeType::Cut && facts.evaluation.is_some_and(is_poor)).into(),
            );
        }
        if depth < node.depth - tuned.singular_entry_shortfall
            || facts.hash_move.is_none()
            || is_decisive(hash_score)
        {
            return Continue(0);
        }
        let bar = hash_score - tuned.singular_margin * node.depth / 16;
        let node_type = if node.node_type == NodeType::Cut { NodeType::Cut } else { NodeType::All };
        let others = Node {
            alpha: bar - 1,
            beta: bar,
            depth: (node.depth - 1) / 2,
            node_type,
            excluded: facts.hash_move,
            ..*node
        };
        let score = self.search(position, others);
        if score < bar {
            let doubles = &mut self.frames[node.ply + 1].double_extensions;
            let is_double = !node.is_pv()
                && score < bar - tuned.double_extension_margin
                && *doubles < tuned.most_double_extensions;
            *doubles += i32::from(is_double);
            let is_triple = is_double
                && score < bar - tuned.triple_extension_margin
                && facts.has_quiet_hash_move();
            Continue(1 + i32::from(is_double) + i32::from(is_triple))
        } else if score >= node.beta && !is_decisive(score) && !node.is_pv() {
            Break(i32::midpoint(score, node.beta))
        } else if hash_score >= node.beta || node.node_type == NodeType::Cut {
            Continue(-1 - i32::from(!node.is_pv()))
        } else {
            Continue(0)
        }
    }

    /// Searches a move as cheaply as will show that it is no better than alpha: reduced, then at
    /// full depth with a null window, and only then with the whole window.
    #[inline(always)]
    pub(super) fn principal_variation_search<G: Geometry>(
        &mut self,
        position: &Position<G>,
        node: &Node,
        facts: &NodeFacts,
        candidate: &Candidate,
        best_score: i32,
    ) -> i32 {
        let tuned = parameters(G::SIZE);
        let mut next = position.clone();
        self.play(&mut next, node.ply, candidate.chosen);
        self.frames[node.ply].quiet = candidate.quiet;
        let mut depth = node.depth - 1 + candidate.extension;
        let is_first = candidate.number == 1;
        let mut score = node.alpha;
        if !is_first && node.depth >= 2 {
            let reduction = self.reduction::<G>(node, facts, candidate, next.in_check());
            let reduced = (depth - reduction / PLY).clamp(1, depth.max(1));
            self.frames[node.ply].reduction = depth - reduced;
            score = -self.search(
                &next,
                Node { node_type: NodeType::Cut, ..node.null_window(node.alpha, reduced) },
            );
            self.frames[node.ply].reduction = 0;
            if score > node.alpha && reduced < depth {
                depth += i32::from(score > best_score + tuned.deeper_margin && node.ply > 0);
                depth -= i32::from(score < best_score + tuned.shallower_margin && node.ply > 0);
                if reduced < depth {
                    score = -self.search(&next, node.null_window(node.alpha, depth));
                    self.update_history_from_research(position, node, depth, score);
                }
            }
        } else if !is_first || !node.is_pv() {
            score = -self.search(&next, node.null_window(node.alpha, depth));
        }
        if node.is_pv() && (is_first || score > node.alpha) {
            score = -self.search(&next, node.child(depth));
        }
        score
    }

    #[inline(always)]
    fn reduction<G: Geometry>(
        &self,
        node: &Node,
        facts: &NodeFacts,
        candidate: &Candidate,
        gives_check: bool,
    ) -> i32 {
        let tuned = parameters(G::SIZE);
        let frame = &self.frames[node.ply];
        let adjustments = [
            (candidate.quiet.is_none(), tuned.reduction_noisy),
            (node.node_type == NodeType::Cut, tuned.reduction_cut_node),
            (node.node_type == NodeType::All, tuned.reduction_all_node),
            (frame.killer == Some(candidate.chosen), tuned.reduction_killer),
            (!facts.is_improving, tuned.reduction_not_improving),
            (facts.was_pv, tuned.reduction_was_pv),
            (gives_check, tuned.reduction_check),
            (candidate.is_forcing, tuned.reduction_forcing),
            (
                facts.has_noisy_hash_move && candidate.quiet.is_some(),
                tuned.reduction_noisy_hash_move,
            ),
            (
                self.frames[node.ply + 1].cutoffs as i32 > tuned.easy_refutation_cutoffs,
                tuned.reduction_easy_refutations,
            ),
        ];
        let adjustment: i32 =
            adjustments.into_iter().map(|(applies, amount)| i32::from(applies) * amount).sum();
        let doubt = frame.correction.abs().min(tuned.reduction_most_correction);
        base_reduction::<G>(node.depth, candidate.number)
            + tuned.reduction_searched
            + adjustment
            + doubt * tuned.reduction_per_correction
            - candidate.history / tuned.reduction_history_divisor
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_holds_natural_logarithms() {
        for (value, &entry) in (0_u32..).zip(&LOGARITHMS).skip(1) {
            assert_eq!(entry, (f64::from(value).ln() * f64::from(LOGARITHM_ONE)) as u16);
        }
    }
}
