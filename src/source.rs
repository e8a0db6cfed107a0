//! Opening the PGN and EPD files of a command line, and reporting what is wrong in them.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Result, ensure};
use twofold_rules::pgn::{Defaults, Encoding, Input, PieceLetters, ReadError, Record};

use crate::progress::Progress;
use twofold_files::is_printed_to;

/// A smaller file is buffered almost whole at once, so a percentage would mislead.
const MEASURABLE_BYTES: u64 = 200_000;

/// The flags of every command that reads PGN or EPD.
#[derive(clap::Args)]
pub struct ReadingArguments {
    /// The input's text encoding, such as windows-1251 [default: found out]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,

    /// The language of the input's moves: en, de, fr, es, it, nl or ru [default: en]
    #[arg(long, value_name = "LANGUAGE")]
    piece_letters: Option<PieceLetters>,
}

impl ReadingArguments {
    pub fn apply(&self, mut defaults: Defaults) -> Defaults {
        defaults.encoding = self.encoding;
        defaults.piece_letters = self.piece_letters.unwrap_or_default();
        defaults
    }
}

/// A file that is being read.
pub struct Source {
    pub name: String,
    /// A second handle that shares the reader's place in a large file, with the file's length.
    gauge: Option<(File, u64)>,
}

impl Source {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, defaults: &Defaults) -> io::Result<(Self, Input<Box<dyn Read>>)> {
        // Reading what is being added to would never end.
        if is_printed_to(path) {
            return Err(io::Error::other("it is both an input and the output"));
        }
        let (source, reader): (Self, Box<dyn Read>) = if path == Path::new("-") {
            (Self { name: "stdin".to_owned(), gauge: None }, Box::new(io::stdin()))
        } else {
            let file = File::open(path)?;
            let metadata = file.metadata()?;
            if metadata.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let gauge = file.try_clone().ok().filter(|_| metadata.len() >= MEASURABLE_BYTES);
            let gauge = gauge.map(|handle| (handle, metadata.len()));
            (Self { name: path.display().to_string(), gauge }, Box::new(file))
        };
        Ok((source, Input::detect(reader, defaults.clone())))
    }

    /// The name, and how much has been read if that is known.
    pub fn place(&self) -> String {
        let percent = |(handle, length): &(File, u64)| {
            Some(100 * (&*handle).stream_position().ok()? / length)
        };
        let percent = self.gauge.as_ref().and_then(percent);
        percent.map_or_else(|| self.name.clone(), |percent| format!("{} ({percent}%)", self.name))
    }

    pub fn note(&self, progress: &Progress, line: u64, notice: impl Display) {
        progress.say(format_args!("note: {}:{line}: {notice}", self.name));
    }
}

/// The faults so far. Each is reported at once and the work goes on; the exit status comes last.
#[derive(Default)]
pub struct Faults {
    count: u64,
}

impl Faults {
    pub fn report(&mut self, progress: &Progress, place: impl Display, cause: impl Display) {
        self.count += 1;
        progress.say(format_args!("error: {place}: {cause}"));
    }

    pub fn report_in(&mut self, progress: &Progress, source: &Source, error: &ReadError) {
        self.report(progress, format_args!("{}:{}", source.name, error.line), &error.fault);
    }

    pub fn finish(&self) -> Result<()> {
        let (count, noun) = (self.count, if self.count == 1 { "error" } else { "errors" });
        ensure!(count == 0, "the input had {count} {noun}");
        Ok(())
    }
}

/// Hands each game of a PGN file to `take`, and reports its notes and faults.
pub fn read_games(
    path: &Path,
    defaults: &Defaults,
    progress: &mut Progress,
    faults: &mut Faults,
    mut take: impl FnMut(Record) -> Result<()>,
) -> Result<()> {
    let cause = match Source::open(path, defaults) {
        Ok((source, Input::Games(games))) => {
            let mut count = 0_u64;
            for game in games {
                count += 1;
                progress.show(|| format!("{}: game {count}", source.place()));
                match game {
                    Ok(entry) => {
                        entry
                            .notices
                            .iter()
                            .for_each(|notice| source.note(progress, entry.line, notice));
                        take(entry.record)?;
                    }
                    Err(error) => faults.report_in(progress, &source, &error),
                }
            }
            if count == 0 {
                progress.say(format_args!("note: {}: it holds no games", source.name));
            }
            return Ok(());
        }
        Ok((_, Input::Positions(_))) => io::Error::other("it holds positions, not games"),
        Err(cause) => cause,
    };
    faults.report(progress, path.display(), cause);
    Ok(())
}
