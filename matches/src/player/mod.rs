//! A running engine, whichever protocol it speaks.

mod counters;
mod double_step;
mod edit;
mod features;
mod guard;
mod options;
mod process;
mod thinking;
mod uci;
mod variant_file;
mod xboard;

use std::process::ExitStatus;
use std::time::{Duration, Instant};

use twofold_engine::Control;
use twofold_engine::Score;
use twofold_rules::{Color, Game, Ranks, Variant, excerpt};

use super::EngineConfig;
use super::clock::Clock;
use super::engine_config::{Protocol, Restart};
pub(super) use counters::Counters;
use process::Process;
pub use process::run_by_interpreter;

/// An engine introduces itself at once, so a long silence means the wrong protocol.
const GREETING_WAIT: Duration = Duration::from_secs(10);

/// What went wrong with an engine. Each message continues a sentence that begins with its name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("crashes{}", .0.map(|status| format!(" ({status})")).unwrap_or_default())]
    Crash(Option<ExitStatus>),
    #[error("stops answering")]
    Silence,
    #[error("loses on time")]
    Late,
    #[error("floods its output")]
    Flood,
    #[error("makes the illegal move \"{0}\"")]
    IllegalMove(String),
    #[error("falsely claims {0}")]
    FalseClaim(String),
    #[error("refuses a legal move or position: {0}")]
    Refusal(String),
    /// It cannot play this match at all.
    #[error("{0}")]
    Unfit(String),
    /// No fault of the engine's: the match was stopped while we waited.
    #[error("was interrupted")]
    Stopped,
}

/// What an engine does on its turn.
pub(super) enum Action {
    Move { text: String, ranks: Ranks },
    Resign,
    Claim { winner: Option<Color>, text: String },
}

/// The depth and the last exact score that an engine reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SearchInfo {
    pub depth: u32,
    /// For the engine's own side.
    pub score: Score,
}

pub(super) struct Reply {
    pub action: Action,
    pub thought: Option<SearchInfo>,
    pub counters: Counters,
    pub elapsed: Duration,
}

/// What a line from a thinking engine means.
enum Message {
    SearchInfo(SearchInfo),
    Action(Action),
}

/// One protocol's side of the conversation.
trait Dialect: Send {
    /// What the engine calls itself.
    fn name(&self) -> Option<&str>;

    /// Readies the engine for a game. The next prompt tells it all the moves so far.
    fn begin(&mut self, process: &mut Process, game: &Game) -> Result<(), Fault>;

    /// The commands that make the engine move.
    fn prompt(&mut self, game: &Game, own: &Clock, other: &Clock) -> String;

    fn interpret(&mut self, line: &str) -> Result<Option<Message>, Fault>;

    /// The command that announces a result, if the protocol has one.
    fn announcement(&self, result: &str) -> Option<String>;

    fn is_reusable(&self) -> bool;
}

/// Dropping a player kills its process.
pub(super) struct Player {
    process: Process,
    dialect: Box<dyn Dialect>,
    restart: Restart,
}

impl Player {
    /// Starts an engine, and sets its options and the variant.
    pub fn start(
        entrant: &EngineConfig,
        variant: Variant,
        timeout: Duration,
        control: Control,
    ) -> Result<Self, Fault> {
        let mut process = Process::spawn(entrant, timeout, control)
            .map_err(|error| Fault::Unfit(format!("cannot be started: {error}")))?;
        if !entrant.first_lines.is_empty() {
            process.send(&entrant.first_lines.join("\n"))?;
        }
        let dialect: Box<dyn Dialect> = match entrant.protocol {
            Protocol::Uci => Box::new(uci::Uci::greet(&mut process, entrant, variant)?),
            Protocol::XBoard => Box::new(xboard::XBoard::greet(&mut process, entrant, variant)?),
        };
        Ok(Self { process, dialect, restart: entrant.restart })
    }

    pub fn name(&self) -> Option<String> {
        self.dialect.name().filter(|name| !name.is_empty()).map(excerpt)
    }

    pub fn begin(&mut self, game: &Game) -> Result<(), Fault> {
        self.dialect.begin(&mut self.process, game)
    }

    /// The engine's time runs from our write to the arrival of its answer.
    pub fn take_turn(&mut self, game: &Game, own: &Clock, other: &Clock) -> Result<Reply, Fault> {
        let start = self.process.send(&self.dialect.prompt(game, own, other))?;
        let deadline = start + own.allowance().unwrap_or(self.process.timeout());
        let (mut thought, mut counters) = (None, Counters::default());
        loop {
            let line = self.process.receive(deadline).map_err(|fault| match fault {
                Fault::Silence if own.allowance().is_some() => Fault::Late,
                other => other,
            })?;
            counters.read(&line.text);
            match self.dialect.interpret(&line.text)? {
                Some(Message::SearchInfo(latest)) => thought = Some(latest),
                Some(Message::Action(action)) => {
                    let elapsed = line.arrival.saturating_duration_since(start);
                    return Ok(Reply { action, thought, counters, elapsed });
                }
                None => {}
            }
        }
    }

    /// Tells the engine the result, and hands it back if it can play again.
    pub fn end(mut self, result: &str) -> Option<Self> {
        if let Some(announcement) = self.dialect.announcement(result) {
            self.process.send(&announcement).ok()?;
        }
        let is_kept = match self.restart {
            Restart::Auto => self.dialect.is_reusable(),
            Restart::On => false,
            Restart::Off => true,
        };
        if !is_kept {
            self.quit();
            return None;
        }
        Some(self)
    }

    pub fn quit(mut self) {
        self.process.quit();
    }
}

/// Sends commands, and hands each line of the answer to `is_last` until it says so.
fn converse(
    process: &mut Process,
    commands: &str,
    mut is_last: impl FnMut(&str) -> Result<bool, Fault>,
) -> Result<(), Fault> {
    let deadline = process.send(commands)? + process.timeout();
    while !is_last(&process.receive(deadline)?.text)? {}
    Ok(())
}

fn greeting_deadline(process: &Process) -> Instant {
    Instant::now() + GREETING_WAIT.min(process.timeout())
}

/// An engine's own words on why it did not take a setting.
fn complaint(line: &str) -> Fault {
    let printable: String = line.chars().filter(|letter| !letter.is_control()).take(300).collect();
    Fault::Unfit(format!("refuses its settings: {printable}"))
}
