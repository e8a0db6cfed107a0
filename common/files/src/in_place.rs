//! Files that a long run adds to. They are changed in place, so they keep their mode and links.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Locks a file until it is closed, or gives `false` if another run holds it. A file system
/// without locks is no reason not to write.
#[must_use]
pub fn lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Opens or creates a file to read and write. `None` if another run holds it.
pub fn open_locked(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    Ok(lock(&file).then_some(file))
}

/// Whether a path holds something that could be lost; an error if it may not be written.
pub fn is_occupied(path: &Path) -> io::Result<bool> {
    match path.metadata() {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
        // The system would let an administrator write to it.
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(found) => Ok(found.len() > 0),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    }
}
