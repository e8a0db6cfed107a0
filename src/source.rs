//! Opening the PGN and EPD files of a command line, and reporting what is wrong in them.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Result, ensure};
use twofold_rules::pgn::{Defaults, Fault, Input, ReadError};

use crate::overwrite::is_printed_to;
use crate::progress::Progress;

/// A smaller file is buffered almost whole at once, so a percentage would mislead.
const MEASURABLE_BYTES: u64 = 200_000;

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
        // An illegal move this early more likely means a wrong variant than a wrong record.
        let hint = match &error.fault {
            Fault::Move { number, .. } if self.count == 0 && is_early(number) => {
                "; if that is wrong, give --variant, --position or --ranks"
            }
            _ => "",
        };
        let place = format_args!("{}:{}", source.name, error.line);
        self.report(progress, place, format_args!("{}{hint}", error.fault));
    }

    pub fn finish(&self) -> Result<()> {
        let (count, noun) = (self.count, if self.count == 1 { "error" } else { "errors" });
        ensure!(count == 0, "the input had {count} {noun}");
        Ok(())
    }
}

fn is_early(move_number: &str) -> bool {
    move_number.trim_end_matches('.').parse().is_ok_and(|number: u32| number <= 10)
}
