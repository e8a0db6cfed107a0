//! Carrying out the player's commands.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anstyle::Style;
use anyhow::{Context, anyhow};
use twofold_cheversi::{Advice, Game, Move, NotAMove, Puzzle, Score};

use super::{commentary, saved_game};
use crate::cheversi::report::written;
use crate::draw::terminal::{PRAISE, REFUSAL, WARNING};
use crate::input::{Event, Input, Leaving, prompt, split_command};
use crate::saving;

pub(super) struct Session<W> {
    game: Game,
    /// The game as it was when it began or was last saved.
    kept: Game,
    /// Where a bare `save` writes.
    file: Option<PathBuf>,
    /// The solver's view of `game`, kept while the player follows it so that hints agree.
    advice: Option<Advice>,
    output: W,
}

impl<W: Write> Session<W> {
    pub fn new(game: Game, file: Option<PathBuf>, output: W) -> Self {
        Self { kept: game.clone(), game, file, advice: None, output }
    }

    /// Plays until the player quits. However else it ends, the game is kept.
    pub fn run(mut self, input: &Input) -> anyhow::Result<()> {
        match self.converse(input) {
            Ok(Leaving::Quit) => Ok(self.quit()?),
            ended => self.rescue().and(ended.map(drop)),
        }
    }

    fn converse(&mut self, input: &Input) -> anyhow::Result<Leaving> {
        writeln!(self.output, "{}\nType help for the commands.", commentary::rules(&self.game))?;
        self.show_position()?;
        loop {
            prompt(&mut self.output, "")?;
            let Event::Line(line) = input.next(None)? else { return Ok(Leaving::CutOff) };
            if let ControlFlow::Break(leaving) = self.obey(&line)? {
                return Ok(leaving);
            }
        }
    }

