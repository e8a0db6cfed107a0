//! Files as people really have them. The readers' own tests check what is read; these check that
//! the command passes on its flags and their notes.

use std::fs::OpenOptions;
use std::path::Path;

use crate::{Folder, Run, run};

fn analyze(name: &str, flags: &str) -> Run {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("rules/tests/pgn/faults").join(name);
    Folder::new().run_with(&format!("analyze --depth 2 {flags}"), &[&path], "")
}

#[test]
fn a_guessed_encoding_gets_a_note_and_a_named_one_does_not() {
    let guessed = analyze("windows-1251.pgn", "");
    let named = analyze("windows-1251.pgn", "--encoding windows-1251");
    assert!(guessed.errors.contains("note: ") && named.errors.is_empty(), "{}", guessed.errors);
    assert_eq!(guessed.text(), named.text());
}

#[test]
fn piece_letters_are_asked_for_and_used() {
    analyze("german-letters.pgn", "").assert_fails_with("--piece-letters");
    assert!(analyze("german-letters.pgn", "--piece-letters de").text().contains("Nf3"));
}

#[test]
fn a_bad_sideline_is_reported_and_its_game_analysed() {
    let ended = analyze("bad-sideline.pgn", "--json");
    assert!(ended.errors.contains("legal"), "{}", ended.errors);
    assert_eq!(ended.json()[0]["moves"].as_array().unwrap().len(), 5);
}

#[test]
fn moves_may_follow_a_fen_in_the_argument() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let text = run(&format!("analyze {fen} moves e2e4 e7e5 --depth 1"), "").text();
    assert!(text.starts_with("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w"), "{text}");
}

#[test]
fn output_that_is_added_to_the_input_is_refused() {
    let folder = Folder::with("a.pgn", "1. e4 e5 *\n");
    let same = OpenOptions::new().append(true).open(folder.path("a.pgn")).unwrap();
    let ended = folder.twofold("analyze a.pgn --depth 1").stdout(same).output().unwrap();
    assert!(String::from_utf8(ended.stderr).unwrap().contains("both an input and the output"));
    assert_eq!((ended.status.success(), &*folder.read("a.pgn")), (false, "1. e4 e5 *\n"));
}
