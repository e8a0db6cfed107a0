//! Writing the findings in the form that the flags choose.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Serialize;
use twofold_analysis::{Finding, Goal, Review, graph, json};
use twofold_rules::{AnyPosition, Ranks, epd, pgn};

use super::{Arguments, text};
use crate::new_file::NewFile;
use crate::progress::Progress;

pub struct Output {
    pub progress: Progress,
    is_json: bool,
    ranks: Option<Ranks>,
    /// Until the first game is drawn.
    graph: Option<NewFile>,
    /// Whether a second game should bring a note that the graph shows only the first.
    owes_graph_note: bool,
    suite: json::Summary,
}

impl Output {
    pub fn new(arguments: &Arguments) -> Result<Self> {
        Ok(Self {
            graph: arguments.graph.as_deref().map(check_graph_path).transpose()?,
            progress: Progress::start(),
            is_json: arguments.json,
            ranks: arguments.output_ranks.or(arguments.ranks),
            owes_graph_note: false,
            suite: json::Summary::default(),
        })
    }

    pub fn wants_graph(&self) -> bool {
        self.graph.is_some()
    }

    /// The numbering for everything but PGN.
    fn ranks(&self) -> Ranks {
        self.ranks.unwrap_or(Ranks::FromOne)
    }

    pub fn position(&self, position: &AnyPosition, finding: &Finding) -> Result<()> {
        if self.is_json {
            return self.write_json(&json::Position::new(position, finding, self.ranks()));
        }
        self.write(&text::position(position, finding, self.ranks()))
    }

    pub fn suite_line(
        &mut self,
        file: &str,
        entry: &epd::Entry,
        goal: Option<&Goal>,
        finding: &Finding,
    ) -> Result<()> {
        let is_solved = goal.map(|goal| goal.is_met_by(finding));
        self.suite.total += u64::from(is_solved.is_some());
        self.suite.solved += u64::from(is_solved == Some(true));
        if !self.is_json {
            return self.write(&text::suite_line(entry, goal, finding, self.ranks()));
        }
        let position = json::Position::new(&entry.position, finding, self.ranks());
        let object = json::SuiteEntry::new(position, entry.text("id"), is_solved);
        self.write_json(&json::FromFile::new(object, file, entry.line))
    }

    pub fn game(&mut self, file: &str, entry: pgn::Entry, review: &Review) -> Result<()> {
        let mut record = entry.record;
        if std::mem::take(&mut self.owes_graph_note) {
            self.progress.say("note: the graph shows the first game; --game chooses another");
        }
        if let Some(svg) = self.graph.take() {
            svg.write(graph(&record, review, self.ranks()).as_bytes())?;
            self.owes_graph_note = true;
        }
        if self.is_json {
            let object = json::Game::new(&record, review, self.ranks());
            return self.write_json(&json::FromFile::new(object, file, entry.line));
        }
        review.annotate(&mut record);
        if record.tags.get("Annotator").is_none() {
            record.tags.set("Annotator", concat!("Twofold ", env!("CARGO_PKG_VERSION")));
        }
        self.write(&record.to_pgn(self.ranks.unwrap_or(Ranks::FromZero)))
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
        self.write(&(serde_json::to_string(object)? + "\n"))
    }

    fn write(&self, text: &str) -> Result<()> {
        Ok(self.progress.around(|| io::stdout().write_all(text.as_bytes()))?)
    }
}

/// A slip such as `--graph *.pgn` must not cost a file of games.
fn check_graph_path(path: &Path) -> Result<NewFile> {
    let checked = NewFile::check(path)?;
    let mut start = Vec::new();
    if let Ok(existing) = File::open(path) {
        existing.take(5).read_to_end(&mut start)?;
    }
    let is_replaceable = matches!(&start[..], b"" | b"<svg " | b"<?xml");
    ensure!(
        is_replaceable,
        "--graph will not replace {}, which is not an SVG file",
        path.display()
    );
    Ok(checked)
}
