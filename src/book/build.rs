//! `twofold book build`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;
use twofold_analysis::book_search::{Plan, search_book};
use twofold_book::{Book, Builder};
use twofold_rules::pgn::Defaults;
use twofold_rules::{AnyPosition, Ranks, Size, Variant};

use crate::arguments::Overwrite;
use crate::arguments::{PositionArguments, parse_ranks, thread_count};
use crate::progress::Progress;
use crate::source::{Faults, ReadingArguments, read_games};
use twofold_files::Kind;
use twofold_files::printable;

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

#[derive(clap::Args)]
#[command(next_help_heading = "By search")]
#[group(conflicts_with = "inputs")]
struct SearchArguments {
    /// Find the moves with the engine; the same flags always give the same book
    #[arg(long)]
    search: bool,

    /// The nodes of each search
    #[arg(long, value_name = "N", default_value_t = Plan::default().nodes, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,

    /// The positions to search for each start, besides those after 0 and 1 plies
    #[arg(long, value_name = "N", default_value_t = Plan::default().positions)]
    positions: usize,

    /// The most moves to keep in a position
    #[arg(long, value_name = "N", default_value_t = Plan::default().width as u16, value_parser = value_parser!(u16).range(1..))]
    width: u16,

    /// How many centipawns a kept move may be worse than the best
    #[arg(long, value_name = "CP", default_value_t = Plan::default().margin)]
    margin: u32,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let name = printable(arguments.output.display());
    let file = arguments.overwrite.check(&arguments.output, Kind::Data, &arguments.inputs)?;
    let defaults = arguments.reading.apply(arguments.start.defaults(arguments.ranks)?);
    let mut faults = Faults::default();
    let book = if arguments.search.search {
        by_search(arguments, &defaults)?
    } else {
        from_games(arguments, &defaults, &mut faults)?
    };
    ensure!(book.move_count() > 0, "no move qualifies for the book, so {name} was not written");
    file.write(&book.to_bytes())?;
    writeln!(io::stdout(), "Wrote {name}: {} moves for {}", book.move_count(), book.variants())?;
    faults.finish()
}

fn by_search(arguments: &Arguments, defaults: &Defaults) -> Result<Book> {
    let (flags, mut plan) = (&arguments.search, Plan::default());
    (plan.nodes, plan.positions, plan.margin) = (flags.nodes, flags.positions, flags.margin);
    (plan.width, plan.plies) = (flags.width.into(), arguments.plies.into());
    let mut progress = Progress::start();
    let watch = |done, total| progress.show(|| format!("{done} of {total} positions"));
    Ok(search_book(&starts(defaults), plan, thread_count(flags.threads), watch)?)
}

fn starts(defaults: &Defaults) -> Vec<AnyPosition> {
    let variants: Vec<Variant> = match (&defaults.start, defaults.variant, defaults.unicorn) {
        (Some(start), ..) => return vec![start.clone()],
        (None, Some(variant), _) => vec![variant],
        (None, None, Some(unicorn)) => (Variant::all()
            .filter(|variant| variant.size() == Size::Ten))
        .map(|variant| variant.with_unicorn(unicorn))
        .collect(),
        (None, None, None) => {
            Variant::all().filter(|&variant| variant != Variant::CHESS960).collect()
        }
    };
    variants.into_iter().flat_map(Variant::starts).collect()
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
