//! The signs that books print for numeric annotation glyphs.

use std::fmt;

use crate::Color;

/// The signs of glyphs 1 to 6, which judge a move.
pub(super) const MOVE_SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// What a sign means after a move of White's and after one of Black's.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Glyph(u8, u8);

pub(super) const NOVELTY: Glyph = Glyph::numbered(146);

/// Each glyph with the spellings of its sign, of which we show the first.
#[rustfmt::skip]
const SIGNS: [(Glyph, &[&str]); 35] = [
    (Glyph(3, 3), &["‼"]), (Glyph(4, 4), &["⁇"]), (Glyph(5, 5), &["⁉"]), (Glyph(6, 6), &["⁈"]),
    (Glyph(7, 7), &["□", "◻"]), (Glyph(10, 10), &["="]), (Glyph(13, 13), &["∞"]),
    (Glyph(14, 14), &["+=", "+/=", "⩲"]), (Glyph(15, 15), &["=+", "=/+", "⩱"]),
    (Glyph(16, 16), &["±", "+/-"]), (Glyph(17, 17), &["∓", "-/+"]),
    (Glyph(18, 18), &["+−", "+-"]), (Glyph(19, 19), &["−+", "-+"]),
    (Glyph(20, 20), &["+−−", "+--"]), (Glyph(21, 21), &["−−+", "--+"]),
    // It is the side to move that is in zugzwang.
    (Glyph(23, 22), &["⨀", "⊙", "ʘ"]),
    (Glyph(26, 27), &["○", "◯"]), (Glyph(32, 33), &["↑↑", "⟳", "↻"]), (Glyph(36, 37), &["↑"]),
    (Glyph(40, 41), &["→"]), (Glyph(44, 45), &["=∞", "=/∞", "∞="]),
    (Glyph(132, 133), &["⇆", "⇄", "↹"]), (Glyph(138, 139), &["⊕", "⨁"]),
    (Glyph(140, 140), &["∆", "Δ", "△"]), (Glyph(141, 141), &["∇", "▽"]),
    (Glyph(142, 142), &["⌓", ">=", "≥"]), (Glyph(143, 143), &["≤", "<="]),
    (Glyph(145, 145), &["RR"]), (Glyph(239, 239), &["⇔"]), (Glyph(240, 240), &["⇗", "↗"]),
    (Glyph(241, 241), &["⊞"]), (Glyph(242, 242), &["⟫", "≫"]), (Glyph(243, 243), &["⟪", "≪"]),
    (Glyph(244, 244), &["✕"]), (Glyph(245, 245), &["⊥"]),
];

impl Glyph {
    pub const fn numbered(number: u8) -> Self {
        Self(number, number)
    }

    pub fn after_move_by(self, mover: Color) -> u8 {
        mover.pick(self.0, self.1)
    }

    pub fn judges_move(self) -> bool {
        (1..=6).contains(&self.0)
    }

    /// ChessBase prints these, such as "better is", before their move.
    fn is_prefix(self) -> bool {
        (140..=145).contains(&self.0)
    }
}

impl fmt::Display for Glyph {
    /// As its number, unless that depends on the side.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match glyph_sign(self.0).filter(|_| self.0 != self.1) {
            Some(sign) => formatter.write_str(sign),
            None => write!(formatter, "${}", self.0),
        }
    }
}

/// The sign of a numeric annotation glyph, such as `!?` for 5 and `±` for 16, if it has one.
pub fn glyph_sign(glyph: u8) -> Option<&'static str> {
    match glyph {
        1..=6 => Some(MOVE_SIGNS[usize::from(glyph) - 1]),
        _ if glyph == NOVELTY.0 => Some("N"),
        _ => spellings()
            .find(|&(_, Glyph(white, black))| glyph == white || glyph == black)
            .map(|(sign, _)| sign),
    }
}

fn spellings() -> impl Iterator<Item = (&'static str, Glyph)> {
    SIGNS.into_iter().flat_map(|(glyph, signs)| signs.iter().map(move |&sign| (sign, glyph)))
}

/// Takes a sign such as `⌓` off the start of a word.
pub(super) fn split_prefix(word: &str) -> (Option<Glyph>, &str) {
    if word.is_empty() || word.starts_with(|letter: char| letter.is_ascii_alphanumeric()) {
        return (None, word);
    }
    let mut prefixes = spellings().filter(|(_, glyph)| glyph.is_prefix());
    let found = prefixes.find_map(|(sign, glyph)| Some((Some(glyph), word.strip_prefix(sign)?)));
    found.unwrap_or((None, word))
}

/// Takes the signs off the end of a word. Each counts once, so a row of `=` is no annotation.
pub(super) fn split_suffixes(mut word: &str) -> (&str, Vec<Glyph>) {
    let mut glyphs = Vec::new();
    while let Some((rest, glyph)) = split_suffix(word).filter(|(_, it)| !glyphs.contains(it)) {
        glyphs.insert(0, glyph);
        word = rest;
    }
    (word, glyphs)
}

fn split_suffix(word: &str) -> Option<(&str, Glyph)> {
    // Most words are plain moves.
    if word.ends_with(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let rest = word.trim_end_matches(['!', '?']);
    // `???` says no more than `??`.
    let sign = &word[rest.len()..word.len().min(rest.len() + 2)];
    if let Some((number, _)) = (1..).zip(MOVE_SIGNS).find(|&(_, known)| known == sign) {
        return Some((rest, Glyph::numbered(number)));
    }
    let endings = spellings().filter(|&(sign, _)| sign != "RR" || word == sign);
    let splits = endings.filter_map(|(sign, glyph)| Some((word.strip_suffix(sign)?, glyph)));
    splits.min_by_key(|(rest, _)| rest.len())
}
