//! One thread's search. `root` deepens iteratively; `node` is the recursive step, and calls on
//! `prune`, `moves`, `depth` and `update` in turn; `quiescence` settles the captures at the leaves.

mod depth;
mod moves;
mod node;
mod prune;
mod quiescence;
mod root;
mod root_moves;
mod update;

use std::sync::atomic::{AtomicBool, AtomicU64};

use twofold_eval::{MAX_PLY, Scorer};
use twofold_rules::{AnyPosition, Geometry, Move, Position, Role, Square};
use twofold_tablebase::Endings;

pub(crate) use root::Listener;
pub(crate) use root_moves::RootMoves;

use crate::Control;
use crate::evaluation_cache::EvaluationCache;
use crate::history::{ButterflyIndex, History, PieceTo, Recent};
use crate::move_stack::MoveStack;
use crate::pages::Mapped;
use crate::picker::Sources;
use crate::skill::{Handicap, Vantage};
use crate::time_manager::TimeManager;
use crate::transposition::TranspositionTable;

/// About half a millisecond's worth.
const NODES_BETWEEN_CHECKS: u64 = 512;

/// What all threads of a search have in common.
pub(crate) struct Shared<'a> {
    pub root: &'a AnyPosition,
    pub table: &'a TranspositionTable,
    pub control: &'a Control,
    pub endings: Option<&'a Endings>,
    pub handicap: Option<&'a Handicap>,
    pub tablebase_hits: AtomicU64,
    /// The main thread has ended, and the helpers should.
    pub is_finished: AtomicBool,
}

/// What a thread keeps from one search to the next. It is written at every node, so it must not
/// share a pair of cache lines, which processors fetch together, with another thread's.
#[repr(align(128))]
pub(crate) struct ThreadData {
    pub history: Mapped<History>,
    pub scorer: Scorer,
    pub evaluations: Mapped<EvaluationCache>,
    pub stack: MoveStack,
}

/// One ply of the search stack.
#[derive(Clone, Copy)]
struct Frame {
    /// The corrected evaluation; none in check.
    evaluation: Option<i32>,
    /// What the correction history added to it.
    correction: i32,
    was_pv: bool,
    /// The target square of the move being searched; none for a null move.
    target: Option<Square>,
    piece_to: PieceTo,
    quiet: Option<ButterflyIndex>,
    victim: Option<Role>,
    /// By how many plies the search of that move is reduced.
    reduction: i32,
    /// The last quiet move that cut off at this ply.
    killer: Option<Move>,
    cutoffs: u32,
    double_extensions: i32,
    /// How many earlier positions this one could repeat; none from before a null move.
    repeatable: usize,
    /// How hard a weakened player finds it to picture this position.
    distance: f32,
}

impl Frame {
    const EMPTY: Self = Self {
        evaluation: None,
        correction: 0,
        was_pv: false,
        target: None,
        piece_to: PieceTo::NONE,
        quiet: None,
        victim: None,
        reduction: 0,
        killer: None,
        cutoffs: 0,
        double_extensions: 0,
        repeatable: 0,
        distance: 0.0,
    };
}

pub(crate) struct Searcher<'a> {
    shared: &'a Shared<'a>,
    table: &'a TranspositionTable,
    history: &'a mut History,
    scorer: &'a mut Scorer,
    evaluations: &'a mut EvaluationCache,
    stack: &'a mut MoveStack,
    time_manager: TimeManager,
    frames: [Frame; MAX_PLY + 2],
    /// The triangular PV table: the principal variation from each ply.
    lines: [Vec<Move>; MAX_PLY + 2],
    /// The keys of the game's earlier positions, and from `root_index` those of the current line.
    keys: Vec<u64>,
    root_index: usize,
    root_depth: i32,
    selective_depth: usize,
    /// During a verification search, no null move is tried before this ply.
    first_null_move_ply: usize,
    nodes: u64,
    published_nodes: u64,
    next_check: u64,
    is_aborted: bool,
}

