//! The files that hold games.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use twofold_cheversi::{Game, saved_game};

use crate::saving::OwnFile;

pub(super) fn load(path: &Path) -> Result<(Game, OwnFile)> {
    let loaded = read(path).and_then(|bytes| {
        Ok((saved_game::read(&bytes)?, OwnFile { path: path.to_owned(), bytes }))
    });
    loaded.with_context(|| format!("cannot resume {}", path.display()))
}

/// Reads no more than it takes to see that a file is too large.
fn read(path: &Path) -> Result<Vec<u8>> {
    ensure!(fs::metadata(path)?.is_file(), "it is not a file");
    let mut bytes = Vec::new();
    File::open(path)?.take(saved_game::LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
