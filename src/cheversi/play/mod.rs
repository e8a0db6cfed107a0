//! `twofold cheversi play`: starting a game.

mod conversation;
mod files;
mod screen;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use twofold_cheversi::{Count, Game, Puzzle, Score};

use super::deal::Dealer;
use crate::input::Input;
use crate::saving::OwnFile;
use conversation::Conversation;

#[derive(clap::Args)]
#[command(after_help = screen::COMMANDS)]
pub(super) struct Arguments {
    /// Which version to play
    #[arg(required_unless_present = "resume")]
    version: Option<Version>,
    #[command(flatten)]
    dealer: Dealer,
    /// Version III: the rung to start on [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    offset: Option<Score>,
    /// Continue a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "difficulty", "random", "offset"])]
    resume: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Version {
    /// Lift one colour of a deal and put it back to double the count
    #[value(name = "1")]
    Doubling,
    /// Fill an empty board for the highest count
    #[value(name = "2")]
    Maximum,
    /// Move each piece once and end on the same count, then +1, +2 and so on
    #[value(name = "3")]
    Ladder,
}

impl Version {
    fn of(game: &Game) -> Self {
        match game.puzzle() {
            Puzzle::Doubling(_) => Self::Doubling,
            Puzzle::Maximum => Self::Maximum,
            Puzzle::Ladder { .. } => Self::Ladder,
        }
    }
}

pub(super) fn run(arguments: Arguments, count: Option<Count>) -> anyhow::Result<()> {
    let mut output = anstream::stdout();
    let (game, file) = match &arguments.resume {
        Some(path) => {
            resumed_game(path, arguments.version, count).map(|(game, file)| (game, Some(file)))?
        }
        None => (new_game(&arguments, count.unwrap_or_default(), &mut output)?, None),
    };
    Conversation::new(game, file, output).run(&Input::open()?)
}

fn new_game(arguments: &Arguments, count: Count, output: &mut impl Write) -> anyhow::Result<Game> {
    let version = arguments.version.context("choose a version: 1, 2 or 3")?;
    ensure!(
        version == Version::Doubling || arguments.dealer == Dealer::default(),
        "--seed, --difficulty and --random are for Version I, the only one with a deal"
    );
    ensure!(
        version == Version::Ladder || arguments.offset.is_none(),
        "--offset is for Version III"
    );
    let puzzle = match version {
        Version::Doubling => {
            let deal = arguments.dealer.deal(count)?;
            writeln!(output, "{}", deal.description)?;
            Puzzle::Doubling(deal.board)
        }
        Version::Maximum => Puzzle::Maximum,
        Version::Ladder => Puzzle::Ladder { offset: arguments.offset.unwrap_or(0) },
    };
    Ok(Game::new(puzzle, count))
}

fn resumed_game(
    path: &Path,
    version: Option<Version>,
    count: Option<Count>,
) -> anyhow::Result<(Game, OwnFile)> {
    let (game, file) = files::load(path)?;
    let name = path.display();
    ensure!(
        version.is_none_or(|version| version == Version::of(&game)),
        "{name} holds a game of another version: leave the version out to resume it"
    );
    ensure!(
        count.is_none_or(|count| count == game.count()),
        "{name} was played with --count {}, which cannot change during a game",
        game.count()
    );
    Ok((game, file))
}
