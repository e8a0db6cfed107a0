//! Bytes to numbered lines, in whichever encoding and with whichever line ends.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use super::{Fault, ReadError, limits};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// DOS programs end a text file with this.
const END_OF_FILE_MARK: char = '\u{1a}';

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    /// UTF-8, or Windows-1252 (which includes Latin-1) for a line that is not valid UTF-8.
    Bytes,
    Utf16Little,
    Utf16Big,
}

/// A line without its end, and its number from 1.
pub(crate) struct TextLine {
    pub number: u64,
    pub text: String,
}

/// The lines of a text file. An overlong line is an error of its own; a failed read is the last.
pub(crate) struct Lines<R> {
    input: BufReader<R>,
    encoding: Option<Encoding>,
    /// The bytes that were read to find the encoding, and turned out to be text.
    first_bytes: VecDeque<u8>,
    returned: VecDeque<Result<TextLine, ReadError>>,
    number: u64,
    is_after_carriage_return: bool,
    is_in_overlong_line: bool,
    is_finished: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::new(input),
            encoding: None,
            first_bytes: VecDeque::new(),
            returned: VecDeque::new(),
            number: 0,
            is_after_carriage_return: false,
            is_in_overlong_line: false,
            is_finished: false,
        }
    }

    /// Makes this the next item again.
    pub fn put_back(&mut self, line: Result<TextLine, ReadError>) {
        self.returned.push_front(line);
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        if let Some(byte) = self.first_bytes.pop_front() {
            return Ok(Some(byte));
        }
        if let Some(&byte) = self.input.buffer().first() {
            self.input.consume(1);
            return Ok(Some(byte));
        }
        self.input.by_ref().bytes().next().transpose()
    }

    /// Both formats begin with ASCII, so a zero byte gives away UTF-16 that has no mark.
    fn detect_encoding(&mut self) -> io::Result<Encoding> {
        let start = [self.byte()?, self.byte()?];
        self.first_bytes.extend(start.into_iter().flatten());
        Ok(match start {
            [Some(0xff), Some(0xfe)] | [Some(1..), Some(0)] => Encoding::Utf16Little,
            [Some(0xfe), Some(0xff)] | [Some(0), Some(1..)] => Encoding::Utf16Big,
            _ => Encoding::Bytes,
        })
    }

    fn code_unit(&mut self, encoding: Encoding) -> io::Result<Option<u16>> {
        let Some(first) = self.byte()? else { return Ok(None) };
        Ok(match encoding {
            Encoding::Bytes => Some(first.into()),
            Encoding::Utf16Little => self.byte()?.map(|second| u16::from_le_bytes([first, second])),
            Encoding::Utf16Big => self.byte()?.map(|second| u16::from_be_bytes([first, second])),
        })
    }

    fn read_line(&mut self) -> Result<Option<String>, Fault> {
        let encoding = match self.encoding {
            Some(known) => known,
            None => self.detect_encoding().map_err(Fault::Io)?,
        };
        self.encoding = Some(encoding);
        let mut units = Vec::new();
        while let Some(unit) = self.code_unit(encoding).map_err(Fault::Io)? {
            let follows_return = std::mem::replace(&mut self.is_after_carriage_return, unit == 13);
            match unit {
                10 if follows_return => {}
                10 | 13 if self.is_in_overlong_line => self.is_in_overlong_line = false,
                10 | 13 => return Ok(Some(decode(encoding, &units))),
                // Archives and books have such control codes among their first bytes.
                0..=8 if self.number == 1 => return Err(Fault::NotText),
                _ if self.is_in_overlong_line => {}
                _ if units.len() == limits::LINE_BYTES => {
                    self.is_in_overlong_line = true;
                    return Err(Fault::too_long("the line", limits::LINE_BYTES));
                }
                _ => units.push(unit),
            }
        }
        self.is_finished = true;
        Ok((!units.is_empty()).then(|| decode(encoding, &units)))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<TextLine, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished || !self.returned.is_empty() {
            return self.returned.pop_front();
        }
        self.number += 1;
        let (number, line) = (self.number, self.read_line().transpose()?);
        self.is_finished |= matches!(line, Err(Fault::Io(_) | Fault::NotText));
        Some(line.map(|text| TextLine { number, text }).map_err(|fault| fault.at(number)))
    }
}

fn decode(encoding: Encoding, units: &[u16]) -> String {
    let mut text = if encoding == Encoding::Bytes {
        String::from_utf8(units.iter().map(|&unit| unit as u8).collect())
            .unwrap_or_else(|invalid| decode_windows_1252(invalid.as_bytes()))
    } else {
        String::from_utf16_lossy(units)
    };
    // Concatenated files have these marks in the middle.
    text.retain(|letter| letter != BYTE_ORDER_MARK && letter != END_OF_FILE_MARK);
    text
}

fn decode_windows_1252(bytes: &[u8]) -> String {
    const FROM_0X80: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";
    let letter = |&byte: &u8| match byte {
        0x80..0xa0 => FROM_0X80.chars().nth(usize::from(byte - 0x80)).unwrap_or('\u{fffd}'),
        _ => char::from(byte),
    };
    bytes.iter().map(letter).collect()
}
