//! A sitting as PGN, and the files that hold it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use twofold_rules::pgn::{Defaults, GameResult, Reader, Record};
use twofold_rules::{Color, Ranks, excerpt};

use super::clock::{self, Clocks, TimeControl};
use super::opponent::parse_level;
use super::sitting::{Ending, Sitting};
use crate::saving;

/// Only a game with this `Event` tag has settings of ours.
const EVENT: &str = "Twofold game";
const TIME_FORFEIT: &str = "time forfeit";

/// A file that holds this game and nothing else, so that saving may replace it unasked.
pub struct OwnFile {
    pub path: PathBuf,
    text: String,
}

impl OwnFile {
    /// Writes a game where a file may or may not be; with no path, to a new file.
    pub fn write(sitting: &Sitting, path: Option<PathBuf>) -> Result<Self> {
        let text = to_pgn(sitting);
        let path = match path {
            Some(path) => saving::replace(&path, &text).map(|()| path)?,
            None => saving::write_numbered("twofold", "pgn", &text)?,
        };
        Ok(Self { path, text })
    }

    /// Whether the file at a path still has only what this one had.
    pub fn is_at(&self, path: &Path) -> bool {
        let could_be =
            |found: fs::Metadata| found.is_file() && found.len() == self.text.len() as u64;
        fs::metadata(path).is_ok_and(could_be)
            && fs::read(path).is_ok_and(|bytes| bytes == self.text.as_bytes())
    }
}

/// Reads a game of any PGN file. The file is its own only if saving would lose none of it.
pub fn load(
    path: &Path,
    number: Option<u32>,
    defaults: &Defaults,
) -> Result<(Sitting, Option<OwnFile>)> {
    ensure!(fs::metadata(path)?.is_file(), "it is not a file");
    let mut games = Reader::new(File::open(path)?, defaults.clone());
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
    let sitting = from_record(&entry.record)?;
    let file = OwnFile { path: path.to_owned(), text: to_pgn(&sitting) };
    Ok((sitting, file.is_at(path).then_some(file)))
}

/// Ten ranks count from 0, so that XBoard can open the game.
pub fn to_pgn(sitting: &Sitting) -> String {
    let mut record = Record::from_game(sitting.game());
    record.result = sitting.result();
    let tags = &mut record.tags;
    tags.set("Event", EVENT);
    for color in Color::ALL {
        let is_engine = sitting.engine_side == Some(color);
        tags.set(&color.to_string(), if is_engine { "Twofold" } else { "Player" });
        tags.set(&format!("{color}Type"), if is_engine { "program" } else { "human" });
    }
    tags.set("Level", sitting.skill.level());
    if let Some(time) = sitting.move_time {
        tags.set("MoveTime", time.as_millis());
    }
    if let Some(Ending::OutOfTime) = sitting.verdict {
        tags.set("Termination", TIME_FORFEIT);
    }
    if let Some(clocks) = &sitting.clocks {
        tags.set("TimeControl", clocks.control);
        let turns = (1..).zip(movers(record.start.turn()));
        for (ply, (plies, mover)) in record.main_line.plies.iter_mut().zip(turns) {
            ply.comments.push(clock::comment(clocks.after(plies, mover)));
        }
    }
    record.to_pgn(Ranks::FromZero)
}

fn from_record(record: &Record) -> Result<Sitting> {
    let mut sitting = Sitting::new(record.game());
    let is_ours = record.tags.get("Event") == Some(EVENT);
    if is_ours {
        restore_settings(&mut sitting, record)?;
    }
    sitting.verdict = match record.result {
        GameResult::Unknown => None,
        _ if sitting.ending().is_some() => None,
        _ if is_ours && record.tags.get("Termination") == Some(TIME_FORFEIT) => {
            Some(Ending::OutOfTime)
        }
        GameResult::Win(winner) if is_ours => Some(Ending::Resigned(!winner)),
        result => Some(Ending::Recorded(result)),
    };
    Ok(sitting)
}

fn restore_settings(sitting: &mut Sitting, record: &Record) -> Result<()> {
    let is_engine = |color: &Color| record.tags.get(&format!("{color}Type")) == Some("program");
    sitting.engine_side = Color::ALL.into_iter().find(is_engine);
    let skill = read_tag(record, "Level", |text| parse_level(text).ok())?;
    sitting.skill = skill.unwrap_or(sitting.skill);
    let milliseconds = read_tag(record, "MoveTime", |text| text.parse::<u32>().ok())?;
    sitting.move_time = milliseconds.map(|time| Duration::from_millis(time.into()));
    let control = read_tag(record, "TimeControl", TimeControl::from_seconds)?;
    sitting.clocks = control.map(|control| restore_clocks(control, record)).transpose()?;
    Ok(())
}

fn read_tag<T>(record: &Record, name: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
    let read = |text| {
        parse(text).with_context(|| format!("its {name} tag cannot be \"{}\"", excerpt(text)))
    };
    record.tags.get(name).map(read).transpose()
}

fn restore_clocks(control: TimeControl, record: &Record) -> Result<Clocks> {
    let mut clocks = Clocks::new(control, 0);
    let turns = (1..).zip(movers(record.start.turn()));
    for (ply, (number, mover)) in record.main_line.plies.iter().zip(turns) {
        let left = ply.comments.iter().find_map(|comment| clock::from_comment(comment));
        let fault =
            || format!("it has a TimeControl, but half-move {number} has no [%clk H:MM:SS]");
        clocks.record(mover, left.with_context(fault)?);
    }
    Ok(clocks)
}

fn movers(first: Color) -> impl Iterator<Item = Color> {
    [first, !first].into_iter().cycle()
}
