//! The flags and notes of reading, and `twofold convert`.

use std::fs::File;

use twofold_analysis::Goal;
use twofold_rules::pgn::{Defaults, Input};

use crate::{Folder, GAME, success};

#[test]
fn a_game_is_converted_to_the_other_numbering_and_back() {
    let game = "[Variant \"symchess\"] 1. g5 {mine} (1. Nc4) f7 2. Kg3 Qg7 3. Qf2 Qxg5# 0-1";
    let folder = Folder::with("typed.pgn", game);
    folder.text("convert typed.pgn --output-ranks 0 -o zero.pgn");
    let zero = folder.read("zero.pgn");
    assert!(zero.contains("from 0 to 9, as in XBoard.} 1. g4 {mine} (1. Nc3)"), "{zero}");
    folder.text("convert zero.pgn --output-ranks 1 -o one.pgn");
    assert!(folder.read("one.pgn").contains("from 1 to 10.} 1. g5 {mine} (1. Nc4)"));
    assert_eq!(folder.text("convert one.pgn --output-ranks 0"), zero);
}

#[test]
fn notes_go_to_standard_error_and_flags_overrule_guesses() {
    let folder = Folder::with("games.pgn", b"Partien\n\n1. Sf3 {Gligori\xe6} *");
    folder.assert_refuses("convert games.pgn --output-ranks 1", "the moves fit --piece-letters de");
    let output =
        folder.twofold("convert games.pgn --output-ranks 1 --piece-letters de").output().unwrap();
    let notes = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(notes.contains("skipped the text \"Partien\" on line 1"), "{notes}");
    assert!(notes.contains("reading it as windows-1250, unless --encoding"), "{notes}");
    assert!(success(output).contains("1. Nf3 {Gligorić}"));

    let flags = "--piece-letters de --encoding windows-1252";
    assert!(
        folder.text(&format!("convert games.pgn --output-ranks 1 {flags}")).contains("{Gligoriæ}")
    );
    assert!(folder.text(&format!("book build games.pgn -o book {flags}")).contains("1 moves"));
    assert!(
        folder.converse(&format!("play --resume games.pgn {flags}"), "history").contains("1. Nf3")
    );
    folder.assert_refuses(
        "convert games.pgn --output-ranks 1 --encoding klingon",
        "unknown encoding",
    );
}

#[test]
fn a_cheversi_save_may_begin_with_a_byte_order_mark() {
    let folder = Folder::new();
    folder.converse("cheversi play 2", "Qd4\nsave game");
    folder.write("game", format!("\u{feff}{}", folder.read("game")));
    assert!(folder.text("cheversi play --resume game").contains("Count 27"));
}

#[test]
fn reading_the_file_that_the_output_is_added_to_is_refused() {
    let folder = Folder::with("a.pgn", GAME);
    for words in
        ["analyze a.pgn --depth 1", "analyze - --depth 1", "convert a.pgn --output-ranks 1"]
    {
        let mut command = folder.twofold(words);
        command.stdin(File::open(folder.path("a.pgn")).unwrap());
        command.stdout(File::options().append(true).open(folder.path("a.pgn")).unwrap());
        assert!(crate::refusal(command.output().unwrap()).contains("both an input and the output"));
        assert_eq!(folder.read("a.pgn"), GAME);
    }
}

#[test]
fn the_public_suites_load_whole() {
    let Some(suites) = crate::support::public_data("suites") else { return };
    for path in suites.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&path).unwrap();
        let Input::Positions(list) = Input::detect(text.as_bytes(), Defaults::default()) else {
            panic!("{path:?} holds no positions")
        };
        let goals = list.filter_map(|entry| Goal::of(&entry.unwrap()).unwrap());
        assert_eq!(goals.count(), text.lines().filter(|line| line.contains(" bm ")).count());
    }
}
