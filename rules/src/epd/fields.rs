//! Splitting a line into its FEN and its operations.

use crate::excerpt;
use crate::pgn::{Fault, plain_spelling};

const OPENING_QUOTES: [char; 2] = ['"', '“'];

/// Such as `bm Nf3 e4`.
#[derive(Clone, Debug)]
pub(super) struct Operation {
    opcode: String,
    operands: Vec<String>,
}

/// The operands of an opcode in any letter case, as one text.
pub(super) fn text(operations: &[Operation], opcode: &str) -> Option<String> {
    let mut found = operations.iter().filter(|found| found.opcode.eq_ignore_ascii_case(opcode));
    found.next().map(|operation| operation.operands.join(" "))
}

/// The FEN, with counters even if the line has none, and the operations after it.
pub(super) fn split(line: &str) -> Result<(String, Vec<Operation>), Fault> {
    let line = unquoted(line.trim());
    let shapes: [fn(&str) -> bool; 6] =
        [|_| true, |_| true, |_| true, |_| true, is_counter, is_counter];
    let (mut fields, mut rest) = (Vec::new(), line.as_str());
    for fits in shapes {
        let end = rest.find(|letter: char| letter.is_whitespace() || ",;".contains(letter));
        let (field, after) = rest.split_at(end.unwrap_or(rest.len()));
        if field.is_empty() || !fits(field) {
            break;
        }
        fields.push(plain_spelling(field));
        rest = after.trim_start();
    }
    let operations = parse_operations(rest)?;
    if fields.len() == 4 {
        let counter =
            |opcode, default: &str| text(&operations, opcode).unwrap_or(default.to_owned());
        fields.extend([counter("hmvc", "0"), counter("fmvn", "1")]);
    }
    Ok((fields.join(" "), operations))
}

fn is_counter(field: &str) -> bool {
    field.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-')
}

/// A spreadsheet quotes a whole line, and doubles the quotes inside it.
fn unquoted(line: &str) -> String {
    let inside = line.strip_prefix('"').and_then(|rest| rest.rsplit_once('"'));
    inside.map_or(line.to_owned(), |(inside, after)| inside.replace("\"\"", "\"") + after)
}

fn parse_operations(text: &str) -> Result<Vec<Operation>, Fault> {
    let is_separator = |letter: char| letter.is_whitespace() || letter == ',';
    let (mut operations, mut words) = (Vec::new(), Vec::new());
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(is_separator);
        if let Some(quoted) = rest.strip_prefix(OPENING_QUOTES) {
            let closing: &[char] = if rest.starts_with('"') { &['"'] } else { &['”', '"'] };
            let (word, after) =
                parse_string(quoted, closing).ok_or(Fault::Unclosed("quotation"))?;
            words.push(word);
            rest = after;
        } else if rest.is_empty() || rest.starts_with(';') {
            operations.extend(operation(std::mem::take(&mut words))?);
            let Some(after) = rest.strip_prefix(';') else { return Ok(operations) };
            rest = after;
        } else {
            let end = rest.find(|letter| is_separator(letter) || letter == ';');
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            words.push(word.to_owned());
            rest = after;
        }
    }
}

fn operation(mut words: Vec<String>) -> Result<Option<Operation>, Fault> {
    // A second position on the line would otherwise pass unseen, as an unknown operation.
    if let Some(board) = words.first().filter(|word| word.matches('/').count() >= 7) {
        let cause = "a line holds only one position".to_owned();
        return Err(Fault::Operation { opcode: excerpt(board), cause });
    }
    Ok((!words.is_empty()).then(|| Operation { opcode: words.remove(0), operands: words }))
}

/// The text up to the closing quote, and what follows that.
fn parse_string<'a>(text: &'a str, closing: &[char]) -> Option<(String, &'a str)> {
    let mut letters = text.chars();
    let mut string = String::new();
    loop {
        match letters.next()? {
            '\\' if letters.as_str().starts_with(['"', '\\']) => string.push(letters.next()?),
            letter if closing.contains(&letter) => return Some((string, letters.as_str())),
            letter => string.push(letter),
        }
    }
}
