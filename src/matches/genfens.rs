//! `twofold genfens`: opening positions for OpenBench's data generation.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use twofold_matches::Openings;
use twofold_rules::pgn::Defaults;
use twofold_rules::{Variant, excerpt};

use super::notes::Notes;
use super::plan::USUAL_PLIES;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many positions to print
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    count: u32,

    /// Any of: seed N, book FILE (EPD, PGN or None), variant NAME [default: chess, or chess960
    /// for such a book], plies N [default: 8]
    #[arg(value_name = "KEY VALUE")]
    settings: Vec<String>,
}

/// OpenBench passes the whole command as one argument, and then `quit`.
pub(super) fn split_command(arguments: &[OsString]) -> Option<Vec<OsString>> {
    let command = arguments.first()?.to_str().filter(|text| text.starts_with("genfens "))?;
    let rest = arguments[1..].iter().filter(|word| *word != "quit").cloned();
    Some(command.split_whitespace().map(OsString::from).chain(rest).collect())
}

pub fn run(Arguments { count, settings }: Arguments) -> Result<()> {
    let (mut seed, mut book, mut variant, mut plies) = (1, None, None, USUAL_PLIES);
    for pair in settings.chunks(2) {
        let setting = || excerpt(&pair.join(" "));
        match (&*pair[0], pair.get(1)) {
            ("seed", Some(text)) => seed = text.parse().with_context(setting)?,
            ("book", Some(text)) => book = (text != "None").then(|| Path::new(text)),
            ("variant", Some(text)) => variant = Some(text.parse()?),
            ("plies", Some(text)) => plies = text.parse::<u8>().with_context(setting)?.into(),
            _ => bail!("\"{}\" is not seed, book, variant or plies with a value", setting()),
        }
    }
    let mut starts = match book {
        Some(path) => {
            let (mut book, notes) = read_book(path, variant, seed)?;
            notes.print(path);
            (0..count).map(|round| book.for_round(round.into()).position().clone()).collect()
        }
        None => variant.unwrap_or(Variant::CHESS).starts(),
    };
    // Many short runs would otherwise all begin with the same starts.
    fastrand::Rng::with_seed(seed).shuffle(&mut starts);
    let mut openings = Openings::random(starts, None, plies.into(), seed)?;
    for round in 0..count {
        let fen = openings.for_round(round.into()).position().fen();
        writeln!(io::stdout(), "info string genfens {fen}")?;
    }
    Ok(())
}

/// OpenBench names no variant, so a book is one of Chess960 if its games or castling rights say so.
fn read_book(path: &Path, variant: Option<Variant>, seed: u64) -> Result<(Openings, Notes)> {
    let read = |variant| Notes::read(path, Defaults::for_variant(variant), None, Some(seed));
    if let Some(variant) = variant {
        return read(variant);
    }
    let chess = read(Variant::CHESS);
    let dropped = chess.as_ref().map_or(u64::MAX, |(_, notes)| notes.dropped_castling_rights);
    if dropped == 0 {
        return chess;
    }
    // A careless book of chess may have a right or two that Chess960 happens to allow.
    let fits = |(_, notes): &(Openings, Notes)| notes.dropped_castling_rights < dropped.div_ceil(2);
    read(Variant::CHESS960).ok().filter(fits).map_or(chess, Ok)
}
