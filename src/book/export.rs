//! `twofold book export`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::value_parser;
use twofold_analysis::theory::Opening;
use twofold_analysis::{Pool, Settings};
use twofold_engine::Limits;
use twofold_files::Kind;
use twofold_rules::Ranks;

use super::choice::BookArguments;
use crate::arguments::{Overwrite, parse_ranks, thread_count};
use crate::progress::Progress;

#[derive(clap::Args)]
#[command(after_help = "\
Each start is one game, with its lines as variations. Without --position or --fen, every start of the variant is written.

Examples:
  twofold book export --variant tsc --position 16 --output start-16.pgn
  twofold book export games.bin --plies 8")]
pub struct Arguments {
    #[command(flatten)]
    choice: BookArguments,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,

    /// The most plies in a line
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u16).range(1..))]
    plies: u16,

    /// Whether ten ranks count from 0, as in XBoard, or from 1
    #[arg(long, value_name = "0|1", default_value = "1", value_parser = parse_ranks)]
    ranks: Ranks,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Some(path) = &arguments.output else {
        return Ok(io::stdout().write_all(studies(arguments)?.as_bytes())?);
    };
    let file = arguments.overwrite.check(path, Kind::Data, arguments.choice.book.as_slice())?;
    file.write(studies(arguments)?.as_bytes())
}

fn studies(Arguments { choice, plies, ranks, .. }: &Arguments) -> Result<String> {
    let (book, starts) = choice.open_with_starts()?;
    let mut limits = Limits::default();
    limits.nodes = Some(Settings::REVIEW_NODES);
    let pool = Pool::new(thread_count(None).min(2), &Settings::new(limits))?;
    let (mut text, mut progress) = (String::new(), Progress::start());
    for (number, start) in (1..).zip(&starts) {
        progress.show(|| format!("start {number} of {}", starts.len()));
        let opening = Opening::of(&book, start, (*plies).into()).context("give fewer --plies")?;
        text += &opening.study(&pool, *ranks)?.to_pgn(*ranks);
    }
    Ok(text)
}
