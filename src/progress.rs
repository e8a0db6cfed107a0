//! Progress on standard error: a live line in a terminal, and now and then a line in a log.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish};

use twofold_files::printable;

const TERMINAL_INTERVAL: Duration = Duration::from_millis(200);
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// Work that ends within the first interval shows nothing.
pub struct Progress {
    spinner: ProgressBar,
    last_shown: Instant,
}

impl Progress {
    pub fn start() -> Self {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        Self { spinner, last_shown: Instant::now() }
    }

    /// Cheap enough to call for every position.
    pub fn show(&mut self, message: impl FnOnce() -> String) {
        let is_log = self.spinner.is_hidden();
        if self.last_shown.elapsed() < if is_log { LOG_INTERVAL } else { TERMINAL_INTERVAL } {
            return;
        }
        self.last_shown = Instant::now();
        let message = format!("{}, after {}", message(), HumanDuration(self.spinner.elapsed()));
        if is_log {
            self.say(message);
        } else {
            self.spinner.set_message(printable(message));
            self.spinner.tick();
        }
    }

    /// Writes a line to standard error. Losing it is no reason to lose the work.
    pub fn say(&self, line: impl Display) {
        let _ = self.around(|| writeln!(io::stderr(), "{}", printable(line)));
    }

    /// Takes the live line away while something else is written to the terminal.
    pub fn around<T>(&self, write: impl FnOnce() -> T) -> T {
        self.spinner.suspend(write)
    }
}
