//! `twofold play`, through the real binary.

mod game;
mod saving;
#[cfg(unix)]
mod signals;

use std::fs;
use std::io::{Seek, Write};
use std::process::{Command, Output};

use tempfile::TempDir;
use twofold_rules::pgn::{Defaults, Reader, Record};

/// A folder to run in, so that saved games land nowhere else.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Underscores in an argument stand for spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_twofold"));
        command.args(arguments.split_whitespace().map(|argument| argument.replace('_', " ")));
        command.current_dir(&self.0).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    fn run(&self, arguments: &str, input: &[u8]) -> Output {
        let mut typed = tempfile::tempfile().unwrap();
        typed.write_all(input).unwrap();
        typed.rewind().unwrap();
        self.command(&format!("play {arguments}")).stdin(typed).output().unwrap()
    }

    /// What the game says to these lines, which semicolons separate.
    fn play(&self, arguments: &str, lines: &str) -> String {
        let output = self.run(arguments, lines.replace("; ", "\n").as_bytes());
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn error(&self, arguments: &str) -> String {
        let output = self.run(arguments, b"");
        assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn record(&self, name: &str) -> Record {
        Reader::new(self.read(name).as_bytes(), Defaults::default()).next().unwrap().unwrap().record
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

/// The phrases must come in this order.
#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    phrases.iter().fold(text, |rest, phrase| {
        rest.split_once(phrase).unwrap_or_else(|| panic!("{phrase:?} is not next in:\n{text}")).1
    });
}
