//! The `twofold` command line. It is a library so that the Python package can run it too.

mod analyze;
mod arguments;
mod bench;
mod book;
mod cheversi;
mod convert;
mod draw;
mod examine;
mod influence;
mod input;
mod learning;
mod matches;
mod perft;
mod play;
mod progress;
mod puzzles;
mod reference;
mod saving;
mod setup;
mod source;
mod tables;
mod variant_files;
mod web;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};

pub use draw::board_svg;
pub use variant_files::install_own_variants;

/// An engine for Total Symmetry Chess, Symchess and Cheversi Solitaire.
///
/// With no command it speaks UCI or the XBoard protocol, whichever it is addressed in.
/// For a game, try `twofold web` in a browser, or `twofold play` in the terminal.
#[derive(Parser)]
#[command(name = "twofold", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,

    /// Know the games of this variants.ini by name, besides those of the data folder's
    #[arg(long, value_name = "FILE", global = true)]
    variant_file: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Play, analyse and review in a browser
    Web(web::Arguments),
    /// Play a game in the terminal
    Play(play::Arguments),
    /// Analyse a FEN, or the games or positions of a PGN or EPD file
    Analyze(analyze::Arguments),
    /// Rewrite PGN with the other numbering of ten ranks
    Convert(convert::Arguments),
    /// Play engines against each other
    Match(matches::Arguments),
    /// Build, show and export opening books
    Book(book::Arguments),
    /// Find puzzles in games
    Puzzles(puzzles::Arguments),
    /// Build and ask endgame tables of up to four men
    Tables(tables::Arguments),
    /// Show a start position and how its pawns are protected
    Setup(setup::Arguments),
    /// Report whether a game is fair, and what its new pieces are worth
    Examine(examine::Arguments),
    /// Map how many squares the pieces attack from each square
    Influence(influence::Arguments),
    /// Play, score and solve Cheversi Solitaire
    Cheversi(cheversi::Arguments),
    /// Count the move sequences of some length
    Perft(perft::Arguments),
    /// Search fixed positions, for a signature of the search and its speed
    Bench(bench::Arguments),
    /// Play games to learn from
    Selfplay(learning::selfplay::Arguments),
    /// Fit the hand evaluation to self-play games
    Tune(learning::tune::Arguments),
    /// Train a network on self-play games
    Train(learning::train::Arguments),
    /// Tune the search's parameters by games
    Spsa(learning::tuning::SpsaArguments),
    /// Measure many changes to the search in one randomised match
    Screen(learning::tuning::ScreenArguments),
    /// Print opening positions for OpenBench's data generation
    Genfens(matches::genfens::Arguments),
    /// Print the manual page, in roff
    Manual,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Web(arguments) => web::run(arguments),
            Self::Play(arguments) => play::run(arguments),
            Self::Analyze(arguments) => analyze::run(arguments),
            Self::Convert(arguments) => convert::run(arguments),
            Self::Match(arguments) => matches::run(arguments),
            Self::Book(arguments) => book::run(arguments),
            Self::Puzzles(arguments) => puzzles::run(arguments),
            Self::Tables(arguments) => tables::run(arguments),
            Self::Setup(arguments) => setup::run(arguments),
            Self::Examine(arguments) => examine::run(arguments),
            Self::Influence(arguments) => influence::run(arguments),
            Self::Cheversi(arguments) => cheversi::run(arguments),
            Self::Perft(arguments) => perft::run(arguments),
            Self::Bench(arguments) => bench::run(arguments),
            Self::Selfplay(arguments) => learning::selfplay::run(arguments),
            Self::Tune(arguments) => learning::tune::run(arguments),
            Self::Train(arguments) => learning::train::run(arguments),
            Self::Spsa(arguments) => learning::tuning::spsa(arguments),
            Self::Screen(arguments) => learning::tuning::screen(arguments),
            Self::Genfens(arguments) => matches::genfens::run(arguments),
            Self::Manual => reference::manual(CommandLine::command()),
            Self::Completions { shell } => reference::completions(shell, CommandLine::command()),
        }
    }
}

fn run(arguments: Vec<OsString>) -> anyhow::Result<()> {
    let arguments = matches::respell(arguments)?;
    variant_files::install(&arguments)?;
    // A GUI gives no arguments, and need not wait for the parser to be built.
    let line = (arguments.len() > 1).then(|| CommandLine::parse_from(arguments));
    match line.and_then(|line| line.command) {
        Some(command) => command.run(),
        None => Ok(twofold_protocol::run()?),
    }
}

/// Runs a command line, which begins with the program's name, and gives its exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("off"));
    match run(arguments) {
        Ok(()) => 0,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            // If standard error is closed too, the exit status still reports the failure.
            let _ = writeln!(
                io::stderr(),
                "error: {}",
                twofold_files::printable(format_args!("{error:#}"))
            );
            1
        }
    }
}

/// A closed pipe, as after `| head`, is not an error.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
