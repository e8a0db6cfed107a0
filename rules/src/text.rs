//! Lines and times as text, shared by Twofold's own crates. Not a stable API.

use std::io::{self, BufRead, Read};
use std::time::Duration;

/// Some thirty years: longer than any clock, and safe to add to the time of day.
const MOST_SECONDS: f64 = 1e9;

/// A line of input, read with a limit so that input without line breaks cannot fill the memory.
pub struct BoundedLine {
    /// With the line end, if one was reached.
    bytes: Vec<u8>,
    longest: usize,
}

impl BoundedLine {
    /// The next line, or `None` at the end of input. `longest` does not count the line end. The
    /// rest of a longer line may be left unread.
    pub fn read(input: &mut impl BufRead, longest: usize) -> io::Result<Option<Self>> {
        let mut bytes = Vec::new();
        let allowance = longest.saturating_add(b"\r\n".len());
        let length = input.take(allowance as u64).read_until(b'\n', &mut bytes)?;
        Ok((length > 0).then_some(Self { bytes, longest }))
    }

    /// All that was read, with the line end.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether the line's end was read.
    pub fn is_terminated(&self) -> bool {
        self.bytes.ends_with(b"\n")
    }

    /// Whether the line is longer than the limit.
    pub fn is_overlong(&self) -> bool {
        let content = self.bytes.strip_suffix(b"\n").unwrap_or(&self.bytes);
        content.strip_suffix(b"\r").unwrap_or(content).len() > self.longest
    }

    /// The line without the white space around it, or the byte order mark with which Windows
    /// shells may start a pipe.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).trim_start_matches('\u{feff}').trim().to_owned()
    }
}

/// Seconds that print with at most three decimals.
pub fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

/// Reads a number of `unit`s, with or without a fraction, to the nearest millisecond.
pub fn parse_duration(text: &str, unit: Duration) -> Option<Duration> {
    let seconds = text.parse::<f64>().ok()? * unit.as_secs_f64();
    let is_sensible = (0.0..=MOST_SECONDS).contains(&seconds);
    is_sensible.then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}
