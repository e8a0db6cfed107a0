//! The files that hold games.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use twofold_rules::pgn::{Defaults, Reader};
use twofold_session::GameSession;

use crate::input::now;
use crate::saving;

/// A file that holds this game and nothing else, so that saving may replace it unasked.
pub struct OwnFile {
    pub path: PathBuf,
    text: String,
}

impl OwnFile {
    /// Writes a game to `path`, replacing what is there, or without a path to a new file.
    pub fn write(session: &GameSession, path: Option<PathBuf>) -> Result<Self> {
        let text = session.to_pgn();
        let path = match path {
            Some(path) => saving::replace(&path, &text).map(|()| path)?,
            None => saving::write_numbered("twofold", "pgn", &text)?,
        };
        Ok(Self { path, text })
    }

    /// Whether the file at `path` holds exactly the text that was last saved or loaded.
    pub fn is_at(&self, path: &Path) -> bool {
        let could_be =
            |found: fs::Metadata| found.is_file() && found.len() == self.text.len() as u64;
        fs::metadata(path).is_ok_and(could_be)
            && fs::read(path).is_ok_and(|bytes| bytes == self.text.as_bytes())
    }
}

/// Reads a game of any PGN file. It comes with an `OwnFile` only if saving over the file would
/// lose nothing.
pub fn load(
    path: &Path,
    number: Option<u32>,
    defaults: &Defaults,
) -> Result<(GameSession, Option<OwnFile>)> {
    ensure!(fs::metadata(path)?.is_file(), "it is not a file");
    let mut games = Reader::new(File::open(path)?, defaults.clone());
    let entry = match (games.nth(number.map_or(0, |number| number as usize - 1)), number) {
        (Some(entry), _) => entry?,
        (None, Some(number)) => bail!("it has no game {number}"),
        (None, None) => bail!("it has no game"),
    };
    ensure!(
        number.is_some() || games.next().is_none(),
        "it has several games: choose one with --game N"
    );
    for notice in &entry.notices {
        writeln!(io::stderr(), "note: {notice}")?;
    }
    let session = GameSession::from_record(&entry.record, now())?;
    let file = OwnFile { path: path.to_owned(), text: session.to_pgn() };
    Ok((session, file.is_at(path).then_some(file)))
}
