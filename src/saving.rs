//! Putting a game in progress into a file, without harm to any other.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::new_file::NewFile;

/// The file that a player named at a prompt, where no shell takes off quotes or expands `~`.
pub fn typed_path(name: &str) -> PathBuf {
    let name = name.trim_matches('"');
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(name),
    }
}

/// Whether writing to a path would destroy nothing.
pub fn is_vacant(path: &Path) -> bool {
    fs::metadata(path).map_or(true, |found| found.is_file() && found.len() == 0)
}

/// Writes a file so that a failure leaves any earlier one whole.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    NewFile::check(path)?.write(text.as_bytes())
}

/// Writes the first `STEM-N.EXTENSION` that the current folder does not have.
pub fn write_numbered(stem: &str, extension: &str, text: &str) -> Result<PathBuf> {
    let path = claim_name(stem, extension)?;
    replace(&path, text).inspect_err(|_| {
        // The first failure is the one to report.
        let _ = fs::remove_file(&path);
    })?;
    Ok(path)
}

/// Creates the file, because one signal may make several games look for a name at once.
fn claim_name(stem: &str, extension: &str) -> Result<PathBuf> {
    let mut number = 1_u64;
    loop {
        let path = PathBuf::from(format!("{stem}-{number}.{extension}"));
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists || path.exists() => number += 1,
            Err(error) => {
                return Err(error).with_context(|| format!("cannot write {}", path.display()));
            }
        }
    }
}
