//! Joining the journals of a match's shards.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::journal::{Entry, Reader};
use crate::output::{Output, is_occupied};
use crate::{Existing, Files, MatchError, Shard, Sprt, Summary};

/// The result of the games in these journals, which must be of one match and share no game.
/// If `files` names a PGN, the games are written to it, journal by journal.
pub fn merge(
    journals: &[PathBuf],
    files: &Files,
    sprt: Option<Sprt>,
) -> Result<Summary, MatchError> {
    if let Some(path) = &files.pgn {
        check_output(path, journals, files.existing)?;
    }
    // A first pass finds every fault before anything is overwritten.
    let summary = read(journals, sprt, |_| Ok(()))?;
    let Some(path) = &files.pgn else { return Ok(summary) };
    let output = Output::open(path.clone())?;
    output.truncate(0)?;
    read(journals, sprt, |game| output.append(game.as_bytes()))
}

fn check_output(path: &Path, journals: &[PathBuf], existing: Existing) -> Result<(), MatchError> {
    if !is_occupied(path)? {
        Ok(())
    } else if journals.iter().any(|it| it.canonicalize().ok() == path.canonicalize().ok()) {
        Err(MatchError::file(path, "it cannot be both the PGN and a journal"))
    } else if existing == Existing::Overwrite {
        Ok(())
    } else {
        Err(MatchError::file(path, "it exists; add --overwrite to replace it"))
    }
}

fn read(
    journals: &[PathBuf],
    sprt: Option<Sprt>,
    mut take_game: impl FnMut(&str) -> Result<(), MatchError>,
) -> Result<Summary, MatchError> {
    let (mut joined, mut games) = (None, 0);
    for path in journals {
        let file = File::open(path).map_err(|error| MatchError::file(path, error))?;
        let (mut reader, header) = Reader::open(path, &file)?;
        let (terms, tally) =
            joined.get_or_insert_with(|| (header.terms.clone(), header.terms.tally()));
        if let Some(cause) = header.terms.difference(terms) {
            return Err(MatchError::file(path, cause));
        }
        let mut plan = 0;
        while let Some(entry) = reader.next(tally)? {
            match entry {
                Entry::Plan(latest) => plan = latest,
                Entry::Finished(record) => take_game(&record.pgn)?,
            }
        }
        games = games.max(plan);
    }
    let (terms, tally) = joined.ok_or_else(|| MatchError::Setting("no journal to merge".into()))?;
    if sprt.is_some() && terms.names.len() > 2 {
        return Err(MatchError::Setting("an SPRT compares exactly two engines".to_owned()));
    }
    Ok(tally.summary(terms.variant_name(), terms.schedule().length(games, Shard::WHOLE), sprt))
}
