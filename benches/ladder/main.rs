//! How the skill levels play: what they overlook, how far apart they are, and how they stand to
//! Stockfish's ratings. `make ladder STOCKFISH=path PUZZLES=file` prints the tables.

mod matches;
mod positions;
#[path = "../puzzles/mod.rs"]
mod puzzles;
mod ratings;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
struct Arguments {
    /// Stockfish 15.1, whose `UCI_Elo` anchors the scale
    #[arg(long)]
    stockfish: Option<PathBuf>,
    /// Rows of the Lichess puzzle database, with its header
    #[arg(long)]
    puzzles: Option<PathBuf>,
    /// The games of each match
    #[arg(long, default_value_t = 100)]
    games: u32,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let puzzles = arguments.puzzles.as_deref().map_or(Ok(Vec::new()), puzzles::read_puzzles)?;
    ratings::report(&puzzles)?;
    positions::report(&puzzles)?;
    if let Some(stockfish) = &arguments.stockfish {
        matches::report_anchors(stockfish, arguments.games)?;
    }
    matches::report_steps(arguments.games)
}
