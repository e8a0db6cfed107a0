//! Checking a game's moves, and building their tree.

use super::draft::{Draft, EscapeLine};
use super::glyphs::Glyph;
use super::lexer::{Located, MoveNumber, Token, is_separator};
use super::spelling::Spelling;
use super::{Defaults, Fault, Line, Notice, Ply, ReadError, marks, move_number, words};
use crate::{AnyPosition, Move, MoveError, Ranks, Size};

/// The main line with a notice for each variation that breaks off, or why the game does.
pub(super) type Replayed = Result<(Line, Vec<Notice>), Stop>;

pub(super) struct Stop {
    pub error: ReadError,
    /// How many tokens follow the fault.
    pub unread: usize,
}

impl Draft {
    pub fn replay(&self, start: &AnyPosition, ranks: Ranks, spelling: Spelling) -> Replayed {
        let tokens = self.movetext.iter();
        let mut replay = Replay {
            tokens,
            escape_lines: &self.escape_lines,
            ranks,
            spelling,
            early_glyphs: Vec::new(),
            notices: Vec::new(),
        };
        match replay.line(start, false) {
            Ok(line) => Ok((line, replay.notices)),
            Err(error) => Err(Stop { error, unread: replay.tokens.len() }),
        }
    }
}

/// The position after a plain list of moves, with or without their numbers.
pub(crate) fn read_moves(
    start: AnyPosition,
    text: &str,
    defaults: &Defaults,
) -> Result<AnyPosition, Fault> {
    let tokens: Vec<Token> = text.split(is_separator).flat_map(words::tokens).collect();
    let mut texts = tokens.iter().filter_map(Token::as_move);
    let spelling = Spelling::of(texts.clone(), defaults.piece_letters);
    let ranks = defaults.ranks.unwrap_or_default();
    texts.try_fold(start, |position, text| match spelling.read(&position, text, ranks) {
        Ok(chosen) => Ok(position.after(chosen)),
        Err(cause) => Err(fault(&position, cause, ranks)),
    })
}

struct Replay<'a> {
    tokens: std::slice::Iter<'a, Located>,
    /// Those that no move has taken yet.
    escape_lines: &'a [EscapeLine],
    ranks: Ranks,
    spelling: Spelling,
    /// Those that wait for a move. ChessBase puts some, such as "better is", before theirs.
    early_glyphs: Vec<Glyph>,
    notices: Vec<Notice>,
}

impl<'a> Replay<'a> {
    /// Reads to the end of a line. The draft has checked the brackets and how deep they nest.
    fn line(&mut self, start: &AnyPosition, is_variation: bool) -> Result<Line, ReadError> {
        let mut line = Line::default();
        let (mut last, mut position) = (None, start.clone());
        let (size, ranks) = (start.size(), self.ranks);
        let comment = |text: &str| marks::renumbered(text, size, ranks, Ranks::FromOne);
        while let Some(next) = self.tokens.next() {
            self.place_escape_lines(&mut line, next.line);
            match &next.token {
                Token::Move(text) => match self.spelling.read(&position, text, self.ranks) {
                    Ok(chosen) => {
                        line.plies.push(Ply::new(chosen));
                        let after = position.after(chosen);
                        last = Some((std::mem::replace(&mut position, after), chosen));
                    }
                    Err(cause) => {
                        let error = fault(&position, cause, self.ranks).at(next.line);
                        if !is_variation {
                            return Err(error);
                        }
                        self.early_glyphs.clear();
                        self.notices.push(Notice::BadVariation(error.to_string()));
                        line.last_comments().push(comment(&self.rest_as_text(next)));
                        break;
                    }
                },
                Token::Glyph(glyph) => self.early_glyphs.push(*glyph),
                Token::Comment(text) => line.last_comments().push(comment(text)),
                Token::Open => {
                    let (before, chosen) =
                        last.as_ref().ok_or(Fault::EarlyVariation.at(next.line))?;
                    add_variation(&mut line, self.variation(before, *chosen, &position)?);
                }
                Token::Close => break,
                _ => {}
            }
            // Also those of brackets with no move in them, as in `f6 (?)`.
            if let Some(ply) = line.plies.last_mut() {
                let glyphs = self.early_glyphs.drain(..);
                ply.glyphs.extend(glyphs.map(|glyph| glyph.after_move_by(!position.turn())));
            }
        }
        if !is_variation {
            self.place_escape_lines(&mut line, u64::MAX);
        }
        Ok(line)
    }

