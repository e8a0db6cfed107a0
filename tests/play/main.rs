//! `twofold play`, through the real binary.

mod game;
mod saving;
#[cfg(unix)]
mod signals;
#[path = "../support/mod.rs"]
mod support;

use std::process::{Command, Output};

use twofold_rules::pgn::{Defaults, Reader, Record};

use support::{Folder, refusal, success};

impl Folder {
    /// Underscores in an argument stand for spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = self.twofold("");
        command.args(arguments.split_whitespace().map(|argument| argument.replace('_', " ")));
        command
    }

    fn run(&self, arguments: &str, input: &[u8]) -> Output {
        self.command(&format!("play {arguments}")).stdin(support::input(input)).output().unwrap()
    }

    /// What the game says to these lines, which semicolons separate.
    fn play(&self, arguments: &str, lines: &str) -> String {
        success(self.run(arguments, lines.replace("; ", "\n").as_bytes()))
    }

    fn error(&self, arguments: &str) -> String {
        refusal(self.run(arguments, b""))
    }

    fn record(&self, name: &str) -> Record {
        Reader::new(self.read(name).as_bytes(), Defaults::default()).next().unwrap().unwrap().record
    }
}

/// The phrases must come in this order.
#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    phrases.iter().fold(text, |rest, phrase| {
        rest.split_once(phrase).unwrap_or_else(|| panic!("{phrase:?} is not next in:\n{text}")).1
    });
}
