//! The engine: what outlives a search, and the threads that make one.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use twofold_eval::{Evaluator, Scorer};
use twofold_rules::{AnyPosition, Move, Outcome, Variant, on_board};
use twofold_tablebase::Endings;

use crate::chances::Material;
use crate::move_stack::MoveStack;
use crate::pages::Mapped;
use crate::search::{Listener, RootMoves, Searcher, Shared, ThreadData};
use crate::skill::Handicap;
use crate::time_manager::TimeManager;
use crate::transposition::TranspositionTable;
use crate::{
    Bound, Control, HashError, Limits, Line, Report, Request, Score, SearchResult, endings, mate,
};

/// A searcher with its transposition table and settings. Several threads search the same tree and share
/// only the hash table ("lazy SMP"); with one, a search at full strength with no time limit is deterministic.
pub struct Engine {
    table: TranspositionTable,
    /// A weakened player's. It is kept because mapping a new one takes longer than most of their searches.
    small_table: Option<TranspositionTable>,
    evaluator: Evaluator,
    endings: Endings,
    threads: usize,
    /// One for each thread, made on first use, for the positions of `variant`.
    memories: Vec<ThreadData>,
    variant: Variant,
    random: fastrand::Rng,
    #[cfg(feature = "tuning")]
    parameters: crate::tuning::ParameterValues,
}

impl Engine {
    /// The size of a new engine's hash table.
    pub const DEFAULT_HASH_MEGABYTES: usize = 16;
    /// The largest hash table that is attempted.
    pub const MAX_HASH_MEGABYTES: usize = 1 << 20;
    /// The most threads that can be asked for.
    pub const MAX_THREADS: usize = 256;

    /// An engine with one thread and the strongest evaluation.
    pub fn new() -> Self {
        Self {
            table: TranspositionTable::new(Self::DEFAULT_HASH_MEGABYTES)
                .expect("a process has room for the default hash table"),
            small_table: None,
            evaluator: Evaluator::default(),
            endings: Endings::default(),
            threads: 1,
            memories: Vec::new(),
            variant: Variant::CHESS,
            random: fastrand::Rng::new(),
            #[cfg(feature = "tuning")]
            parameters: Default::default(),
        }
    }

    /// Replaces the search's parameters.
    #[cfg(feature = "tuning")]
    pub fn set_parameters(&mut self, parameters: crate::tuning::ParameterValues) {
        self.parameters = parameters;
    }

    /// Replaces the hash table with an empty one, and claims its memory now, so that no search waits
    /// for it. On an error the old one stays.
    pub fn set_hash_megabytes(&mut self, megabytes: usize) -> Result<(), HashError> {
        // A table that took the last of the address space would leave none to search with.
        const HEADROOM_MEGABYTES: usize = 64;
        if megabytes > Self::MAX_HASH_MEGABYTES
            || TranspositionTable::new(megabytes + HEADROOM_MEGABYTES).is_err()
        {
            return Err(HashError { megabytes });
        }
        self.table = TranspositionTable::new(megabytes)?;
        self.table.clear();
        Ok(())
    }

    /// Sets the number of threads. No more than four for each processor run: they would only
    /// take memory, and keep the main one from watching the clock.
    pub fn set_threads(&mut self, threads: usize) {
        let useful = || {
            thread::available_parallelism()
                .map_or(Self::MAX_THREADS, |processors| 4 * processors.get())
        };
        self.threads = if threads > 1 { threads.min(useful()).min(Self::MAX_THREADS) } else { 1 };
        self.memories.truncate(self.threads);
    }

    /// Decides the luck of the searches below full strength, so that they can be repeated.
    pub fn set_seed(&mut self, seed: u64) {
        self.random.seed(seed);
    }

    /// Changes the evaluation, and forgets what the old one said.
    pub fn set_evaluator(&mut self, evaluator: Evaluator) {
        self.evaluator = evaluator;
        self.clear();
    }

    /// Changes the endgame tables, and forgets what the old ones said. A new engine has none.
    pub fn set_endings(&mut self, endings: Endings) {
        self.endings = endings;
        if !self.memories.is_empty() {
            self.clear();
        }
    }

    /// The endgame tables that it has been given.
    pub fn endings(&self) -> &Endings {
        &self.endings
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        for memory in &mut self.memories {
            bytemuck::write_zeroes(&mut *memory.history);
            memory.scorer = Scorer::new(&self.evaluator, self.variant);
            bytemuck::write_zeroes(&mut *memory.evaluations);
        }
    }

    /// Searches until a limit, a stop, or the end of what there is to search, reporting after each
    /// iteration. It always finds a legal move if there is one.
    pub fn search(
        &mut self,
        request: &Request,
        control: &Control,
        mut report: impl FnMut(&Report),
    ) -> SearchResult {
        self.search_with(request, control, &mut report)
    }

