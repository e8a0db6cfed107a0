//! The files that hold games.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use twofold_cheversi::{Game, saved_game};

use crate::saving;

pub(super) fn load(path: &Path) -> Result<Game> {
    let game = read(path).and_then(|bytes| Ok(saved_game::read(&bytes)?));
    game.with_context(|| format!("cannot resume {}", path.display()))
}

/// Writes a game to `path`, where it replaces only a saved game, or else to a new file.
pub(super) fn store(game: &Game, path: Option<PathBuf>) -> Result<PathBuf> {
    let text = saved_game::write(game);
    let Some(path) = path else { return saving::write_numbered("cheversi", "json", &text) };
    if !saving::is_vacant(&path) {
        let is_ours = read(&path).and_then(|bytes| Ok(saved_game::check_header(&bytes)?));
        is_ours.with_context(|| format!("will not replace {}", path.display()))?;
    }
    saving::replace(&path, &text)?;
    Ok(path)
}

/// Reads no more than it takes to see that a file is too large.
fn read(path: &Path) -> Result<Vec<u8>> {
    ensure!(fs::metadata(path)?.is_file(), "it is not a file");
    let mut bytes = Vec::new();
    File::open(path)?.take(saved_game::LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
