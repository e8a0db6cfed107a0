//! `twofold match`, run as a user would, with mock engines and with Twofold itself.

mod faults;
mod files;
mod mock;
mod openings;
mod play;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;
use twofold_rules::pgn::{Defaults, Reader, Record};

/// A folder in which matches are run.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// `flags` are split at spaces; each of `engines` is the words of one `--engine`.
    fn command(&self, flags: &str, engines: &[Vec<String>]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_twofold"));
        command.current_dir(self.0.path()).arg("match").args(flags.split_whitespace());
        for words in engines {
            command.arg("--engine").args(words);
        }
        command
    }

    /// The standard output of a run that must succeed.
    fn run(&self, flags: &str, engines: &[Vec<String>]) -> String {
        let Output { status, stdout, stderr } = self.command(flags, engines).output().unwrap();
        assert!(status.success(), "{flags}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn result(&self, flags: &str, engines: &[Vec<String>]) -> Value {
        serde_json::from_str(&self.run(&format!("{flags} --json"), engines)).unwrap()
    }

    /// Checks that a run fails with these words, and without a panic.
    #[track_caller]
    fn refuses(&self, flags: &str, engines: &[Vec<String>], cause: &str) {
        let output = self.command(flags, engines).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{flags}: {message}");
        assert!(message.contains(cause), "{flags}: {message}");
    }

    /// The games of a PGN file, by their numbers.
    fn games(&self, name: &str) -> Vec<Record> {
        let text = self.read(name);
        let reader = Reader::new(text.as_bytes(), Defaults::default());
        let mut games: Vec<Record> = reader.map(|entry| entry.unwrap().record).collect();
        games.sort_by_key(number);
        games
    }
}

fn number(game: &Record) -> u32 {
    game.tags.get("Round").unwrap().parse().unwrap()
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}
