//! Choosing between two versions of a game in play, which two tabs have made from one.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_session::{Ending, GameSession};

use super::play::{TURN_BEGAN, is_whole};
use crate::message::read_record;

/// A text as this tab last knew it stored, as this tab has it, and as it is stored now.
#[derive(Deserialize, TS)]
pub struct Versions {
    /// Empty if this tab knew of none.
    pub(crate) base: String,
    pub(crate) mine: String,
    pub(crate) theirs: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Keep {
    Mine,
    Theirs,
    /// Each has something that the other lacks.
    Both,
}

impl Versions {
    pub(crate) fn reconcile(self) -> Result<Keep> {
        let session = |pgn: &str| -> Result<GameSession> {
            Ok(GameSession::from_record(&read_record(pgn)?, TURN_BEGAN)?)
        };
        let (base, mine) = (session(&self.base).ok(), session(&self.mine)?);
        // Someone may have made anything of the file, or written comments into it.
        let theirs = session(&self.theirs).ok().filter(|played| is_whole(played, &self.theirs));
        let Some(theirs) = theirs else { return Ok(Keep::Both) };
        let is_unchanged = |version: &GameSession| {
            base.as_ref().is_some_and(|base| {
                base.game() == version.game() && base.ending() == version.ending()
            })
        };
        // A flag that fell here, while the clock was handled elsewhere, fell in an idle tab.
        Ok(if is_out_of_time(&mine) && covers(&theirs, &mine) {
            Keep::Theirs
        } else if is_unchanged(&theirs) {
            Keep::Mine
        } else if is_unchanged(&mine) {
            Keep::Theirs
        } else if covers(&mine, &theirs) {
            Keep::Mine
        } else if covers(&theirs, &mine) {
            Keep::Theirs
        } else {
            Keep::Both
        })
    }
}

fn is_out_of_time(session: &GameSession) -> bool {
    session.ending() == Some(Ending::OutOfTime)
}

/// Whether one version holds all that the players did in the other.
fn covers(one: &GameSession, other: &GameSession) -> bool {
    let (game, part) = (one.game(), other.game());
    let is_open = other.ending().is_none() || is_out_of_time(other);
    game.start() == part.start()
        && game.moves().starts_with(part.moves())
        && (is_open || (game == part && one.ending() == other.ending()))
}
