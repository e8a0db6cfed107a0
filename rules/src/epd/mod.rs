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
use crate::pgn::spelling::Spelling;
use crate::pgn::{Defaults, Fault, Notice, PieceLetters, ReadError, prose, tag};
use crate::{AnyPosition, Move, MoveError, Ranks, Repair, excerpt};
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
    /// What the user should know about how it was read, the repairs included.
    pub notices: Vec<Notice>,
    operations: Vec<Operation>,
    ranks: Ranks,
    letters: PieceLetters,
}

impl Entry {
    fn parse(line: &TextLine, defaults: &Defaults) -> Result<Self, Fault> {
        let (fen, operations) = fields::split(&line.text)?;
        let (position, mut repairs) = defaults.read_fen(&fen)?;
        repairs.retain(|repair| *repair != Repair::MoveNumber);
        let ranks = defaults.ranks.unwrap_or_default();
        let mut notices: Vec<Notice> = repairs.iter().cloned().map(Notice::Repaired).collect();
        notices.extend(fields::has_bare_moves(&operations).then_some(Notice::IgnoredMoves));
        let letters = defaults.piece_letters;
        let mut entry =
            Self { position, line: line.number, repairs, notices, operations, ranks, letters };
        let could_be_dutch = |opcode| {
            let read = |letters| entry.read_moves(&entry.text(opcode)?, letters).ok();
            read(letters).zip(read(PieceLetters::Dutch)).is_some_and(|(ours, dutch)| ours != dutch)
        };
        if letters == PieceLetters::English && ["bm", "am"].into_iter().any(could_be_dutch) {
            entry.notices.push(Notice::PawnOrKnight);
        }
        Ok(entry)
    }

    /// The operands of an operation such as `id`, as one text.
    pub fn text(&self, opcode: &str) -> Option<String> {
        fields::text(&self.operations, opcode)
    }

    /// The moves of an operation such as `bm` or `am`; none if the line does not have it.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, ReadError> {
        let Some(text) = self.text(opcode) else { return Ok(Vec::new()) };
        match self.read_moves(&text, self.letters) {
            Ok(moves) if moves.is_empty() || moves.contains(&Move::NULL) => {
                Err(self.refuse(opcode, "no move".to_owned()))
            }
            moves => moves.map_err(|cause| {
                let mut others = self.letters.alternatives([&*text]);
                let fitting = others.find(|&other| self.read_moves(&text, other).is_ok());
                let advice = fitting.map(|other| format!(" (it fits --piece-letters {other})"));
                self.refuse(opcode, format!("{cause}{}", advice.unwrap_or_default()))
            }),
        }
    }

    fn read_moves(&self, text: &str, letters: PieceLetters) -> Result<Vec<Move>, MoveError> {
        let words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let words = words.map(|word| word.trim_end_matches(['!', '?']));
        let spelling = Spelling::of(words.clone(), letters);
        words.map(|word| spelling.read(&self.position, word, self.ranks)).collect()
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
    /// Reads any encoding. Moves count ten ranks from 1 unless `defaults` says not.
    pub fn new(input: R, defaults: Defaults) -> Self {
        Self::from_lines(Lines::new(input, &defaults), defaults)
    }

    pub(crate) fn from_lines(lines: Lines<R>, defaults: Defaults) -> Self {
        Self { lines, defaults }
    }

    /// The next line that is meant as a position.
    fn next_line(&mut self) -> Option<Result<TextLine, ReadError>> {
        loop {
            match self.lines.next()? {
                Ok(line) if is_remark(&line.text) => {}
                Ok(line) if is_prose(&line.text) => self.lines.pass_over(line.number, &line.text),
                other => return Some(other),
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.next_line()?.and_then(|line| {
            Entry::parse(&line, &self.defaults).map_err(|fault| fault.at(line.number))
        });
        // Text after the last position needs its notice too.
        if let Some(next) = self.next_line() {
            self.lines.put_back(next);
        }
        Some(entry.map(|mut entry| {
            entry.notices.splice(..0, self.lines.take_notices());
            entry
        }))
    }
}

/// A damaged FEN, or a piece of a game, is no prose: it must be reported.
fn is_prose(line: &str) -> bool {
    let is_fen_tail = line.contains(" w ") || line.contains(" b ") || line.contains("bm ");
    prose::find_board(line, 3).is_none()
        && !is_fen_tail
        && !prose::has_moves(line)
        && !tag::is_attempt(line)
}

/// Whether a line is blank or a remark for people.
pub(crate) fn is_remark(line: &str) -> bool {
    let line = line.trim_start_matches(|letter: char| letter.is_whitespace() || letter == ',');
    // `#12` before a FEN is its number.
    let is_number = |word: &str| word.trim_end_matches(['.', ':', ')']).parse::<u32>().is_ok();
    let label = line.strip_prefix('#').and_then(|rest| rest.split(char::is_whitespace).next());
    if label.is_some_and(is_number) && prose::find_board(line, 6).is_some() {
        return false;
    }
    line.is_empty() || line.starts_with(['#', ';', '%']) || line.starts_with("//")
}
