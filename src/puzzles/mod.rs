//! `twofold puzzles`.

mod mine;

use serde_json::{Value, json};
use twofold_analysis::puzzles::{Puzzle, Theme};
use twofold_rules::Ranks;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Find the puzzles in PGN games
    Mine(mine::Arguments),
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.command {
        Command::Mine(arguments) => mine::run(&arguments),
    }
}

fn as_json(puzzle: &Puzzle) -> Value {
    let variant = puzzle.game.variant();
    let moves = puzzle.solution.iter().map(|&chosen| variant.coordinates(chosen, Ranks::FromOne));
    json!({
        "id": puzzle.id(),
        "variant": variant.name(),
        "fen": puzzle.game.position().fen(),
        "moves": moves.collect::<Vec<_>>(),
        "themes": puzzle.themes.iter().map(Theme::to_string).collect::<Vec<_>>(),
        "rating": puzzle.rating,
    })
}