    /// Acts on a line, and says whether the player wants to go on.
    fn obey(&mut self, line: &str) -> io::Result<ControlFlow<Leaving>> {
        let (word, rest) = split_command(line);
        match (word.as_str(), rest) {
            ("", _) => {}
            ("help" | "?", "") => self.help()?,
            ("board", "") => self.show_position()?,
            ("undo" | "u", "") => self.take_back(1)?,
            ("restart", "") => self.take_back(usize::MAX)?,
            ("hint", "") => self.advise(commentary::hint)?,
            ("solution" | "solve", "") => self.advise(commentary::solution)?,
            ("save", name) => self.save(name)?,
            ("quit" | "q" | "exit", "") => return Ok(ControlFlow::Break(Leaving::Quit)),
            _ => self.play(line)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Unsaved play goes to a new file, since nobody has agreed to replace an old one.
    fn rescue(&mut self) -> anyhow::Result<()> {
        if self.has_unsaved_play() {
            let path = saved_game::store(&self.game, None).with_context(|| {
                format!("the game could not be kept; its moves were {:?}", self.moves())
            })?;
            writeln!(self.output, "\nThe game was cut short.")?;
            self.announce_saved(&path)?;
        }
        Ok(self.close()?)
    }

    fn quit(&mut self) -> io::Result<()> {
        if self.has_unsaved_play() && self.game.moves().len() > 0 {
            writeln!(self.output, "Not saved. The moves were: {}", self.moves())?;
        }
        self.close()
    }

    fn close(&mut self) -> io::Result<()> {
        match self.game.puzzle() {
            Puzzle::Doubling(deal) if !self.game.is_over() => {
                writeln!(self.output, "{}", commentary::deal_verdict(deal, self.game.count()))
            }
            _ => Ok(()),
        }
    }

    fn help(&mut self) -> io::Result<()> {
        writeln!(self.output, "{}\n\n{}", commentary::rules(&self.game), commentary::COMMANDS)
    }

    fn play(&mut self, line: &str) -> io::Result<()> {
        match after_moves(&self.game, line) {
            Ok(game) => self.advance_to(game),
            Err(reason) => return self.say(REFUSAL, &format!("{reason:#}. Nothing has changed.")),
        }
        self.show_position()
    }

    fn advance_to(&mut self, game: Game) {
        let played: Vec<Move> = game.moves().skip(self.game.moves().len()).collect();
        match self.advice.as_mut().and_then(|advice| advice.solution.as_mut()) {
            Some(plan) if plan.moves.starts_with(&played) => drop(plan.moves.drain(..played.len())),
            _ => self.advice = None,
        }
        self.game = game;
    }

    fn take_back(&mut self, moves: usize) -> io::Result<()> {
        let played = self.game.moves().len();
        if played == 0 {
            return self.say(REFUSAL, "There is no move to take back.");
        }
        for _ in 0..moves.min(played) {
            self.game.undo();
        }
        self.advice = None;
        self.show_position()
    }

    fn advise(&mut self, describe: fn(&Game, &Advice) -> String) -> io::Result<()> {
        if self.game.is_over() {
            return self.say(REFUSAL, "The game is over: undo or restart first.");
        }
        let advice = self.advice.get_or_insert_with(|| self.game.advise());
        writeln!(self.output, "{}", describe(&self.game, advice))
    }

    fn save(&mut self, name: &str) -> io::Result<()> {
        let wanted =
            if name.is_empty() { self.file.clone() } else { Some(saving::typed_path(name)) };
        let path = match saved_game::store(&self.game, wanted) {
            Ok(path) => path,
            Err(error) => return self.say(REFUSAL, &format!("Not saved: {error:#}.")),
        };
        self.kept = self.game.clone();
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
        writeln!(self.output, "\n{}", commentary::position(&self.game))?;
        match *self.game.puzzle() {
            Puzzle::Ladder { offset } if self.game.is_won() => self.climb(offset + 1),
            _ if self.game.is_over() => {
                let style = if self.game.is_won() { PRAISE } else { WARNING };
                self.say(style, &commentary::result(&self.game))?;
                writeln!(self.output, "You can undo, restart or quit.")
            }
            Puzzle::Ladder { .. } => self.warn(),
            _ => Ok(()),
        }
    }

    fn climb(&mut self, offset: Score) -> io::Result<()> {
        self.say(PRAISE, &commentary::result(&self.game))?;
        let next = Game::new(Puzzle::Ladder { offset }, self.game.count());
        let advice = next.advise();
        if advice.proven && advice.solution.is_none() {
            self.kept = self.game.clone();
            return self
                .say(PRAISE, &format!("That is the top of the ladder: {offset:+} is impossible."));
        }
        writeln!(self.output, "The next rung is {offset:+}, from the start position again.")?;
        (self.game, self.advice) = (next, Some(advice));
        self.show_position()
    }

    fn warn(&mut self) -> io::Result<()> {
        let advice = self.advice.get_or_insert_with(|| self.game.advise());
        match commentary::obstacle(&self.game, advice) {
            Some(obstacle) => self.say(WARNING, &format!("Warning: {obstacle}.")),
            None => Ok(()),
        }
    }

    fn say(&mut self, style: Style, message: &str) -> io::Result<()> {
        writeln!(self.output, "{style}{message}{style:#}")
    }

    /// A finished game has nothing to resume, except that a ladder has its rung.
    fn has_unsaved_play(&self) -> bool {
        let is_ladder = matches!(self.game.puzzle(), Puzzle::Ladder { .. });
        self.game != self.kept && (is_ladder || !self.game.is_over())
    }

    fn moves(&self) -> String {
        written(self.game.moves()).join(" ")
    }
}

/// The game after all the moves on a line, unless any of them is refused.
fn after_moves(game: &Game, line: &str) -> anyhow::Result<Game> {
    let mut game = game.clone();
    // `e4 f4` is one move, but `e4f4 a8e8` is two.
    let words =
        if line.parse::<Move>().is_ok() { vec![line] } else { line.split_whitespace().collect() };
    for word in words {
        let wanted: Move = word.parse().map_err(|error| match error {
            NotAMove::Shape(_) => anyhow!("{word:?} is neither a move nor a command (type help)"),
            _ => anyhow!("Illegal move {word:?}: {error}"),
        })?;
        game.play(wanted).with_context(|| format!("Illegal move {wanted}"))?;
    }
    Ok(game)
}
