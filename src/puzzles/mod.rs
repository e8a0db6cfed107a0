//! `twofold puzzles`.

mod list;
mod mine;
mod select;

use serde_json::{Value, json};
use twofold_analysis::puzzles::Puzzle;
use twofold_rules::Ranks;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print the puzzles that ship with Twofold
    List(list::Arguments),
    /// Find the puzzles in PGN games
    Mine(mine::Arguments),
    /// Choose a set of mined puzzles, spread over ratings and themes
    Select(select::Arguments),
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.command {
        Command::List(arguments) => list::run(&arguments),
        Command::Mine(arguments) => mine::run(&arguments),
        Command::Select(arguments) => select::run(&arguments),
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
        "themes": puzzle.theme_names(),
        "rating": puzzle.rating,
    })
}
