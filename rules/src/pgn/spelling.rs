//! Reading moves in a file's own spelling: its language, letter case and typography.

use super::PieceLetters;
use crate::{AnyPosition, Move, MoveError, Ranks, excerpt};

/// How one game or list spells its moves.
#[derive(Clone, Copy)]
pub(crate) struct Spelling {
    letters: PieceLetters,
    case: LetterCase,
}

/// Whether the writer tells the bishop's `Bxc6` from the pawn's `bxc6`.
#[derive(Clone, Copy, PartialEq)]
enum LetterCase {
    /// Some move is written like `Nf3`.
    Kept,
    /// None is, and some are written like `nf3` or `NF3`.
    Ignored,
    /// Every move could be a pawn's.
    Unknown,
}

impl Spelling {
    pub fn of<'a>(moves: impl Iterator<Item = &'a str>, letters: PieceLetters) -> Self {
        let could_begin_any = |first: char| matches!(plain(first), 'a'..='j' | 'O' | 'o' | 'Z');
        let mut case = LetterCase::Unknown;
        for text in moves.filter(|text| looks_like_move(text)) {
            match text.chars().next() {
                Some(first) if could_begin_any(first) || first == '0' => {}
                Some(first) if !first.is_lowercase() && text.contains(char::is_lowercase) => {
                    return Self { letters, case: LetterCase::Kept };
                }
                _ => case = LetterCase::Ignored,
            }
        }
        Self { letters, case }
    }

    /// The move or pass that a text names.
    pub fn read(self, position: &AnyPosition, text: &str, ranks: Ranks) -> Result<Move, MoveError> {
        let parse = |text: &str| {
            let english = plain_spelling(&self.letters.to_figurines(text));
            // German and Russian books put the colon of a capture last.
            position.parse_move_or_null(english.trim_end_matches([':', '+', '#']), ranks)
        };
        let written = parse(text);
        // Nobody writes `bb5` for a pawn.
        let is_doubled =
            matches!(text.as_bytes(), [first @ b'a'..=b'j', second, ..] if first == second);
        let is_settled = match (&written, self.case) {
            (Ok(_), _) if is_coordinates(text) => true,
            _ if is_doubled => false,
            (Err(MoveError::Malformed(_)), _) | (_, LetterCase::Ignored) => false,
            (Err(MoveError::Illegal(_)), LetterCase::Unknown) => false,
            _ => true,
        };
        let read = if is_settled {
            written
        } else {
            match (parse(&recased(text, false)), parse(&recased(text, true))) {
                (Ok(pawn), Ok(piece)) if pawn != piece && !is_doubled && !is_coordinates(text) => {
                    Err(MoveError::TwoReadings(String::new()))
                }
                (Ok(pawn), _) if is_coordinates(text) => Ok(pawn),
                (_, Ok(found)) | (Ok(found), _) => Ok(found),
                (Err(MoveError::Malformed(_)), piece) if written.is_err() => piece,
                (pawn, _) => written.or(pawn),
            }
        };
        read.map_err(|cause| cause.about(excerpt(text)))
    }
}

/// In lower case but for a promotion, and the first letter if that is a piece's.
fn recased(text: &str, is_piece: bool) -> String {
    let mut recased = String::new();
    let target_end = text.rfind(|letter: char| letter.is_ascii_digit());
    for (place, letter) in text.char_indices() {
        if is_piece && place == 0 || target_end.is_some_and(|end| place > end) {
            recased.extend(letter.to_uppercase());
        } else {
            recased.extend(letter.to_lowercase());
        }
    }
    recased
}

/// Such as `b1c3`, which is never a bishop's move from the first rank.
fn is_coordinates(text: &str) -> bool {
    let squares = text.split(|letter: char| !letter.is_ascii_digit());
    text.as_bytes().get(1).is_some_and(u8::is_ascii_digit)
        && squares.filter(|rank| !rank.is_empty()).count() == 2
}

/// Whether a word has the shape of a move in some language, on some board.
pub(crate) fn looks_like_move(word: &str) -> bool {
    let word = plain_spelling(word).to_lowercase();
    let word = word.trim_end_matches(['+', '#', ':']);
    if matches!(&*word.replace('0', "o"), "o-o" | "o-o-o" | "oo" | "ooo") {
        return true;
    }
    let Some(last_digit) = word.rfind(|letter: char| letter.is_ascii_digit()) else { return false };
    let (squares, promotion) = word.split_at(last_digit + 1);
    let before_rank = squares.strip_suffix("10").unwrap_or(&squares[..last_digit]);
    let Some(origin) = before_rank.strip_suffix(|file| matches!(file, 'a'..='j')) else {
        return false;
    };
    let letters = |text: &str| text.chars().filter(|&it| it.is_alphabetic() && it != 'x').count();
    letters(promotion) <= 1
        && letters(origin) <= if origin.is_ascii() { 2 } else { 3 }
        && word.chars().all(|letter| letter.is_alphanumeric() || "-:=/()".contains(letter))
}

/// Undoes what word processors do to dashes, dots and signs.
pub(super) fn plain_punctuation(letter: char) -> char {
    match letter {
        '–' | '—' | '−' | '‑' | '‐' | '‒' => '-',
        '…' => '.',
        '×' => 'x',
        '†' => '+',
        other => other,
    }
}

/// Also undoes figurines, and the Cyrillic and Greek letters that look like Latin ones.
pub(crate) fn plain_spelling(word: &str) -> String {
    word.chars().map(plain).collect()
}

fn plain(letter: char) -> char {
    match letter {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' | '\u{412}' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        '\u{41e}' | '\u{39f}' => 'O',
        '\u{43e}' | '\u{3bf}' => 'o',
        '\u{430}' => 'a',
        '\u{441}' => 'c',
        '\u{435}' => 'e',
        '\u{445}' => 'x',
        other => plain_punctuation(other),
    }
}
