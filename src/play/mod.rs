//! `twofold play`: a game in the terminal.

mod conversation;
mod files;
mod screen;
mod thinking;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use twofold_engine::Skill;
use twofold_rules::{Color, Game, Ranks, TimeControl};
use twofold_session::legend::game_name;
use twofold_session::{GameSession, clock, parse_elo, parse_level};

use crate::arguments::{PositionArguments, parse_ranks};
use crate::input::{Input, now};
use crate::saving::OwnFile;
use crate::source::ReadingArguments;
use conversation::Conversation;

#[derive(clap::Args)]
#[command(after_help = screen::COMMANDS)]
pub struct Arguments {
    #[command(flatten)]
    start: PositionArguments,

    /// The side that you play [default: the side to move]
    #[arg(long, ignore_case = true)]
    side: Option<Side>,

    /// How well Twofold plays, from 0 to 20 [default: 3]
    #[arg(long, value_name = "N", value_parser = parse_level)]
    level: Option<Skill>,

    /// The rating at which Twofold plays, from 800 to 2510, in place of a level
    #[arg(long, value_name = "RATING", value_parser = parse_elo, conflicts_with = "level")]
    elo: Option<Skill>,

    /// The longest that Twofold thinks, in milliseconds [default at level 20 without a clock: 1000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// Minutes for each side, and seconds added with each move, such as 15+10
    #[arg(long, value_name = "MIN[+SEC]", value_parser = clock::parse_minutes)]
    clock: Option<TimeControl>,

    /// Let Twofold think from the first move, without its opening book
    #[arg(long)]
    no_book: bool,

    /// Continue the game in a PGN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "position"])]
    resume: Option<PathBuf>,

    /// Which game of that file, counting from 1
    #[arg(long = "game", value_name = "N", requires = "resume")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    game_number: Option<u32>,

    /// Whether that file counts ten ranks from 0 or from 1 [default: found out]
    #[arg(long, value_name = "0|1", value_parser = parse_ranks, requires = "resume")]
    ranks: Option<Ranks>,

    #[command(flatten)]
    reading: ReadingArguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
    Both,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (mut session, file) = arguments.new_or_resumed()?;
    arguments.adjust(&mut session);
    Conversation::new(session, file, Input::open()?, anstream::stdout()).run()
}

impl Arguments {
    /// A new or a resumed game, and the file that a bare `save` may replace.
    fn new_or_resumed(&self) -> Result<(GameSession, Option<OwnFile>)> {
        let Some(path) = &self.resume else {
            let start = self.start.resolve()?;
            let is_given = self.start.fen.is_some() || self.start.position.is_some();
            let drawn = if is_given { None } else { fastrand::choice(start.variant().starts()) };
            let mut session = GameSession::new(Game::new(drawn.unwrap_or(start)));
            session.date = Some(jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string());
            return Ok((session, None));
        };
        let defaults = self.reading.apply(self.start.defaults(self.ranks)?);
        let (session, file) = files::load(path, self.game_number, &defaults)
            .with_context(|| format!("cannot resume {}", path.display()))?;
        let played = session.game().variant();
        ensure!(
            defaults.variant.is_none_or(|asked| asked.name() == played.name())
                && defaults.unicorn.is_none_or(|asked| asked == played.unicorn()),
            "{} holds a game of {}: leave out --variant and --unicorn to resume it",
            path.display(),
            game_name(played)
        );
        Ok((session, file))
    }

    /// Flags overrule the defaults, and what a saved game says.
    fn adjust(&self, session: &mut GameSession) {
        session.engine_side = match self.side {
            None => session.engine_side,
            Some(Side::White) => Some(Color::Black),
            Some(Side::Black) => Some(Color::White),
            Some(Side::Random) => fastrand::choice(Color::ALL),
            Some(Side::Both) => None,
        };
        session.uses_book = !self.no_book;
        session.skill = self.level.or(self.elo).unwrap_or(session.skill);
        // Only the browser keeps a rating.
        session.is_rated = false;
        let move_time = self.movetime.map(|time| Duration::from_millis(time.into()));
        session.move_time = move_time.or(session.move_time);
        if let Some(control) = self.clock {
            session.start_clocks(control, now());
        }
    }
}
