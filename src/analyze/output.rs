//! Writing the findings in the form that the flags choose.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use serde::Serialize;
use twofold_analysis::{Finding, Goal, Review, Settings, Solution, json};
use twofold_files::printable_json;
use twofold_rules::{AnyPosition, Game, Ranks, excerpt, pgn};

use super::exports::Exports;
use super::{Arguments, mate, text};
use crate::progress::Progress;
use crate::source::Source;

/// What was found out about a position.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    Search(&'a Finding),
    Mate(&'a Solution),
}

#[derive(Serialize)]
#[serde(untagged)]
enum AnswerObject {
    Search(json::Position),
    Mate(json::Mate),
}

/// Where a position of a file was read.
pub struct Place<'a> {
    file: &'a str,
    line: u64,
    id: Option<String>,
}

impl<'a> Place<'a> {
    pub fn new(source: &'a Source, line: u64, id: Option<String>) -> Self {
        Self { file: &source.name, line, id }
    }
}

impl Answer<'_> {
    fn meets(self, goal: &Goal) -> bool {
        match self {
            Self::Search(finding) => goal.is_met_by(finding),
            Self::Mate(solution) => goal.is_met_by_key(solution),
        }
    }

    fn text(self, game: &Game, ranks: Ranks) -> String {
        text::heading(game)
            + &match self {
                Self::Search(finding) => text::search(game.position(), finding, ranks),
                Self::Mate(solution) => mate::text(game.position(), solution, ranks),
            }
    }

    fn object(self, position: &AnyPosition, ranks: Ranks) -> AnswerObject {
        match self {
            Self::Search(finding) => {
                AnswerObject::Search(json::Position::new(position, finding, ranks))
            }
            Self::Mate(solution) => AnswerObject::Mate(json::Mate::new(position, solution, ranks)),
        }
    }
}

pub struct Output {
    pub progress: Progress,
    is_json: bool,
    ranks: Option<Ranks>,
    exports: Exports,
    suite: json::Summary,
}

impl Output {
    pub fn new(arguments: &Arguments) -> Result<Self> {
        Ok(Self {
            exports: Exports::check(arguments)?,
            progress: Progress::start(),
            is_json: arguments.json,
            ranks: arguments.output_ranks.or(arguments.ranks),
            suite: json::Summary::default(),
        })
    }

    /// Whether a graph or a page is still to be written.
    pub fn awaits_game(&self) -> bool {
        self.exports.awaits_game()
    }

    /// Some damage shows only when a table is first used.
    pub fn warn_of_tables(&self, settings: &Settings) {
        for problem in settings.endings.take_problems() {
            self.progress.say(format_args!("warning: {problem}"));
        }
    }

    /// The numbering for everything but PGN.
    fn ranks(&self) -> Ranks {
        self.ranks.unwrap_or(Ranks::FromOne)
    }

    pub fn position(&self, game: &Game, answer: Answer) -> Result<()> {
        if self.is_json {
            return self.write_json(&answer.object(game.position(), self.ranks()));
        }
        self.write(&answer.text(game, self.ranks()))
    }

    pub fn suite_line(
        &mut self,
        place: Place,
        position: &AnyPosition,
        goal: Option<&Goal>,
        answer: Answer,
    ) -> Result<()> {
        let (is_solved, ranks) = (goal.map(|goal| answer.meets(goal)), self.ranks());
        self.suite.total += u64::from(is_solved.is_some());
        self.suite.solved += u64::from(is_solved == Some(true));
        if self.is_json {
            let object = json::SuiteEntry::new(answer.object(position, ranks), place.id, is_solved);
            return self.write_json(&json::FromFile::new(object, place.file, place.line));
        }
        let mut name = place.id.map_or_else(|| format!("Line {}", place.line), |id| excerpt(&id));
        if let Some((goal, is_solved)) = goal.zip(is_solved) {
            name += &format!(": {}", text::verdict(position, goal, is_solved, ranks));
        }
        self.write(&format!("{name}\n{}\n", answer.text(&Game::new(position.clone()), ranks)))
    }

    pub fn game(&mut self, file: &str, entry: pgn::Entry, review: &Review) -> Result<()> {
        let (mut record, ranks) = (entry.record, self.ranks());
        self.exports.write(&record, review, ranks, &self.progress)?;
        if self.is_json {
            let object = json::Game::new(&record, review, self.ranks());
            return self.write_json(&json::FromFile::new(object, file, entry.line));
        }
        review.annotate(&mut record);
        if record.tags.get("Annotator").is_none() {
            record.tags.set("Annotator", concat!("Twofold ", env!("CARGO_PKG_VERSION")));
        }
        self.write(&record.to_pgn(self.ranks.unwrap_or(Ranks::FromZero)))?;
        // The PGN has the summary too, but that goes to a file or has scrolled away.
        if io::stderr().is_terminal() && !review.moves.is_empty() {
            text::summary(review, ranks).iter().for_each(|line| self.progress.say(line));
        }
        Ok(())
    }

    /// The score of a test suite.
    pub fn summary(&self) -> Result<()> {
        let (solved, total) = (self.suite.solved, self.suite.total);
        match total {
            0 => Ok(()),
            _ if self.is_json => self.write_json(&self.suite),
            _ => self.write(&format!("Solved {solved} of {total}\n")),
        }
    }

    fn write_json(&self, object: &impl Serialize) -> Result<()> {
        self.write(&(printable_json(&serde_json::to_string(object)?) + "\n"))
    }

    fn write(&self, text: &str) -> Result<()> {
        Ok(self.progress.around(|| io::stdout().write_all(text.as_bytes()))?)
    }
}
