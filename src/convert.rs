//! `twofold convert`: PGN from one numbering of ten ranks to the other, with no analysis.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use twofold_rules::Ranks;

use crate::arguments::Overwrite;
use crate::arguments::{PositionArguments, parse_ranks};
use crate::progress::Progress;
use crate::source::{Faults, ReadingArguments, read_games};
use twofold_files::Kind;

#[derive(clap::Args)]
#[command(after_help = "\
Tags, comments and variations are kept. Arrows and a review's sentences are renumbered, but not a person's words.
The output is plain UTF-8 PGN with English piece letters, so this also cleans 8x8 games.

Examples:
  twofold convert xboard.pgn --output-ranks 1 > for-people.pgn
  twofold convert typed.pgn --variant symchess --ranks 1 --output-ranks 0 -o for-xboard.pgn")]
pub struct Arguments {
    /// PGN files, or - for standard input
    #[arg(value_name = "PGN", required = true)]
    inputs: Vec<PathBuf>,

    /// Whether the output counts ten ranks from 0, as XBoard does, or from 1
    #[arg(long, value_name = "0|1", value_parser = parse_ranks)]
    output_ranks: Ranks,

    /// How the input counts them [default: found out for each game]
    #[arg(long, value_name = "0|1", value_parser = parse_ranks)]
    ranks: Option<Ranks>,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,

    #[command(flatten)]
    start: PositionArguments,

    #[command(flatten)]
    reading: ReadingArguments,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Some(path) = &arguments.output else {
        return convert(&arguments, &mut io::stdout())?.finish();
    };
    let file = arguments.overwrite.check(path, Kind::Data, &arguments.inputs)?;
    let mut games = Vec::new();
    let faults = convert(&arguments, &mut games)?;

    file.write(&games)?;
    faults.finish()
}

fn convert(arguments: &Arguments, output: &mut impl Write) -> Result<Faults> {
    let defaults = arguments.reading.apply(arguments.start.defaults(arguments.ranks)?);
    let (mut progress, mut faults) = (Progress::start(), Faults::default());
    let mut has_game = false;
    for path in &arguments.inputs {
        read_games(path, &defaults, &mut progress, &mut faults, |mut record| {
            has_game = true;
            record.state_numbering();
            Ok(output.write_all(record.to_pgn(arguments.output_ranks).as_bytes())?)
        })?;
    }
    ensure!(has_game, "no game could be read");
    Ok(faults)
}
