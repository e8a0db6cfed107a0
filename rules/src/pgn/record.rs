//! A game as PGN holds it: tags, a tree of moves with comments, and a result.

use std::fmt;

use super::spelling::plain_punctuation;
use crate::{AnyPosition, Color, Game, Move};

/// A game with all that is said about it. Every move must be legal where it stands.
///
/// The [marks](super::MarkedComment) in its comments count ranks from 1, whatever the file does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The tags, without those that the other fields decide: `Result`, `FEN`, `Variant` and so on.
    pub tags: Tags,
    /// The position before the first move, which also gives the variant.
    pub start: AnyPosition,
    /// The moves that were played.
    pub main_line: Line,
    /// How the game ended.
    pub result: GameResult,
    /// The lines that begin with `%` before the first move, each without that sign.
    pub escape_lines: Vec<String>,
}

/// The main line, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The comments before the first move.
    pub introduction: Vec<String>,
    /// The moves.
    pub plies: Vec<Ply>,
    /// The comments after a variation's closing bracket.
    pub afterword: Vec<String>,
}

/// One move of a [`Line`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The move; [`Move::NULL`] for a null move.
    pub chosen: Move,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub glyphs: Vec<u8>,
    /// The comments after the move.
    pub comments: Vec<String>,
    /// Lines that could have been played in its place.
    pub variations: Vec<Line>,
    /// The lines that begin with `%` after the move, each without that sign.
    pub escape_lines: Vec<String>,
}

/// How a game ended. It prints as PGN has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `*`: unfinished or not known.
    #[default]
    Unknown,
}

/// Tag pairs in their order. Names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Record {
    /// A game with no tags or comments. The result is the one that the rules give, if any.
    pub fn from_game(game: &Game) -> Self {
        let outcome = game.outcome();
        Self {
            tags: Tags::default(),
            start: game.start().clone(),
            main_line: Line::from_moves(game.moves()),
            result: outcome.map_or(GameResult::Unknown, |end| GameResult::decided(end.winner())),
            escape_lines: Vec::new(),
        }
    }

    /// The main line, played out.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        self.main_line.plies.iter().for_each(|ply| game.play(ply.chosen));
        game
    }
}

impl Line {
    /// A line with no comments or variations.
    pub fn from_moves(moves: &[Move]) -> Self {
        Self { plies: moves.iter().copied().map(Ply::new).collect(), ..Self::default() }
    }

    /// The list that takes a comment at the current end of the line.
    pub(super) fn last_comments(&mut self) -> &mut Vec<String> {
        let Some(ply) = self.plies.last_mut() else { return &mut self.introduction };
        ply.variations.last_mut().map_or(&mut ply.comments, |variation| &mut variation.afterword)
    }
}

impl Ply {
    /// A move with nothing said about it.
    pub fn new(chosen: Move) -> Self {
        Self {
            chosen,
            glyphs: Vec::new(),
            comments: Vec::new(),
            variations: Vec::new(),
            escape_lines: Vec::new(),
        }
    }
}

impl GameResult {
    /// A win for that side, or a draw.
    pub fn decided(winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, Self::Win)
    }

    /// The result that prints as exactly this text.
    pub fn from_standard(text: &str) -> Option<Self> {
        Self::parse(text).filter(|result| result.to_string() == text)
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let letters =
            text.trim().trim_end_matches('.').chars().filter(|letter| !letter.is_whitespace());
        match &*letters.map(plain_punctuation).collect::<String>().replace(':', "-") {
            "1-0" => Some(Self::Win(Color::White)),
            "0-1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "1/2" | "½-½" | "½" | "0.5-0.5" => Some(Self::Draw),
            "*" => Some(Self::Unknown),
            _ => None,
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Win(winner) => winner.pick("1-0", "0-1"),
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        })
    }
}

impl Tags {
    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.place(name).map(|place| self.0[place].1.as_str())
    }

    /// Adds a tag, or changes its value.
    pub fn set(&mut self, name: &str, value: impl fmt::Display) {
        match self.place(name) {
            Some(place) => self.0[place].1 = value.to_string(),
            None => self.0.push((name.to_owned(), value.to_string())),
        }
    }

    /// Takes a tag out, and gives its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.place(name).map(|place| self.0.remove(place).1)
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
    }
}
