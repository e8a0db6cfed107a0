//! A match's PGN or journal, whose errors name it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::{MatchError, journal};

/// An open file, locked against any other match.
pub(crate) struct Output {
    pub path: PathBuf,
    pub file: File,
}

impl Output {
    pub fn open(path: PathBuf) -> Result<Self, MatchError> {
        let file = (twofold_files::open_locked(&path))
            .map_err(|error| MatchError::file(&path, error))?
            .ok_or_else(|| MatchError::file(&path, "another match is writing to it"))?;
        Ok(Self { path, file })
    }

    /// Ready for another game, which must follow an empty line.
    pub fn open_at_end(path: PathBuf) -> Result<Self, MatchError> {
        let has_games = is_occupied(&path)?;
        let output = Self::open(path)?;
        if has_games {
            let (mut file, mut end) = (&output.file, Vec::new());
            if !output.check(has_pgn_tag(file))? {
                return Err(MatchError::file(&output.path, "games cannot be added: it is not PGN"));
            }
            let length = output.check(file.metadata())?.len();
            output.check(file.seek(SeekFrom::Start(length.saturating_sub(2))))?;
            output.check(file.read_to_end(&mut end))?;
            let line_breaks = end.iter().rev().take_while(|&&byte| byte == b'\n').count();
            output.append(&b"\n\n"[line_breaks.min(2)..])?;
        }
        Ok(output)
    }

    pub fn check<T>(&self, outcome: io::Result<T>) -> Result<T, MatchError> {
        outcome.map_err(|error| MatchError::file(&self.path, error))
    }

    pub fn truncate(&self, length: u64) -> Result<(), MatchError> {
        self.check(self.file.set_len(length))?;
        self.check((&self.file).seek(SeekFrom::End(0))).map(drop)
    }

    pub fn append(&self, bytes: &[u8]) -> Result<(), MatchError> {
        self.check((&self.file).write_all(bytes))
    }

    pub fn append_line(&self, value: &impl serde::Serialize) -> Result<(), MatchError> {
        self.append(self.check(journal::to_line(value).map_err(io::Error::from))?.as_bytes())?;
        self.check(self.file.sync_data())
    }
}

pub(crate) fn is_occupied(path: &Path) -> Result<bool, MatchError> {
    twofold_files::is_occupied(path).map_err(|error| MatchError::file(path, error))
}

/// Whether a line near the top looks like `[Event "..."]`.
fn has_pgn_tag(file: &File) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(1 << 16).read_to_end(&mut start)?;
    let is_tag = |line: &str| {
        let tag = line.trim_start_matches('\u{feff}').strip_prefix('[');
        let name = tag.and_then(|tag| tag.split_once(" \""));
        name.is_some_and(|(name, _)| !name.is_empty() && name.chars().all(char::is_alphanumeric))
    };
    Ok(String::from_utf8_lossy(&start).lines().any(is_tag))
}
