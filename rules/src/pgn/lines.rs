//! Bytes to numbered lines of text, with the notices that belong to no one game.

use std::collections::VecDeque;
use std::io::Read;

use super::byte_lines::ByteLines;
use super::encoding::{Transcoder, guess, transcode};
use super::{Defaults, Encoding, Fault, Notice, ReadError};
use crate::excerpt;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// DOS programs end a text file with this.
const END_OF_FILE_MARK: char = '\u{1a}';
/// How far to read ahead for more letters to guess the encoding from.
const SAMPLE_BYTES: usize = 1 << 18;

/// A line without its end, and its number from 1.
pub(crate) struct TextLine {
    pub number: u64,
    pub text: String,
}

/// The lines of a text file. Each is UTF-8 if it can be, since files of games are often joined
/// from several sources.
pub(crate) struct Lines<R> {
    input: ByteLines<Transcoder<R>>,
    /// Lines that were read to guess the encoding, and that the reader has not seen.
    ahead: VecDeque<Result<(u64, Vec<u8>), ReadError>>,
    returned: VecDeque<Result<TextLine, ReadError>>,
    named: Option<Encoding>,
    guessed: Option<Encoding>,
    notices: Vec<Notice>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R, defaults: &Defaults) -> Self {
        let mut ahead = VecDeque::new();
        let input = transcode(input, defaults.encoding)
            .map_err(|error| ahead.push_back(Err(Fault::Io(error).at(1))));
        Self {
            input: ByteLines::new(input.ok()),
            ahead,
            returned: VecDeque::new(),
            named: defaults.encoding,
            guessed: None,
            notices: Vec::new(),
        }
    }

    /// Makes this the next item again.
    pub fn put_back(&mut self, line: Result<TextLine, ReadError>) {
        self.returned.push_front(line);
    }

    /// Notes that this text is passed over. One notice covers all until it is taken.
    pub fn pass_over(&mut self, line: u64, text: &str) {
        let earlier = self.notices.iter_mut().find_map(|notice| match notice {
            Notice::SkippedText { last_line, .. } => Some(last_line),
            _ => None,
        });
        match earlier {
            Some(last_line) => *last_line = line.max(*last_line),
            None => {
                let text = excerpt(text.trim());
                self.notices.push(Notice::SkippedText { line, last_line: line, text });
            }
        }
    }

    /// Whether text was passed over on this line, and on none after it.
    pub fn has_passed_over(&self, line: u64) -> bool {
        let is_there = |notice: &Notice| matches!(notice, Notice::SkippedText { last_line, .. } if *last_line == line);
        self.notices.iter().any(is_there)
    }

    /// A wrong guess can turn a sign such as `±` into a word that is no move.
    pub fn with_guess(&self, mut error: ReadError) -> ReadError {
        if let (Fault::Move { cause, reading, .. }, Some(guess)) = (&mut error.fault, self.guessed)
            && !cause.to_string().is_ascii()
        {
            reading
                .insert_str(0, &format!("{guess} text, unless --encoding names another, and as "));
        }
        error
    }

    /// The notices since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Guesses from this line and those that follow it.
    fn guess_from(&mut self, line: &[u8]) {
        let (mut sample, mut bytes) = ([line, b"\n"].concat(), 0);
        while bytes < SAMPLE_BYTES
            && let Some(next) = self.input.next()
        {
            bytes += next.as_ref().map_or(SAMPLE_BYTES, |(_, line)| line.len() + 1);
            if let Ok((_, line)) = &next
                && str::from_utf8(line).is_err()
            {
                sample.extend(line.iter().chain(b"\n"));
            }
            self.ahead.push_back(next);
        }
        let guess = guess(&sample);
        if self.guessed.replace(guess) != Some(guess) {
            self.notices.push(Notice::GuessedEncoding(guess));
        }
    }

    fn decode(&mut self, bytes: Vec<u8>, is_sampled: bool) -> String {
        let mut text = String::from_utf8(bytes).unwrap_or_else(|invalid| {
            if !is_sampled {
                self.guess_from(invalid.as_bytes());
            }
            self.guessed.map(|guess| guess.decode(invalid.as_bytes())).unwrap_or_default()
        });
        if let Some(named) = self.named.take_if(|_| text.contains(char::REPLACEMENT_CHARACTER)) {
            self.notices.push(Notice::OtherEncoding(named));
        }
        // Concatenated files have these marks in the middle.
        text.retain(|letter| letter != BYTE_ORDER_MARK && letter != END_OF_FILE_MARK);
        if text.contains('\0') { text.replace('\0', " ") } else { text }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<TextLine, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.returned.pop_front().or_else(|| {
            let is_sampled = !self.ahead.is_empty();
            let line = self.ahead.pop_front().or_else(|| self.input.next())?;
            Some(
                line.map(|(number, bytes)| TextLine {
                    number,
                    text: self.decode(bytes, is_sampled),
                }),
            )
        })
    }
}
