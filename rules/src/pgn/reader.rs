//! The stream of games in a file.

use std::io::Read;

use super::draft::Draft;
use super::lexer::{Lexer, Located, Token};
use super::lines::Lines;
use super::setup::DERIVED_TAGS;

use super::{Defaults, Fault, Notice, ReadError, Record};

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

    has_found_game: bool,
}

impl<R: Read> Reader<R> {
    /// Reads any encoding.
    pub fn new(input: R, defaults: Defaults) -> Self {
        Self::from_lines(Lines::new(input, &defaults), defaults)
    }

    pub(super) fn from_lines(lines: Lines<R>, defaults: Defaults) -> Self {
        let (tokens, draft) = (Lexer::new(lines), Draft::default());
        Self { tokens, held: None, draft, defaults, has_found_game: false }
    }

    /// Ends the current game. Gives `None` if the text held no game, or its error was already
    /// reported.
    fn finish(&mut self, successor: Draft) -> Option<Result<Entry, ReadError>> {
        let draft = std::mem::replace(&mut self.draft, successor);
        self.has_found_game |= draft.line.is_some();
        let line = draft.line.filter(|_| !draft.is_refused)?;
        let precedes_tags = matches!(self.held, Some(Located { token: Token::Tag(..), .. }));
        let title = (precedes_tags && draft.could_be_title())
            .then(|| draft.move_texts().collect::<Vec<_>>().join(" "))
            .map(|title| (title, draft.escape_lines.clone()));
        let entry = draft.into_entry(line, &self.defaults);
        let lines = &mut self.tokens.lines;
        let is_only_moves = |entry: &Entry| {
            let has_words =
                entry.notices.iter().any(|notice| matches!(notice, Notice::SkippedText { .. }));
            !(has_words || lines.has_passed_over(line) || entry.record.main_line.plies.is_empty())
        };
        if let Some((title, escape_lines)) =
            title.filter(|_| !entry.as_ref().is_ok_and(is_only_moves))
        {
            lines.pass_over(line, &title);
            self.draft.escape_lines.splice(..0, escape_lines);
            return None;
        }
        Some(entry.map_err(|error| lines.with_guess(error)).map(|mut entry| {
            entry.notices.splice(..0, lines.take_notices());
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
    fn into_entry(mut self, line: u64, defaults: &Defaults) -> Result<Entry, ReadError> {
        self.check_variations_closed()?;
        let mut notices = std::mem::take(&mut self.notices);
        self.drop_dashes();
        let result = self.settle_result(&mut notices);
        let escape_lines = self.take_first_escape_lines();
        let start = self.start(defaults, &mut notices)?;
        let (main_line, remarks) = (self.main_line(&start, defaults))
            .map_err(|stop| self.with_advice(stop, &start, defaults))?;
        notices.extend(remarks);
        notices.extend(
            self.could_be_dutch(&start, defaults, &main_line).then_some(Notice::PawnOrKnight),
        );
        let has_foreign_rules = self.own_rules().is_none();
        let mut tags = self.tags;
        tags.restore_time_controls();
        for name in DERIVED_TAGS.into_iter().filter(|&name| name != "Rules" || !has_foreign_rules) {
            tags.remove(name);
        }
        Ok(Entry { record: Record { tags, start, main_line, result, escape_lines }, line, notices })
    }
}
