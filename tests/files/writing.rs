//! What an output may replace.

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;

use crate::{Folder, GAME, refusal};

const SELF_PLAY: &[u8] = include_bytes!("../data/released/eight.games");

#[test]
fn no_output_replaces_its_own_input_under_any_name() {
    let folder = Folder::with("a.pgn", GAME);
    folder.write("games", SELF_PLAY);
    fs::hard_link(folder.path("a.pgn"), folder.path("linked")).unwrap();
    for words in [
        "train games --out games",
        "tune games --out ./games",
        "book build a.pgn -o linked",
        "convert linked --output-ranks 0 -o a.pgn",
    ] {
        for flag in ["--overwrite", "--force"] {
            folder.assert_refuses(&format!("{words} {flag}"), "both an input and the output");
        }
    }
    assert_eq!((folder.read("a.pgn").as_str(), &folder.read_bytes("games")[..]), (GAME, SELF_PLAY));
}

#[test]
fn a_picture_replaces_another_kind_of_file_only_when_asked() {
    for command in ["setup", "influence", "cheversi deal --seed 3"] {
        for (flag, other) in
            [("--overwrite", GAME), ("--force", "<?xml version=\"1.0\"?>\n<games/>")]
        {
            let (folder, words) = (Folder::with("file", other), format!("{command} --svg file"));
            folder.assert_refuses(&words, "it is not an SVG file");
            assert_eq!(folder.read("file"), other);
            folder.text(&format!("{words} {flag}"));
            folder.text(&words);
            assert!(folder.read("file").ends_with("</svg>\n"));
        }
    }
}

#[test]
fn a_file_that_is_read_only_or_in_use_is_refused() {
    let folder = Folder::with("held", "mine");
    let held = File::options().write(true).open(folder.path("held")).unwrap();
    held.lock().unwrap();
    folder.assert_refuses("setup --svg held --force", "another run is writing to it");
    let mut permissions = held.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    held.set_permissions(permissions).unwrap();
    drop(held);
    folder.assert_refuses("setup --svg held --force", "read-only");
    assert_eq!(folder.read("held"), "mine");
}

#[test]
fn two_runs_with_one_output_keep_both_results() {
    for earlier in [None, Some("old")] {
        let folder = Folder::with("a.pgn", GAME);
        earlier.inspect(|text| folder.write("out.pgn", text));
        let mut command = folder.twofold("convert - --output-ranks 1 -o out.pgn --force");
        let mut slow = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // Once it has taken more than a pipe holds, it is past its check of the output.
        let padding = format!("%{}\n", "x".repeat(999)).repeat(1100);
        write!(slow.stdin.as_mut().unwrap(), "1. d4 *\n{padding}").unwrap();
        folder.text("convert a.pgn --output-ranks 1 -o out.pgn --force");
        assert!(refusal(slow.wait_with_output().unwrap()).contains("result is in out-1.pgn"));
        assert!(
            folder.read("out.pgn").contains("1. e4") && folder.read("out-1.pgn").contains("1. d4")
        );
    }
}

#[test]
fn tune_and_train_write_their_file_when_the_output_is_closed() {
    let folder = Folder::new();
    folder.text("selfplay --variant tsc --nodes 30 --threads 1 --games 40 --out games");
    for (command, magic) in [("tune", "twofold-weights"), ("train", "TWOFOLDN")] {
        let closed = std::io::pipe().unwrap().1;
        let words = format!("{command} games --epochs 1 --out {command}");
        assert!(folder.twofold(&words).stdout(closed).status().unwrap().success());
        assert!(folder.read_bytes(command).starts_with(magic.as_bytes()));
    }
}

#[test]
fn a_different_cheversi_game_is_replaced_only_when_the_player_insists() {
    let folder = Folder::new();
    folder.converse("cheversi play 2", "Qd4\nsave game");
    assert!(folder.converse("cheversi play 2", "Qe5\nsave game\nquit").contains("save! game"));
    folder.converse("cheversi play --resume game", "qe6\nsave");
    assert!(folder.read("game").contains("Qd4") && folder.read("game").contains("qe6"));
    folder.converse("cheversi play 2", "Qe5\nsave! game");
    assert!(folder.read("game").contains("Qe5"));
    assert_eq!(folder.files(), 1);
}
