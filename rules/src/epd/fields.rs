//! Splitting a line into its FEN and its operations.

use crate::excerpt;
use crate::pgn::spelling::{looks_like_move, plain_spelling};
use crate::pgn::{Fault, prose};

const OPENING_QUOTES: [char; 2] = ['"', '“'];
/// Those that we act on.
const OPCODES: [&str; 6] = ["id", "bm", "am", "dm", "hmvc", "fmvn"];

/// Such as `bm Nf3 e4`.
#[derive(Clone, Debug)]
pub(super) struct Operation {
    opcode: String,
    operands: Vec<String>,
}

/// The operands of an opcode in any letter case, as one text.
pub(super) fn text(operations: &[Operation], opcode: &str) -> Option<String> {
    let mut found = operations.iter().filter(|found| found.opcode.eq_ignore_ascii_case(opcode));
    found.next().map(|operation| operation.operands.join(" ").replace(char::is_control, " "))
}

/// Whether moves follow the FEN as if they were an operation.
pub(super) fn has_bare_moves(operations: &[Operation]) -> bool {
    operations.first().is_some_and(|first| {
        let is_comment = matches!(first.opcode.as_bytes(), [b'c' | b'D', b'0'..=b'9']);
        let opcode = first.opcode.rsplit('.').next().unwrap_or_default();
        let next = first.operands.first().filter(|_| opcode.is_empty());
        !is_comment && looks_like_move(next.map_or(opcode, String::as_str))
    })
}

/// The FEN, with counters even if the line has none, and the operations after it.
pub(super) fn split(line: &str) -> Result<(String, Vec<Operation>), Fault> {
    let (label, line) = split_label(&unquoted(line.trim()));
    let shapes: [fn(&str) -> bool; 6] =
        [|_| true, |_| true, |_| true, |_| true, is_counter, is_counter];
    let (mut fields, mut rest) = (Vec::new(), line.as_str());
    for fits in shapes {
        let end = rest.find(|letter: char| letter.is_whitespace() || ",;".contains(letter));
        let (field, after) = rest.split_at(end.unwrap_or(rest.len()));
        if field.is_empty() || field == "moves" || !fits(field) {
            break;
        }
        fields.push(plain_spelling(field));
        rest = after.trim_start();
    }
    let mut operations = parse_operations(rest)?;
    restate_mate(&mut operations);
    if !label.is_empty() {
        // An `id` of the line's own comes first, and so counts.
        operations.push(Operation { opcode: "id".to_owned(), operands: label });
    }
    if fields.len() == 4 {
        let counter =
            |opcode, default: &str| text(&operations, opcode).unwrap_or(default.to_owned());
        fields.extend([counter("hmvc", "0"), counter("fmvn", "1")]);
    }
    // A remark may begin with the same word.
    let moves = text(&operations, "moves")
        .filter(|moves| moves.contains(|letter: char| letter.is_ascii_digit() || letter == '-'));
    fields.extend(moves.map(|moves| format!("moves {moves}")));
    Ok((fields.join(" "), operations))
}

