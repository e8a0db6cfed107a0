//! A game as PGN, with its settings in tags and its clocks in comments.

use std::time::Duration;

use twofold_engine::Skill;
use twofold_rules::pgn::{GameResult, Record};
use twofold_rules::{Color, Ranks, TimeControl, excerpt};

use crate::{
    Clocks, Correspondence, Ending, GameSession, Timestamp, clock, parse_elo, parse_level,
};

/// Only a game with this `Event` tag has settings of ours.
const EVENT: &str = "Twofold game";
const TIME_FORFEIT: &str = "time forfeit";

/// Why a game that Twofold saved cannot be continued.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ResumeError {
    #[error("its {name} tag cannot be \"{value}\"")]
    Tag { name: &'static str, value: String },
    #[error("it has a TimeControl, but half-move {0} has no [%clk H:MM:SS]")]
    MissingClock(usize),
}

impl GameSession {
    /// The text of a saved game. Ten ranks count from 0, so that XBoard can open it.
    pub fn to_pgn(&self) -> String {
        let mut record = self.to_record();
        record.state_numbering();
        record.to_pgn(Ranks::FromZero)
    }

    /// The game with its settings, clocks and result.
    pub fn to_record(&self) -> Record {
        let mut record = Record::from_game(self.game());
        record.result = self.result();
        let tags = &mut record.tags;
        tags.set("Event", EVENT);
        if let Some(date) = &self.date {
            tags.set("Date", date);
        }
        for color in Color::ALL {
            let is_engine = self.engine_side == Some(color);
            tags.set(&color.to_string(), if is_engine { "Twofold" } else { "Player" });
            tags.set(&format!("{color}Type"), if is_engine { "program" } else { "human" });
        }
        tags.set("Level", self.skill.level());
        if let Some(elo) =
            self.skill.elo().filter(|_| Skill::new(self.skill.level()) != Some(self.skill))
        {
            tags.set("EngineElo", elo);
        }
        if self.is_rated {
            tags.set("Rated", true);
        }
        if let Some(Correspondence { id, seat }) = &self.correspondence {
            tags.set("GameId", id);
            tags.set("Seat", seat);
        }
        if let Some(time) = self.move_time {
            tags.set("MoveTime", time.as_millis());
        }
        if let Some(Ending::OutOfTime) = self.off_board_ending {
            tags.set("Termination", TIME_FORFEIT);
        }
        if let Some(clocks) = &self.clocks {
            tags.set("TimeControl", format_args!("{:#}", clocks.control()));
            let turns = (1..).zip(movers(record.start.turn()));
            for (ply, (plies, mover)) in record.main_line.plies.iter_mut().zip(turns) {
                ply.comments.push(clock::comment(clocks.after(plies, mover)));
            }
        }
        record
    }

    /// Continues the main line of any game. If Twofold saved it, the settings and clocks come back
    /// too, and the turn of the side to move begins `now`.
    pub fn from_record(record: &Record, now: Timestamp) -> Result<Self, ResumeError> {
        let mut session = Self::new(record.game());
        let is_ours = record.tags.get("Event") == Some(EVENT);
        if is_ours {
            session.restore_settings(record, now)?;
        }
        session.off_board_ending = match record.result {
            GameResult::Unknown => None,
            _ if session.ending().is_some() => None,
            _ if is_ours && record.tags.get("Termination") == Some(TIME_FORFEIT) => {
                Some(Ending::OutOfTime)
            }
            GameResult::Win(winner) if is_ours => Some(Ending::Resigned(!winner)),
            GameResult::Draw if is_ours => Some(Ending::Agreed),
            result => Some(Ending::Recorded(result)),
        };
        Ok(session)
    }

    fn restore_settings(&mut self, record: &Record, now: Timestamp) -> Result<(), ResumeError> {
        let is_engine = |color: &Color| record.tags.get(&format!("{color}Type")) == Some("program");
        self.engine_side = Color::ALL.into_iter().find(is_engine);
        self.date = record.tags.get("Date").map(str::to_owned);
        let skill = read_tag(record, "Level", |text| parse_level(text).ok())?;
        let exact = read_tag(record, "EngineElo", |text| parse_elo(text).ok())?;
        self.skill = exact.or(skill).unwrap_or(self.skill);
        self.is_rated = read_tag(record, "Rated", |text| text.parse().ok())?.unwrap_or(false);
        let seat = read_tag(record, "Seat", |text| {
            Color::ALL.into_iter().find(|color| color.to_string() == text)
        })?;
        self.correspondence = record
            .tags
            .get("GameId")
            .zip(seat)
            .map(|(id, seat)| Correspondence { id: id.to_owned(), seat });
        let milliseconds = read_tag(record, "MoveTime", |text| text.parse::<u32>().ok())?;
        self.move_time = milliseconds.map(|time| Duration::from_millis(time.into()));
        let control = read_tag(record, "TimeControl", clock::parse_tag)?;
        self.clocks = control.map(|control| restore_clocks(control, record, now)).transpose()?;
        Ok(())
    }
}

fn read_tag<T>(
    record: &Record,
    name: &'static str,
    parse: fn(&str) -> Option<T>,
) -> Result<Option<T>, ResumeError> {
    let read = |text| parse(text).ok_or_else(|| ResumeError::Tag { name, value: excerpt(text) });
    record.tags.get(name).map(read).transpose()
}

fn restore_clocks(
    control: TimeControl,
    record: &Record,
    now: Timestamp,
) -> Result<Clocks, ResumeError> {
    let mut clocks = Clocks::new(control, 0, now);
    let turns = (1..).zip(movers(record.start.turn()));
    for (ply, (number, mover)) in record.main_line.plies.iter().zip(turns) {
        let left = ply.comments.iter().find_map(|comment| clock::from_comment(comment));
        clocks.record(mover, left.ok_or(ResumeError::MissingClock(number))?);
    }
    Ok(clocks)
}

fn movers(first: Color) -> impl Iterator<Item = Color> {
    [first, !first].into_iter().cycle()
}