impl<'a> Searcher<'a> {
    pub fn new(
        shared: &'a Shared<'a>,
        memory: &'a mut ThreadData,
        time_manager: TimeManager,
        earlier_keys: &[u64],
    ) -> Self {
        // Past fifty moves everything is a draw, so older positions cannot matter.
        let mut keys = earlier_keys[earlier_keys.len().saturating_sub(100)..].to_vec();
        let root_index = keys.len();
        keys.resize(root_index + MAX_PLY + 1, 0);
        let mut frames = [Frame::EMPTY; MAX_PLY + 2];
        frames[0].repeatable = root_index;
        let ThreadData { history, scorer, evaluations, stack } = memory;
        scorer.reset();
        Self {
            shared,
            table: shared.table,
            history,
            scorer,
            evaluations,
            stack,
            next_check: time_manager.nodes_left(shared.control).min(NODES_BETWEEN_CHECKS),
            time_manager,
            frames,
            lines: [const { Vec::new() }; MAX_PLY + 2],
            keys,
            root_index,
            root_depth: 0,
            selective_depth: 0,
            first_null_move_ply: 0,
            nodes: 0,
            published_nodes: 0,
            is_aborted: false,
        }
    }

    #[inline]
    fn sources(&mut self) -> Sources<'_> {
        Sources { stack: self.stack, history: self.history, values: self.scorer.piece_values() }
    }

    #[inline(always)]
    fn recent(&self, ply: usize) -> Recent {
        let at =
            |back| ply.checked_sub(back).map_or(PieceTo::NONE, |ply| self.frames[ply].piece_to);
        [at(1), at(2), at(3)]
    }

    /// Starts to fetch what is known of the position after a move.
    #[inline(always)]
    fn prefetch<G: Geometry>(&self, position: &Position<G>, chosen: Move) {
        let key = position.approximate_key_after(chosen);
        self.table.prefetch(key);
        self.evaluations.prefetch(key);
    }

    /// Plays a move or a null move, and records it in the search stack and the accumulators. The
    /// caller makes the copy to play on, since returning one would copy it again.
    #[inline(never)]
    fn play<G: Geometry>(&mut self, position: &mut Position<G>, ply: usize, chosen: Move) {
        self.nodes += 1;
        self.keys[self.root_index + ply] = position.key();
        self.scorer.note_move(ply, position, chosen);
        let (frame, is_pass) = (&mut self.frames[ply], chosen == Move::NULL);
        frame.target = (!is_pass).then_some(chosen.to());
        frame.piece_to = if is_pass { PieceTo::NONE } else { PieceTo::of(position, chosen) };
        frame.victim = if is_pass { None } else { position.captured(chosen) };
        (frame.quiet, frame.reduction) = (None, 0);
        self.frames[ply + 1].repeatable = if is_pass { 0 } else { frame.repeatable + 1 };
        if let Some(handicap) = self.shared.handicap {
            self.frames[ply + 1].distance =
                handicap.distance_after(position, chosen, self.vantage(ply));
        }
        position.play(chosen);
    }

    /// Whether a weakened player fails to see this move.
    #[inline(always)]
    fn overlooks<G: Geometry>(&self, position: &Position<G>, ply: usize, chosen: Move) -> bool {
        self.shared.handicap.is_some_and(|it| it.overlooks(position, chosen, self.vantage(ply)))
    }

    fn vantage(&self, ply: usize) -> Vantage {
        let last_target = ply.checked_sub(1).and_then(|before| self.frames[before].target);
        Vantage { ply, distance: self.frames[ply].distance, last_target }
    }

    /// Whether the search must end now. It looks at the clock only now and then.
    #[inline]
    fn must_abort(&mut self) -> bool {
        if self.nodes >= self.next_check {
            self.check_limits();
        }
        self.is_aborted
    }

    #[cold]
    fn check_limits(&mut self) {
        self.publish_nodes();
        let Shared { control, is_finished, .. } = self.shared;
        self.next_check =
            self.nodes + self.time_manager.nodes_left(control).min(NODES_BETWEEN_CHECKS);
        self.is_aborted |= control.is_stopped()
            || is_finished.load(std::sync::atomic::Ordering::Relaxed)
            || self.time_manager.is_spent(control);
    }

    fn publish_nodes(&mut self) {
        self.shared.control.add_nodes(self.nodes - self.published_nodes);
        self.published_nodes = self.nodes;
    }

    /// Makes `chosen`, followed by the next ply's principal variation, that of this ply.
    fn update_pv(&mut self, ply: usize, chosen: Move) {
        let (earlier, later) = self.lines.split_at_mut(ply + 1);
        earlier[ply].clear();
        earlier[ply].push(chosen);
        earlier[ply].extend_from_slice(&later[0]);
    }
}
