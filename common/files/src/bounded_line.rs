//! Lines from a pipe or a file that may hold anything.

use std::io::{self, BufRead, Read};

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
