//! The XBoard and UCI front ends.
//!
//! Three threads keep the engine responsive. One reads lines, one searches, and the caller's runs
//! the session: it hands each line and each search event to the current front end, which alone
//! knows a protocol's words. Both front ends act through one controller and one option table.

mod console;
mod controller;
mod front_end;
mod input;
mod options;
mod protocol;
mod session;
mod settings;
mod text;
#[cfg(feature = "tuning")]
mod tuning;
mod uci;
mod xboard;

#[cfg(test)]
mod properties;

use std::io::{self, IsTerminal, Write};

/// How the engine introduces itself.
const NAME: &str = concat!("Twofold ", env!("CARGO_PKG_VERSION"));

/// Speaks on standard input and output in whichever protocol it is addressed, until it is told to
/// quit or the input ends.
pub fn run() -> io::Result<()> {
    if io::stdin().is_terminal() {
        let advice = "For a game here, type `quit` and run `twofold play`.";
        writeln!(io::stderr(), "{NAME} is waiting for `uci` or `xboard`. {advice}")?;
    }
    session::serve(io::stdin(), io::stdout())
}
