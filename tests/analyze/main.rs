//! Tests of `twofold analyze`, `book` and `puzzles` through the real binary.

mod books;
mod coaching;
mod endings;
mod faults;
mod games;
mod library;
mod mates;
mod motifs;
mod page;
mod positions;
mod puzzles;
mod review;
#[path = "../support/mod.rs"]
mod support;
mod theory;

use std::path::Path;

use serde_json::Value;

use support::{Folder, public_data};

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

impl Folder {
    fn run(&self, words: &str) -> Run {
        self.run_with(words, &[], "")
    }

    /// `paths` follow the words, and may hold spaces.
    fn run_with(&self, words: &str, paths: &[&Path], input: &str) -> Run {
        let ended = self.twofold(words).args(paths).stdin(support::input(input)).output().unwrap();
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
