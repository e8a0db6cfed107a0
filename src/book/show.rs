//! `twofold book show`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use twofold_book::{Book, BookMove};

use twofold_rules::{AnyPosition, Ranks, Variant};

use crate::arguments::{PositionArguments, parse_ranks, play_moves};
use twofold_files::printable;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twofold book show --variant tsc --position 16
  twofold book show games.bin --moves \"e4 c5\"")]
pub struct Arguments {
    /// A Polyglot or Twofold book [default: the built-in book]
    #[arg(value_name = "BOOK")]
    book: Option<PathBuf>,

    #[command(flatten)]
    start: PositionArguments,

    /// Moves to play first, in SAN or coordinates
    #[arg(long, value_name = "MOVES", num_args = 1..)]
    moves: Vec<String>,

    /// Whether ten ranks count from 0, as in XBoard, or from 1
    #[arg(long, value_name = "0|1", default_value = "1", value_parser = parse_ranks)]
    ranks: Ranks,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let name = arguments
        .book
        .as_ref()
        .map_or("the built-in book".into(), |path| printable(path.display()));
    let opened = arguments.book.as_deref().map(Book::open).transpose().context(name.to_string())?;
    let book = opened.as_ref().unwrap_or_else(|| Book::built_in());
    let start = start(&arguments.start, book)?;
    book.check_variant(start.variant()).context(name.to_string())?;
    let position = play_moves(start, &arguments.moves, arguments.ranks)?.position().clone();
    let moves = book.moves(&position);
    let text = if arguments.json {
        format!("{}\n", as_json(&position, &moves, arguments.ranks))
    } else {
        let heading = format!("{name}: {} moves for {}", book.move_count(), book.variants());
        format!("{heading}\n{}", as_table(&position, &moves, arguments.ranks))
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Without flags, the first start that the book knows, with Symchess before the others.
fn start(flags: &PositionArguments, book: &Book) -> Result<AnyPosition> {
    let defaults = flags.defaults(None)?;
    if let Some(start) = defaults.start.or(defaults.variant.map(Variant::start)) {
        return Ok(start);
    }
    let variants = [Variant::SYMCHESS].into_iter().chain(Variant::known());
    let variants = variants.filter_map(|variant| flags.game.variant_or(variant).ok());
    let held: Vec<Variant> =
        variants.filter(|&variant| book.check_variant(variant).is_ok()).collect();
    let known = held
        .iter()
        .flat_map(|variant| variant.starts())
        .find(|start| !book.moves(start).is_empty());
    known.or(held.first().map(|variant| variant.start())).map_or_else(|| flags.resolve(), Ok)
}

fn as_table(position: &AnyPosition, moves: &[BookMove], ranks: Ranks) -> String {
    let heading = format!("{} ({})\n", position.fen(), position.variant());
    if moves.is_empty() {
        return heading + "The book has no move here.\n";
    }
    let total: f64 = moves.iter().map(|found| f64::from(found.weight)).sum();
    let row = |&BookMove { chosen, weight }: &BookMove| {
        let share = 100.0 * f64::from(weight) / total;
        format!("{:<9}{weight:>6}{share:>7.1}%\n", position.san(chosen, ranks))
    };
    heading + "Move     Weight   Share\n" + &moves.iter().map(row).collect::<String>()
}

fn as_json(position: &AnyPosition, moves: &[BookMove], ranks: Ranks) -> Value {
    let variant = position.variant();
    let row = |&BookMove { chosen, weight }: &BookMove| {
        let uci = variant.coordinates(chosen, Ranks::FromOne);
        json!({ "san": position.san(chosen, ranks), "uci": uci, "weight": weight })
    };
    let moves: Vec<Value> = moves.iter().map(row).collect();
    json!({ "variant": variant.name(), "fen": position.fen(), "moves": moves })
}
