//! The words between brackets: move numbers, moves, signs and results, however they are spelled.

use super::lexer::Token;
use super::{Fault, GameResult};
use crate::excerpt;

/// The signs of glyphs 1 to 6.
pub(super) const MOVE_SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// Other signs with their glyphs; of two that end alike, the longer comes first.
#[rustfmt::skip]
const OTHER_SIGNS: [(&str, u8); 19] = [
    ("+/=", 14), ("=/+", 15), ("+/-", 16), ("-/+", 17), ("+=", 14), ("=+", 15), ("+-", 18),
    ("-+", 19), ("=", 10), ("∞", 13), ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17), ("□", 7),
    ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6),
];
const NOVELTY: u8 = 146;

/// The tokens of one word, such as `12.Nf3!?`.
pub(super) fn tokens(word: &str) -> Vec<Token> {
    if let Some(result) = GameResult::parse(word) {
        return vec![Token::Result(result)];
    }
    if let Some(digits) = word.strip_prefix('$') {
        let malformed = || Token::Bad(Fault::Glyph(excerpt(word)));
        return vec![digits.parse().map_or_else(|_| malformed(), Token::Glyph)];
    }
    let word = plain_spelling(word);
    let (number, rest) = split_number(&word);
    let (text, glyphs) = split_signs(rest);
    let played = match text {
        "" | "e.p" | "ep" | "+" | "#" => None,
        "N" => Some(Token::Glyph(NOVELTY)),
        _ => Some(Token::Move(without_en_passant(text))),
    };
    let first = (number == "1").then_some(Token::FirstMoveNumber);
    first.into_iter().chain(played).chain(glyphs.into_iter().map(Token::Glyph)).collect()
}

/// Whether a word is a move number and nothing else, so that `)` after it closes no variation.
pub(super) fn is_move_number(word: &str) -> bool {
    matches!(split_number(word), (number, "") if !number.is_empty())
}

/// Undoes what word processors and figurine fonts do to a move.
pub(crate) fn plain_spelling(word: &str) -> String {
    let plain = |letter| match letter {
        '–' | '—' | '−' | '‑' => '-',
        '…' => '.',
        '×' => 'x',
        '†' => '+',
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        other => other,
    };
    word.chars().map(plain).collect()
}

/// Splits off a move number, and drops the dots around the rest.
fn split_number(word: &str) -> (&str, &str) {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    // `0-0` is a move, and so is the `0000` of UCI.
    if word.starts_with('0') && !rest.starts_with('.') {
        return ("", word);
    }
    (&word[..word.len() - rest.len()], rest.trim_matches('.'))
}

fn split_signs(word: &str) -> (&str, Vec<u8>) {
    let other =
        OTHER_SIGNS.iter().find_map(|&(sign, glyph)| Some((word.strip_suffix(sign)?, glyph)));
    let rest = other.map_or(word, |(rest, _)| rest);
    let text = rest.trim_end_matches(['!', '?']);
    // `???` says no more than `??`.
    let sign = &rest[text.len()..rest.len().min(text.len() + 2)];
    let judgement = (1..).zip(MOVE_SIGNS).find(|&(_, known)| known == sign);
    (
        text,
        judgement
            .map(|(glyph, _)| glyph)
            .into_iter()
            .chain(other.map(|(_, glyph)| glyph))
            .collect(),
    )
}

fn without_en_passant(text: &str) -> String {
    let bare = text.trim_end_matches(['+', '#']);
    let capture = ["e.p.", "e.p", "ep"].iter().find_map(|suffix| bare.strip_suffix(suffix));
    capture.filter(|capture| capture.contains('x')).unwrap_or(text).to_owned()
}
