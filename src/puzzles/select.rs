//! `twofold puzzles select`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use twofold_analysis::puzzles::{Puzzle, PuzzleSet};
use twofold_files::Kind;
use twofold_rules::Variant;
use twofold_rules::pgn::Defaults;

use crate::arguments::Overwrite;
use crate::progress::Progress;
use crate::source::{Faults, read_games};

#[derive(clap::Args)]
#[command(after_help = "\
The set has the format of those that are built in.

Example:
  twofold puzzles select mined-*.pgn --variant tsc --count 2000 --output tsc.puzzles")]
pub struct Arguments {
    /// Files that `puzzles mine` has written
    #[arg(value_name = "PGN", required = true)]
    inputs: Vec<PathBuf>,

    /// The game whose puzzles to take
    #[arg(long, value_name = "NAME")]
    variant: Variant,

    /// The most puzzles to take
    #[arg(long, value_name = "N")]
    count: usize,

    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let file = arguments.overwrite.check(&arguments.output, Kind::Data, &arguments.inputs)?;
    let (mut progress, mut faults, mut found) = (Progress::start(), Faults::default(), Vec::new());
    for path in &arguments.inputs {
        read_games(path, &Defaults::default(), &mut progress, &mut faults, |record| {
            let refusal = || format!("{}: a game is no puzzle of `puzzles mine`", path.display());
            found.push(Puzzle::from_record(&record).with_context(refusal)?);
            Ok(())
        })?;
    }
    let total = found.len();
    let set = PuzzleSet::chosen(arguments.variant, found, arguments.count);
    set.puzzles()
        .first()
        .with_context(|| format!("there is no puzzle of {}", arguments.variant))?;
    file.write(set.to_string().as_bytes())?;
    progress.say(format_args!("Puzzles: {total}. Chosen: {}.", set.puzzles().len()));
    faults.finish()
}
