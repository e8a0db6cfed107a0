//! Carrying out the player's commands.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use anstyle::Style;
use anyhow::Context;
use twofold_cheversi::session::{Climb, GameSession};
use twofold_cheversi::{Advice, Game, Puzzle, commentary, saved_game};

use super::screen;
use crate::cheversi::report::written;
use crate::draw::terminal::{PRAISE, REFUSAL, WARNING};
use crate::input::{Event, Input, Leaving, prompt, split_command};
use crate::saving::{GameFiles, OwnFile};
use twofold_files::{for_shell, printable};

pub(super) struct Conversation<W> {
    session: GameSession,
    files: GameFiles,
    output: W,
}

impl<W: Write> Conversation<W> {
    pub fn new(game: Game, file: Option<OwnFile>, output: W) -> Self {
        Self {
            session: GameSession::new(game),
            files: GameFiles::new("cheversi.json", file),
            output,
        }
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
            ("save!", name) => self.save_over(name)?,
            ("quit" | "q" | "exit", "") => return Ok(ControlFlow::Break(Leaving::Quit)),
            _ => self.play(line)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Leaves unsaved play in its file, and says where that is.
    fn autosave(&mut self) -> anyhow::Result<()> {
        if self.session.has_unsaved_play() {
            let path = self.files.autosave(&saved_game::write(self.session.game())).with_context(
                || format!("the game could not be kept; its moves were {:?}", self.moves()),
            )?;
            writeln!(self.output, "\nThe game was cut short.")?;
            self.announce_saved(&path)?;
        }
        Ok(self.close()?)
    }

    fn quit(&mut self) -> io::Result<()> {
        self.files.discard_autosave();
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

    /// Saves, unless that would replace anything but an earlier state of this game.
    fn save(&mut self, name: &str) -> io::Result<()> {
        let Some(path) = self.files.obstacle(name) else { return self.save_over(name) };
        let name = path.display();
        let advice = format!("Give another name, or replace it with: save! {name}");
        self.say(
            REFUSAL,
            &format!("Not saved: will not replace {name}, which holds something else. {advice}"),
        )
    }

    fn save_over(&mut self, name: &str) -> io::Result<()> {
        match self.files.save(name, &saved_game::write(self.session.game())) {
            Ok(path) => {
                self.session.mark_saved();
                self.announce_saved(&path)
            }
            Err(error) => self.say(REFUSAL, &format!("Not saved: {error:#}.")),
        }
    }

    /// Saves as the game goes, since a process that is killed gets no last word.
    fn keep_unsaved_play(&mut self) -> io::Result<()> {
        let unsaved =
            self.session.has_unsaved_play().then(|| saved_game::write(self.session.game()));
        self.files.follow(unsaved).map_or(Ok(()), |warning| self.say(WARNING, &warning))
    }

    fn announce_saved(&mut self, path: &Path) -> io::Result<()> {
        writeln!(self.output, "Saved. To go on: twofold cheversi play --resume {}", for_shell(path))
    }

    fn show_position(&mut self) -> io::Result<()> {
        self.keep_unsaved_play()?;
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
        writeln!(self.output, "{style}{}{style:#}", printable(message))
    }

    fn moves(&self) -> String {
        written(self.session.game().moves()).join(" ")
    }
}
