//! Running the real binary, for every test of the command line.

#![allow(dead_code, reason = "each test program uses only a part")]

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_twofold");
pub const NO_DATA: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/no-data");

/// `twofold` with these words as arguments, no input, and the default choice of colours.
pub fn twofold(words: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(words.split_whitespace()).stdin(Stdio::null());
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    // The user's own endgame tables and variants must not change a result.
    command.env("TWOFOLD_TABLES", "").env("TWOFOLD_DATA", NO_DATA);
    command
}

/// Standard input that holds these bytes. Unlike a pipe it can never be full or broken.
pub fn input(bytes: impl AsRef<[u8]>) -> Stdio {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    file.rewind().unwrap();
    file.into()
}

/// The standard output of a run that must have succeeded.
#[track_caller]
pub fn success(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The standard error of a run that must have failed, and not by a panic.
#[track_caller]
pub fn refusal(output: Output) -> String {
    assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// A temporary folder to run in, so that files land nowhere else.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with one file.
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, contents);
        folder
    }

    /// [`twofold`], in this folder.
    pub fn twofold(&self, words: &str) -> Command {
        let mut command = twofold(words);
        command.current_dir(&self.0);
        command
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn read_bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// How many files it holds.
    pub fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

/// Third-party files that are not part of the repository.
pub fn public_data(name: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("TWOFOLD_PUBLIC_DATA").filter(|folder| !folder.is_empty())?;
    Some(std::path::absolute(folder).unwrap().join(name))
}
