//! What the reader has to say about a file of openings.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use twofold_matches::Openings;
use twofold_rules::Repair;
use twofold_rules::pgn::{Defaults, Notice};

use twofold_files::printable;

/// A file of openings may have a million lines with the same flaw.
const MOST_NOTES: usize = 10;

#[derive(Default)]
pub(super) struct Notes {
    /// With their lines.
    first: Vec<(u64, Notice)>,
    further: u64,
    pub dropped_castling_rights: u64,
}

impl Notes {
    pub fn read(
        path: &Path,
        defaults: Defaults,
        plies: Option<usize>,
        shuffle: Option<u64>,
    ) -> Result<(Openings, Self)> {
        let mut notes = Self::default();
        let openings = Openings::read(path, defaults, plies, shuffle, |line, notice| {
            let drops_right = matches!(notice, Notice::Repaired(Repair::DroppedCastling(_)));
            notes.dropped_castling_rights += u64::from(drops_right);
            match notes.first.len() < MOST_NOTES {
                true => notes.first.push((line, notice)),
                false => notes.further += 1,
            }
        })?;
        Ok((openings, notes))
    }

    pub fn print(&self, path: &Path) {
        let say = |text| drop(writeln!(io::stderr(), "note: {}", printable(text)));
        for (line, notice) in &self.first {
            say(format!("{}:{line}: {notice}", path.display()));
        }
        if self.further > 0 {
            say(format!("{}: {} more notes", path.display(), self.further));
        }
    }
}
