//! What happens while the game waits: signals, a falling flag and a closed output.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::Folder;

/// A game whose input stays open.
struct Running {
    child: Child,
    output: Option<BufReader<ChildStdout>>,
}

impl Running {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let mut command = folder.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: child.stdout.take().map(BufReader::new), child }
    }

    fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn wait_for(&mut self, phrase: &str) {
        let mut lines = self.output.as_mut().unwrap().lines();
        assert!(lines.any(|line| line.unwrap().contains(phrase)), "no {phrase:?}");
    }

    fn signal(&self, name: &str) {
        let script = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    fn finish(mut self) {
        assert!(self.child.wait().unwrap().success());
    }
}

#[test]
fn a_signal_saves_the_game_while_either_side_thinks() {
    let waits =
        [("", "last move", 2), ("--level 20 --movetime 3600000 --no-book", "You play 1.", 1)];
    for signal in ["INT", "TERM", "HUP"] {
        for (flags, cue, plies) in waits {
            let folder = Folder::new();
            let mut game = Running::start(&folder, &format!("play {flags}"));
            game.send("e4");
            game.wait_for(cue);
            game.signal(signal);
            game.wait_for("--resume twofold-1.pgn");
            game.finish();
            assert_eq!(folder.record("twofold-1.pgn").main_line.plies.len(), plies);
        }
    }
}

#[test]
fn a_signal_saves_a_game_of_cheversi() {
    let folder = Folder::new();
    let mut game = Running::start(&folder, "cheversi play 2");
    game.send("Qd4");
    game.wait_for("Count 27");
    game.signal("INT");
    game.wait_for("--resume cheversi-1.json");
    game.finish();
    assert!(folder.read("cheversi-1.json").contains("Qd4"));
}

#[test]
fn a_closed_output_saves_the_game() {
    let folder = Folder::new();
    let mut game = Running::start(&folder, "play");
    game.wait_for("a  b  c");
    game.output = None;
    game.send("e4");
    game.finish();
    assert!(!folder.record("twofold-1.pgn").main_line.plies.is_empty());
}

#[test]
fn the_flag_falls_without_input_but_a_bare_king_cannot_win() {
    for (side, result) in [("b", "1-0"), ("w", "1/2-1/2")] {
        let folder = Folder::new();
        let arguments = format!("play --clock 0.001 --fen 4k3/8/8/8/8/8/8/R3K3_{side}_-_-_0_1");
        let mut game = Running::start(&folder, &arguments);
        game.wait_for("ran out of time");
        game.send("save lost.pgn");
        game.finish();
        let record = folder.record("lost.pgn");
        assert_eq!(record.result.to_string(), result);
        assert!(folder.play("--resume lost.pgn", "").contains("ran out of time"));
    }
}
