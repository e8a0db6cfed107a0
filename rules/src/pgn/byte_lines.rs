//! Cutting bytes into lines of bounded length, at LF, CRLF or CR.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use super::{Fault, ReadError, limits};

/// The lines of a file with their numbers from 1. An overlong line is an error of its own; a
/// failed read is the last.
pub(super) struct ByteLines<R> {
    /// `None` once the input has ended.
    input: Option<BufReader<R>>,
    number: u64,
    is_after_carriage_return: bool,
    is_in_overlong_line: bool,
}

impl<R: Read> ByteLines<R> {
    pub fn new(input: Option<R>) -> Self {
        let input = input.map(BufReader::new);
        Self { input, number: 0, is_after_carriage_return: false, is_in_overlong_line: false }
    }

    fn read_line(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        let mut line = Vec::new();
        while let Some(input) = &mut self.input {
            let buffer = match input.fill_buf() {
                Ok([]) => break,
                Ok(buffer) => buffer,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(Fault::Io(error)),
            };
            if std::mem::take(&mut self.is_after_carriage_return) && buffer[0] == b'\n' {
                input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            if !self.is_in_overlong_line {
                line.extend(&buffer[..length]);
            }
            if self.number == 1 && (end.is_some() || line.len() > limits::LINE_BYTES) {
                check_text(&line)?;
            }
            if line.len() > limits::LINE_BYTES {
                self.is_in_overlong_line = true;
                return Err(Fault::too_long("the line", limits::LINE_BYTES));
            }
            self.is_after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            input.consume(length + usize::from(end.is_some()));
            if end.is_some() && !std::mem::take(&mut self.is_in_overlong_line) {
                return Ok(Some(line));
            }
        }
        self.input = None;
        if self.number == 1 {
            check_text(&line)?;
        }
        Ok((!line.is_empty()).then_some(line))
    }
}

impl<R: Read> Iterator for ByteLines<R> {
    type Item = Result<(u64, Vec<u8>), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.number += 1;
        let (number, line) = (self.number, self.read_line().transpose()?);
        if matches!(line, Err(Fault::Io(_) | Fault::NotText)) {
            self.input = None;
        }
        Some(line.map(|bytes| (number, bytes)).map_err(|fault| fault.at(number)))
    }
}

/// Archives and books have control codes among their first bytes. Text has at most a few NULs
/// that pad its fields.
fn check_text(first_line: &[u8]) -> Result<(), Fault> {
    let fields = first_line.split(|&byte| byte == 0).filter(|field| !field.is_empty());
    let is_binary = first_line.iter().any(|byte| (1..=8).contains(byte))
        || first_line.first() == Some(&0)
        || fields.count() > 4;
    if is_binary { Err(Fault::NotText) } else { Ok(()) }
}
