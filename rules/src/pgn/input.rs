//! Telling PGN from EPD by content, since a pipe has no file name and names can lie.

use std::io::Read;

use super::lines::Lines;
use super::{Defaults, Reader, prose, tag};
use crate::epd;

/// How much of titles and remarks may come before the first position.
const BYTES_TO_TRY: usize = 1 << 16;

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
        let mut lines = Lines::new(input, &defaults);
        let (mut seen, mut bytes) = (Vec::new(), 0);
        let mut holds_positions = None;
        while holds_positions.is_none() && bytes < BYTES_TO_TRY {
            let Some(line) = lines.next() else { break };
            holds_positions = line.as_ref().map_or(Some(false), |line| is_position(&line.text));
            bytes += line.as_ref().map_or(0, |line| line.text.len() + 1);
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
    if epd::is_remark(line) {
        return None;
    }
    match prose::find_board(line, 6) {
        Some(board) => {
            let before = &line[..board];
            let is_in_tag = before.rfind('[').is_some_and(|open| tag::is_attempt(&line[open..]));
            Some(!is_in_tag && !before.contains('{'))
        }
        None => (line.starts_with('{') || tag::is_attempt(line) || prose::has_moves(line))
            .then_some(false),
    }
}
