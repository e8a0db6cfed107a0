//! An engine's process, as lines in and lines out. Every read and write has a deadline.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::{Duration, Instant};
use std::{env, path, thread};

use twofold_engine::Control;
use twofold_files::BoundedLine;

use super::Fault;
use super::guard::ProcessGuard;
use crate::EngineConfig;
use crate::words::split_command;

const LONGEST_LINE: usize = 256 << 10;
/// The most lines, and the most bytes, in answer to one command.
const MOST_LINES: usize = 100_000;
const MOST_BYTES: usize = 32 << 20;
/// Beyond this many unread lines the engine has to wait for us.
const QUEUED_LINES: usize = 256;
/// How often a wait looks whether the match was stopped.
const STOP_CHECK: Duration = Duration::from_millis(100);
/// How long an engine gets to exit by itself.
const EXIT_WAIT: Duration = Duration::from_millis(500);

/// A line from the engine.
pub(super) struct Line {
    pub text: String,
    /// When it left the pipe: the engine is not charged for our being busy.
    pub arrival: Instant,
}

pub(super) struct Process {
    child: Child,
    _guard: ProcessGuard,
    commands: Sender<String>,
    write_times: Receiver<Instant>,
    lines: Receiver<Result<Line, Fault>>,
    lines_since_command: usize,
    bytes_since_command: usize,
    timeout: Duration,
    control: Control,
}

impl Process {
    pub fn spawn(entrant: &EngineConfig, timeout: Duration, control: Control) -> io::Result<Self> {
        let mut command = command_for(entrant)?;
        let guard = ProcessGuard::attach(&mut command);
        let mut child = command.spawn()?;
        let input = child.stdin.take().expect("the input is piped");
        let output = child.stdout.take().expect("the output is piped");
        let (commands, to_write) = mpsc::channel();
        let (written, write_times) = mpsc::channel();
        let (read, lines) = mpsc::sync_channel(QUEUED_LINES);
        let process = Self {
            child,
            _guard: guard,
            commands,
            write_times,
            lines,
            lines_since_command: 0,
            bytes_since_command: 0,
            timeout,
            control,
        };
        thread::Builder::new().spawn(move || write_commands(input, &to_write, &written))?;
        thread::Builder::new().spawn(move || read_lines(output, &read))?;
        Ok(process)
    }

    /// How long the engine may take for anything that is not on its clock.
    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// Sends lines in one write, and returns when they were written.
    pub fn send(&mut self, lines: &str) -> Result<Instant, Fault> {
        log::debug!("{} < {lines}", self.child.id());
        (self.lines_since_command, self.bytes_since_command) = (0, 0);
        // If the writer is gone, the wait below says so.
        let _ = self.commands.send(format!("{lines}\n"));
        let deadline = Instant::now() + self.timeout;
        wait(&self.write_times, deadline, &self.control).map_err(|fault| self.explain(fault))
    }

    /// The next line, if it came by the deadline.
    pub fn receive(&mut self, deadline: Instant) -> Result<Line, Fault> {
        let line =
            wait(&self.lines, deadline, &self.control).map_err(|fault| self.explain(fault))??;
        log::debug!("{} > {}", self.child.id(), line.text);
        self.lines_since_command += 1;
        self.bytes_since_command += line.text.len();
        if self.lines_since_command > MOST_LINES || self.bytes_since_command > MOST_BYTES {
            return Err(Fault::Flood);
        }
        if line.arrival > deadline { Err(Fault::Silence) } else { Ok(line) }
    }

    /// Asks the engine to exit, and gives it a moment to.
    pub fn quit(&mut self) {
        let _ = self.commands.send("quit\n".to_owned());
        self.wait_for_exit();
    }

    /// Adds the exit status to a crash.
    fn explain(&mut self, fault: Fault) -> Fault {
        match fault {
            Fault::Crash(None) => Fault::Crash(self.wait_for_exit()),
            other => other,
        }
    }

    fn wait_for_exit(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + EXIT_WAIT;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if the process is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

static OWN_COMMAND: OnceLock<(OsString, OsString)> = OnceLock::new();

/// Says how to start another Twofold, where this process is an interpreter that runs a script.
pub fn run_by_interpreter(interpreter: OsString, script: OsString) {
    OWN_COMMAND.get_or_init(|| (interpreter, script));
}

fn own_program() -> io::Result<Command> {
    let Some((interpreter, script)) = OWN_COMMAND.get() else {
        return env::current_exe().map(Command::new);
    };
    let mut command = Command::new(interpreter);
    command.arg(script);
    Ok(command)
}

/// The program, with any arguments that were written in `cmd=`.
fn program_for(entrant: &EngineConfig) -> io::Result<Command> {
    let Some(text) = &entrant.command else { return own_program() };
    let in_folder = |name: &str| entrant.directory.clone().unwrap_or_default().join(name);
    let is_one_path = in_folder(text).is_file() || in_folder(&format!("{text}.exe")).is_file();
    let words = if is_one_path {
        vec![text.clone()]
    } else {
        split_command(text).map_err(io::Error::other)?
    };
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
    // Systems disagree on whether a relative program is found before or after changing folder.
    let mut command = match &entrant.directory {
        Some(_) if in_folder(program).is_file() => {
            Command::new(path::absolute(in_folder(program))?)
        }
        _ => Command::new(program),
    };
    command.args(arguments);
    Ok(command)
}

fn command_for(entrant: &EngineConfig) -> io::Result<Command> {
    let mut command = program_for(entrant)?;
    command.args(&entrant.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::null());
    if let Some(directory) = &entrant.directory {
        if !directory.is_dir() {
            return Err(io::Error::other(format!("dir={} is no folder", directory.display())));
        }
        command.current_dir(directory);
    }
    if let Some(path) = &entrant.error_file {
        let file = File::options().create(true).append(true).open(path);
        let name_file = |error| io::Error::other(format!("stderr={}: {error}", path.display()));
        command.stderr(file.map_err(name_file)?);
    }
    Ok(command)
}

fn wait<T>(receiver: &Receiver<T>, deadline: Instant, control: &Control) -> Result<T, Fault> {
    while !control.is_stopped() {
        let left = deadline.saturating_duration_since(Instant::now());
        match receiver.recv_timeout(left.min(STOP_CHECK)) {
            Ok(message) => return Ok(message),
            Err(RecvTimeoutError::Disconnected) => return Err(Fault::Crash(None)),
            Err(RecvTimeoutError::Timeout) if left.is_zero() => return Err(Fault::Silence),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Err(Fault::Stopped)
}

/// On a thread of its own, because a write blocks once an engine stops reading.
fn write_commands(mut input: impl Write, commands: &Receiver<String>, written: &Sender<Instant>) {
    for text in commands {
        let moment = Instant::now();
        if input.write_all(text.as_bytes()).is_err() || written.send(moment).is_err() {
            return;
        }
    }
}

fn read_lines(output: impl Read, lines: &SyncSender<Result<Line, Fault>>) {
    let mut output = BufReader::new(output);
    while let Ok(Some(line)) = BoundedLine::read(&mut output, LONGEST_LINE) {
        let line = match line.is_overlong() {
            true => Err(Fault::Flood),
            false => Ok(Line { arrival: Instant::now(), text: line.text() }),
        };
        if lines.send(line).is_err() {
            return;
        }
    }
}
