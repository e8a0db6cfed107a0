//! `twofold setup` and `twofold influence`, through the real binary.

mod support;

use std::collections::HashSet;

use tempfile::TempDir;

const ENDING: &str = "4k3/8/8/8/8/8/P2PP3/3RK3 w - - 0 1";

/// Everything that a command prints, if it ends as expected.
#[track_caller]
fn run(words: &str, last: &[&str], should_succeed: bool) -> String {
    let output = support::twofold(words).args(last).env("NO_COLOR", "1").output().unwrap();
    let expected: &[i32] = if should_succeed { &[0] } else { &[1, 2] };
    assert!(expected.contains(&output.status.code().unwrap()), "{output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[track_caller]
fn assert_prints(words: &str, last: &[&str], phrases: &[&str]) {
    let text = run(words, last, true);
    assert!(phrases.iter().all(|phrase| text.contains(phrase)), "{phrases:?} in:\n{text}");
}

#[test]
fn setup_names_each_pawns_protectors() {
    let summary = "Black: 2 1 1 4 3 3 4 1 1 2 (sum 22), symmetric, complete";
    assert_prints("setup", &[], &["FEN: 3a2c3/", summary, "d3: Nb2 Bc2 Qe2 Ug2", "j8: Ug9 Rj9"]);
    assert_prints("setup --unicorn W", &[], &["White: 1 1 1 4 3 3 4 1 1 1 (sum 20)"]);
    let summary = "White: 0 2 1 (sum 3), not symmetric, not complete";
    assert_prints("setup --fen", &[ENDING], &[summary, "Black: no pawns", "a2: none"]);
}

#[test]
fn a_tsc_start_is_chosen_by_number_dice_or_lot() {
    let link = "https://lichess.org/?fen=bqrnnrkb/pppppppp/8/8/8/8/PPPPPPPP/BQRNNRKB%20w%20-%20-";
    for words in ["setup --position 17", "setup --dice 3,5,1", "setup --variant tsc --dice 6,3,6,5"]
    {
        assert_prints(words, &[], &["tsc, position 17 (BQRNNRKB)", link]);
    }
    assert!((0..8).map(|_| run("setup --random", &[], true)).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn all_lists_the_starts_or_the_setups() {
    assert_eq!(run("setup --all", &[], true).lines().count(), 24);
    assert_prints("setup --all", &[], &["  7  NRBQKBRN  nrbqkbrn/"]);
    assert_prints("setup --all --variant chess960", &[], &["518  RNBQKBNR"]);
    assert_prints("setup --all --variant symchess", &[], &["symchess-ii         1 1 1 3 4 4 3"]);
}

#[test]
fn influence_maps_the_empty_board_or_a_position() {
    assert_prints("influence", &[], &["10  92  98  101", "145 145", "5.76  N", "5.04  U"]);
    assert_prints("influence --piece u --unicorn N", &[], &[" 1  2   3   4", "5.76  U"]);
    assert_prints("influence --variant tsc --piece Rook", &[], &["14  14", "14.00  R"]);
    assert_prints("influence --piece R --fen", &[ENDING], &[" 1  1   1   1   R0  K1", "5.00  R"]);
}

#[test]
fn both_commands_draw_any_position() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("board.svg");
    for words in ["setup --fen", "influence --fen"] {
        run(words, &[ENDING, "--svg", path.to_str().unwrap()], true);
        let picture = std::fs::read_to_string(&path).unwrap();
        assert!(picture.is_ascii() && picture.contains(ENDING) && picture.ends_with("</svg>\n"));
        assert_eq!(["<circle", "<rect"].map(|shape| picture.matches(shape).count()), [6, 65]);
    }
}

#[test]
fn bad_arguments_are_named() {
    for (words, fault) in [
        ("setup --dice 5,1,1", "thrown again"),
        ("setup --dice 1,7,1", "1 to 6, not 7"),
        ("setup --dice one", "as in 3,5,1"),
        ("setup --dice 1,1,1 --variant symchess", "a start of tsc"),
        ("setup --random --variant symchess", "has one start"),
        ("setup --random --position 3", "cannot be used with"),
        ("setup --svg no/such/folder.svg", "cannot write no/such/folder.svg"),
        ("influence --piece dragon", "unicorn (U)"),
        ("influence --piece U --variant tsc", "tsc has no unicorn"),
        ("influence --unicorn Q", "Q slides"),
    ] {
        let text = run(words, &[], false);
        assert!(text.contains(fault), "{words}: {text}");
    }
}
