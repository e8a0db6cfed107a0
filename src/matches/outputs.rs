//! Keeping a match's outputs away from its inputs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use twofold_matches::{EngineConfig, Files, Match};

use twofold_files::{is_printed_to, spare_inputs};

/// `sources` are the files that the openings come from.
pub(super) fn check_match(contest: &Match, sources: &[PathBuf]) -> Result<()> {
    let mut inputs = sources.to_vec();
    for log in contest.entrants.iter().filter_map(EngineConfig::error_file) {
        spare_inputs(log, sources)?;
        inputs.push(log.to_owned());
    }
    inputs.extend(contest.entrants.iter().flat_map(EngineConfig::possible_inputs));
    for output in contest.files.pgn.iter().chain(&contest.files.journal_path()) {
        spare_inputs(output, &inputs)?;
        check_not_printed_to(output)?;
    }
    Ok(())
}

pub(super) fn check_merge(files: &Files, journals: &[PathBuf]) -> Result<()> {
    let Some(pgn) = &files.pgn else { return Ok(()) };
    spare_inputs(pgn, journals).context("a file cannot be both the PGN and a journal")?;
    check_not_printed_to(pgn)
}

fn check_not_printed_to(path: &Path) -> Result<()> {
    let name = path.display();
    ensure!(!is_printed_to(path), "will not write {name}: this command also prints to it");
    Ok(())
}
