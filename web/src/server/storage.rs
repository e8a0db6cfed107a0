//! The person's games, as PGN files in a folder.
//!
//! A name from the page never becomes a path: it is only compared with those that the folder has.

use std::cmp::Reverse;
use std::fs::{self, DirEntry};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use twofold_files::{NewFile, write_numbered};
use twofold_rules::excerpt;

use super::settings;

/// In Base64 it still fits into a message.
const LARGEST_FILE: u64 = 10 << 20;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Request {
    Settings,
    Set {
        key: String,
        value: Value,
    },
    List,
    Read {
        name: String,
    },
    /// Replaces `over` if that is still as the page last saw it, and otherwise makes a new file.
    Write {
        over: Option<StoredFile>,
        text: String,
    },
    Delete {
        name: String,
    },
}

#[derive(Deserialize, Serialize)]
pub struct StoredFile {
    name: String,
    /// Changes with the contents.
    revision: String,
}

pub struct Storage {
    settings: PathBuf,
    games: PathBuf,
}

impl Storage {
    pub fn new(folder: PathBuf) -> Self {
        Self { settings: folder.join("web-settings.json"), games: folder.join("games") }
    }

    pub fn obey(&mut self, request: Request) -> Result<Value> {
        match request {
            Request::Settings => Ok(settings::read(&self.settings)?.into()),
            Request::Set { key, value } => {
                settings::set(&self.settings, key, value).map(Value::from)
            }
            Request::List => self.list(),
            Request::Read { name } => {
                let bytes = read(&self.path_of(&name)?)?;
                Ok(json!({ "revision": revision(&bytes), "data": BASE64_STANDARD.encode(bytes) }))
            }
            Request::Write { over, text } => {
                let written = self.write(over, text.as_bytes());
                let name = written.with_context(|| {
                    format!("the game is not saved in {}", self.games.display())
                })?;
                Ok(json!(StoredFile { name, revision: revision(text.as_bytes()) }))
            }
            Request::Delete { name } => {
                fs::remove_file(self.path_of(&name)?)
                    .with_context(|| format!("cannot delete {name}"))?;
                Ok(Value::Null)
            }
        }
    }

    /// The ordinary files that end in `.pgn`. A link could lead out of the folder.
    fn files(&self) -> Result<Vec<DirEntry>> {
        let entries = match fs::read_dir(&self.games) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.with_context(|| format!("cannot read {}", self.games.display()))?,
        };
        let is_game = |entry: &DirEntry| {
            entry.file_type().is_ok_and(|kind| kind.is_file())
                && name_of(entry).to_lowercase().ends_with(".pgn")
        };
        Ok(entries.flatten().filter(is_game).collect())
    }

    fn path_of(&self, name: &str) -> Result<PathBuf> {
        let file = self.files()?.into_iter().find(|entry| name_of(entry) == name);
        Ok(file.with_context(|| format!("there is no game \"{}\"", excerpt(name)))?.path())
    }

    /// The newest first.
    fn list(&self) -> Result<Value> {
        let mut files = self.files()?;
        files.sort_by_cached_key(|entry| {
            Reverse(entry.metadata().and_then(|file| file.modified()).unwrap_or(UNIX_EPOCH))
        });
        let names: Vec<String> = files.iter().map(name_of).collect();
        Ok(json!({ "folder": self.games.to_string_lossy(), "names": names }))
    }

    fn write(&self, over: Option<StoredFile>, bytes: &[u8]) -> Result<String> {
        ensure!(bytes.len() as u64 <= LARGEST_FILE, "it is over the limit of 10 MB");
        fs::create_dir_all(&self.games)?;
        if let Some(over) = over
            && let Ok(path) = self.path_of(&over.name)
            && let Ok(file) = NewFile::check(&path)
            && read(&path).is_ok_and(|found| revision(&found) == over.revision || found == bytes)
            && file.put_in_place(bytes)?
        {
            return Ok(over.name);
        }
        let path = write_numbered(&self.games.join("game.pgn"), bytes)?;
        Ok(path.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }
}

fn name_of(entry: &DirEntry) -> String {
    entry.file_name().to_string_lossy().into_owned()
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let failure = || format!("cannot read {}", path.display());
    let size = fs::metadata(path).with_context(failure)?.len();
    ensure!(size <= LARGEST_FILE, "{} is over the limit of 10 MB", path.display());
    fs::read(path).with_context(failure)
}

fn revision(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
