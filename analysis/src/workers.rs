//! Engines that share out numbered tasks, each of which may search many times.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use twofold_engine::{Control, Engine, Limits, Line, Request};
use twofold_rules::Game;

/// A table that holds what a search of this many nodes finds takes about a megabyte.
const NODES_PER_MEGABYTE: u64 = 50_000;
const MOST_MEGABYTES: u64 = 64;

pub(crate) struct Workers<'a> {
    pub threads: usize,
    /// Those of the largest search. Small searches run faster with a table that fits the cache.
    pub nodes: u64,
    pub control: &'a Control,
}

impl Workers<'_> {
    /// The results of so many tasks in their order, or none if they were stopped. `tell` gets the
    /// number that are done. A task that clears its engine first gives the same on any machine.
    pub fn run<T: Send>(
        &self,
        total: usize,
        tell: &mut dyn FnMut(usize),
        task: impl Fn(&mut Engine, usize) -> T + Sync,
    ) -> Option<Vec<T>> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = |tell: &mut dyn FnMut(usize)| {
            let (mut engine, mut results) = (Engine::new(), Vec::new());
            let megabytes = (self.nodes / NODES_PER_MEGABYTE).clamp(1, MOST_MEGABYTES);
            // If there is no room for it, the engine's own will do.
            let _ = engine.set_hash_megabytes(megabytes as usize);
            while let number = next.fetch_add(1, Ordering::Relaxed)
                && number < total
                && !self.control.is_stopped()
            {
                results.push((number, task(&mut engine, number)));
                tell(done.fetch_add(1, Ordering::Relaxed) + 1);
            }
            results
        };
        let mut results = thread::scope(|scope| {
            let help = |_| thread::Builder::new().spawn_scoped(scope, || work(&mut |_| {})).ok();
            let helpers: Vec<_> = (1..self.threads.min(total)).filter_map(help).collect();
            let mut results = work(tell);
            results
                .extend(helpers.into_iter().flat_map(|helper| helper.join().unwrap_or_default()));
            results
        });
        results.sort_by_key(|&(number, _)| number);
        let is_whole = results.len() == total && !self.control.is_stopped();
        is_whole.then(|| results.into_iter().map(|(_, result)| result).collect())
    }
}

pub(crate) fn for_nodes(game: Game, nodes: u64) -> Request {
    let mut request = Request::new(game, Limits::default());
    request.limits.nodes = Some(nodes.max(1));
    request
}

/// What a search finds if nothing stops it, the best first.
pub(crate) fn lines(engine: &mut Engine, request: &Request) -> Vec<Line> {
    engine.search(request, &Control::new(), |_| {}).report.lines
}
