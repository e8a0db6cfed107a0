//! Files with a position on each line: Extended Position Description, or plain FENs.
//!
//! ```
//! use twofold_rules::{epd, pgn::Defaults};
//!
//! let text = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"back rank\";";
//! for entry in epd::Reader::new(text.as_bytes(), Defaults::default()) {
//!     let entry = entry?;
//!     assert_eq!(entry.text("id").as_deref(), Some("back rank"));
//!     assert_eq!(entry.moves("bm")?.len(), 1);
//! }
//! # Ok::<(), twofold_rules::pgn::ReadError>(())
//! ```

mod fields;

use std::io::Read;
use std::str::FromStr;

use crate::pgn::lines::{Lines, TextLine};
use crate::pgn::{Defaults, Fault, ReadError, plain_spelling};
use crate::{AnyPosition, Move, Ranks, Repair, excerpt};
use fields::Operation;

/// One line of the file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The position, with the counters of its FEN or of `hmvc` and `fmvn`.
    pub position: AnyPosition,
    /// The line of the file, from 1.
    pub line: u64,
    /// The harmless faults that were corrected in the FEN.
    pub repairs: Vec<Repair>,
    operations: Vec<Operation>,
    ranks: Ranks,
}

impl Entry {
    fn parse(line: &TextLine, defaults: &Defaults) -> Result<Self, Fault> {
        let (fen, operations) = fields::split(&line.text)?;
        let (position, mut repairs) = defaults.read_fen(&fen)?;
        repairs.retain(|repair| *repair != Repair::MoveNumber);
        let ranks = defaults.ranks.unwrap_or_default();
        Ok(Self { position, line: line.number, repairs, operations, ranks })
    }

    /// The operands of an operation such as `id`, as one text.
    pub fn text(&self, opcode: &str) -> Option<String> {
        fields::text(&self.operations, opcode)
    }

    /// The moves of an operation such as `bm` or `am`; none if the line does not have it.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, ReadError> {
        let Some(text) = self.text(opcode) else { return Ok(Vec::new()) };
        let words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let moves: Result<Vec<_>, _> =
            words.map(|word| self.position.parse_move(&plain_spelling(word), self.ranks)).collect();
        match moves {
            Ok(moves) if moves.is_empty() => Err(self.refuse(opcode, "no move".to_owned())),
            moves => moves.map_err(|cause| self.refuse(opcode, cause.to_string())),
        }
    }

    /// The number of an operation such as `dm`.
    pub fn number<T: FromStr>(&self, opcode: &str) -> Result<Option<T>, ReadError> {
        let parse = |text: String| {
            let cause = || format!("\"{}\" is not a possible number", excerpt(&text));
            text.parse().map_err(|_| self.refuse(opcode, cause()))
        };
        self.text(opcode).map(parse).transpose()
    }

    fn refuse(&self, opcode: &str, cause: String) -> ReadError {
        Fault::Operation { opcode: opcode.to_owned(), cause }.at(self.line)
    }
}

/// An iterator over the positions of a file, which holds one line at a time and does its own
/// buffering. A bad line is one error, and the lines after it still come.
pub struct Reader<R> {
    lines: Lines<R>,
    defaults: Defaults,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, UTF-16 or Latin-1. Moves count ten ranks from 1 unless `defaults` says not.
    pub fn new(input: R, defaults: Defaults) -> Self {
        Self::from_lines(Lines::new(input), defaults)
    }

    pub(crate) fn from_lines(lines: Lines<R>, defaults: Defaults) -> Self {
        Self { lines, defaults }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line =
            self.lines.find(|line| !line.as_ref().is_ok_and(|line| is_remark(&line.text)))?;
        Some(line.and_then(|line| {
            Entry::parse(&line, &self.defaults).map_err(|fault| fault.at(line.number))
        }))
    }
}

/// Whether a line is blank or a remark for people.
pub(crate) fn is_remark(line: &str) -> bool {
    let line = line.trim_start_matches(|letter: char| letter.is_whitespace() || letter == ',');
    line.is_empty() || line.starts_with(['#', ';', '%']) || line.starts_with("//")
}
