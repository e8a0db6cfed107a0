//! `twofold genfens`: opening positions for OpenBench's data generation.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use twofold_matches::Openings;
use twofold_rules::{Variant, excerpt};

use super::plan::USUAL_PLIES;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many positions to print
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    count: u32,

    /// Any of: seed N, book FILE (EPD, PGN or None), variant NAME [default: chess], plies N
    /// [default: 8]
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
    let (mut seed, mut book, mut variant, mut plies) = (1, None, Variant::CHESS, USUAL_PLIES);
    for pair in settings.chunks(2) {
        let setting = || excerpt(&pair.join(" "));
        match (&*pair[0], pair.get(1)) {
            ("seed", Some(text)) => seed = text.parse().with_context(setting)?,
            ("book", Some(text)) => book = (text != "None").then(|| Path::new(text)),
            ("variant", Some(text)) => variant = text.parse()?,
            ("plies", Some(text)) => plies = text.parse::<u8>().with_context(setting)?.into(),
            _ => bail!("\"{}\" is not seed, book, variant or plies with a value", setting()),
        }
    }
    let mut starts = match book {
        Some(path) => {
            let mut book = Openings::from_file(path, variant, None, Some(seed))?;
            (0..count).map(|round| book.for_round(round.into()).position().clone()).collect()
        }
        None => variant.starts(),
    };
    // Many short runs would otherwise all begin with the same starts.
    fastrand::Rng::with_seed(seed).shuffle(&mut starts);
    let mut openings = Openings::drawn(starts, None, plies.into(), seed)?;
    for round in 0..count {
        let fen = openings.for_round(round.into()).position().fen();
        writeln!(io::stdout(), "info string genfens {fen}")?;
    }
    Ok(())
}
