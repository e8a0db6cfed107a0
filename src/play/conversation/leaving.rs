//! Saving and leaving, so that neither a game nor anybody's file is lost by accident.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use twofold_rules::Size;
use twofold_session::narration;

use super::{Conversation, SaveState, Step};
use crate::draw::terminal::{REFUSAL, WARNING};
use crate::input::{Input, Leaving};
use twofold_files::for_shell;

impl<W: Write> Conversation<W> {
    /// Saves, unless that would replace anything but an earlier state of this game.
    pub(super) fn save(&mut self, name: &str) -> io::Result<()> {
        let Some(path) = self.files.obstacle(name) else { return self.save_over(name) };
        let name = path.display();
        let advice = format!("Give another name, or replace it with: save! {name}");
        self.say(REFUSAL, &format!("Not saved: {name} holds something else. {advice}"))
    }

    pub(super) fn save_over(&mut self, name: &str) -> io::Result<()> {
        match self.files.save(name, &self.session.to_pgn()) {
            Ok(path) => self.announce(&path),
            Err(error) => self.say(REFUSAL, &format!("Not saved: {error:#}.")),
        }
    }

    /// Saves as the game goes, since a process that is killed gets no last word.
    pub(super) fn keep_unsaved_play(&mut self) -> io::Result<()> {
        let unsaved = self.has_unsaved_play().then(|| self.session.to_pgn());
        self.files.follow(unsaved).map_or(Ok(()), |warning| self.say(WARNING, &warning))
    }

    fn announce(&mut self, path: &Path) -> io::Result<()> {
        self.save_state = SaveState::Saved;
        let (purpose, command) = match self.session.ending() {
            Some(_) => ("review it", "analyze"),
            None => ("go on", "play --resume"),
        };
        writeln!(self.output, "Saved. To {purpose}: twofold {command} {}", for_shell(path))?;
        if self.session.position().size() == Size::Ten {
            writeln!(self.output, "The file numbers the ranks from 0 to 9, as XBoard does.")?;
        }
        Ok(())
    }

    /// A person is warned once about unsaved play. A script quits at once.
    pub(super) fn quit(&mut self) -> Step {
        if self.has_unsaved_play() {
            if self.save_state == SaveState::Unsaved && Input::is_typed() {
                self.save_state = SaveState::Warned;
                self.say(WARNING, "The game is not saved. Type save, or quit again to leave.")?;
                return Ok(None);
            }
            let moves = narration::history(self.session.game());
            self.tell(&format!("Not saved. The moves were: {moves}"))?;
        }
        Ok(Some(Leaving::Quit))
    }

    /// Leaves unsaved play in its file, and says where that is.
    pub(super) fn autosave(&mut self) -> Result<()> {
        // Saving comes first: the terminal may be gone.
        let file = self
            .has_unsaved_play()
            .then(|| self.files.autosave(&self.session.to_pgn()))
            .transpose();
        let file = file.or_else(|error| {
            writeln!(io::stderr(), "\n{}", self.session.to_pgn().trim_end())?;
            Err(error).context("the game could not be saved; its PGN is above")
        })?;
        if Input::is_typed() {
            writeln!(self.output)?;
        }
        Ok(file.map_or(Ok(()), |path| self.announce(&path))?)
    }

    fn has_unsaved_play(&self) -> bool {
        self.save_state != SaveState::Saved && !self.session.game().moves().is_empty()
    }
}
