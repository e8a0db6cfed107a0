//! Carrying out the player's commands.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anstyle::Style;
use anyhow::Context;
use twofold_cheversi::session::{Climb, GameSession};
use twofold_cheversi::{Advice, Game, Puzzle, commentary};

use super::{files, screen};
use crate::cheversi::report::written;
use crate::draw::terminal::{PRAISE, REFUSAL, WARNING};
use crate::input::{Event, Input, Leaving, prompt, split_command};
use crate::saving;

pub(super) struct Conversation<W> {
    session: GameSession,
    /// Where a bare `save` writes.
    file: Option<PathBuf>,
    output: W,
}

impl<W: Write> Conversation<W> {
    pub fn new(game: Game, file: Option<PathBuf>, output: W) -> Self {
        Self { session: GameSession::new(game), file, output }
    }

    /// Plays until the player quits. However else it ends, the game is kept.
    pub fn run(mut self, input: &Input) -> anyhow::Result<()> {
        match self.converse(input) {
            Ok(Leaving::Quit) => Ok(self.quit()?),
            ended => self.autosave().and(ended.map(drop)),
        }
    }

    fn converse(&mut self, input: &Input) -> anyhow::Result<Leaving> {
        writeln!(
            self.output,
            "{}\nType help for the commands.",
            screen::rules(self.session.game())
        )?;
        self.show_position()?;
        loop {
            prompt(&mut self.output, "")?;
            let Event::Line(line) = input.next(None)? else { return Ok(Leaving::CutOff) };
            if let ControlFlow::Break(leaving) = self.execute(&line)? {
                return Ok(leaving);
            }
        }
    }

    /// Acts on a line, and says whether the player wants to go on.
    fn execute(&mut self, line: &str) -> io::Result<ControlFlow<Leaving>> {
        let (word, rest) = split_command(line);
        match (word.as_str(), rest) {
            ("", _) => {}
            ("help" | "?", "") => self.help()?,
            ("board", "") => self.show_position()?,
            ("undo" | "u", "") => self.take_back(1)?,
            ("restart", "") => self.take_back(usize::MAX)?,
            ("hint", "") => self.advise(commentary::hint)?,
            ("solution" | "solve", "") => self.advise(screen::solution)?,
            ("save", name) => self.save(name)?,
            ("quit" | "q" | "exit", "") => return Ok(ControlFlow::Break(Leaving::Quit)),
            _ => self.play(line)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Unsaved play goes to a new file, since nobody has agreed to replace an old one.
    fn autosave(&mut self) -> anyhow::Result<()> {
        if self.session.has_unsaved_play() {
            let path = files::store(self.session.game(), None).with_context(|| {
                format!("the game could not be kept; its moves were {:?}", self.moves())
            })?;
            writeln!(self.output, "\nThe game was cut short.")?;
            self.announce_saved(&path)?;
        }
        Ok(self.close()?)
    }

    fn quit(&mut self) -> io::Result<()> {
        if self.session.has_unsaved_play() && self.session.game().moves().len() > 0 {
            writeln!(self.output, "Not saved. The moves were: {}", self.moves())?;
        }
        self.close()
    }

    fn close(&mut self) -> io::Result<()> {
        match self.session.game().puzzle() {
            Puzzle::Doubling(deal) if !self.session.game().is_over() => {
                writeln!(
                    self.output,
                    "{}",
                    commentary::deal_verdict(deal, self.session.game().count())
                )
            }
            _ => Ok(()),
        }
    }

    fn help(&mut self) -> io::Result<()> {
        writeln!(self.output, "{}\n\n{}", screen::rules(self.session.game()), screen::COMMANDS)
    }

    fn play(&mut self, line: &str) -> io::Result<()> {
        match self.session.play_line(line) {
            Ok(()) => self.show_position(),
            Err(reason) => self.say(REFUSAL, &format!("{reason}. Nothing has changed.")),
        }
    }

    fn take_back(&mut self, moves: usize) -> io::Result<()> {
        if !self.session.undo(moves) {
            return self.say(REFUSAL, "There is no move to take back.");
        }
        self.show_position()
    }

    fn advise(&mut self, describe: fn(&Game, &Advice) -> String) -> io::Result<()> {
        if self.session.game().is_over() {
            return self.say(REFUSAL, "The game is over: undo or restart first.");
        }
        let (game, advice) = self.session.advise();
        writeln!(self.output, "{}", describe(game, advice))
    }

    fn save(&mut self, name: &str) -> io::Result<()> {
        let wanted =
            if name.is_empty() { self.file.clone() } else { Some(saving::typed_path(name)) };
        let path = match files::store(self.session.game(), wanted) {
            Ok(path) => path,
            Err(error) => return self.say(REFUSAL, &format!("Not saved: {error:#}.")),
        };
        self.session.mark_saved();
        self.announce_saved(&path)?;
        self.file = Some(path);
        Ok(())
    }

    fn announce_saved(&mut self, path: &Path) -> io::Result<()> {
        writeln!(
            self.output,
            "Saved. To go on: twofold cheversi play --resume \"{}\"",
            path.display()
        )
    }

    fn show_position(&mut self) -> io::Result<()> {
        let game = self.session.game();
        writeln!(self.output, "\n{}", screen::position(game))?;
        match game.puzzle() {
            _ if game.is_over() => self.show_result(),
            Puzzle::Ladder { .. } => self.warn(),
            _ => Ok(()),
        }
    }

    fn show_result(&mut self) -> io::Result<()> {
        let game = self.session.game();
        self.say(if game.is_won() { PRAISE } else { WARNING }, &commentary::result(game))?;
        match self.session.climb() {
            None => writeln!(self.output, "You can undo, restart or quit."),
            Some(Climb::Top(offset)) => self
                .say(PRAISE, &format!("That is the top of the ladder: {offset:+} is impossible.")),
            Some(Climb::Next(offset)) => {
                writeln!(
                    self.output,
                    "The next rung is {offset:+}, from the start position again."
                )?;
                self.show_position()
            }
        }
    }

    fn warn(&mut self) -> io::Result<()> {
        let (game, advice) = self.session.advise();
        match commentary::obstacle(game, advice) {
            Some(obstacle) => self.say(WARNING, &format!("Warning: {obstacle}.")),
            None => Ok(()),
        }
    }

    fn say(&mut self, style: Style, message: &str) -> io::Result<()> {
        writeln!(self.output, "{style}{message}{style:#}")
    }

    fn moves(&self) -> String {
        written(self.session.game().moves()).join(" ")
    }
}
