//! What every command does with its users' files, through the real binary.

mod reading;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod unix;
mod writing;

use support::{Folder, refusal, success};

const GAME: &str = "1. e4 e5 1-0\n";

impl Folder {
    #[track_caller]
    fn text(&self, words: &str) -> String {
        success(self.twofold(words).output().unwrap())
    }

    #[track_caller]
    fn assert_refuses(&self, words: &str, cause: &str) {
        let error = refusal(self.twofold(words).output().unwrap());
        assert!(error.contains(cause), "{words}: {error}");
    }

    /// What a game in the terminal says to these lines.
    #[track_caller]
    fn converse(&self, words: &str, lines: &str) -> String {
        success(self.twofold(words).stdin(support::input(lines)).output().unwrap())
    }
}
