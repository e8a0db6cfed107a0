//! The stream of games in a file.

use std::io::Read;

use super::draft::Draft;
use super::lexer::{Lexer, Located};
use super::lines::Lines;
use super::setup::DERIVED_TAGS;
use super::{Defaults, GameResult, Notice, ReadError, Record};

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
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, UTF-16 or Latin-1.
    pub fn new(input: R, defaults: Defaults) -> Self {
        Self::from_lines(Lines::new(input), defaults)
    }

    pub(super) fn from_lines(lines: Lines<R>, defaults: Defaults) -> Self {
        Self { tokens: Lexer::new(lines), held: None, draft: Draft::default(), defaults }
    }

    /// Ends the current game. Gives `None` if the text held no game, or its error was already
    /// reported.
    fn finish(&mut self, successor: Draft) -> Option<Result<Entry, ReadError>> {
        let draft = std::mem::replace(&mut self.draft, successor);
        let line = draft.line.filter(|_| !draft.is_refused)?;
        Some(draft.into_entry(line, &self.defaults))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(token) = self.held.take().or_else(|| self.tokens.next()) {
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
        self.finish(Draft::default())
    }
}

impl Draft {
    fn into_entry(self, line: u64, defaults: &Defaults) -> Result<Entry, ReadError> {
        self.check_variations_closed()?;
        let mut notices = Vec::new();
        let start = self.start(defaults, &mut notices)?;
        let main_line = self.main_line(&start, defaults.ranks, &mut notices)?;
        let result = self.settled_result(&mut notices);
        let has_foreign_rules = self.own_rules().is_none();
        let mut tags = self.tags;
        for name in DERIVED_TAGS.into_iter().filter(|&name| name != "Rules" || !has_foreign_rules) {
            tags.remove(name);
        }
        Ok(Entry { record: Record { tags, start, main_line, result }, line, notices })
    }

    fn settled_result(&self, notices: &mut Vec<Notice>) -> GameResult {
        let tag = self.tags.get("Result").and_then(GameResult::parse).unwrap_or_default();
        match (tag, self.result) {
            (GameResult::Unknown, marker) => marker.unwrap_or_default(),
            (_, Some(GameResult::Unknown)) => tag,
            (_, Some(marker)) => {
                notices.extend((marker != tag).then_some(Notice::OverruledResult(tag)));
                marker
            }
            (_, None) => {
                notices.push(Notice::CutShort);
                tag
            }
        }
    }
}
