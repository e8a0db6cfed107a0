//! The person's records, as files in the data folder. Only the page knows what they mean.
//!
//! Every change names the revision that it was made from, and is checked under a lock that all
//! servers of the folder share. `site/storage.js` does the same in a browser's own storage.

mod folder;
mod id;
mod released;

use std::cmp::Reverse;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;
use twofold_files::NewFile;

use crate::message::json;
pub use folder::DataFolder;
use id::{Id, Shelf};
pub use released::Released;

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(rename = "StorageRequest")]
pub enum Request {
    /// Where the games are.
    Place,
    List,
    Read {
        id: Id,
    },
    /// With no revision it makes a new record.
    Write {
        id: Id,
        revision: Option<String>,
        data: String,
    },
    /// Into the bin, or out of it.
    Move {
        id: Id,
        revision: String,
        to: Id,
    },
    Delete {
        id: Id,
        revision: String,
    },
    /// What an earlier release has stored and the page has not yet made into records.
    Released,
    /// The page has done that.
    Migrated,
}

#[derive(Serialize, TS)]
pub struct Stored {
    /// Changes with the contents, whoever writes them.
    revision: String,
    /// The bytes in Base64.
    data: String,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Outcome {
    Done {
        revision: String,
    },
    /// The record is not as the request expects, or is deleted.
    Conflict {
        current: Option<Stored>,
    },
    /// The file is read-only, or the place to move it to is taken.
    Blocked,
}

pub struct Store {
    folder: DataFolder,
}

impl Store {
    pub fn new(folder: DataFolder) -> Self {
        Self { folder }
    }

    pub fn obey(&self, request: Request) -> Result<Value> {
        match request {
            Request::Place => Ok(self.folder.shelf(Shelf::Games).to_string_lossy().into()),
            Request::List => self.list(),
            Request::Read { id } => self.read(&id).map(json),
            Request::Write { id, revision, data } => {
                let bytes = BASE64_STANDARD.decode(data).context("the data is not in Base64")?;
                self.change(&id, revision.as_deref(), |path| self.write(&id, path, &bytes))
            }
            Request::Move { id, revision, to } => self.change(&id, Some(&revision), |from| {
                let path = self.path(&to)?;
                if path.symlink_metadata().is_ok() {
                    return Ok(Outcome::Blocked);
                }
                fs::rename(from, path)?;
                Ok(Outcome::Done { revision: revision.clone() })
            }),
            Request::Delete { id, revision } => self.change(&id, Some(&revision), |path| {
                fs::remove_file(path)?;
                Ok(Outcome::Done { revision: revision.clone() })
            }),
            Request::Released => Released::read(self.folder.path()).map(json),
            Request::Migrated => released::retire(self.folder.path()).map(json),
        }
    }

    /// Every record's identity, the latest change first.
    fn list(&self) -> Result<Value> {
        let mut records = Vec::new();
        for shelf in Shelf::ALL {
            let path = self.folder.shelf(shelf);
            let entries = match fs::read_dir(&path) {
                Err(cause) if is_absence(cause.kind()) => continue,
                entries => entries.with_context(|| format!("cannot read {}", path.display()))?,
            };
            records.extend(entries.flatten().filter_map(|entry| {
                let id = Id::new(shelf, entry.file_name().to_str()?)?;
                let file = entry.metadata().ok().filter(fs::Metadata::is_file)?;
                Some((Reverse(file.modified().unwrap_or(UNIX_EPOCH)), id.to_string()))
            }));
        }
        records.sort();
        Ok(json!(records.into_iter().map(|(_, id)| id).collect::<Vec<_>>()))
    }

    fn path(&self, id: &Id) -> Result<PathBuf> {
        Ok(self.folder.make_shelf(id.shelf())?.join(id.name()))
    }

    fn read(&self, id: &Id) -> Result<Option<Stored>> {
        let path = self.folder.shelf(id.shelf()).join(id.name());
        let read = || {
            // A link could lead out of the folder.
            let file = match path.symlink_metadata() {
                Err(cause) if is_absence(cause.kind()) => return Ok(None),
                file => file?,
            };
            ensure!(file.is_file(), "it is not an ordinary file");
            id.check_size(file.len())?;
            let bytes = fs::read(&path)?;
            Ok(Some(Stored { revision: revision(&bytes), data: BASE64_STANDARD.encode(bytes) }))
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// Acts on a record's file if it has this revision, or with none if it has never been.
    fn change(
        &self,
        id: &Id,
        expected: Option<&str>,
        act: impl FnOnce(&Path) -> Result<Outcome>,
    ) -> Result<Value> {
        let attempt = || {
            let _lock = self.folder.lock()?;
            let current = self.read(id)?;
            let is_binned = || self.folder.shelf(Shelf::Bin).join(id.name()).exists();
            if current.as_ref().map(|stored| &*stored.revision) != expected
                || (current.is_none() && is_binned())
            {
                return Ok(Outcome::Conflict { current });
            }
            act(&self.path(id)?)
        };
        let shelf = self.folder.shelf(id.shelf());
        attempt().map(json).with_context(|| format!("cannot write in {}", shelf.display()))
    }

    fn write(&self, id: &Id, path: &Path, bytes: &[u8]) -> Result<Outcome> {
        id.check_size(bytes.len() as u64)?;
        if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
            return Ok(Outcome::Blocked);
        }
        // Other programs, such as an editor, do not take our lock.
        Ok(match NewFile::check(path)?.put_in_place(bytes)? {
            true => Outcome::Done { revision: revision(bytes) },
            false => Outcome::Conflict { current: self.read(id)? },
        })
    }
}

fn is_absence(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn revision(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
