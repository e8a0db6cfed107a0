//! Carrying out the player's lines.

use std::io::{self, Write};
use std::time::Duration;

use twofold_rules::{Ranks, Square, excerpt};
use twofold_session::{narration, parse_level, typed_move};

use super::{Conversation, Step};
use crate::draw::terminal::REFUSAL;
use crate::input::{Leaving, now, split_command};
use crate::play::screen;
use crate::play::thinking::{new_engine, think};

impl<W: Write> Conversation<W> {
    pub(super) fn execute(&mut self, line: &str) -> Step {
        let (word, rest) = split_command(line);
        match (word.as_str(), rest) {
            ("", _) => {}
            ("help" | "?", "") => writeln!(self.output, "{}", screen::COMMANDS)?,
            ("board" | "clock", "") => self.needs_drawing = true,
            ("flip", "") => (self.bottom, self.needs_drawing) = (!self.bottom, true),
            ("pieces" | "legend", "") => {
                writeln!(self.output, "{}", screen::pieces(self.session.position()))?;
            }
            ("history", "") if self.session.game().moves().is_empty() => {
                self.tell("No moves yet.")?
            }
            ("history", "") => self.tell(&narration::history(self.session.game()))?,
            ("fen", "") => writeln!(self.output, "{}", self.session.position().fen())?,
            ("level", level) => self.set_level(level)?,
            ("undo" | "u", "") => self.undo()?,
            ("save", name) => self.save(name)?,
            ("save!", name) => self.save_over(name)?,
            ("quit" | "q" | "exit", "") => return self.quit(),
            _ if self.session.ending().is_some() => {
                self.say(REFUSAL, "The game is over. You can undo, save or quit.")?;
            }
            ("moves", "") => self.tell(&typed_move::all_moves(self.session.position()))?,
            ("moves", name) => self.inquire(name)?,
            ("hint", "") => return self.hint(),
            ("switch", "") => self.switch(),
            ("resign", "") => {
                self.session.resign(self.session.turn());
                self.note_change();
            }
            ("accept", "") if self.offers_resignation => {
                self.session.resign(!self.session.turn());
                self.note_change();
            }
            ("accept", "") => self.say(REFUSAL, "Twofold has not offered to resign.")?,
            _ => self.play(line)?,
        }
        Ok(None)
    }

    fn play(&mut self, line: &str) -> io::Result<()> {
        let position = self.session.position();
        // An occupied square cannot be a pawn move, so show that piece's moves.
        if let Some(square) = self.square(line).filter(|&named| position.piece_at(named).is_some())
        {
            return self.show_moves(square);
        }
        match typed_move::read(position, line) {
            Ok(chosen) => {
                let subject = match self.session.engine_side {
                    Some(_) => "You play".to_owned(),
                    None => format!("{} plays", position.turn()),
                };
                self.note_change();
                self.make_move(&subject, chosen)
            }
            Err(reason) => self.say(REFUSAL, &reason),
        }
    }

    fn square(&self, name: &str) -> Option<Square> {
        self.session.position().size().parse_square(&name.to_ascii_lowercase(), Ranks::FromOne)
    }

    fn inquire(&mut self, name: &str) -> io::Result<()> {
        match self.square(name) {
            Some(square) => self.show_moves(square),
            None => {
                self.say(REFUSAL, &format!("\"{}\" is no square of this board.", excerpt(name)))
            }
        }
    }

    fn show_moves(&mut self, square: Square) -> io::Result<()> {
        let (sentence, moves) = typed_move::moves_from(self.session.position(), square);
        if !moves.is_empty() {
            self.draw(&screen::route_marks(self.session.position(), square, &moves))?;
        }
        self.tell(&sentence)
    }

    /// Names the idea, and when asked again the move.
    fn hint(&mut self) -> Step {
        let position = self.session.position().clone();
        if let Some((_, best)) = self.hinted.clone().filter(|(known, _)| *known == position) {
            self.draw(&screen::route_marks(&position, best.from(), &[best]))?;
            self.tell(&format!("Hint: {}.", narration::narrate(&position, best)))?;
            return Ok(None);
        }
        let request = self.session.hint_request();
        let Some((best, line)) =
            think(&mut new_engine(), &request, &self.input, |_| Duration::ZERO, || {})?
        else {
            return Ok(Some(Leaving::CutOff));
        };
        let idea = twofold_analysis::idea(self.session.game(), &line).unwrap_or_default();
        self.tell(&format!("Hint: {idea} Type hint again for the move."))?;
        self.hinted = Some((position, best));
        Ok(None)
    }

    fn undo(&mut self) -> io::Result<()> {
        if !self.session.undo(now()) {
            return self.say(REFUSAL, "There is no move of yours to take back.");
        }
        self.offers_resignation = false;
        self.note_change();
        self.tell("Taken back.")
    }

    fn switch(&mut self) {
        let turn = self.session.turn();
        (self.session.engine_side, self.bottom) = (Some(turn), !turn);
        self.offers_resignation = false;
        self.note_change();
    }

    fn set_level(&mut self, level: &str) -> io::Result<()> {
        match parse_level(level) {
            Ok(skill) => self.session.skill = skill,
            Err(_) if level.is_empty() => {}
            Err(error) => return self.say(REFUSAL, &format!("Not changed: {error}.")),
        }
        self.tell(&screen::strength(&self.session))
    }
}
