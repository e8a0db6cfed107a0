//! The terminal's side of a game: prompting, showing the board, and running the engine.

mod commands;
mod leaving;

use std::io::{self, Write};
use std::time::Duration;

use anstyle::Style;
use anyhow::Result;
use twofold_engine::Engine;
use twofold_rules::{AnyPosition, Color, Move, Square};
use twofold_session::clock::face;
use twofold_session::{EngineTurn, GameSession, narration};

use super::screen;
use super::thinking::{new_engine, think};
use crate::draw::Mark;
use crate::draw::terminal::{PRAISE, WARNING};
use crate::input::{Event, Input, Leaving, now, prompt};
use crate::saving::{GameFiles, OwnFile};
use twofold_files::printable;

/// The result of one step: `None` if the game goes on, or else why it ends.
type Step = Result<Option<Leaving>>;

pub struct Conversation<W> {
    session: GameSession,
    engine: Engine,
    input: Input,
    output: W,
    /// The side at the bottom of the board.
    bottom: Color,
    files: GameFiles,
    save_state: SaveState,
    /// Whether the board on the screen is out of date.
    needs_drawing: bool,
    offers_resignation: bool,
    /// The position whose idea a hint has named, and the move that the next hint gives.
    hinted: Option<(AnyPosition, Move)>,
}

/// Whether leaving would lose something that the player did.
#[derive(Clone, Copy, PartialEq)]
enum SaveState {
    Saved,
    Unsaved,
    /// Unsaved, and the player has been told so on trying to quit.
    Warned,
}

impl<W: Write> Conversation<W> {
    pub fn new(session: GameSession, file: Option<OwnFile>, input: Input, output: W) -> Self {
        let bottom = session.engine_side.map_or(Color::White, |engine| !engine);
        let save_state = SaveState::Saved;
        Self {
            session,
            engine: new_engine(),
            input,
            output,
            bottom,
            files: GameFiles::new("twofold.pgn", file),
            save_state,
            needs_drawing: true,
            offers_resignation: false,
            hinted: None,
        }
    }

    /// Plays until the player quits. However else it ends, the game is kept.
    pub fn run(mut self) -> Result<()> {
        match self.converse() {
            Ok(Leaving::Quit) => {
                self.files.discard_autosave();
                Ok(())
            }
            ended => self.autosave().and(ended.map(drop)),
        }
    }

    fn converse(&mut self) -> Result<Leaving> {
        writeln!(self.output, "{}", screen::welcome(&self.session))?;
        loop {
            let step = match self.session.engine_turn(now(), &mut fastrand::Rng::new()) {
                Some(turn) => self.let_engine_move(turn),
                None => self.listen(),
            };
            if let Some(leaving) = step? {
                return Ok(leaving);
            }
            self.keep_unsaved_play()?;
        }
    }

    fn let_engine_move(&mut self, turn: EngineTurn) -> Step {
        // After a quick reply, one board serves for both moves.
        let show_wait = || {
            if Input::is_typed() {
                let board = screen::board(&self.session, self.bottom, &[]);
                // If this fails, so will the announcement of the move.
                let _ = writeln!(self.output, "\n{board}Twofold is thinking...");
            }
        };
        let began = now();
        // A script should not be kept waiting.
        let pause = |chosen| match Input::is_typed() {
            true => self.session.pause_before(chosen, began),
            false => Duration::ZERO,
        };
        let (chosen, is_hopeless) = match turn {
            EngineTurn::Book(known) => (known, false),
            EngineTurn::Search(request) => {
                match think(&mut self.engine, &request, &self.input, pause, show_wait)? {
                    Some((best, line)) => (best, self.session.is_hopeless(line.score)),
                    None => return Ok(Some(Leaving::CutOff)),
                }
            }
        };
        self.make_move("Twofold plays", chosen)?;
        let is_new_offer = is_hopeless && !self.offers_resignation;
        self.offers_resignation = is_hopeless;
        if is_new_offer && self.session.ending().is_none() {
            self.say(PRAISE, "Twofold offers to resign. Type accept, or play on to mate.")?;
        }
        Ok(None)
    }

    fn listen(&mut self) -> Step {
        if self.needs_drawing {
            self.draw(&[])?;
            self.show_state()?;
        }
        let label = self.prompt_label();
        prompt(&mut self.output, &label)?;
        match self.input.next(self.session.deadline())? {
            Event::Line(line) => self.execute(&line),
            Event::End => Ok(Some(Leaving::CutOff)),
            Event::Deadline => {
                self.session.check_flag(now());
                self.note_change();
                writeln!(self.output)?;
                Ok(None)
            }
        }
    }

    fn prompt_label(&self) -> String {
        let turn = self.session.turn();
        match (self.session.ending(), self.session.time_left(turn, now())) {
            (Some(_), _) => String::new(),
            (None, Some(time)) => format!("{turn} {}", face(time)),
            (None, None) => turn.to_string(),
        }
    }

    fn make_move(&mut self, subject: &str, chosen: Move) -> io::Result<()> {
        let story = narration::narrate(self.session.position(), chosen);
        self.needs_drawing = true;
        let is_in_time = self.session.play(chosen, now());
        // A move that the player has seen is already on disk.
        self.keep_unsaved_play()?;
        if is_in_time {
            self.tell(&format!("{subject} {story}."))?;
        }
        Ok(())
    }

    fn note_change(&mut self) {
        (self.save_state, self.needs_drawing) = (SaveState::Unsaved, true);
    }

    fn draw(&mut self, marks: &[(Square, Mark)]) -> io::Result<()> {
        self.needs_drawing = false;
        write!(self.output, "\n{}", screen::board(&self.session, self.bottom, marks))
    }

    fn show_state(&mut self) -> io::Result<()> {
        if let Some(ending) = self.session.ending() {
            let style = if self.session.is_won() { PRAISE } else { WARNING };
            self.say(style, &narration::ending(&self.session, ending))?;
            writeln!(self.output, "You can undo, save or quit.")?;
        } else if self.session.position().in_check() {
            self.say(WARNING, &format!("{} is in check.", self.session.turn()))?;
        }
        Ok(())
    }

    fn say(&mut self, style: Style, paragraph: &str) -> io::Result<()> {
        writeln!(self.output, "{style}{}{style:#}", screen::wrapped(&printable(paragraph)))
    }

    fn tell(&mut self, paragraph: &str) -> io::Result<()> {
        self.say(Style::new(), paragraph)
    }
}
