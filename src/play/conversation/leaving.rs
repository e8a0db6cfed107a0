//! Saving and leaving, so that neither a game nor anybody's file is lost by accident.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use twofold_rules::Size;
use twofold_session::narration;

use super::{Conversation, SaveState, Step};
use crate::draw::terminal::{REFUSAL, WARNING};
use crate::input::{Input, Leaving};
use crate::play::files::OwnFile;
use crate::saving;

impl<W: Write> Conversation<W> {
    /// Saves, unless that would replace anything but an earlier state of this game.
    pub(super) fn save(&mut self, name: &str) -> io::Result<()> {
        let is_ours = |path: &PathBuf| self.file.as_ref().is_some_and(|file| file.is_at(path));
        match self.destination(name) {
            Some(path) if !saving::is_vacant(&path) && !is_ours(&path) => {
                let name = path.display();
                let advice = format!("Give another name, or replace it with: save! {name}");
                self.say(REFUSAL, &format!("Not saved: {name} holds something else. {advice}"))
            }
            _ => self.save_over(name),
        }
    }

    pub(super) fn save_over(&mut self, name: &str) -> io::Result<()> {
        match OwnFile::write(&self.session, self.destination(name)) {
            Ok(file) => self.announce(file),
            Err(error) => self.say(REFUSAL, &format!("Not saved: {error:#}.")),
        }
    }

    fn destination(&self, name: &str) -> Option<PathBuf> {
        match name {
            "" => self.file.as_ref().map(|file| file.path.clone()),
            _ => Some(saving::typed_path(name)),
        }
    }

    fn announce(&mut self, file: OwnFile) -> io::Result<()> {
        self.save_state = SaveState::Saved;
        let name = self.file.insert(file).path.display();
        let (purpose, command) = match self.session.ending() {
            Some(_) => ("review it", "analyze"),
            None => ("go on", "play --resume"),
        };
        writeln!(self.output, "Saved. To {purpose}: twofold {command} \"{name}\"")?;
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

    /// Unsaved play goes to a new file, since nobody has agreed to replace an old one.
    pub(super) fn autosave(&mut self) -> Result<()> {
        // Saving comes first: the terminal may be gone.
        let file = self.has_unsaved_play().then(|| OwnFile::write(&self.session, None)).transpose();
        let file = file.or_else(|error| {
            writeln!(io::stderr(), "\n{}", self.session.to_pgn().trim_end())?;
            Err(error).context("the game could not be saved; its PGN is above")
        })?;
        if Input::is_typed() {
            writeln!(self.output)?;
        }
        Ok(file.map_or(Ok(()), |file| self.announce(file))?)
    }

    fn has_unsaved_play(&self) -> bool {
        self.save_state != SaveState::Saved && !self.session.game().moves().is_empty()
    }
}
