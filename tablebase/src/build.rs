//! Building tables into a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use twofold_rules::{Role, Size};

use crate::generate::generate;
use crate::{TableError, TableId, file};

/// The tables that a folder lacks. Each file appears only when it is whole, so after a stop or a
/// kill a new plan goes on where the last one ended.
#[derive(Debug)]
pub struct Plan {
    folder: PathBuf,
    /// The tables to build, each after those that it leads to.
    pub missing: Vec<TableId>,
    /// The tables that are needed and already there.
    pub present: Vec<TableId>,
    /// What is wrong with the files that will be replaced.
    pub faults: Vec<TableError>,
}

/// How far a build has come.
#[derive(Clone, Copy, Debug)]
pub struct BuildProgress<'a> {
    /// The table that is being built.
    pub table: &'a TableId,
    /// Its place in [`Plan::missing`], from 1.
    pub number: usize,
    /// The length of [`Plan::missing`].
    pub total: usize,
    /// The size of its file once that is written; none when the work on it begins.
    pub written: Option<u64>,
}

impl Plan {
    /// Checks the files of these tables and of all that they lead to.
    pub fn new(folder: &Path, wanted: &[TableId]) -> Self {
        let (mut missing, mut present, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for id in TableId::in_building_order(wanted) {
            let path = file::path_of(folder, &id);
            match path.exists().then(|| file::read(&path)) {
                Some(Ok(_)) => present.push(id),
                fault => {
                    faults.extend(fault.and_then(Result::err));
                    missing.push(id);
                }
            }
        }
        Self { folder: folder.to_owned(), missing, present, faults }
    }

    /// About how many bytes the missing tables will take, from the mean size of their kind.
    pub fn estimated_bytes(&self) -> u64 {
        let kilobytes = |id: &TableId| {
            let on_ten = match (id.ending().men(), id.ending().count(Role::Pawn)) {
                (3, _) => 100,
                (_, 0) => 3_600,
                _ => 5_500,
            };
            if id.size() == Size::Ten { on_ten } else { on_ten / 6 + 50 }
        };
        self.missing.iter().map(|id| 1_000 * kilobytes(id)).sum()
    }

    /// Builds the missing tables on rayon's threads, reporting before and after each. Once
    /// `is_stopped` holds, it soon ends with [`TableError::Cancelled`].
    pub fn build(
        &self,
        is_stopped: &(dyn Fn() -> bool + Sync),
        mut report: impl FnMut(BuildProgress),
    ) -> Result<(), TableError> {
        let folder = &self.folder;
        fs::create_dir_all(folder)
            .map_err(|cause| TableError::Unwritable { path: folder.clone(), cause })?;
        for (id, number) in self.missing.iter().zip(1..) {
            let progress =
                BuildProgress { table: id, number, total: self.missing.len(), written: None };
            report(progress);
            let read = |successor| file::read(&file::path_of(folder, &successor)).map(Arc::new);
            let successors: Vec<_> =
                id.successors().into_iter().map(read).collect::<Result<_, _>>()?;
            let table = generate(id, &successors, is_stopped)?;
            drop(successors);
            report(BuildProgress { written: Some(file::write(folder, &table)?), ..progress });
        }
        Ok(())
    }
}
