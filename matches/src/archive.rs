//! A running match's files.
//!
//! A game goes to the journal first and to the PGN second. So wherever a run is cut off, the PGN
//! is a prefix of the journal's games, and resuming only ever has to append to it.

use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use crate::MatchError;
use crate::journal::{Entry, Header, Reader};
use crate::output::{Output, is_occupied};
use crate::record::Record;
use crate::statistics::Tally;

/// What to do with files that already hold something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Existing {
    /// Leave them alone, and do not play.
    #[default]
    Refuse,
    /// Go on with the match that they hold.
    Resume,
    /// Replace them.
    Overwrite,
}

/// Where games are kept.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// The PGN file.
    pub pgn: Option<PathBuf>,
    /// The journal, which resuming and merging read; by default the PGN's name plus `.journal`.
    pub journal: Option<PathBuf>,
    /// What to do if they exist.
    pub existing: Existing,
    /// Whether the games go after those that the PGN holds. Such a match keeps no journal.
    pub is_appending: bool,
}

impl Files {
    /// Where the journal is kept, if there is one.
    pub fn journal_path(&self) -> Option<PathBuf> {
        if self.is_appending {
            return None;
        }
        self.journal.clone().or_else(|| Some(self.pgn.as_ref()?.with_added_extension("journal")))
    }
}

#[derive(Default)]
pub(crate) struct Archive {
    journal: Option<Output>,
    pgn: Option<Output>,
}

impl Archive {
    /// Opens the files for a run of `games` per pairing. Each game that they hold is counted in
    /// the tally and shown to `recall`.
    pub fn open(
        files: &Files,
        (header, games): (&Header, u32),
        tally: &mut Tally,
        recall: impl FnMut(&Record) -> Result<(), MatchError>,
    ) -> Result<Self, MatchError> {
        if let Some(path) = files.pgn.as_ref().filter(|_| files.is_appending) {
            return Ok(Self { journal: None, pgn: Some(Output::open_at_end(path.clone())?) });
        }
        let Some(journal_path) = files.journal_path() else { return Ok(Self::default()) };
        let is_resumed = Self::may_resume(files, &journal_path)?;
        let pgn = files.pgn.clone().map(Output::open).transpose()?;
        let journal = Output::open(journal_path)?;
        if is_resumed {
            resume(&journal, pgn.as_ref(), header, tally, recall)?;
        } else {
            pgn.iter().chain([&journal]).try_for_each(|output| output.truncate(0))?;
            journal.append_line(header)?;
        }
        journal.append_line(&Entry::Plan(games))?;
        Ok(Self { journal: Some(journal), pgn })
    }

    /// Whether there is a match to go on with; an error if playing would lose something.
    fn may_resume(files: &Files, journal: &Path) -> Result<bool, MatchError> {
        if files.pgn.as_deref() == Some(journal) {
            return Err(MatchError::file(journal, "it cannot be both the PGN and the journal"));
        }
        let has_pgn = files.pgn.as_deref().map_or(Ok(false), is_occupied)?;
        let has_journal = is_occupied(journal)?;
        let occupied = files.pgn.as_deref().filter(|_| has_pgn).unwrap_or(journal);
        let cause = match files.existing {
            Existing::Overwrite => return Ok(false),
            _ if !has_pgn && !has_journal => return Ok(false),
            Existing::Resume if has_journal => return Ok(true),
            Existing::Resume => format!("it cannot be resumed without {}", journal.display()),
            Existing::Refuse if has_journal => "it exists; add --resume or --overwrite".to_owned(),
            Existing::Refuse => "it exists; add --overwrite to replace it".to_owned(),
        };
        Err(MatchError::file(occupied, cause))
    }

    pub fn keep(&self, record: &Record) -> Result<(), MatchError> {
        if let Some(journal) = &self.journal {
            journal.append_line(&Entry::Finished(record.clone()))?;
        }
        self.pgn.iter().try_for_each(|pgn| pgn.append(record.pgn.as_bytes()))
    }
}

fn resume(
    journal: &Output,
    pgn: Option<&Output>,
    header: &Header,
    tally: &mut Tally,
    mut recall: impl FnMut(&Record) -> Result<(), MatchError>,
) -> Result<(), MatchError> {
    let (mut reader, found) = Reader::open(&journal.path, &journal.file)?;
    let other_shard = || format!("it belongs to shard {}", found.shard);
    let difference = found.terms.difference(&header.terms);
    if let Some(cause) = difference.or((found.shard != header.shard).then(other_shard)) {
        return Err(MatchError::file(&journal.path, cause));
    }
    let mut pgn = pgn.map(|output| (output, BufReader::new(&output.file)));
    while let Some(entry) = reader.next(tally)? {
        let Entry::Finished(record) = entry else { continue };
        recall(&record)?;
        if let Some((output, input)) = &mut pgn {
            complete(output, input, record.pgn.as_bytes())?;
        }
    }
    if let Some((output, input)) = &mut pgn
        && output.check(input.read(&mut [0]))? > 0
    {
        return Err(changed(output));
    }
    journal.truncate(reader.whole_bytes)
}

/// Checks that a game comes next in the PGN, and appends whatever is missing of it.
fn complete(output: &Output, input: &mut impl Read, game: &[u8]) -> Result<(), MatchError> {
    let mut found = Vec::new();
    output.check(input.take(game.len() as u64).read_to_end(&mut found))?;
    output.append(game.strip_prefix(&*found).ok_or_else(|| changed(output))?)
}

fn changed(pgn: &Output) -> MatchError {
    let cause = "it is not as the match left it; move it away, and --resume will write it anew";
    MatchError::file(&pgn.path, cause)
}
