//! Modes, links, kills and shells.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use crate::{Folder, GAME, success};

#[test]
fn a_replaced_file_keeps_its_mode_and_links_are_written_through() {
    let folder = Folder::with("a.pgn", GAME);
    fs::create_dir(folder.path("links")).unwrap();
    symlink("../book", folder.path("links/book")).unwrap();
    folder.text("book build a.pgn -o links/book");
    fs::set_permissions(folder.path("book"), Permissions::from_mode(0o640)).unwrap();
    folder.text("convert a.pgn --output-ranks 1 -o links/book --overwrite");
    assert!(folder.path("links/book").is_symlink() && folder.read("book").contains("1. e4"));
    assert_eq!(folder.path("book").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(folder.text("setup --svg /dev/stdout").contains("</svg>"));
}

#[test]
fn a_game_outlives_a_kill() {
    for (words, line, cue, resume, shown) in [
        ("play --side both", "e4", "White plays", "play --resume twofold-1.pgn", "1. e4"),
        (
            "cheversi play 2",
            "Qd4",
            "Count 27",
            "cheversi play --resume cheversi-1.json",
            "Count 27",
        ),
    ] {
        let folder = Folder::new();
        let mut game =
            folder.twofold(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(game.stdin.as_mut().unwrap(), "{line}").unwrap();
        let mut lines = BufReader::new(game.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(cue)));
        game.kill().unwrap();
        game.wait().unwrap();
        assert!(folder.converse(resume, "history").contains(shown));
    }
}

#[test]
fn a_printed_command_names_its_file_in_a_shell_and_has_no_control_codes() {
    for name in ["a b", "$HOME`id`", "it's \"mine\"!", "-x", "a\u{1b}[2J'b"] {
        let folder = Folder::new();
        let text = folder.converse("cheversi play 2", &format!("Qd4\nsave {name}"));
        let word = text.split_once("--resume ").unwrap().1.lines().next().unwrap();
        assert!(!word.contains(char::is_control));
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!("cat {word}")]).current_dir(folder.path(""));
        assert_eq!(success(shell.output().unwrap()), folder.read(name));
    }
    Folder::new().assert_refuses("convert a\u{1b}[2J --output-ranks 1", "error: a?[2J: ");
}
