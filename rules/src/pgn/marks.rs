//! The arrows and coloured squares that a comment draws with `[%cal]` and `[%csl]`.

use std::ops::Range;

use crate::pgn::commands::{Command, commands, without};
use crate::{Ranks, Size, Square};

const SQUARES: &str = "csl";
const ARROWS: &str = "cal";
/// Stands before each sentence of a review, unless it holds checksums.
const REVIEW: &str = "twofold";

/// A comment as its words and its drawing. Those of a [`Record`](super::Record) count ranks from 1,
/// whichever numbering its file has.
///
/// ```
/// use twofold_rules::pgn::MarkedComment;
/// use twofold_rules::{Ranks, Size};
///
/// let comment = MarkedComment::split("[%cal Ga9a10] It queens.", Size::Ten, Ranks::FromOne);
/// assert_eq!((&*comment.prose, comment.marks.len()), ("It queens.", 1));
/// assert_eq!(comment.join(Size::Ten, Ranks::FromZero), "It queens. [%cal Ga8a9]");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MarkedComment {
    /// All but the marks. Other commands stay here, and so does a drawing that cannot be read.
    pub prose: String,
    /// Each mark once.
    pub marks: Vec<Mark>,
}

/// An arrow, or a coloured square if both ends are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    /// Its colour.
    pub color: MarkColor,
    /// The arrow's tail.
    pub from: Square,
    /// The arrow's head.
    pub to: Square,
}

/// The colours that ChessBase, Lichess and python-chess share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MarkColor {
    /// `G`.
    Green,
    /// `R`.
    Red,
    /// `B`.
    Blue,
    /// `Y`.
    Yellow,
}

impl MarkedComment {
    /// Takes the marks out of a comment.
    pub fn split(comment: &str, size: Size, ranks: Ranks) -> Self {
        let (places, drawings): (Vec<_>, Vec<_>) = commands(comment)
            .filter_map(|command| Some((command.place.clone(), drawing(&command, size, ranks)?)))
            .unzip();
        let (mut marks, mut seen) = (drawings.concat(), std::collections::HashSet::new());
        marks.retain(|&mark| seen.insert(mark));
        Self { prose: without(comment, places), marks }
    }

    /// The comment again: the prose, the squares, and then the arrows.
    pub fn join(&self, size: Size, ranks: Ranks) -> String {
        let (squares, arrows): (Vec<Mark>, Vec<Mark>) =
            self.marks.iter().partition(|mark| mark.from == mark.to);
        let drawn: String = [(SQUARES, squares), (ARROWS, arrows)]
            .into_iter()
            .filter(|(_, marks)| !marks.is_empty())
            .map(|(name, marks)| command(name, &marks, size, ranks))
            .collect();
        format!("{} {drawn}", self.prose.trim()).trim().to_owned()
    }
}

impl Mark {
    /// Reads `Ge2e4` or `Rd5`.
    fn parse(text: &str, size: Size, ranks: Ranks) -> Option<Self> {
        let mut letters = text.chars();
        let letter = letters.next()?.to_ascii_uppercase();
        let color = MarkColor::ALL.into_iter().find(|color| color.letter() == letter)?;
        let squares = letters.as_str().to_ascii_lowercase();
        let (from, to) = squares.split_at(squares.rfind(char::is_alphabetic)?);
        let to = size.parse_square(to, ranks)?;
        let from = if from.is_empty() { to } else { size.parse_square(from, ranks)? };
        Some(Self { color, from, to })
    }

    fn text(self, size: Size, ranks: Ranks) -> String {
        let [from, to] = [self.from, self.to].map(|square| size.square_name(square, ranks));
        format!("{}{from}{}", self.color.letter(), if from == to { "" } else { &to })
    }
}

impl MarkColor {
    /// Every colour.
    pub const ALL: [Self; 4] = [Self::Green, Self::Red, Self::Blue, Self::Yellow];

    /// Its English name, in lower case.
    pub fn name(self) -> &'static str {
        ["green", "red", "blue", "yellow"][self as usize]
    }

    /// Its letter in PGN.
    pub(crate) fn letter(self) -> char {
        ['G', 'R', 'B', 'Y'][self as usize]
    }
}

/// The comment with its marks and a review's sentences on the same squares in another numbering,
/// and all else as it was.
pub(super) fn renumbered(comment: &str, size: Size, old: Ranks, new: Ranks) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    if size.first_rank_number(old) != size.first_rank_number(new) {
        for found in commands(comment) {
            let Range { start, end } = found.place;
            if let Some(marks) = drawing(&found, size, old) {
                text += &comment[copied..start];
                text += &command(found.name, &marks, size, new);
                copied = end;
            } else if found.name == REVIEW && !found.argument.contains('#') {
                let rest = &comment[end..];
                let Some(length) = rest.find(['.', '[']) else { continue };
                text += &comment[copied..end];
                text += &renumbered_words(&rest[..length], size, old, new);
                copied = end + length;
            }
        }
    }
    text + &comment[copied..]
}

/// Words with their squares and moves in another numbering. A rank is a number that follows the
/// letter of a file or a piece.
pub fn renumbered_words(words: &str, size: Size, old: Ranks, new: Ranks) -> String {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (mut text, mut rest) = (String::new(), words);
    while let Some(start) = rest.find(is_digit) {
        let end = rest[start..]
            .find(|letter| !is_digit(letter))
            .map_or(rest.len(), |length| start + length);
        let follows_letter = rest[..start].ends_with(|letter: char| {
            size.parse_file(letter).is_some() || letter.is_ascii_uppercase()
        });
        match size.parse_rank(&rest[start..end], old).filter(|_| follows_letter) {
            Some(rank) => {
                text += &format!("{}{}", &rest[..start], rank + size.first_rank_number(new))
            }
            None => text += &rest[..end],
        }
        rest = &rest[end..];
    }
    text + rest
}

/// The marks of a command, if it holds nothing else.
fn drawing(command: &Command, size: Size, ranks: Ranks) -> Option<Vec<Mark>> {
    if ![SQUARES, ARROWS].contains(&command.name) {
        return None;
    }
    let words = command.argument.split(',').flat_map(str::split_whitespace);
    words.map(|word| Mark::parse(word, size, ranks)).collect()
}

fn command(name: &str, marks: &[Mark], size: Size, ranks: Ranks) -> String {
    let marks: Vec<String> = marks.iter().map(|mark| mark.text(size, ranks)).collect();
    format!("[%{name} {}]", marks.join(","))
}
