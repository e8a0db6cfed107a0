//! Output to the GUI, and the log of both directions.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};

use env_logger::{Logger, Target};
use log::{Level, LevelFilter, Log, Record};

const DIALOGUE: &str = "dialogue";

pub(crate) struct Console {
    output: Box<dyn Write>,
    /// A write error waits here for the session to check, so that callers need not handle it.
    failure: Option<io::Error>,
    log_file: Option<Logger>,
}

impl Console {
    pub(crate) fn new(output: impl Write + 'static) -> Self {
        Self { output: Box::new(output), failure: None, log_file: None }
    }

    /// Sends a line at once.
    pub(crate) fn say(&mut self, line: impl Display) {
        let text = format!("{line}\n");
        let sent = self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush());
        if let Err(error) = sent {
            self.failure.get_or_insert(error);
        }
        self.record('<', text.trim_end());
    }

    /// Records a line from the GUI.
    pub(crate) fn heard(&self, line: &str) {
        self.record('>', line);
    }

    /// Fails if a line could not be sent, which means that the GUI has gone.
    pub(crate) fn check(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    pub(crate) fn set_log_file(&mut self, file: Option<File>) {
        self.log_file = file.map(|file| {
            env_logger::Builder::new()
                .filter_level(LevelFilter::Debug)
                .format_timestamp_millis()
                .format_level(false)
                .format_target(false)
                .target(Target::Pipe(Box::new(file)))
                .build()
        });
    }

    fn record(&self, direction: char, line: &str) {
        log::debug!(target: DIALOGUE, "{direction} {line}");
        if let Some(file) = &self.log_file {
            let message = format_args!("{direction} {line}");
            file.log(&Record::builder().level(Level::Debug).args(message).build());
        }
    }
}
