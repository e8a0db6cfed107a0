//! Tests of `twofold analyze` and `twofold book` through the real binary.

mod books;
mod games;
mod positions;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

struct Run {
    succeeded: bool,
    output: String,
    errors: String,
}

impl Run {
    /// The output of a run that went well.
    fn text(self) -> String {
        assert!(self.succeeded, "{}", self.errors);
        self.output
    }

    fn json(self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn assert_fails_with(&self, message: &str) {
        assert!(!self.succeeded && self.errors.contains(message), "{}", self.errors);
    }
}

/// An empty folder to run in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        std::fs::write(folder.0.path().join(name), contents).unwrap();
        folder
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn run(&self, words: &str) -> Run {
        self.run_with(words, &[], "")
    }

    /// `paths` follow the words, and may hold spaces.
    fn run_with(&self, words: &str, paths: &[&Path], input: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_twofold"));
        command.args(words.split_whitespace()).args(paths).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // A program that refuses its flags may be gone before it reads.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let ended = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            succeeded: ended.status.success(),
            output: text(ended.stdout),
            errors: text(ended.stderr),
        }
    }
}

fn run(words: &str, input: &str) -> Run {
    Folder::new().run_with(words, &[], input)
}

/// A path in the folder of third-party data, if there is one.
fn public_data(name: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("TWOFOLD_PUBLIC_DATA").filter(|folder| !folder.is_empty())?;
    Some(std::path::absolute(folder).unwrap().join(name))
}
