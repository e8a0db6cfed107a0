//! Tables that are made in memory when a game reaches them, for an engine that has no files.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread;

use twofold_rules::{AnyPosition, Color, Leap, Piece, Role};

use crate::generate::generate;
use crate::table::Table;
use crate::{Ending, Statistics, TableId, Tables};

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
        let ending =
            Ending::of(position).filter(|_| !position.is_insufficient_material() && !may_castle)?;
        let id = TableId::of(&ending, position.variant());
        let is_bishop_and = |role| {
            id.ending().pieces() == [Role::Bishop, role].map(|role| Piece::new(Color::White, role))
        };
        // With no thread to make it on, a table of four men would hold up a move for too long.
        let has_threads = !cfg!(target_family = "wasm");
        let is_minor_pair = is_bishop_and(Role::Knight) || is_bishop_and(Role::Unicorn);
        (ending.men() == 3 || is_minor_pair && has_threads).then_some(Self(id))
    }

    /// A set that has the table, which is made first if need be.
    pub fn wait(&self) -> &'static Tables {
        make(&self.0);
        &MADE
    }

    /// Has another thread make the table; where there are no threads, this one does. It says
    /// whether this was the first order for it.
    pub fn order(&self) -> bool {
        let mut ordered = ORDERED.lock().unwrap_or_else(PoisonError::into_inner);
        if ordered.contains(&self.0) {
            return false;
        }
        ordered.push(self.0.clone());
        let id = self.0.clone();
        if thread::Builder::new().spawn(move || make(&id)).is_err() {
            self.wait();
        }
        true
    }

    /// A set that has the table, if it is ready.
    pub fn ready(&self) -> Option<&'static Tables> {
        MADE.table(&self.0).map(|_| &*MADE)
    }
}

pub(crate) fn make(id: &TableId) -> Option<Arc<Table>> {
    if let Some(table) = MADE.table(id) {
        return Some(table);
    }
    // Of four men only the minor pairs are made here.
    let mates_alone = id.leap_of(Role::Unicorn).is_some_and(Leap::can_mate_alone);
    let every_capture_draws = id.ending().men() == 4 && !mates_alone;
    let needed = if every_capture_draws { Vec::new() } else { id.successors() };
    let successors: Vec<_> = needed.iter().map(make).collect::<Option<_>>()?;
    let _making = MAKING[id.ending().men() - 3].lock().unwrap_or_else(PoisonError::into_inner);
    if MADE.table(id).is_none() {
        MADE.insert(match every_capture_draws {
            true => Table::against_bare_king(id),
            false => generate_in_own_pool(id, &successors)?,
        });
    }
    MADE.table(id)
}

impl Statistics {
    /// Those of an ending with the stronger side to move, from a table that is made for this alone.
    /// None if `is_stopped` says so first.
    pub fn solve(id: &TableId, is_stopped: &(dyn Fn() -> bool + Sync)) -> Option<Self> {
        let successors: Vec<_> = id.successors().iter().map(make).collect::<Option<_>>()?;
        Some(generate(id, &successors, is_stopped).ok()?.statistics[Color::White.index()])
    }
}

/// The threads of rayon's shared pool may all be searches that are waiting for this table.
fn generate_in_own_pool(id: &TableId, successors: &[Arc<Table>]) -> Option<Table> {
    let solve = || generate(id, successors, &|| false).ok();
    let table = thread::scope(|scope| {
        let in_own_pool = || Some(rayon::ThreadPoolBuilder::new().build().ok()?.install(solve));
        thread::Builder::new().spawn_scoped(scope, in_own_pool).ok()?.join().ok()?
    });
    table.unwrap_or_else(solve)
}
