//! Writing a file so that it appears whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{NamedTempFile, PersistError};

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;
const TEMPORARY_PREFIX: &str = ".tmp";
const TEMPORARY_LETTERS: usize = 6;
/// Windows refuses a rename while a virus scanner holds the file. These many last half a second.
const RENAME_RETRIES: u32 = if cfg!(windows) { 9 } else { 0 };

/// A path that was found writable before the long work began.
pub struct NewFile {
    /// As the user gave it.
    name: PathBuf,
    /// Where its symbolic links lead.
    target: PathBuf,
    /// The file that was there at the time.
    found: Option<Metadata>,
}

impl NewFile {
    /// For a path whose file, if it has one, the user has agreed to lose.
    pub fn check(path: &Path) -> Result<Self> {
        let found = fs::metadata(path).ok();
        let name = path.display();
        ensure!(found.as_ref().is_none_or(Metadata::is_file), "{name} is not an ordinary file");
        let target = follow_links(path).with_context(|| failure(path))?;
        let file = Self { name: path.to_owned(), target, found };
        if let Some(found) = &file.found {
            ensure!(!found.permissions().readonly(), "will not replace {name}: it is read-only");
            let is_free = file.lock().with_context(|| failure(path))?.is_some();
            ensure!(is_free, "will not replace {name}: another run is writing to it");
        }
        file.temporary(b"").with_context(|| failure(path))?;
        Ok(file)
    }

    /// For a device or a pipe, such as `/dev/stdout`, which holds nothing that could be lost.
    pub(crate) fn stream(path: &Path) -> Option<Self> {
        let found = fs::metadata(path).ok().filter(|found| !found.is_file() && !found.is_dir())?;
        Some(Self { name: path.to_owned(), target: path.to_owned(), found: Some(found) })
    }

    /// If another run has written the file since the check, both results are kept, and the error
    /// says where this one is.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        if self.found.as_ref().is_some_and(|found| !found.is_file()) {
            return fs::write(&self.target, bytes).with_context(|| failure(&self.name));
        }
        if self.put_in_place(bytes).with_context(|| failure(&self.name))? {
            return Ok(());
        }
        let (name, spare) = (self.name.display(), write_numbered(&self.name, bytes)?);
        bail!("another run wrote {name} meanwhile, so this one's result is in {}", spare.display())
    }

    /// Gives `false`, and writes nothing, if the file is no longer as it was found.
    pub fn put_in_place(&self, bytes: &[u8]) -> io::Result<bool> {
        let temporary = self.temporary(bytes)?;
        let Some(found) = self.found.as_ref().filter(|_| self.target.exists()) else {
            let rename = |file: NamedTempFile| file.persist_noclobber(&self.target);
            return match insist(temporary, RENAME_RETRIES, rename) {
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => Ok(false),
                outcome => outcome.map(|()| true),
            };
        };
        let Some(lock) = self.lock()? else { return Ok(false) };
        if !is_unchanged(found, &fs::metadata(&self.target)?) {
            return Ok(false);
        }
        // Windows cannot replace a file that is open.
        let _lock = cfg!(unix).then_some(lock);
        insist(temporary, RENAME_RETRIES, |file| file.persist(&self.target))?;
        Ok(true)
    }

    /// `None` if another run holds the file, as self-play and matches do.
    fn lock(&self) -> io::Result<Option<File>> {
        let file = File::options().write(true).open(&self.target)?;
        Ok(crate::lock(&file).then_some(file))
    }

    /// The bytes in a file beside the target, with the mode and owner of the file to be replaced.
    fn temporary(&self, bytes: &[u8]) -> io::Result<NamedTempFile> {
        let folder = self.target.parent().unwrap_or(Path::new(""));
        // `File::create_new` gives the usual permissions and not private ones.
        let temporary = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .rand_bytes(TEMPORARY_LETTERS)
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(found) = &self.found {
            // Only root may give a file away, and some file systems have no modes.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(temporary.as_file(), None, Some(found.gid()));
                let _ = fchown(temporary.as_file(), Some(found.uid()), None);
            }
            let _ = temporary.as_file().set_permissions(found.permissions());
        }
        if !bytes.is_empty() {
            // Its own errors would name the temporary file, which means nothing to the user.
            temporary.as_file().write_all(bytes)?;
            // The system's own stamp moves in ticks of milliseconds, and records are listed by it.
            let _ = temporary.as_file().set_modified(SystemTime::now());
            temporary.as_file().sync_all()?;
        }
        Ok(temporary)
    }
}

/// For `game.pgn`, writes the first of `game-1.pgn`, `game-2.pgn` and so on that does not exist.
pub fn write_numbered(pattern: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let mut number = 1_u64;
    loop {
        let mut name = pattern.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        let path = pattern
            .with_file_name(name)
            .with_added_extension(pattern.extension().unwrap_or_default());
        let file = NewFile { name: path.clone(), target: path, found: None };
        let is_free = file.name.symlink_metadata().is_err();
        if is_free && file.put_in_place(bytes).with_context(|| failure(&file.name))? {
            return Ok(file.name);
        }
        number += 1;
    }
}

/// Removes the temporary files that killed runs have left in a folder, where none is writing now.
pub fn remove_temporaries(folder: &Path) -> io::Result<()> {
    let is_random = |letters: &str| {
        letters.len() == TEMPORARY_LETTERS && letters.bytes().all(|one| one.is_ascii_alphanumeric())
    };
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        if name.to_string_lossy().strip_prefix(TEMPORARY_PREFIX).is_some_and(is_random)
            && entry.file_type()?.is_file()
        {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// Renames a file, and tries again after ever longer pauses while that is denied.
fn insist(
    mut file: NamedTempFile,
    retries: u32,
    mut rename: impl FnMut(NamedTempFile) -> Result<File, PersistError>,
) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_passing = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    for retry in 0..retries {
        match rename(file) {
            Err(refusal) if is_passing(&refusal.error) => file = refusal.file,
            outcome => return Ok(outcome.map(drop)?),
        }
        thread::sleep(Duration::from_millis(1 << retry));
    }
    Ok(rename(file).map(drop)?)
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

fn is_unchanged(before: &Metadata, now: &Metadata) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        if before.ino() != now.ino() {
            return false;
        }
    }
    (before.len(), before.modified().ok()) == (now.len(), now.modified().ok())
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_outlasts_a_short_denial() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("game.pgn");
        for (denials, is_written) in [(4, false), (3, true)] {
            let mut denials = 0..denials;
            let rename = |file: NamedTempFile| match denials.next() {
                Some(_) => Err(PersistError { error: ErrorKind::PermissionDenied.into(), file }),
                None => file.persist(&target),
            };
            let outcome = insist(NamedTempFile::new_in(&folder).unwrap(), 3, rename);
            assert_eq!((outcome.is_ok(), target.exists()), (is_written, is_written));
        }
    }
}
