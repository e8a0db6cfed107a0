//! `twofold book build`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use twofold_book::{Book, Builder};
use twofold_files::{Kind, NewFile, is_vacant, printable};
use twofold_rules::Ranks;
use twofold_rules::pgn::Defaults;

use super::search::SearchArguments;
use crate::arguments::{Overwrite, PositionArguments, parse_ranks};
use crate::progress::Progress;
use crate::source::{Faults, ReadingArguments, read_games};

#[derive(clap::Args)]
#[command(after_help = "\
A book of 8x8 games alone is written in Polyglot format, any other in Twofold's own.
With PGN, --variant, --unicorn, --fen and --position apply to games that do not say otherwise.
With --search they choose the starts; without any, the book covers chess, TSC and all of Symchess.

Examples:
  twofold book build games.pgn --plies 16 --min-games 3 --output games.bin
  twofold book build --search --variant symchess --positions 500 --output symchess.book")]
pub struct Arguments {
    /// PGN files, or - for standard input
    #[arg(value_name = "PGN", required_unless_present = "search", conflicts_with = "search")]
    inputs: Vec<PathBuf>,

    /// The book to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    overwrite: Overwrite,

    /// Write Twofold's own format, which is smaller, for 8x8 too
    #[arg(long)]
    native: bool,

    #[command(flatten)]
    start: PositionArguments,

    /// The most plies in a line
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u16).range(1..))]
    plies: u16,

    /// Keep only moves that were played at least this often
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        conflicts_with = "search",
        help_heading = "From PGN"
    )]
    min_games: u32,

    /// Whether ten ranks count from 0, as in XBoard, or from 1
    #[arg(long, value_name = "0|1", value_parser = parse_ranks, conflicts_with = "search", help_heading = "From PGN")]
    ranks: Option<Ranks>,

    #[command(flatten, next_help_heading = "From PGN")]
    reading: ReadingArguments,

    #[command(flatten)]
    search: SearchArguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (path, search) = (&arguments.output, &arguments.search);
    let name = printable(path.display());
    let overwrite = Overwrite { overwrite: arguments.overwrite.overwrite || search.resume };
    let mut file = overwrite.check(path, Kind::Data, &arguments.inputs)?;
    let defaults = arguments.reading.apply(arguments.start.defaults(arguments.ranks)?);
    let bytes = if arguments.native { Book::to_native_bytes } else { Book::to_bytes };
    let (mut book, mut faults) = (Book::default(), Faults::default());
    if search.resume && !is_vacant(path) {
        book = Book::open(path).with_context(|| name.to_string())?;
        ensure!(book.is_searched(), "will not go on with {name}: its moves have no scores");
    }
    if search.search {
        search.grow(&mut book, &defaults, arguments.plies.into(), |book| {
            // Polyglot cannot hold a book that plays no move yet.
            if search.resume && book.move_count() > 0 {
                file.write(&bytes(book))?;
                file = NewFile::check(path)?;
            }
            Ok(())
        })?;
    } else {
        book = from_games(arguments, &defaults, &mut faults)?;
    }
    ensure!(book.move_count() > 0, "no move qualifies for the book, so {name} was not written");
    file.write(&bytes(&book))?;
    writeln!(io::stdout(), "Wrote {name}: {} moves for {}", book.move_count(), book.variants())?;
    faults.finish()
}

fn from_games(arguments: &Arguments, defaults: &Defaults, faults: &mut Faults) -> Result<Book> {
    let (mut builder, mut progress) = (Builder::default(), Progress::start());
    for path in &arguments.inputs {
        read_games(path, defaults, &mut progress, faults, |record| {
            builder.add_game(&record, arguments.plies.into());
            Ok(())
        })?;
    }
    Ok(builder.finish(arguments.min_games))
}
