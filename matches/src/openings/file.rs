//! Openings from PGN or EPD.

use std::fs::File;
use std::path::Path;

use twofold_rules::pgn::{Defaults, Input, Notice, ReadError};
use twofold_rules::{Game, Move, Variant};

use super::Opening;
use crate::MatchError;

/// Reads every opening now, so that a bad one is reported before the first game.
pub(super) fn read(
    path: &Path,
    (variant, defaults): (Variant, Defaults),
    plies: usize,
    mut note: impl FnMut(u64, Notice),
) -> Result<Vec<Opening>, MatchError> {
    type Entry = (u64, Vec<Notice>, Game);
    let file = File::open(path).map_err(|error| MatchError::file(path, error))?;
    let games: Box<dyn Iterator<Item = Result<Entry, ReadError>>> =
        match Input::detect(file, defaults) {
            Input::Games(reader) => Box::new(reader.map(|entry| {
                let mut entry = entry?;
                entry.record.main_line.plies.truncate(plies);
                Ok((entry.line, entry.notices, entry.record.game()))
            })),
            Input::Positions(reader) => Box::new(reader.map(|entry| {
                entry.map(|entry| (entry.line, entry.notices, Game::new(entry.position)))
            })),
        };
    let mut openings = Vec::new();
    for entry in games {
        let (line, notices, game) = entry.map_err(|error| MatchError::file(path, error))?;
        notices.into_iter().for_each(|notice| note(line, notice));
        check(&game, variant)
            .map_err(|cause| MatchError::file(path, format!("line {line}: {cause}")))?;
        openings.push(Opening::new(&game));
    }
    if openings.is_empty() {
        return Err(MatchError::file(path, "there is no game or position in it"));
    }
    Ok(openings)
}

fn check(game: &Game, variant: Variant) -> Result<(), String> {
    if game.variant().name() != variant.name() {
        Err(format!("this game is {}, but the match is {variant}", game.variant()))
    } else if game.variant().descriptor() != variant.descriptor() {
        Err(format!("this game has other rules than the match's {variant}"))
    } else if game.variant() != variant {
        Err(format!("this game's Unicorn moves {}, unlike the match's", game.variant().unicorn()))
    } else if game.moves().contains(&Move::NULL) {
        Err("an opening cannot have a null move".to_owned())
    } else if let Some(outcome) = game.outcome() {
        let hint = if game.moves().is_empty() { "" } else { "; --plies cuts games short" };
        Err(format!("the game is already over ({outcome}){hint}"))
    } else {
        Ok(())
    }
}
