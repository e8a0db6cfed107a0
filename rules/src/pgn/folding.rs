//! Breaking a long comment into lines, so that the reader can tell those breaks from the author's.
//!
//! As in a mail header, a line is folded before a space, which then begins the next line. So no
//! line of the comment can pass for a tag or an escape line either.

use crate::pgn::commands::command_at;

pub(super) const LINE_WIDTH: usize = 79;

pub(super) fn width(text: &str) -> usize {
    text.chars().count()
}

/// Folds a text that begins a line. A word or command that is longer than a line stays whole.
pub(super) fn fold(text: &str) -> String {
    let fold_line = |line: &str| {
        let (mut folded, mut column, mut rest) = (String::new(), 0, line.trim_end());
        while !rest.is_empty() {
            let word = first_word(rest);
            if column > 0 && column + width(word) > LINE_WIDTH {
                folded.push('\n');
                column = 0;
            }
            folded += word;
            column += width(word);
            rest = &rest[word.len()..];
        }
        folded
    };
    text.split('\n').map(fold_line).collect::<Vec<_>>().join("\n")
}

/// Whether the break between two lines of a file is one that [`fold`] would have made.
pub(super) fn is_folded(line: &str, next: &str) -> bool {
    next.starts_with(' ')
        && [line, next].iter().all(|text| !text.trim().is_empty())
        && width(line.trim_end()) + width(first_word(next)) > LINE_WIDTH
}

/// With the spaces before it. Other programs may not find a command that is broken in two.
fn first_word(text: &str) -> &str {
    let mut end = text.len() - text.trim_start().len();
    while let Some(letter) = text[end..].chars().next().filter(|&letter| letter != ' ') {
        end = command_at(text, end).map_or(end + letter.len_utf8(), |command| command.place.end);
    }
    &text[..end]
}
