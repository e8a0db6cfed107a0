//! Telling PGN from EPD by content, since a pipe has no file name and names can lie.

use std::io::Read;

use super::lines::Lines;
use super::{Defaults, Reader};
use crate::epd;

/// How many lines of titles and remarks may come before the first game or position.
const LINES_TO_TRY: usize = 32;

/// A file of games or of positions.
pub enum Input<R> {
    /// PGN.
    Games(Box<Reader<R>>),
    /// EPD, or a list of FENs.
    Positions(Box<epd::Reader<R>>),
}

impl<R: Read> Input<R> {
    /// Looks at the first lines to choose a reader, which then starts from the top.
    pub fn detect(input: R, defaults: Defaults) -> Self {
        let mut lines = Lines::new(input);
        let mut seen = Vec::new();
        let mut holds_positions = None;
        while holds_positions.is_none() && seen.len() < LINES_TO_TRY {
            let Some(line) = lines.next() else { break };
            holds_positions = line.as_ref().map_or(Some(false), |line| is_position(&line.text));
            seen.push(line);
        }
        seen.into_iter().rev().for_each(|line| lines.put_back(line));
        if holds_positions == Some(true) {
            Self::Positions(Box::new(epd::Reader::from_lines(lines, defaults)))
        } else {
            Self::Games(Box::new(Reader::from_lines(lines, defaults)))
        }
    }
}

/// `None` for a line that could stand in either kind of file.
fn is_position(line: &str) -> Option<bool> {
    let line = line.trim_start();
    let after_number = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if epd::is_remark(line) {
        None
    } else if line.starts_with(['[', '{']) {
        Some(false)
    } else if line.split_whitespace().take(3).any(|word| word.matches('/').count() >= 6) {
        Some(true)
    } else {
        after_number.starts_with('.').then_some(false)
    }
}
