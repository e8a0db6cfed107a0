//! The journal: a line of JSON that says what match this is, then a line for each finished game.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use serde::{Deserialize, Serialize};
use twofold_files::BoundedLine;
use twofold_files::printable_json;
use twofold_rules::Variant;

use crate::record::Record;
use crate::schedule::{Schedule, Shard};
use crate::statistics::Tally;
use crate::{Adjudication, EngineConfig, MatchError};

const FORMAT: &str = "twofold match journal";
const VERSION: u32 = 1;
/// Far more than the longest game needs.
const LONGEST_LINE: usize = 16 << 20;

/// Everything that must be the same for games to count as one match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Conditions {
    /// Its descriptor.
    pub variant: String,
    pub unicorn: String,
    pub names: Vec<String>,
    pub entrants: Vec<EngineConfig>,
    pub is_gauntlet: bool,
    pub openings: String,
    pub adjudication: Adjudication,
    pub first_rank: u8,
}

impl Conditions {
    /// How these conditions differ from others, if they do.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let engines = |terms: &Self| serde_json::to_value(&terms.entrants).ok();
        let differences = [
            (self.variant != other.variant, format!("the variant {}", self.variant)),
            (self.unicorn != other.unicorn, format!("the Unicorn {}", self.unicorn)),
            (
                !self.lasting_names().eq(other.lasting_names()),
                format!("the engines {}", self.names.join(", ")),
            ),
            (engines(self) != engines(other), "other engine commands, options or limits".into()),
            (self.is_gauntlet != other.is_gauntlet, "other pairings".into()),
            (self.openings != other.openings, format!("other openings ({})", self.openings)),
            (self.adjudication != other.adjudication, "other adjudication".into()),
            (self.first_rank != other.first_rank, format!("ranks from {}", self.first_rank)),
        ];
        let (_, what) = differences.into_iter().find(|(differs, _)| *differs)?;
        Some(format!("it belongs to another match, with {what}"))
    }

    /// The names without Twofold's version number, so that a match outlasts an upgrade.
    fn lasting_names(&self) -> impl Iterator<Item = String> {
        self.names.iter().map(|name| match name.strip_prefix("Twofold ") {
            Some(rest) => {
                rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.').into()
            }
            None => name.clone(),
        })
    }

    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.names.len(), self.is_gauntlet)
    }

    pub fn tally(&self) -> Tally {
        Tally::new(self.names.clone(), self.schedule())
    }

    pub fn variant_name(&self) -> &str {
        self.variant().map_or(&self.variant, |variant| variant.name())
    }

    fn variant(&self) -> Option<Variant> {
        Some(self.variant.parse::<Variant>().ok()?.with_unicorn(self.unicorn.parse().ok()?))
    }
}

#[derive(Serialize, Deserialize)]
struct Signature {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    #[serde(flatten)]
    signature: Signature,
    pub shard: Shard,
    pub terms: Conditions,
}

impl Header {
    pub fn new(shard: Shard, terms: Conditions) -> Self {
        Self { signature: Signature { format: FORMAT.to_owned(), version: VERSION }, shard, terms }
    }
}

/// A line after the first.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    /// How many games each pairing is now to play. Every run begins with this.
    Plan(u32),
    Finished(Record),
}

pub(crate) fn to_line(value: &impl Serialize) -> Result<String, serde_json::Error> {
    Ok(printable_json(&serde_json::to_string(value)?) + "\n")
}

/// Reads a journal one line at a time. A last line that was cut short is left out.
pub(crate) struct Reader<'a> {
    path: &'a Path,
    input: BufReader<&'a File>,
    line_number: u64,
    variant: Variant,
    /// The length of the whole lines so far.
    pub whole_bytes: u64,
}

impl<'a> Reader<'a> {
    pub fn open(path: &'a Path, file: &'a File) -> Result<(Self, Header), MatchError> {
        let input = BufReader::new(file);
        let mut reader =
            Self { path, input, line_number: 0, variant: Variant::CHESS, whole_bytes: 0 };
        let line = reader.line()?;
        let line = line.as_ref().map(BoundedLine::bytes).unwrap_or_default();
        match serde_json::from_slice(line) {
            Ok(Signature { format, version: VERSION }) if format == FORMAT => {}
            Ok(Signature { format, version }) if format == FORMAT => {
                let cause = format!("its version is {version}, and this program reads {VERSION}");
                return Err(MatchError::file(path, cause));
            }
            _ => return Err(MatchError::file(path, "this is not the journal of a match")),
        }
        let header: Header = serde_json::from_slice(line).map_err(|error| reader.damaged(error))?;
        let variant = header.terms.variant().filter(|_| header.terms.names.len() >= 2);
        reader.variant = variant.ok_or_else(|| reader.damaged("no such match can be played"))?;
        Ok((reader, header))
    }

    /// The next entry. A game is counted in the tally, which must not have it yet.
    pub fn next(&mut self, tally: &mut Tally) -> Result<Option<Entry>, MatchError> {
        let Some(line) = self.line()? else { return Ok(None) };
        let entry = serde_json::from_slice(line.bytes()).map_err(|error| self.damaged(error))?;
        if let Entry::Finished(record) = &entry {
            if record.opening.game(self.variant).is_none() {
                return Err(self.damaged("the opening cannot be played"));
            }
            if tally.has(record.game) {
                let (line, game) = (self.line_number, record.game.saturating_add(1));
                let cause = format!("line {line}: game {game} has been counted already");
                return Err(MatchError::file(self.path, cause));
            }
            tally.add(record);
        }
        Ok(Some(entry))
    }

    fn line(&mut self) -> Result<Option<BoundedLine>, MatchError> {
        self.line_number += 1;
        let read = BoundedLine::read(&mut self.input, LONGEST_LINE);
        match read.map_err(|error| MatchError::file(self.path, error))? {
            Some(line) if line.is_overlong() => Err(self.damaged("it is too long")),
            Some(line) if line.is_terminated() => {
                self.whole_bytes += line.bytes().len() as u64;
                Ok(Some(line))
            }
            _ => Ok(None),
        }
    }

    fn damaged(&self, cause: impl std::fmt::Display) -> MatchError {
        MatchError::file(self.path, format!("line {} is damaged: {cause}", self.line_number))
    }
}