/// Splits off what stands before the FEN, such as `12.` or `FEN:`, and gives the words of it that
/// name the position.
fn split_label(line: &str) -> (Vec<String>, String) {
    let (label, rest) = line.split_at(prose::find_board(line, 6).unwrap_or(0));
    let rest = match label.chars().next_back() {
        Some('"') => rest.replacen("\"]", "\"", 1).replacen('"', ";", 1),
        Some(quote @ ('`' | '\'')) => rest.replacen(quote, ";", 1),
        Some(']') => rest.replacen("[/", ";", 1),
        _ => rest.to_owned(),
    };
    let words = label.split(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    let mut words: Vec<String> = words
        .map(|word| word.trim_matches(|letter: char| !letter.is_alphanumeric()).to_owned())
        .filter(|word| !matches!(&*word.to_lowercase(), "" | "fen" | "epd" | "position"))
        .collect();
    if words.iter().all(|word| word.parse::<u32>().is_ok()) {
        words.clear();
    }
    (words, rest)
}

/// The public mate suites write `dm 3` as `bm #3`.
fn restate_mate(operations: &mut Vec<Operation>) {
    let is_goal = |found: &&mut Operation| matches!(&*found.opcode.to_lowercase(), "bm" | "dm");
    let mut mates = Vec::new();
    for goal in operations.iter_mut().filter(is_goal) {
        let Some(place) = goal.operands.iter().position(|word| word.starts_with('#')) else {
            continue;
        };
        let operands = vec![goal.operands.remove(place)[1..].to_owned()];
        let mate = Operation { opcode: "dm".to_owned(), operands };
        if goal.operands.is_empty() { *goal = mate } else { mates.push(mate) }
    }
    operations.extend(mates);
}

fn is_counter(field: &str) -> bool {
    // `1.` begins moves.
    field.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-')
        && !field.contains('.')
}

/// A spreadsheet quotes a whole line, or the cell that holds the FEN.
fn unquoted(line: &str) -> String {
    let whole = || {
        let (inside, after) = line.strip_prefix('"')?.rsplit_once('"')?;
        Some((inside.replace("\"\"", "\""), after))
    };
    quoted_cell(line).or_else(whole).map_or(line.to_owned(), |(inside, after)| inside + after)
}

/// The contents of a spreadsheet's quoted cell, whose own quotes are doubled, and what follows it.
fn quoted_cell(text: &str) -> Option<(String, &str)> {
    let (mut inside, mut rest) = (String::new(), text.strip_prefix('"')?);
    loop {
        let (part, after) = rest.split_once('"')?;
        inside += part;
        let Some(more) = after.strip_prefix('"') else {
            return (after.is_empty() || after.starts_with([';', ',', '\t']))
                .then_some((inside, after));
        };
        inside.push('"');
        rest = more;
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ',' || letter == '|'
}

fn is_opcode(word: &str) -> bool {
    OPCODES.iter().any(|opcode| opcode.eq_ignore_ascii_case(word))
}

fn begins_operation(text: &str) -> bool {
    let end = |letter: char| !letter.is_ascii_alphabetic();
    let text = text.trim_start();
    let (word, after) = text.split_at(text.find(end).unwrap_or(0));
    is_opcode(word) && after.starts_with(char::is_whitespace)
}

fn parse_operations(text: &str) -> Result<Vec<Operation>, Fault> {
    let (mut operations, mut words) = (Vec::new(), Vec::<String>::new());
    let (mut rest, mut follows_string) = (text, false);
    loop {
        let gap;
        (gap, rest) = rest.split_at(rest.len() - rest.trim_start_matches(is_separator).len());
        // Tables have no semicolons, and people forget them. But a remark may hold any word.
        let is_new_cell = gap.contains(['\t', ',', '|']);
        let takes_no_text =
            |opcode: &String| is_opcode(opcode) && !opcode.eq_ignore_ascii_case("id");
        let may_end = words.len() != 1
            && (is_new_cell || follows_string || words.first().is_none_or(takes_no_text));
        let cell = may_end
            .then(|| quoted_cell(rest))
            .flatten()
            .filter(|(inside, _)| begins_operation(inside));
        if cell.is_some() || may_end && begins_operation(rest) {
            operations.extend(operation(std::mem::take(&mut words))?);
        }
        follows_string = rest.starts_with(OPENING_QUOTES);
        if let Some((inside, after)) = cell {
            operations.extend(parse_operations(&inside)?);
            rest = after;
        } else if let Some(quoted) = rest.strip_prefix(OPENING_QUOTES) {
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
    Ok((!words.is_empty()).then(|| Operation {
        opcode: words.remove(0).trim_end_matches(':').to_owned(),
        operands: words,
    }))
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
