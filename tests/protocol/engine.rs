//! The real binary as a child process, which no call waits for without end.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, unbounded};

use crate::support::{BINARY, NO_DATA};

/// Long enough for any answer on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(20);

pub struct Engine {
    process: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
}

impl Engine {
    /// On Linux the engine gets 2 GB of address space, so a huge Hash cannot exhaust the machine.
    pub fn start() -> Self {
        let mut command = Command::new(if cfg!(target_os = "linux") { "sh" } else { BINARY });
        if cfg!(target_os = "linux") {
            command.args(["-c", "ulimit -v 2097152; exec \"$0\"", BINARY]);
        }
        // The user's own endgame tables and variants must not change a result.
        command.env("TWOFOLD_TABLES", "").env("TWOFOLD_DATA", NO_DATA);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, output) = unbounded();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { input: process.stdin.take(), process, output }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(bytes.as_ref()).expect("the engine has exited");
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The lines that arrive within some time, unless the engine exits sooner.
    pub fn lines(&self, time: Duration) -> impl Iterator<Item = String> {
        let deadline = Instant::now() + time;
        std::iter::from_fn(move || self.output.recv_deadline(deadline).ok())
    }

    /// Requires an exit with status 0.
    pub fn expect_exit(&mut self) {
        self.lines(PATIENCE).for_each(drop);
        let end = self.output.recv_timeout(Duration::ZERO);
        assert_eq!(end, Err(RecvTimeoutError::Disconnected), "the engine is still running");
        assert!(self.process.wait().unwrap().success());
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Pipes a script into the engine, and returns all that it says before it exits.
pub fn converse(script: &str) -> String {
    let mut engine = Engine::start();
    engine.send(script);
    engine.close_input();
    let output = engine.lines(PATIENCE).map(|line| line + "\n").collect();
    engine.expect_exit();
    output
}
