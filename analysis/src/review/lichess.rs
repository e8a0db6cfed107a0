//! The verdicts that Lichess's computer analysis writes into a game. Ours take their place.

use std::ops::Range;

/// How each begins. It ends with a move and [`ENDING`], and may follow the scores in brackets.
const OPENINGS: [&str; 6] = [
    "Inaccuracy. ",
    "Mistake. ",
    "Blunder. ",
    "Checkmate is now unavoidable. ",
    "Lost forced checkmate sequence. ",
    "Not the best checkmate sequence. ",
];
const ENDING: &str = " was best.";
/// `?`, `??` and `?!`, which come with them.
pub const GLYPHS: [u8; 3] = [2, 4, 6];

/// The place of such a verdict in a comment, as in `(0.32 → -2.10) Blunder. Nc3 was best.`
pub fn verdict_in(comment: &str) -> Option<Range<usize>> {
    let comment = comment.replace('\n', " ");
    let end = comment.find(ENDING)?;
    let words = comment[..end].trim_end_matches(|letter: char| !letter.is_whitespace());
    let before = OPENINGS.iter().find_map(|opening| words.strip_suffix(opening))?;
    let scores =
        before.rfind('(').filter(|&start| before.ends_with(") ") && before[start..].contains('→'));
    Some(scores.unwrap_or(before.len())..end + ENDING.len())
}
