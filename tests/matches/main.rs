//! `twofold match`, run as a user would, with mock engines and with Twofold itself.

mod cute_chess;
mod endings;
mod faults;
mod files;
mod mock;
mod open_bench;
mod openings;
mod outputs;
mod play;
mod report;
#[path = "../support/mod.rs"]
mod support;
mod without_setboard;

use std::process::Command;

use serde_json::Value;
use twofold_rules::pgn::{Defaults, Reader, Record};

use support::{Folder, refusal, success};

impl Folder {
    /// `flags` are split at spaces; each of `engines` is the words of one `--engine`.
    fn command(&self, flags: &str, engines: &[Vec<String>]) -> Command {
        let mut command = self.twofold(&format!("match {flags}"));
        for words in engines {
            command.arg("--engine").args(words);
        }
        command
    }

    /// The standard output of a run that must succeed.
    fn run(&self, flags: &str, engines: &[Vec<String>]) -> String {
        success(self.command(flags, engines).output().unwrap())
    }

    fn result(&self, flags: &str, engines: &[Vec<String>]) -> Value {
        serde_json::from_str(&self.run(&format!("{flags} --json"), engines)).unwrap()
    }

    /// Checks that a run fails with these words, and without a panic.
    #[track_caller]
    fn refuses(&self, flags: &str, engines: &[Vec<String>], cause: &str) {
        let message = refusal(self.command(flags, engines).output().unwrap());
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
