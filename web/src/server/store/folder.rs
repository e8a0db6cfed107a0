//! The data folder, which only its owner may enter and only one server may change at a time.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use twofold_files::{DATA_VARIABLE, VARIANTS_FILE, data_folder};

use super::id::Shelf;

const LOCK_FILE: &str = "web-lock";
/// A server that is suspended with the lock must not hang the others.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

pub struct DataFolder(PathBuf);

impl DataFolder {
    pub fn find() -> Result<Self> {
        let path = data_folder().with_context(|| {
            format!("this user has no data folder; name one with {DATA_VARIABLE}")
        })?;
        Ok(Self(std::path::absolute(path)?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.0.join(shelf.name())
    }

    pub(super) fn make_shelf(&self, shelf: Shelf) -> io::Result<PathBuf> {
        let path = self.shelf(shelf);
        make_private_folder(&path).map(|()| path)
    }

    /// Held until the file is dropped, or the process ends.
    pub fn lock(&self) -> Result<File> {
        make_private_folder(&self.0)?;
        let file =
            File::options().create(true).append(true).read(true).open(self.0.join(LOCK_FILE))?;
        let start = Instant::now();
        while !twofold_files::lock(&file) {
            ensure!(start.elapsed() < LONGEST_WAIT, "another `twofold web` holds its lock");
            thread::sleep(Duration::from_millis(1));
        }
        Ok(file)
    }

    /// Removes what a killed server has left half-written, and shuts other users out of what is
    /// there already. The caller holds the lock.
    pub fn put_in_order(&self) -> io::Result<()> {
        let shelves = Shelf::ALL.map(|shelf| self.shelf(shelf));
        for folder in shelves.iter().chain([&self.0]).filter(|folder| folder.is_dir()) {
            twofold_files::remove_temporaries(folder)?;
        }
        let mut holds_only_ours = true;
        for entry in fs::read_dir(&self.0)? {
            let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
            if shelves.contains(&path) || name.to_string_lossy().starts_with("web-") {
                make_private(&path)?;
            } else {
                holds_only_ours &= name == "tables" || name == VARIANTS_FILE;
            }
        }
        // A folder that the variable names may serve other ends too.
        if holds_only_ours { make_private(&self.0) } else { Ok(()) }
    }
}

fn make_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Where a link leads is its maker's business.
#[cfg(unix)]
fn make_private(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    let found = path.symlink_metadata()?;
    let mode = found.permissions().mode();
    if found.is_symlink() || mode & 0o077 == 0 {
        return Ok(());
    }
    fs::set_permissions(path, fs::Permissions::from_mode(mode & !0o077))
}

/// Windows keeps each user's data folder private.
#[cfg(not(unix))]
fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}
