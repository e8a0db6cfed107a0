//! The files that hold games.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use twofold_rules::Ranks;
use twofold_rules::pgn::{Defaults, Input};
use twofold_session::GameSession;

use crate::input::now;
use crate::saving::OwnFile;

/// Reads a game of any PGN file. It comes with an `OwnFile` only if saving over the file would
/// lose nothing.
pub fn load(
    path: &Path,
    number: Option<u32>,
    defaults: &Defaults,
) -> Result<(GameSession, Option<OwnFile>)> {
    ensure!(fs::metadata(path)?.is_file(), "it is not a file");
    let Input::Games(mut games) = Input::detect(File::open(path)?, defaults.clone()) else {
        bail!("it holds positions, not games: give one with --fen")
    };
    let entry = match (games.nth(number.map_or(0, |number| number as usize - 1)), number) {
        (Some(entry), _) => entry?,
        (None, Some(number)) => bail!("it has no game {number}"),
        (None, None) => bail!("it has no game"),
    };
    ensure!(
        number.is_some() || games.next().is_none(),
        "it has several games: choose one with --game N"
    );
    for notice in &entry.notices {
        writeln!(io::stderr(), "note: {notice}")?;
    }
    let session = GameSession::from_record(&entry.record, now())?;
    // The first release saved no comment on the numbering, and its files are ours too.
    let (mut found, mut kept) = (entry.record, session.to_record());
    let file = OwnFile { path: path.to_owned(), bytes: found.to_pgn(Ranks::FromZero).into() };
    found.state_numbering();
    kept.state_numbering();
    let is_ours = file.is_at(path) && found.to_pgn(Ranks::FromZero) == kept.to_pgn(Ranks::FromZero);
    Ok((session, is_ours.then_some(file)))
}
