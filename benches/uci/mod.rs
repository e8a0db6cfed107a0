//! A UCI client, so that Twofold and its peers are all driven alike.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};

const DEFINITIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/peers/fairy-variants.ini");

pub struct Engine {
    pub process: Child,
    output: BufReader<ChildStdout>,
}

impl Engine {
    pub fn launch(path: &Path) -> Result<Self> {
        let mut process = (Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
            .with_context(|| format!("cannot start {}", path.display()))?;
        let output = BufReader::new(process.stdout.take().context("no pipe")?);
        let mut engine = Self { process, output };
        engine.ask("uci\nisready", "readyok")?;
        Ok(engine)
    }

    /// An engine ignores the options that it lacks.
    pub fn ready_for(path: &Path, variant: &str, threads: usize) -> Result<Self> {
        let mut engine = Self::launch(path)?;
        let threads = threads.to_string();
        for (name, value) in [
            ("VariantPath", DEFINITIONS),
            ("UCI_Variant", variant),
            ("Hash", "32"),
            ("Threads", &threads),
        ] {
            engine.ask(&format!("setoption name {name} value {value}\nisready"), "readyok")?;
        }
        Ok(engine)
    }

    /// Sends commands, and returns the lines up to the one that starts with `answer`.
    pub fn ask(&mut self, commands: &str, answer: &str) -> Result<Vec<String>> {
        writeln!(self.process.stdin.as_mut().context("no pipe")?, "{commands}")?;
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(answer)) {
            let mut line = String::new();
            ensure!(
                self.output.read_line(&mut line)? > 0,
                "the engine ended during \"{commands}\""
            );
            lines.push(line);
        }
        Ok(lines)
    }

    /// Begins a new game at a position.
    pub fn set_up(&mut self, fen: &str) -> Result<()> {
        self.ask(&format!("ucinewgame\nposition fen {fen}\nisready"), "readyok").map(drop)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// What follows `word` in the last line that has it.
pub fn last_value<'a>(lines: &'a [String], word: &str) -> Option<&'a str> {
    lines.iter().rev().find_map(|line| line.split_once(word)?.1.split_whitespace().next())
}
