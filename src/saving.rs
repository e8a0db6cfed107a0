//! The files of a game in the terminal, written without harm to any other.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use twofold_files::{NewFile, write_numbered};
use twofold_files::{is_same_file, is_vacant};

/// A file that holds this game and nothing else, so that saving may replace it unasked.
pub struct OwnFile {
    pub path: PathBuf,
    /// What was last saved or loaded.
    pub bytes: Vec<u8>,
}

impl OwnFile {
    /// Whether the file at `path` still holds exactly these bytes.
    pub fn is_at(&self, path: &Path) -> bool {
        let could_be =
            |found: fs::Metadata| found.is_file() && found.len() == self.bytes.len() as u64;
        fs::metadata(path).is_ok_and(could_be) && fs::read(path).is_ok_and(|now| now == self.bytes)
    }

    fn is_intact(&self) -> bool {
        self.is_at(&self.path)
    }
}

/// Where a game is saved on request, and where it is kept between saves.
pub struct GameFiles {
    /// The name that new files get, with a number added.
    pattern: &'static Path,
    /// Where a bare `save` writes.
    saved: Option<OwnFile>,
    /// Holds unsaved play, so that it outlives a process that is killed. It is a new file, since
    /// nobody has agreed to replace an old one.
    autosave: Option<OwnFile>,
    has_autosave_failed: bool,
}

impl GameFiles {
    pub fn new(pattern: &'static str, resumed: Option<OwnFile>) -> Self {
        let pattern = Path::new(pattern);
        Self { pattern, saved: resumed, autosave: None, has_autosave_failed: false }
    }

    /// The file that `save NAME` would replace, if it holds anything but a state of this game.
    pub fn obstacle(&self, name: &str) -> Option<PathBuf> {
        let is_ours =
            |path: &Path| self.saved.iter().chain(&self.autosave).any(|own| own.is_at(path));
        self.destination(name).filter(|path| !is_vacant(path) && !is_ours(path))
    }

    /// Writes the file of that name, whatever it holds, or without a name the last or a new one.
    pub fn save(&mut self, name: &str, text: &str) -> Result<PathBuf> {
        let path = match self.destination(name) {
            Some(path) => NewFile::check(&path)?.write(text.as_bytes()).map(|()| path)?,
            None => self.autosave(text)?,
        };
        let autosave = self.autosave.take();
        if let Some(other) = autosave.filter(|own| !is_same_file(&own.path, &path)) {
            remove(&other);
        }
        self.saved = Some(OwnFile { path: path.clone(), bytes: text.into() });
        Ok(path)
    }

    /// Writes unsaved play to its file, and gives that file's name.
    pub fn autosave(&mut self, text: &str) -> Result<PathBuf> {
        let bytes = text.as_bytes();
        let path = match self.autosave.as_ref().filter(|own| own.is_intact()) {
            Some(own) if own.bytes == bytes => own.path.clone(),
            Some(own) => NewFile::check(&own.path)?.write(bytes).map(|()| own.path.clone())?,
            None => write_numbered(self.pattern, bytes)?,
        };
        self.autosave = Some(OwnFile { path: path.clone(), bytes: bytes.into() });
        Ok(path)
    }

    /// Call this after every change, with the game if it has unsaved play. Gives a warning the
    /// first time that it cannot be kept.
    pub fn follow(&mut self, unsaved: Option<String>) -> Option<String> {
        let Some(text) = unsaved else {
            self.discard_autosave();
            return None;
        };
        let error = self.autosave(&text).err()?;
        let is_first = !std::mem::replace(&mut self.has_autosave_failed, true);
        is_first.then(|| format!("The game is not being saved as you play: {error:#}."))
    }

    pub fn discard_autosave(&mut self) {
        self.autosave.take().iter().for_each(remove);
    }

    fn destination(&self, name: &str) -> Option<PathBuf> {
        match name {
            "" => self.saved.as_ref().map(|own| own.path.clone()),
            _ => Some(typed_path(name)),
        }
    }
}

/// A file that somebody else has changed stays.
fn remove(own: &OwnFile) {
    if own.is_intact() {
        // A spare copy of a game does no harm.
        let _ = fs::remove_file(&own.path);
    }
}

/// The file that a player named at a prompt, where no shell takes off quotes or expands `~`.
fn typed_path(name: &str) -> PathBuf {
    let name = name.trim_matches('"');
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(name),
    }
}
