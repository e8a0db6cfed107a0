//! An output file that appears whole or not at all.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// A path that was found writable before the long work began.
pub struct NewFile {
    path: PathBuf,
}

impl NewFile {
    pub fn check(path: &Path) -> Result<Self> {
        ensure!(!path.exists() || path.is_file(), "{} is not an ordinary file", path.display());
        let file = Self { path: path.to_owned() };
        file.temporary()?;
        Ok(file)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let mut temporary = self.temporary()?;
        temporary
            .write_all(bytes)
            .and_then(|()| temporary.as_file().sync_all())
            .with_context(|| self.failure())?;
        temporary
            .persist(&self.path)
            .map_err(|refusal| refusal.error)
            .with_context(|| self.failure())?;
        Ok(())
    }

    /// Made by `File::create_new`, so that it gets the usual permissions and not private ones.
    fn temporary(&self) -> Result<NamedTempFile> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
        temporary.with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}
