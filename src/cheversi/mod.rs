//! `twofold cheversi`: play, score and solve Cheversi Solitaire.

mod deal;
mod heat_map;
mod play;
mod report;
mod solve;

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde_json::json;
use twofold_cheversi::{Count, FullBoard};

use report::{Output, Report};

#[derive(clap::Args)]
pub struct Arguments {
    /// What scores a point [default: attacks]
    #[arg(long, global = true, value_parser = count_parser())]
    count: Option<Count>,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play Version I, II or III in the terminal
    Play(play::Arguments),
    /// Count a board in all four ways
    Score {
        #[command(flatten)]
        board: BoardArgument,
        #[command(flatten)]
        output: Output,
    },
    /// Deal a board for Version I that is proved winnable
    Deal {
        #[command(flatten)]
        dealer: deal::Dealer,
        #[command(flatten)]
        output: Output,
    },
    /// Solve Version I, II or III
    Solve(solve::Arguments),
}

#[derive(clap::Args)]
struct BoardArgument {
    /// A FEN, or only its first field, with KQRRBBNN of each colour
    #[arg(required = true, value_name = "BOARD")]
    fields: Vec<String>,
}

impl BoardArgument {
    fn parse(&self) -> anyhow::Result<FullBoard> {
        let text = self.fields.join(" ");
        text.parse().with_context(|| format!("cannot use the board {text:?}"))
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let count = arguments.count.unwrap_or_default();
    match arguments.command {
        Command::Play(play) => play::run(play, arguments.count),
        Command::Score { board, output } => output.show(&score(&board.parse()?), count),
        Command::Deal { dealer, output } => output.show(&dealer.report(count)?, count),
        Command::Solve(solve) => solve::run(solve, count),
    }
}

fn score(board: &FullBoard) -> Report {
    let scores = Count::ALL.map(|count| (count, count.score(board.board())));
    let line = |(count, score)| format!("{count:<12}{score:>4}  {}", meaning(count));
    Report {
        board: board.board().clone(),
        words: scores.map(line).join("\n"),
        json: scores.iter().map(|(count, score)| (count.name(), json!(score))).collect(),
    }
}

fn meaning(count: Count) -> &'static str {
    match count {
        Count::Attacks => "every attack on an empty square",
        Count::AttacksAll => "every attack on any square",
        Count::Squares => "every empty square that is attacked",
        Count::SquaresAll => "every square that is attacked",
    }
}

fn count_parser() -> impl TypedValueParser<Value = Count> {
    let values = Count::ALL.map(|count| PossibleValue::new(count.name()).help(meaning(count)));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Count>())
}
