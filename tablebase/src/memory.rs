//! Tables that are made in memory when a game reaches them, for an engine that has no files.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread;

use twofold_rules::{AnyPosition, Color, Piece, Role};

use crate::generate::generate;
use crate::table::Table;
use crate::{Ending, TableId, Tables};

/// One set serves the whole process, so that each table is made once.
static MADE: LazyLock<Tables> = LazyLock::new(Tables::default);
/// The tables that a thread has been started for.
static ORDERED: Mutex<Vec<TableId>> = Mutex::new(Vec::new());
/// Held while a table is made: one lock for three men and one for four, so that the quick ones
/// never wait for the slow.
static MAKING: [Mutex<()>; 2] = [const { Mutex::new(()) }; 2];

/// A table that can be made in memory: any of three men, or bishop with knight or with Unicorn
/// against a bare king. A search does not win those two in fifty moves.
pub struct MemoryTable(TableId);

impl MemoryTable {
    /// The table for a position, if it is of that kind.
    pub fn for_position(position: &AnyPosition) -> Option<Self> {
        let may_castle = Color::ALL.into_iter().any(|color| position.may_castle(color));
        let ending = Ending::of(position).filter(|_| !position.is_dead() && !may_castle)?;
        let id = TableId::of(&ending, position.variant());
        let is_bishop_and = |role| {
            id.ending().pieces() == [Role::Bishop, role].map(|role| Piece::new(Color::White, role))
        };
        // With no thread to make it on, a table of four men would hold up a move for seconds.
        let has_threads = !cfg!(target_family = "wasm");
        let is_minor_pair = is_bishop_and(Role::Knight) || is_bishop_and(Role::Unicorn);
        (ending.men() == 3 || is_minor_pair && has_threads).then_some(Self(id))
    }

    /// A set that has the table, which is made first if need be.
    pub fn wait(&self) -> &'static Tables {
        make(&self.0);
        &MADE
    }

    /// A set that has the table, if it is ready. If not, another thread makes it meanwhile; where
    /// there are no threads, this one does.
    pub fn poll(&self) -> Option<&'static Tables> {
        if MADE.table(&self.0).is_some() {
            return Some(&MADE);
        }
        let mut ordered = ORDERED.lock().unwrap_or_else(PoisonError::into_inner);
        if ordered.contains(&self.0) {
            return None;
        }
        ordered.push(self.0.clone());
        let id = self.0.clone();
        thread::Builder::new().spawn(move || make(&id)).is_err().then(|| self.wait())
    }
}

pub(crate) fn make(id: &TableId) -> Option<Arc<Table>> {
    if let Some(table) = MADE.table(id) {
        return Some(table);
    }
    let successors: Vec<_> = id.successors().iter().map(make).collect::<Option<_>>()?;
    let _making = MAKING[id.ending().men() - 3].lock().unwrap_or_else(PoisonError::into_inner);
    if MADE.table(id).is_none() {
        let solve = || generate(id, &successors, &AtomicBool::new(false)).ok();
        // The threads of rayon's shared pool may all be searches that are waiting for this table.
        let table = thread::scope(|scope| {
            let in_own_pool = || Some(rayon::ThreadPoolBuilder::new().build().ok()?.install(solve));
            thread::Builder::new().spawn_scoped(scope, in_own_pool).ok()?.join().ok()?
        });
        MADE.insert(table.unwrap_or_else(solve)?);
    }
    MADE.table(id)
}
