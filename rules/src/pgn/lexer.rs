//! Lines to tokens.

use std::collections::VecDeque;
use std::io::Read;

use super::lines::{Lines, TextLine};
use super::{Fault, GameResult, limits, words};
use crate::excerpt;

pub(super) enum Token {
    Tag(String, String),
    /// Unlike other faults, this one may begin a new game.
    BadTag(Fault),
    Comment(String),
    Open,
    Close,
    Glyph(u8),
    /// `1.`, which may begin a new game. Other move numbers are dropped.
    FirstMoveNumber,
    Move(String),
    Result(GameResult),
    Bad(Fault),
}

pub(super) struct Located {
    pub token: Token,
    pub line: u64,
    pub follows_blank_line: bool,
}

pub(super) struct Lexer<R> {
    lines: Lines<R>,
    line: TextLine,
    /// How much of the line has been read.
    offset: usize,
    has_seen_blank_line: bool,
    ready: VecDeque<Located>,
}

impl<R: Read> Lexer<R> {
    pub fn new(lines: Lines<R>) -> Self {
        let line = TextLine { number: 0, text: String::new() };
        Self { lines, line, offset: 0, has_seen_blank_line: false, ready: VecDeque::new() }
    }

    fn rest(&self) -> &str {
        &self.line.text[self.offset..]
    }

    fn skip_rest(&mut self) {
        self.offset = self.line.text.len();
    }

    fn emit(&mut self, token: Token, line: u64) {
        let follows_blank_line = std::mem::take(&mut self.has_seen_blank_line);
        self.ready.push_back(Located { token, line, follows_blank_line });
    }

    /// Goes to the next line; `None` at the end of the file.
    fn advance(&mut self) -> Option<()> {
        match self.lines.next()? {
            Ok(line) => {
                self.has_seen_blank_line |= line.text.trim().is_empty();
                // A line that begins with `%` is private to the program that wrote it.
                self.offset = if line.text.starts_with('%') { line.text.len() } else { 0 };
                self.line = line;
            }
            Err(error) => self.emit(Token::Bad(error.fault), error.line),
        }
        Some(())
    }

    /// Reads what begins with `first`, the next letter of the line.
    fn scan(&mut self, first: char) {
        let line = self.line.number;
        if is_separator(first) {
            self.offset += first.len_utf8();
        } else if first == '[' {
            let tag = self.tag();
            self.emit(tag, line);
        } else if is_bracket(first) {
            self.offset += 1;
            let token = match first {
                '{' => self.braced_comment(),
                ';' => self.line_comment(),
                '(' => Token::Open,
                ')' => Token::Close,
                _ => Token::Bad(Fault::Unopened(first)),
            };
            if !matches!(&token, Token::Comment(text) if text.is_empty()) {
                self.emit(token, line);
            }
        } else {
            self.word().into_iter().for_each(|token| self.emit(token, line));
        }
    }

    fn word(&mut self) -> Vec<Token> {
        let rest = self.rest();
        let ends_word = |letter| is_separator(letter) || is_bracket(letter) || letter == '$';
        let end = rest.char_indices().skip(1).find(|&(_, letter)| ends_word(letter));
        let mut length = end.map_or(rest.len(), |(place, _)| place);
        // The piece in `e8(Q)` is no variation.
        if let [b'(', b'A'..=b'Z', b')', ..] = rest.as_bytes()[length..] {
            length += 3;
        }
        let (word, after) = rest.split_at(length);
        let tokens = if length > limits::WORD_BYTES {
            vec![Token::Bad(Fault::too_long("a word", limits::WORD_BYTES))]
        } else {
            words::tokens(word)
        };
        self.offset += length + usize::from(after.starts_with(')') && words::is_move_number(word));
        tokens
    }

    fn tag(&mut self) -> Token {
        let Some((name, value, length)) = parse_tag(self.rest()) else {
            let fault = Fault::Tag(excerpt(self.rest()));
            self.skip_rest();
            return Token::BadTag(fault);
        };
        self.offset += length;
        if name.len() + value.len() > limits::TAG_BYTES {
            return Token::BadTag(Fault::too_long("a tag", limits::TAG_BYTES));
        }
        Token::Tag(name, value)
    }

    fn line_comment(&mut self) -> Token {
        // Spreadsheets pad lines with semicolons.
        let token = comment(self.rest().trim_matches(';'));
        self.skip_rest();
        token
    }

    fn braced_comment(&mut self) -> Token {
        let mut text = String::new();
        loop {
            let end = self.rest().find('}');
            if text.len() <= limits::COMMENT_BYTES {
                text.push_str(end.map_or(self.rest().trim_end(), |end| &self.rest()[..end]));
                text.push('\n');
            }
            if let Some(end) = end {
                self.offset += end + 1;
                return comment(&text);
            }
            self.skip_rest();
            match self.lines.next() {
                Some(Ok(next)) if !self.begins_game(&next) => (self.line, self.offset) = (next, 0),
                next => {
                    next.into_iter().for_each(|next| self.lines.put_back(next));
                    return Token::Bad(Fault::Unclosed("comment"));
                }
            }
        }
    }

    /// One forgotten brace must not swallow the games after it.
    fn begins_game(&self, next: &TextLine) -> bool {
        let follows_blank_line = self.line.text.trim().is_empty();
        parse_tag(&next.text)
            .is_some_and(|(name, ..)| follows_blank_line || name.eq_ignore_ascii_case("Event"))
    }
}

impl<R: Read> Iterator for Lexer<R> {
    type Item = Located;

    fn next(&mut self) -> Option<Located> {
        while self.ready.is_empty() {
            match self.rest().chars().next() {
                Some(first) => self.scan(first),
                None => self.advance()?,
            }
        }
        self.ready.pop_front()
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ',' || letter == '\u{200b}'
}

fn is_bracket(letter: char) -> bool {
    matches!(letter, '{' | '}' | '(' | ')' | '[' | ']' | ';')
}

fn comment(text: &str) -> Token {
    if text.strip_suffix('\n').unwrap_or(text).len() > limits::COMMENT_BYTES {
        return Token::Bad(Fault::too_long("a comment", limits::COMMENT_BYTES));
    }
    Token::Comment(text.trim().to_owned())
}

pub(super) fn is_tag_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_+#=:-".contains(letter)
}

/// The name and value of the tag that begins the text, and its length.
fn parse_tag(text: &str) -> Option<(String, String, usize)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|letter| !is_tag_name_letter(letter))?);
    let mut letters = rest.trim_start().chars();
    let closing_quotes: &[char] = match letters.next().filter(|_| !name.is_empty())? {
        '"' => &['"'],
        '“' | '”' | '„' => &['”', '“', '"'],
        _ => return None,
    };
    let mut value = String::new();
    loop {
        let letter = letters.next()?;
        let after = letters.as_str();
        // Only the quote before the bracket ends the value, since many programs escape none.
        if closing_quotes.contains(&letter)
            && let Some(rest) = after.trim_start().strip_prefix(']')
        {
            return Some((name.to_owned(), value, text.len() - rest.len()));
        }
        // Many programs also do not escape the backslash that ends a Windows path.
        let ends_line =
            || after.strip_prefix("\"]").is_some_and(|rest| rest.trim_start().is_empty());
        let is_escape = letter == '\\' && after.starts_with(['\\', '"']) && !ends_line();
        value.push(if is_escape { letters.next()? } else { letter });
    }
}
