//! The player's lines, and whatever ends them: the end of input, Ctrl-C or a request to terminate.

use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::LazyLock;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use crossbeam_channel::{Receiver, Sender, at, bounded, never, select_biased};
use twofold_files::BoundedLine;
use twofold_session::Timestamp;

/// No command or file name is longer, and input without line breaks must not fill the memory.
const LONGEST_LINE: usize = 8192;

/// The moment from which timestamps count.
static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The time, as a game's clocks take it.
pub fn now() -> Timestamp {
    Timestamp(ORIGIN.elapsed())
}

/// Standard input. Once it is open a signal no longer ends the process, so that a game can be
/// saved first.
pub struct Input {
    lines: Receiver<Result<String>>,
    interruptions: Receiver<()>,
}

pub enum Event {
    /// Without the spaces around it.
    Line(String),
    /// The deadline came first.
    Deadline,
    /// No more lines will come.
    End,
}

/// Why a game's conversation ends.
pub enum Leaving {
    /// The player said so, knowing what is saved.
    Quit,
    /// The input ended or a signal came, so unsaved play must be kept.
    CutOff,
}

impl Input {
    /// Starts to listen. A process can do so only once.
    pub fn open() -> Result<Self> {
        let (interrupt, interruptions) = bounded(1);
        let on_signal = interrupt.clone();
        ctrlc::set_handler(move || raise(&on_signal)).context("cannot watch for Ctrl-C")?;
        let (sender, lines) = bounded(0);
        let listen = move || {
            forward_lines(&sender);
            // A person who ends the input wants to leave now. A script expects its last answer.
            if Self::is_typed() {
                raise(&interrupt);
            }
        };
        thread::Builder::new().spawn(listen).context("cannot read input")?;
        Ok(Self { lines, interruptions })
    }

    /// Whether a person is typing.
    pub fn is_typed() -> bool {
        io::stdin().is_terminal()
    }

    /// Waits for a line, but not past the deadline.
    pub fn next(&self, deadline: Option<Timestamp>) -> Result<Event> {
        let alarm = deadline.map_or_else(never, |deadline| at(*ORIGIN + deadline.0));
        select_biased! {
            recv(self.interruptions) -> _ => Ok(Event::End),
            recv(alarm) -> _ => Ok(Event::Deadline),
            recv(self.lines) -> line => line.map_or(Ok(Event::End), |line| line.map(Event::Line)),
        }
    }

    /// Has a message when the player wants to leave at once. Whoever takes it must end the game.
    pub fn interruptions(&self) -> &Receiver<()> {
        &self.interruptions
    }
}

fn raise(interrupt: &Sender<()>) {
    // A full channel already holds an interruption.
    let _ = interrupt.try_send(());
}

fn forward_lines(lines: &Sender<Result<String>>) {
    let mut input = io::stdin().lock();
    while let Some(line) = read_line(&mut input).transpose() {
        let has_failed = line.is_err();
        if lines.send(line).is_err() || has_failed {
            break;
        }
    }
}

fn read_line(input: &mut impl BufRead) -> Result<Option<String>> {
    let line = BoundedLine::read(input, LONGEST_LINE).context("cannot read input")?;
    let is_overlong = line.as_ref().is_some_and(BoundedLine::is_overlong);
    ensure!(!is_overlong, "a line of input is over {LONGEST_LINE} bytes long");
    Ok(line.as_ref().map(BoundedLine::text))
}

/// Asks for a line, if a person is typing.
pub fn prompt(output: &mut impl Write, label: &str) -> io::Result<()> {
    if Input::is_typed() {
        write!(output, "{label}> ")?;
    }
    output.flush()
}

/// A line's first word in lower case, and the rest.
pub fn split_command(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}