    /// Gives the last move, if there is one, the escape lines above a line of the file.
    fn place_escape_lines(&mut self, line: &mut Line, end: u64) {
        let Some(ply) = line.plies.last_mut() else { return };
        let count = self.escape_lines.partition_point(|escape| escape.line < end);
        let (above, below) = self.escape_lines.split_at(count);
        ply.escape_lines.extend(above.iter().map(|escape| escape.text.clone()));
        self.escape_lines = below;
    }

    /// PGN has no continuations, so one becomes a variation that begins with the move played.
    fn variation(
        &mut self,
        before: &AnyPosition,
        played: Move,
        after: &AnyPosition,
    ) -> Result<Line, ReadError> {
        if !self.is_continuation(before, after) {
            return self.line(before, true);
        }
        let mut line = self.line(after, true)?;
        if !line.plies.is_empty() {
            let comments = std::mem::take(&mut line.introduction);
            line.plies.insert(0, Ply { comments, ..Ply::new(played) });
        }
        Ok(line)
    }

    /// Whether the bracket ahead goes on from the last move, and does not replace it. Only its
    /// first move is tried, since trying whole nested variations would take exponential time.
    fn is_continuation(&self, before: &AnyPosition, after: &AnyPosition) -> bool {
        let first = self
            .tokens
            .clone()
            .find(|next| !matches!(next.token, Token::Comment(_) | Token::Glyph(_)));
        let Some(Located { token: Token::Move(text), number, .. }) = first else { return false };
        let is_legal = |position| self.spelling.read(position, text, self.ranks).is_ok();
        let is_numbered = |position: &AnyPosition| {
            *number == Some(MoveNumber(position.fullmove_number(), position.turn()))
        };
        if is_numbered(after) {
            is_legal(after) || !is_legal(before)
        } else {
            !is_numbered(before) && !is_legal(before) && is_legal(after)
        }
    }

    /// Takes the rest of a variation, from this token to its closing bracket.
    fn rest_as_text(&mut self, first: &'a Located) -> String {
        let (mut words, mut depth) = (Vec::new(), 0);
        for next in std::iter::once(first).chain(self.tokens.by_ref()) {
            words.extend(
                next.number
                    .map(|MoveNumber(number, side)| format!("{number}{}", side.pick(".", "..."))),
            );
            words.push(match &next.token {
                Token::Close if depth == 0 => break,
                Token::Close => {
                    depth -= 1;
                    ")".to_owned()
                }
                Token::Open => {
                    depth += 1;
                    "(".to_owned()
                }
                Token::Move(text) | Token::Comment(text) => text.clone(),
                Token::Glyph(glyph) => glyph.to_string(),
                Token::Result(result) => result.to_string(),
                _ => continue,
            });
        }
        words.join(" ")
    }
}

fn fault(position: &AnyPosition, cause: MoveError, ranks: Ranks) -> Fault {
    let numbering = match (position.size(), ranks) {
        (Size::Eight, _) => "",
        (Size::Ten, Ranks::FromZero) => " with ranks 0-9",
        (Size::Ten, Ranks::FromOne) => " with ranks 1-10",
    };
    let reading = format!("{}{numbering}", position.variant());
    Fault::Move { number: move_number(position), cause, reading }
}

/// Brackets with no move in them hold only comments.
fn add_variation(line: &mut Line, variation: Line) {
    match line.plies.last_mut() {
        Some(ply) if !variation.plies.is_empty() => ply.variations.push(variation),
        _ => line.last_comments().extend(variation.introduction),
    }
}
