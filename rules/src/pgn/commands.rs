//! The commands in comments.

use std::ops::Range;

/// A command in a PGN comment, such as `[%clk 0:03:00]`.
pub struct Command<'a> {
    /// Where it stands, with its brackets.
    pub place: Range<usize>,
    /// The word after `%`.
    pub name: &'a str,
    /// The rest, without the white space around it.
    pub argument: &'a str,
}

/// The commands of a comment, in their order.
pub fn commands(comment: &str) -> impl Iterator<Item = Command<'_>> {
    comment.match_indices("[%").filter_map(|(start, _)| command_at(comment, start))
}

pub(crate) fn command_at(comment: &str, start: usize) -> Option<Command<'_>> {
    let rest = comment[start..].strip_prefix("[%")?;
    let (inside, after) = rest.split_at(rest.find(['[', ']'])?);
    let end = comment.len() - after.strip_prefix(']')?.len();
    let (name, argument) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
    Some(Command { place: start..end, name, argument: argument.trim() })
}

/// A text with these places cut out, and one space or line break left for each gap.
pub fn without(text: &str, mut places: Vec<Range<usize>>) -> String {
    places.sort_by_key(|place| place.start);
    let (mut kept, mut start, mut is_broken) = (String::new(), 0, false);
    for place in places.into_iter().chain(std::iter::once(text.len()..text.len())) {
        let part = text.get(start..place.start).unwrap_or_default();
        let (words, leading) = (part.trim(), part.len() - part.trim_start().len());
        is_broken |= part[..leading].contains('\n');
        if !words.is_empty() {
            kept.extend((!kept.is_empty()).then_some(if is_broken { '\n' } else { ' ' }));
            kept += words;
            is_broken = part[leading + words.len()..].contains('\n');
        }
        start = start.max(place.end);
    }
    kept
}
