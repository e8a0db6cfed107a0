//! A set of tables: those of a folder, each read when it is first needed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, fs, io};

use twofold_rules::{Color, Variant};

use crate::table::Table;
use crate::{Ending, Statistics, TableError, TableId, file};

/// The environment variable that replaces the default folder. If it is empty, there is none.
pub const FOLDER_VARIABLE: &str = "TWOFOLD_TABLES";

/// When the unpacked blocks of a set take more memory than this, they are all dropped.
const MOST_UNPACKED_BYTES: usize = 128 << 20;
const PROBES_BETWEEN_CHECKS: u32 = 256;

/// Where tables go unless the user says otherwise: `twofold/tables` in the user's data folder.
pub fn default_folder() -> Option<PathBuf> {
    if let Some(folder) = env::var_os(FOLDER_VARIABLE) {
        return (!folder.is_empty()).then(|| folder.into());
    }
    cfg_select! {
        any(unix, windows) => Some(dirs::data_local_dir()?.join("twofold").join("tables")),
        _ => None,
    }
}

/// A file of a set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableFile {
    /// Which table it holds.
    pub id: TableId,
    /// Where it is.
    pub(crate) path: PathBuf,
    /// Its size.
    pub bytes: u64,
}

/// Twofold's own tables. Threads may share a set; files that are added later need a new one.
#[derive(Default)]
pub struct Tables {
    files: HashMap<TableId, TableFile>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// None for a file that has turned out to be damaged.
    loaded: HashMap<TableId, Option<Arc<Table>>>,
    problems: Vec<TableError>,
    probes: u32,
}

impl Tables {
    /// Looks at the start of each table file in a folder. Bad ones are skipped, and left for
    /// [`Tables::take_problems`].
    pub fn open(folder: &Path) -> Result<Self, TableError> {
        let list =
            || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>();
        let mut paths: Vec<PathBuf> = list().map_err(|cause| file::unreadable(folder, cause))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == file::EXTENSION));
        paths.sort();
        let mut tables = Self::default();
        for path in paths {
            match file::identify(&path) {
                Ok((id, bytes)) => {
                    drop(tables.files.insert(id.clone(), TableFile { id, path, bytes }))
                }
                Err(problem) => tables.state().problems.push(problem),
            }
        }
        Ok(tables)
    }

    /// The tables of the [default folder](default_folder), which need not exist.
    pub fn open_default() -> Self {
        let folder = default_folder().filter(|folder| folder.exists());
        folder.map_or(Ok(Self::default()), |folder| Self::open(&folder)).unwrap_or_else(|problem| {
            let state = State { problems: vec![problem], ..State::default() };
            Self { state: Mutex::new(state), ..Self::default() }
        })
    }

    /// Whether the folder had no table.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Reads every file to its end, and returns the sound ones: fewer men first, then by name.
    pub fn verified_files(&self) -> Vec<TableFile> {
        let mut files: Vec<TableFile> = self.files.values().cloned().collect();
        files.sort_by_key(|file| (file.id.ending().men(), file.path.clone()));
        files.retain(|found| {
            file::read(&found.path).map_err(|problem| self.state().problems.push(problem)).is_ok()
        });
        files
    }

    /// The bad files that have been met since the last call. Each is reported once.
    pub fn take_problems(&self) -> Vec<TableError> {
        std::mem::take(&mut self.state().problems)
    }

    /// The results of an ending with White to move, and the FEN of a longest mate if it has a win.
    pub fn statistics(
        &self,
        ending: &Ending,
        variant: Variant,
    ) -> Result<(Statistics, Option<String>), TableError> {
        let id = TableId::new(ending, variant)?;
        let table = self.table(&id).ok_or_else(|| TableError::Missing(ending.clone()))?;
        let turn = if ending.is_black_stronger() { Color::Black } else { Color::White };
        let fen = table.longest_mate(turn).map(|mut diagram| {
            if turn == Color::Black {
                diagram.flip(id.size());
            }
            diagram.fen(id.size())
        });
        Ok((table.statistics[turn.index()], fen))
    }

    pub(crate) fn table(&self, id: &TableId) -> Option<Arc<Table>> {
        let state = &mut *self.state();
        state.limit_memory();
        if let Some(table) = state.loaded.get(id) {
            return table.clone();
        }
        let read = file::read(&self.files.get(id)?.path);
        let table = read.map(Arc::new).map_err(|problem| state.problems.push(problem)).ok();
        state.loaded.insert(id.clone(), table.clone());
        table
    }

    pub(crate) fn insert(&self, table: Table) {
        self.state().loaded.insert(table.id.clone(), Some(Arc::new(table)));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn limit_memory(&mut self) {
        self.probes = (self.probes + 1) % PROBES_BETWEEN_CHECKS;
        let unpacked = || self.loaded.values().flatten().map(|table| table.unpacked_bytes());
        if self.probes == 0 && unpacked().sum::<usize>() > MOST_UNPACKED_BYTES {
            for table in self.loaded.values_mut().flatten() {
                if let Some(repacked) = table.repacked() {
                    *table = Arc::new(repacked);
                }
            }
        }
    }
}