    fn search_with(
        &mut self,
        request: &Request,
        control: &Control,
        listener: &mut dyn FnMut(&Report),
    ) -> SearchResult {
        #[cfg(feature = "tuning")]
        self.parameters.use_on_this_thread();
        let (position, outcome) = (request.game.position(), request.game.outcome());
        // People play on past a repetition that nobody claims, so only a problem ends with one.
        let is_drawn = outcome == Some(Outcome::FiftyMoves)
            || outcome == Some(Outcome::Repetition) && request.limits.mate.is_some();
        let finish = |mut report: Report| {
            if is_drawn {
                report.declare_draw();
                report.no_mate_within = request.limits.mate.unwrap_or(0);
            }
            report.hide_unfinished_mates();
            report
        };
        let tell = &mut |report: &Report| listener(&finish(report.clone()));
        let last = finish(match request.limits.mate {
            _ if position.legal_moves().is_empty() => game_over(position, control),
            Some(moves) => {
                mate::search(self, request, if is_drawn { 0 } else { moves }, control, tell)
            }
            None => self.search_best(request, control, tell),
        });
        listener(&last);
        let line = &last.lines[0].moves;
        let best = line.first().copied();
        let ponder = line.get(1).copied().or_else(|| self.stored_move(&position.after(best?)));
        SearchResult { best, ponder, report: last }
    }

    /// The ordinary search, in a position that has a legal move.
    pub(crate) fn search_best(
        &mut self,
        request: &Request,
        control: &Control,
        listener: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut candidates = request.game.position().legal_moves().to_vec();
        request.keep_root_moves(&mut candidates);
        let position = request.game.position();
        self.prepare(position.variant());
        let values = *self.memories[0].scorer.piece_values();
        let handicap = Handicap::new(request.skill, &request.game, values, self.random.u64(..));
        let mut judged = None;
        match &handicap {
            Some(handicap) => {
                on_board!(position, position => handicap.narrow(position, &mut candidates))
            }
            None => judged = endings::judge(&self.endings, request, &candidates, control),
        }
        let root = RootMoves::new(request, candidates, judged);
        self.run_threads(request, control, handicap.as_ref(), root, listener)
    }

    fn stored_move(&self, position: &AnyPosition) -> Option<Move> {
        position.unpack(self.table.probe(position.key(), 0)?.packed_move)
    }

    fn prepare(&mut self, variant: Variant) {
        // An engine that has never searched has nothing to forget.
        if std::mem::replace(&mut self.variant, variant) != variant && !self.memories.is_empty() {
            self.clear();
        }
        self.table.begin_search();
        while self.memories.len() < self.threads {
            let (Some(history), Some(evaluations)) = (Mapped::zeroed(), Mapped::zeroed()) else {
                return log::warn!("there is memory for only {} threads", self.memories.len());
            };
            self.memories.push(ThreadData {
                history,
                scorer: Scorer::new(&self.evaluator, variant),
                evaluations,
                stack: MoveStack::new(),
            });
        }
    }

    fn run_threads(
        &mut self,
        request: &Request,
        control: &Control,
        handicap: Option<&Handicap>,
        root: RootMoves,
        listener: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut limits = handicap.map_or(request.limits, |it| it.restrict(request.limits));
        // What a weakened player overlooks must not outlast this search, nor may another's findings
        // help it. So it has a table of its own, no endgame tables, and one thread.
        let own_table = handicap.and_then(|_| {
            let mut table = self.small_table.take().or_else(|| TranspositionTable::new(1).ok())?;
            table.clear();
            table.begin_search();
            Some(&*self.small_table.insert(table))
        });
        let is_helped = handicap.is_none();
        if root.is_solved() && (limits.clock.is_some() || limits.move_time.is_some()) {
            limits.depth = Some(1);
        }
        let shared = &Shared {
            root: request.game.position(),
            table: own_table.unwrap_or(&self.table),
            handicap,
            control,
            // Once the root is in the tables they choose the moves, and the search looks for the mate.
            endings: Some(&self.endings)
                .filter(|endings| is_helped && !endings.is_empty() && !root.has_distances()),
            tablebase_hits: AtomicU64::new(root.judged() as u64),
            is_finished: AtomicBool::new(false),
        };
        let run = |memory: &mut ThreadData, limits: Limits, root: RootMoves, listener: Listener| {
            #[cfg(feature = "tuning")]
            self.parameters.use_on_this_thread();
            let mut searcher = Searcher::new(
                shared,
                memory,
                TimeManager::new(request.game.position(), limits, control),
                request.game.repetition_history(),
            );
            on_board!(request.game.position(), position => searcher.iterative_deepening(position, root, listener))
        };
        let (main, helpers) =
            self.memories.split_first_mut().expect("the hash table leaves room for one thread");
        let has_time =
            TimeManager::new(request.game.position(), limits, control).has_time_for_helpers();
        thread::scope(|scope| {
            for memory in helpers.iter_mut().filter(|_| is_helped && has_time) {
                let root = root.clone();
                let help = move || {
                    run(
                        memory,
                        Limits { nodes: request.limits.nodes, ..Limits::default() },
                        root,
                        None,
                    )
                };
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, help) {
                    log::warn!("a search thread could not start: {error}");
                }
            }
            let last = run(main, limits, root, Some(listener));
            shared.is_finished.store(true, Relaxed);
            last
        })
    }
}

fn game_over(position: &AnyPosition, control: &Control) -> Report {
    let score = if position.in_check() { Score::Mate(0) } else { Score::Centipawns(0) };
    let lines = vec![Line { score, bound: Bound::Exact, moves: Vec::new() }];
    Report {
        depth: 0,
        selective_depth: 0,
        nodes: 0,
        elapsed: control.elapsed(),
        hash_full: 0,
        tablebase_hits: 0,
        lines,
        no_mate_within: 0,
        material: Material::of(position),
        proven_draws: Vec::new(),
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
