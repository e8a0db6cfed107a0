//! How well reviews judge and explain. `make coach PUZZLES=file GAMES=file FIT=file` prints a table
//! for each file.

mod games;
mod motifs;
#[path = "../puzzles/mod.rs"]
mod puzzles;

use std::path::PathBuf;
use std::thread::available_parallelism;

use anyhow::Result;
use clap::Parser;
use twofold_analysis::{Pool, Review, Settings};
use twofold_engine::Limits;
use twofold_rules::pgn::Record;

#[derive(Parser)]
#[group(required = true, args = ["puzzles", "games", "fit"])]
struct Arguments {
    /// Rows of the Lichess puzzle database, whose first moves are reviewed
    #[arg(long)]
    puzzles: Option<PathBuf>,
    /// Games to review, for each player's accuracy and errors
    #[arg(long)]
    games: Option<PathBuf>,
    /// Games on one board, to which the chances between fallible players are fitted
    #[arg(long)]
    fit: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    arguments.puzzles.as_deref().map(motifs::report).transpose()?;
    arguments.games.as_deref().map(games::report_players).transpose()?;
    arguments.fit.as_deref().map(games::report_chances).transpose()?;
    Ok(())
}

fn pool(nodes: u64) -> Result<Pool> {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    Ok(Pool::new(available_parallelism()?.get(), &Settings::new(limits))?)
}

/// At the default limits.
fn review_all(records: &[Record]) -> Result<Vec<Review>> {
    let pool = pool(Settings::REVIEW_NODES)?;
    let searches: Vec<_> = records.iter().map(|record| pool.search_game(record.game())).collect();
    let reviews = searches.into_iter().zip(records);
    reviews.map(|(search, record)| Ok(search.review(record, |_, _| {})?)).collect()
}

fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}
