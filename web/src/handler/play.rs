//! A game in play. Its PGN holds all of it.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_analysis::WhiteScore;
use twofold_engine::{Control, Skill};
use twofold_rules::pgn::{Defaults, Reader};
use twofold_rules::{Color, Game, Ranks};
use twofold_session::{
    EngineTurn, GameSession, MoveTree, Timestamp, UnknownLevel, accepts_draw, clock, narration,
    typed_move,
};

use super::odds::Odds;
use super::rating::{Pool, RatedGame};
use super::search::SharedEngine;
use crate::message::{Side, read_record};
use crate::view::{self, BySide, LegalMove, Step, Tree};

pub(super) const TURN_BEGAN: Timestamp = Timestamp(Duration::ZERO);
/// The milliseconds that the last, unfinished turn has taken.
const TURN_TIME_TAG: &str = "TurnTime";

#[derive(Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    /// None when two people play.
    engine_side: Option<Side>,
    level: u8,
    /// Minutes and seconds, as in `15+10`.
    clock: Option<String>,
}

#[derive(Deserialize, TS)]
pub struct NewGame {
    /// A game that has the wanted start.
    pgn: String,
    #[serde(flatten)]
    terms: Terms,
    date: String,
    /// A piece to take off that start.
    #[ts(optional)]
    odds: Option<Odds>,
}

impl NewGame {
    pub(crate) fn begin(self) -> Result<PlayedGame> {
        let mut start = read_record(&self.pgn)?.start;
        if let Some(odds) = self.odds {
            start = odds.give(&start)?;
        }
        let mut session = GameSession::new(Game::new(start));
        session.engine_side = self.terms.engine_side.map(Color::from);
        session.skill = Skill::new(self.terms.level).ok_or(UnknownLevel)?;
        session.date = Some(self.date);
        session.is_rated = session.engine_side.is_some()
            && session.skill.elo().is_some()
            && Pool::of(session.position()).is_some();
        if let Some(text) = self.terms.clock {
            let control = clock::parse_minutes(&text.replace(' ', "")).context("the clock")?;
            session.start_clocks(control, TURN_BEGAN);
        }
        Ok(PlayedGame::of(&session, TURN_BEGAN))
    }
}

/// A game at some time in its current turn.
#[derive(Deserialize, TS)]
pub struct Moment {
    pgn: String,
    /// The milliseconds that the turn has taken, if not those that the PGN has.
    #[ts(optional)]
    elapsed: Option<u64>,
}

impl Moment {
    fn session(&self) -> Result<(GameSession, Timestamp)> {
        let record = read_record(&self.pgn)?;
        let noted = || record.tags.get(TURN_TIME_TAG)?.parse().ok();
        let elapsed = Duration::from_millis(self.elapsed.or_else(noted).unwrap_or(0));
        Ok((GameSession::from_record(&record, TURN_BEGAN)?, Timestamp(elapsed)))
    }

    pub(super) fn reply(&self, engine: &SharedEngine, control: &Control) -> Result<EngineMove> {
        let (session, now) = self.session()?;
        let turn = session.engine_turn(now, &mut fastrand::Rng::new());
        let (chosen, pause, offers_resignation) = match turn.context("it is not Twofold's move")? {
            EngineTurn::Book(known) => (known, Duration::ZERO, false),
            EngineTurn::Search(request) => {
                let result = engine.search(&request, control, |_| {});
                let best = result.best.context("the game is over")?;
                (
                    best,
                    session.pause_before(best, now),
                    session.is_hopeless(result.report.lines[0].score),
                )
            }
        };
        let san = session.position().san(chosen, Ranks::FromOne);
        Ok(EngineMove { san, pause: pause.as_millis() as u64, offers_resignation })
    }

    pub(super) fn hint(&self, engine: &SharedEngine, control: &Control) -> Result<Hint> {
        let (session, _) = self.session()?;
        let best = &engine.search(&session.hint_request(), control, |_| {}).report.lines[0];
        let idea = twofold_analysis::idea(session.game(), best).context("the game is over")?;
        Ok(Hint { idea, step: Step::new(session.position(), best.moves[0]) })
    }

    pub(super) fn offer_draw(&self, engine: &SharedEngine, control: &Control) -> Result<bool> {
        let (session, _) = self.session()?;
        ensure!(!session.is_engine_to_move(), "offer a draw on your own move");
        let report = engine.search(&session.hint_request(), control, |_| {}).report;
        let score = WhiteScore::new(report.lines[0].score, session.turn());
        Ok(accepts_draw(session.game(), Some(score.for_side(!session.turn()))))
    }
}

