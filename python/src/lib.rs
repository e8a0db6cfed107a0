//! `twofold._native`: the rules and the engine for Python. `../twofold/` gives them python-chess's shape.

mod board;
mod engine;
mod errors;
mod moves;
mod pgn;
mod solvers;
mod squares;
mod start;
mod waiting;

use std::ffi::OsString;
use std::io::{self, Write};

use pyo3::prelude::*;

/// Runs the `twofold` command, and ends the process with its status.
#[pyfunction]
fn run_command(arguments: Vec<OsString>, interpreter: OsString, script: OsString) {
    twofold_matches::run_by_interpreter(interpreter, script);
    let status = twofold_chess::main(arguments);
    // A closed pipe is no error. Its threads may still be reading, so Python cannot go on.
    let _ = io::stdout().flush();
    std::process::exit(status.into());
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::board::{Board, LegalMoves};
    #[pymodule_export]
    use super::engine::Searcher;
    #[pymodule_export]
    use super::moves::Move;
    #[pymodule_export]
    use super::pgn::{PgnReader, board_of_tags, tags_of_board, write_pgn};
    #[pymodule_export]
    use super::run_command;
    #[pymodule_export]
    use super::solvers::{Tables, cheversi_count, mate_keys, review};
    #[pymodule_export]
    use super::squares::{parse_square, square, square_file, square_name, square_rank};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
