//! Reading lines on a thread of their own, whatever bytes arrive.

use std::io::{self, BufRead, BufReader, Read};
use std::thread;

use crossbeam_channel::{Receiver, bounded};
use twofold_files::BoundedLine;

const LONGEST_LINE: usize = 4 << 20;
/// Why a longer line is refused.
pub(crate) const TOO_LONG: &str = "the line is longer than 4 MiB";
/// How much of a refused line is kept, to tell which command it was.
const KEPT_START: usize = 256;
/// The reader waits when it is this far ahead, so a flood stays in the pipe.
const LINES_AHEAD: usize = 4;

/// One line, without the white space around it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Whole(String),
    /// The start of a line that was too long.
    Overlong(String),
}

/// The lines of `source`. The channel closes when the input ends.
pub(crate) fn spawn_reader(source: impl Read + Send + 'static) -> io::Result<Receiver<Line>> {
    let (sender, lines) = bounded(LINES_AHEAD);
    thread::Builder::new().name("input".to_owned()).spawn(move || {
        let mut source = BufReader::new(source);
        let mut next = || read_line(&mut source).inspect_err(|error| log::warn!("input: {error}"));
        while let Ok(Some(line)) = next()
            && sender.send(line).is_ok()
        {}
    })?;
    Ok(lines)
}

fn read_line(source: &mut impl BufRead) -> io::Result<Option<Line>> {
    let Some(line) = BoundedLine::read(source, LONGEST_LINE)? else { return Ok(None) };
    if !line.is_overlong() {
        return Ok(Some(Line::Whole(line.text())));
    }
    if !line.is_terminated() {
        source.skip_until(b'\n')?;
    }
    Ok(Some(Line::Overlong(line.text().chars().take(KEPT_START).collect())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(mut bytes: &[u8]) -> Vec<Line> {
        std::iter::from_fn(|| read_line(&mut bytes).unwrap()).collect()
    }

    #[test]
    fn marks_line_ends_and_stray_bytes_are_read() {
        let expected = ["uci", "", "caf\u{fffd}", "go"].map(|text| Line::Whole(text.to_owned()));
        assert_eq!(lines(b"\xef\xbb\xbfuci\r\n\n\tcaf\xe9 \ngo"), expected);
    }

    #[test]
    fn the_limit_is_exact_and_the_next_line_survives() {
        for ending in ["\n", "\r\n"] {
            for excess in 0..4 {
                let long = "x".repeat(LONGEST_LINE + excess);
                let read = lines(format!("{long}{ending}go\n").as_bytes());
                assert_eq!(matches!(read[0], Line::Overlong(_)), excess > 0);
                assert_eq!(read[1..], [Line::Whole("go".to_owned())]);
            }
        }
    }
}