#[derive(Serialize, TS)]
pub struct Hint {
    /// What to look for.
    idea: String,
    step: Step,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct EngineMove {
    san: String,
    /// The milliseconds that it should seem to take.
    pause: u64,
    offers_resignation: bool,
}

#[derive(Deserialize, TS)]
pub struct Turn {
    #[serde(flatten)]
    moment: Moment,
    action: Action,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Action {
    /// Only looks at the clock, and notes its time.
    Look,
    Move {
        text: String,
    },
    TakeBack,
    /// Notes that the person has asked for a hint.
    TakeHint,
    Resign,
    AcceptResignation,
    AgreeDraw,
}

impl Turn {
    pub(crate) fn take(self) -> Result<PlayedGame> {
        let (mut session, now) = self.moment.session()?;
        let is_lossy = !is_whole(&session, &self.moment.pgn);
        let has_flag_fallen = session.check_flag(now);
        let is_same_turn =
            !has_flag_fallen && !matches!(self.action, Action::Move { .. } | Action::TakeBack);
        match self.action {
            _ if has_flag_fallen => {}
            Action::Look => {}
            Action::Move { text } => {
                ensure!(session.ending().is_none(), "the game is over");
                let chosen = typed_move::read_move_only(session.position(), &text);
                session.play(chosen.map_err(anyhow::Error::msg)?, now);
            }
            Action::TakeBack => ensure!(session.undo(now), "there is nothing to take back"),
            Action::TakeHint => session.is_rated &= session.ending().is_some(),
            Action::Resign => session.resign(session.own_side().unwrap_or(session.turn())),
            Action::AcceptResignation => {
                session.resign(session.engine_side.context("Twofold is not playing")?)
            }
            Action::AgreeDraw => session.agree_draw(),
        }
        let now = if is_same_turn { now } else { TURN_BEGAN };
        Ok(PlayedGame { is_lossy, ..PlayedGame::of(&session, now) })
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlayedGame {
    #[serde(flatten)]
    terms: Terms,
    tree: Tree,
    /// The person's moves.
    legal: Vec<LegalMove>,
    /// What a pawn may become, for a move that is chosen ahead of its turn.
    promotions: String,
    /// The milliseconds that each side had when the turn began.
    clocks: Option<BySide<u64>>,
    /// The milliseconds that the turn has taken.
    elapsed: u64,
    ending: Option<String>,
    can_take_back: bool,
    /// The side of the person at this board, unless they play both.
    own_side: Option<Side>,
    odds: Option<Odds>,
    /// The rating for which it counts.
    pool: Option<Pool>,
    /// Set once such a game is over.
    rated: Option<RatedGame>,
    /// Whether the PGN that was sent holds more than a game in play keeps.
    is_lossy: bool,
}

impl PlayedGame {
    fn of(session: &GameSession, now: Timestamp) -> Self {
        let is_persons_turn = session.ending().is_none() && !session.is_engine_to_move();
        let control = session.clocks().map(|clocks| clocks.control());
        let clock = control.map(|control| {
            format!("{}+{}", control.base.as_secs_f64() / 60.0, control.increment.as_secs_f64())
        });
        let standing =
            |color| session.time_left(color, TURN_BEGAN).unwrap_or_default().as_millis() as u64;
        let mut record = session.to_record();
        let elapsed = control.map_or(0, |_| now.0.as_millis() as u64);
        if elapsed > 0 {
            record.tags.set(TURN_TIME_TAG, elapsed);
        }
        Self {
            elapsed,
            terms: Terms {
                engine_side: session.engine_side.map(Side::from),
                level: session.skill.level(),
                clock,
            },
            tree: Tree::of(&MoveTree::new(record)),
            legal: if is_persons_turn { LegalMove::all(session.position()) } else { Vec::new() },
            promotions: session
                .game()
                .variant()
                .promotions()
                .iter()
                .map(|role| role.letter())
                .collect(),
            clocks: control.map(|_| Color::ALL.map(standing).into()),
            ending: session.ending().map(|ending| narration::ending(session, ending)),
            is_lossy: false,
            own_side: session.own_side().map(Side::from),
            odds: Odds::of(session.game().start()),
            pool: session.is_rated.then(|| Pool::of(session.game().start())).flatten(),
            rated: RatedGame::of(session),
            can_take_back: session.clone().undo(now),
        }
    }
}

/// Whether saving the game over this text would lose nothing of it, such as comments.
pub(super) fn is_whole(session: &GameSession, pgn: &str) -> bool {
    let mut games = Reader::new(pgn.as_bytes(), Defaults::default());
    let (Some(Ok(mut entry)), None) = (games.next(), games.next()) else { return false };
    entry.record.tags.remove(TURN_TIME_TAG);
    entry.notices.is_empty() && view::pgn(&entry.record) == session.to_pgn()
}
