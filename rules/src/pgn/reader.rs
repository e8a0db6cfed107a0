//! The stream of games in a file.

use std::io::Read;

use super::draft::Draft;
use super::lexer::{Lexer, Located, Token};
use super::lines::Lines;
use super::setup::DERIVED_TAGS;
use super::spelling::plain_spelling;
use super::{Defaults, Fault, GameResult, Notice, ReadError, Record};
use crate::excerpt;

/// A game as it was found in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The game.
    pub record: Record,
    /// The line on which it begins, from 1.
    pub line: u64,
    /// What the user should know about how it was read.
    pub notices: Vec<Notice>,
}

/// An iterator over the games of a PGN file, which holds one game at a time and does its own
/// buffering. A bad game is one error, and the games after it still come.
pub struct Reader<R> {
    tokens: Lexer<R>,
    /// The token that ended the last game.
    held: Option<Located>,
    draft: Draft,
    defaults: Defaults,
    /// Whether words in a variation cost only the rest of it, and not the game.
    is_lenient: bool,
    has_found_game: bool,
}

impl<R: Read> Reader<R> {
    /// Reads any encoding. For a file from a user, [`Input::detect`](super::Input::detect) forgives
    /// more.
    pub fn new(input: R, defaults: Defaults) -> Self {
        Self::from_lines(Lines::new(input, &defaults), defaults, false)
    }

    pub(super) fn from_lines(lines: Lines<R>, defaults: Defaults, is_lenient: bool) -> Self {
        let (tokens, draft) = (Lexer::new(lines), Draft::default());
        Self { tokens, held: None, draft, defaults, is_lenient, has_found_game: false }
    }

    /// Ends the current game. Gives `None` if the text held no game, or its error was already
    /// reported.
    fn finish(&mut self, successor: Draft) -> Option<Result<Entry, ReadError>> {
        let draft = std::mem::replace(&mut self.draft, successor);
        self.has_found_game |= draft.line.is_some();
        let line = draft.line.filter(|_| !draft.is_refused)?;
        Some(draft.into_entry(line, &self.defaults, self.is_lenient).map(|mut entry| {
            entry.notices.splice(..0, self.tokens.lines.take_notices());
            entry
        }))
    }

    /// A file of nothing but skipped text must not pass for an empty one.
    fn only_text(&mut self) -> Option<ReadError> {
        let notices = self.tokens.lines.take_notices();
        notices.into_iter().find_map(|notice| match notice {
            Notice::SkippedText { line, text, .. } if !self.has_found_game => {
                Some(Fault::OnlyText(text).at(line))
            }
            _ => None,
        })
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(token) = self.held.take().or_else(|| self.tokens.next(self.draft.place())) {
            if self.draft.ends_before(&token) {
                self.held = Some(token);
                let successor = self.draft.successor();
                if let Some(item) = self.finish(successor) {
                    return Some(item);
                }
            } else if let Err(error) = self.draft.add(token) {
                return Some(Err(error));
            }
        }
        self.finish(Draft::default()).or_else(|| self.only_text().map(Err))
    }
}

impl Draft {
    fn into_entry(
        mut self,
        line: u64,
        defaults: &Defaults,
        is_lenient: bool,
    ) -> Result<Entry, ReadError> {
        self.check_variations_closed()?;
        let mut notices = std::mem::take(&mut self.notices);
        let result = self.settle_result(&mut notices);
        let start = self.start(defaults, &mut notices)?;
        let (main_line, remarks) = (self.main_line(&start, defaults, is_lenient))
            .map_err(|stop| self.with_advice(stop, &start, defaults))?;
        notices.extend(remarks);
        let has_foreign_rules = self.own_rules().is_none();
        let mut tags = self.tags;
        for name in DERIVED_TAGS.into_iter().filter(|&name| name != "Rules" || !has_foreign_rules) {
            tags.remove(name);
        }
        Ok(Entry { record: Record { tags, start, main_line, result }, line, notices })
    }

    fn settle_result(&mut self, notices: &mut Vec<Notice>) -> GameResult {
        let written = self.known_tag("Result").map(|(text, _)| text.to_owned());
        let tag = written.as_deref().and_then(GameResult::parse);
        if let (Some(written), None) = (written, tag) {
            self.drop_last_move_if(&written);
            notices.push(Notice::StrangeResult(excerpt(&written)));
        }
        match (tag.unwrap_or_default(), self.result.or_else(|| self.result_in_last_comment())) {
            (GameResult::Unknown, marker) => marker.unwrap_or_default(),
            (tag, Some(GameResult::Unknown)) => tag,
            (tag, Some(marker)) => {
                notices.extend((marker != tag).then_some(Notice::OverruledResult(tag)));
                marker
            }
            (tag, None) => {
                notices.push(Notice::CutShort);
                tag
            }
        }
    }

    /// A last word that repeats the `Result` tag is no move, though `0-0` looks like one.
    fn drop_last_move_if(&mut self, result: &str) {
        let is_word = |next: &Located| !matches!(next.token, Token::Comment(_) | Token::Glyph(_));
        let result = plain_spelling(result).replace(' ', "").replace(':', "-");
        if let Some(last) = self.movetext.iter().rposition(is_word)
            && matches!(&self.movetext[last].token, Token::Move(text) if *text == result)
            && self.movetext[last].number.is_none()
            && self.result.is_none()
        {
            self.movetext.remove(last);
        }
    }

    fn result_in_last_comment(&self) -> Option<GameResult> {
        let Token::Comment(text) = &self.movetext.last()?.token else { return None };
        GameResult::parse(text)
    }
}
