//! The course of a game: whose turn it is, what is shown, and how it is left.

mod commands;
mod keeping;

use std::io::{self, Write};

use anstyle::Style;
use anyhow::Result;
use twofold_rules::{Color, Move, Square};

use super::clock::face;
use super::opponent::Opponent;
use super::saved_game::OwnFile;
use super::screen;
use super::sitting::{Ending, Sitting};
use crate::draw::Mark;
use crate::draw::terminal::{PRAISE, WARNING};
use crate::input::{Event, Input, Leaving, prompt};

/// The result of a step, after which the game goes on unless it says why not.
type Step = Result<Option<Leaving>>;

pub struct Session<W> {
    sitting: Sitting,
    opponent: Opponent,
    input: Input,
    output: W,
    /// The side at the bottom of the board.
    bottom: Color,
    /// Where a bare `save` writes.
    file: Option<OwnFile>,
    progress: Progress,
    /// Whether the board on the screen is out of date.
    needs_drawing: bool,
}

/// Whether leaving would lose something that the player did.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Kept,
    Unsaved,
    /// Unsaved, and the player has been told so on trying to quit.
    Warned,
}

impl<W: Write> Session<W> {
    pub fn new(
        sitting: Sitting,
        file: Option<OwnFile>,
        opponent: Opponent,
        input: Input,
        output: W,
    ) -> Self {
        let bottom = sitting.engine_side.map_or(Color::White, |engine| !engine);
        let progress = Progress::Kept;
        Self { sitting, opponent, input, output, bottom, file, progress, needs_drawing: true }
    }

    /// Plays until the player quits. However else it ends, the game is kept.
    pub fn run(mut self) -> Result<()> {
        match self.converse() {
            Ok(Leaving::Quit) => Ok(()),
            ended => self.rescue().and(ended.map(drop)),
        }
    }

    fn converse(&mut self) -> Result<Leaving> {
        writeln!(self.output, "{}", screen::welcome(&self.sitting))?;
        loop {
            let is_engines = self.sitting.is_engine_to_move();
            if let Some(leaving) = if is_engines { self.let_engine_move()? } else { self.listen()? }
            {
                return Ok(leaving);
            }
        }
    }

    fn let_engine_move(&mut self) -> Step {
        // After a quick reply, one board serves for both moves.
        let show_wait = || {
            if Input::is_typed() {
                let board = screen::board(&self.sitting, self.bottom, &[]);
                // If this fails, so will the announcement of the move.
                let _ = writeln!(self.output, "\n{board}Twofold is thinking...");
            }
        };
        let Some(chosen) = self.opponent.choose(&self.sitting, &self.input, show_wait)? else {
            return Ok(Some(Leaving::CutOff));
        };
        self.make_move("Twofold plays", chosen)?;
        Ok(None)
    }

    fn listen(&mut self) -> Step {
        if self.needs_drawing {
            self.draw(&[])?;
            self.show_state()?;
        }
        let label = self.prompt_label();
        prompt(&mut self.output, &label)?;
        match self.input.next(self.sitting.deadline())? {
            Event::Line(line) => self.obey(&line),
            Event::End => Ok(Some(Leaving::CutOff)),
            Event::Deadline => {
                self.sitting.verdict = Some(Ending::OutOfTime);
                self.note_change();
                writeln!(self.output)?;
                Ok(None)
            }
        }
    }

    fn prompt_label(&self) -> String {
        let turn = self.sitting.turn();
        match (self.sitting.ending(), self.sitting.time_left(turn)) {
            (Some(_), _) => String::new(),
            (None, Some(time)) => format!("{turn} {}", face(time)),
            (None, None) => turn.to_string(),
        }
    }

    fn make_move(&mut self, subject: &str, chosen: Move) -> io::Result<()> {
        let story = screen::narrate(self.sitting.position(), chosen);
        self.needs_drawing = true;
        if self.sitting.play(chosen) {
            self.tell(&format!("{subject} {story}."))?;
        }
        Ok(())
    }

    fn note_change(&mut self) {
        (self.progress, self.needs_drawing) = (Progress::Unsaved, true);
    }

    fn draw(&mut self, marks: &[(Square, Mark)]) -> io::Result<()> {
        self.needs_drawing = false;
        write!(self.output, "\n{}", screen::board(&self.sitting, self.bottom, marks))
    }

    fn show_state(&mut self) -> io::Result<()> {
        if let Some(ending) = self.sitting.ending() {
            let style = if screen::is_won(&self.sitting) { PRAISE } else { WARNING };
            self.say(style, &screen::ending(&self.sitting, ending))?;
            writeln!(self.output, "You can undo, save or quit.")?;
        } else if self.sitting.position().in_check() {
            self.say(WARNING, &format!("{} is in check.", self.sitting.turn()))?;
        }
        Ok(())
    }

    fn say(&mut self, style: Style, paragraph: &str) -> io::Result<()> {
        writeln!(self.output, "{style}{}{style:#}", screen::wrapped(paragraph))
    }

    fn tell(&mut self, paragraph: &str) -> io::Result<()> {
        self.say(Style::new(), paragraph)
    }
}
