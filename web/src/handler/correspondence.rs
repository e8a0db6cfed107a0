//! A game that a friend has sent, beside what the person has of it.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_rules::pgn::move_number;
use twofold_rules::{AnyPosition, Color, Ranks};
use twofold_session::{Correspondence, Ending, GameSession};

use super::play::{TURN_BEGAN, is_whole};
use crate::message::{Side, read_record};

#[derive(Deserialize, TS)]
pub struct Letter {
    pgn: String,
    game: String,
    /// The receiver's side.
    seat: Side,
    /// The receiver's games with that identity, the latest first.
    stored: Vec<String>,
}

/// From the best to the worst.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(rename = "LetterNews")]
enum News {
    Same,
    Continues,
    /// The stored game has gone on since.
    Old,
    /// It does what only the receiver may do.
    Disputed {
        reason: String,
    },
    New,
}

#[derive(Serialize, TS)]
pub struct Receipt {
    /// The friend's version, as the receiver would store it.
    pgn: String,
    news: News,
    /// Which of the stored games the news is about.
    index: usize,
}

impl Letter {
    pub(crate) fn receive(self) -> Result<Receipt> {
        let seat = Color::from(self.seat);
        let sent = self.session()?;
        let compared = self.stored.iter().enumerate().filter_map(|(index, pgn)| {
            let own = GameSession::from_record(&read_record(pgn).ok()?, TURN_BEGAN).ok()?;
            // An annotated game is an analysis, which must not be written over.
            is_whole(&own, pgn).then(|| (compare(&own, &sent, seat), index))
        });
        let (news, index) = compared.min().unwrap_or((News::New, 0));
        Ok(Receipt { pgn: sent.to_pgn(), news, index })
    }

    /// A link is trusted for its moves and its ending, and for no setting.
    fn session(&self) -> Result<GameSession> {
        let given = GameSession::from_record(&read_record(&self.pgn)?, TURN_BEGAN)?;
        let mut session = GameSession::new(given.game().clone());
        match given.ending() {
            Some(Ending::Resigned(loser)) => session.resign(loser),
            Some(Ending::Agreed) => session.agree_draw(),
            _ => {}
        }
        (session.engine_side, session.date) = (None, given.date);
        session.correspondence =
            Some(Correspondence { id: self.game.clone(), seat: self.seat.into() });
        Ok(session)
    }
}

fn compare(own: &GameSession, sent: &GameSession, seat: Color) -> News {
    let disputed = |reason: String| News::Disputed { reason };
    if own.game().start() != sent.game().start() {
        return disputed("It has another start than your game.".into());
    }
    let (ours, theirs) = (own.game().moves(), sent.game().moves());
    let named = |position: &AnyPosition, chosen| {
        format!("{} {}", move_number(position), position.san(chosen, Ranks::FromOne))
    };
    let mut position = own.game().start().clone();
    for (ply, &chosen) in theirs.iter().enumerate() {
        match ours.get(ply) {
            Some(&played) if played != chosen => {
                let [played, chosen] = [played, chosen].map(|it| named(&position, it));
                return disputed(format!(
                    "It changes an earlier move: your game has {played}, and the link has {chosen}."
                ));
            }
            None if own.ending().is_some() => {
                return disputed("It plays on, but your game is over.".into());
            }
            None if position.turn() == seat => {
                return disputed(format!("It makes a move for you: {}.", named(&position, chosen)));
            }
            _ => position = position.after(chosen),
        }
    }
    let is_level = ours.len() == theirs.len();
    match sent.ending() {
        ending if is_level && ending == own.ending() => News::Same,
        None if theirs.len() <= ours.len() => News::Old,
        Some(_) if theirs.len() < ours.len() => {
            disputed("It ends the game before your last move.".into())
        }
        Some(_) if own.ending().is_some() => {
            disputed("It ends the game otherwise than yours.".into())
        }
        Some(Ending::Agreed) => disputed("It says that you have agreed to a draw.".into()),
        Some(Ending::Resigned(loser)) if loser == seat => {
            disputed("It says that you have resigned.".into())
        }
        _ if own.own_side().is_some_and(|side| side != seat) => {
            disputed("It gives you your friend's side.".into())
        }
        _ => News::Continues,
    }
}
