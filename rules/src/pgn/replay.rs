//! Checking a game's moves, and finding out how it numbers ten ranks.

use super::draft::Draft;
use super::lexer::{Located, Token};
use super::{Fault, Line, Notice, Ply, ReadError, move_number};
use crate::{AnyPosition, Move, Ranks, Size};

/// How XBoard begins the diagram that it puts before the moves.
const XBOARD_DIAGRAM: &str = "--------------";

impl Draft {
    /// The tree of moves, in the numbering that the user, the file or the moves themselves give.
    pub fn main_line(
        &self,
        start: &AnyPosition,
        ranks: Option<Ranks>,
        notices: &mut Vec<Notice>,
    ) -> Result<Line, ReadError> {
        let replay = |ranks| {
            let mut replay = Replay { tokens: self.movetext.iter(), ranks };
            (replay.line(start), replay.tokens.len())
        };
        let only_way = (start.size() == Size::Eight).then_some(Ranks::FromOne);
        if let Some(ranks) = only_way.or(ranks).or_else(|| self.marked_ranks()) {
            return replay(ranks).0;
        }
        match (replay(Ranks::FromOne), replay(Ranks::FromZero)) {
            ((Ok(from_one), _), (from_zero, _)) => {
                if from_zero.is_ok_and(|from_zero| from_zero != from_one) {
                    notices.push(Notice::BothNumberings);
                }
                Ok(from_one)
            }
            (_, (Ok(from_zero), _)) => Ok(from_zero),
            // The numbering that got further is the likelier one, and so is its error.
            ((from_one, unread_one), (from_zero, unread_zero)) => {
                if unread_zero < unread_one {
                    from_zero
                } else {
                    from_one
                }
            }
        }
    }

    fn marked_ranks(&self) -> Option<Ranks> {
        let has_diagram = self.movetext.first().is_some_and(
            |first| matches!(&first.token, Token::Comment(text) if text.starts_with(XBOARD_DIAGRAM)),
        );
        match self.known_tag("FirstRank") {
            Some(("1", _)) => Some(Ranks::FromOne),
            Some(("0", _)) => Some(Ranks::FromZero),
            _ => (has_diagram || self.known_tag("VariantMen").is_some()).then_some(Ranks::FromZero),
        }
    }
}

struct Replay<'a> {
    tokens: std::slice::Iter<'a, Located>,
    ranks: Ranks,
}

impl Replay<'_> {
    /// Reads to the end of a line. The draft has checked the brackets and how deep they nest.
    fn line(&mut self, start: &AnyPosition) -> Result<Line, ReadError> {
        let mut line = Line::default();
        let (mut before, mut position) = (None, start.clone());
        // ChessBase puts some glyphs, such as "better is", before their move.
        let mut early_glyphs = Vec::new();
        while let Some(next) = self.tokens.next() {
            match &next.token {
                Token::Move(text) => {
                    let chosen =
                        self.parse(&position, text).map_err(|fault| fault.at(next.line))?;
                    line.plies.push(Ply {
                        glyphs: std::mem::take(&mut early_glyphs),
                        ..Ply::new(chosen)
                    });
                    let after = position.after(chosen);
                    before = Some(std::mem::replace(&mut position, after));
                }
                Token::Glyph(glyph) => {
                    line.plies
                        .last_mut()
                        .map_or(&mut early_glyphs, |ply| &mut ply.glyphs)
                        .push(*glyph);
                }
                Token::Comment(text) => line.last_comments().push(text.clone()),
                Token::Open => {
                    let before = before.as_ref().ok_or(Fault::EarlyVariation.at(next.line))?;
                    add_variation(&mut line, self.line(before)?);
                }
                Token::Close => break,
                _ => {}
            }
        }
        Ok(line)
    }

    fn parse(&self, position: &AnyPosition, text: &str) -> Result<Move, Fault> {
        position.parse_move_or_pass(text, self.ranks).map_err(|cause| {
            let numbering = match (position.size(), self.ranks) {
                (Size::Eight, _) => "",
                (Size::Ten, Ranks::FromZero) => " with ranks 0-9",
                (Size::Ten, Ranks::FromOne) => " with ranks 1-10",
            };
            let reading = format!("{}{numbering}", position.variant());
            Fault::Move { number: move_number(position), cause, reading }
        })
    }
}

/// Brackets with no move in them hold only comments.
fn add_variation(line: &mut Line, variation: Line) {
    match line.plies.last_mut() {
        Some(ply) if !variation.plies.is_empty() => ply.variations.push(variation),
        _ => line.last_comments().extend(variation.introduction),
    }
}
