//! The `key=value` words in which engines, tests and adjudication are described.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use twofold_rules::excerpt;
use twofold_rules::parse_duration;

use crate::MatchError;

/// Longer than any real clock, and short enough that no sum of clocks overflows.
const LONGEST_TIME: Duration = Duration::from_secs(10_000_000);

/// One `key=value`.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

impl<'a> Word<'a> {
    pub fn split(text: &'a str) -> Result<Self, MatchError> {
        let refuse = |cause| MatchError::Setting(format!("\"{}\" {cause}", excerpt(text)));
        // A line break would reach the engine as a second command.
        if text.contains(['\n', '\r']) {
            return Err(refuse("has a line break in it"));
        }
        let (key, value) = (text.split_once('='))
            .ok_or_else(|| refuse("is not key=value; quote a word that has spaces in it"))?;
        Ok(Self { key, value })
    }

    pub fn refuse(self, cause: impl Display) -> MatchError {
        MatchError::Setting(format!("{}={}: {cause}", excerpt(self.key), excerpt(self.value)))
    }

    pub fn unknown(self, keys: &str) -> MatchError {
        self.refuse(format!("unknown key; the keys are {keys}"))
    }

    pub fn switch(self) -> Result<bool, MatchError> {
        self.value.parse().map_err(|_| self.refuse("expected true or false"))
    }

    pub fn number<T>(self, range: RangeInclusive<T>) -> Result<T, MatchError>
    where
        T: FromStr + PartialOrd + Display,
    {
        let number = self.value.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.refuse(format!("expected a number from {} to {}", range.start(), range.end()))
        })
    }
}

/// Reads seconds, with or without a fraction, or a closing `s`, to the nearest millisecond.
pub(crate) fn parse_seconds(text: &str) -> Option<Duration> {
    let text = text.strip_suffix('s').unwrap_or(text);
    parse_duration(text, Duration::from_secs(1)).filter(|&time| time <= LONGEST_TIME)
}

/// Splits a command line into words, as the platform does.
pub(crate) fn split_command(text: &str) -> Result<Vec<String>, &'static str> {
    cfg_select! {
        windows => Ok(winsplit::split(text)),
        _ => shell_words::split(text).map_err(|_| "a quote is never closed"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_keeps_quoted_spaces_and_the_letters_of_paths() {
        let command = r#""C:\My Engines\new.exe" --book "o'brien/a b.bin" a#2"#;
        let words = [r"C:\My Engines\new.exe", "--book", "o'brien/a b.bin", "a#2"];
        assert_eq!(split_command(command).unwrap(), words);
        assert_eq!(split_command("o'brien/engine -x").is_ok(), cfg!(windows));
    }
}
