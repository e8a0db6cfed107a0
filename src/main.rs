//! The `twofold` program.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    twofold_chess::main(env::args_os().collect()).into()
}
