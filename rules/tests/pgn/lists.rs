//! Lists of positions as people keep them.

use twofold_rules::epd::Entry;
use twofold_rules::pgn::{Defaults, Input, Notice, ReadError};

use crate::sample;

const FEN: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Entry, ReadError>> {
    let Input::Positions(list) = Input::detect(text.as_ref(), Defaults::default()) else {
        panic!("no positions")
    };
    list.collect()
}

fn entries(text: impl AsRef<[u8]>) -> Vec<Entry> {
    read(text).into_iter().map(Result::unwrap).collect()
}

fn fens(text: impl AsRef<[u8]>) -> Vec<String> {
    entries(text).iter().map(|entry| entry.position.fen()).collect()
}

#[test]
fn numbers_and_labels_may_stand_before_a_fen() {
    assert_eq!(fens(sample("numbered-fens.txt")), [FEN, &FEN.replace("R3", "1R2")]);
    for line in [
        "FEN: @",
        "FEN:@",
        "12.@",
        "#4 @",
        "3) fen @",
        "position fen @",
        "7,\"@\",",
        "- `@`",
        "[fen]@[/fen]",
    ] {
        let entry = entries(line.replace('@', FEN)).remove(0);
        assert_eq!((entry.position.fen(), entry.text("id")), (FEN.to_owned(), None), "{line}");
    }
    assert_eq!(entries(format!("Puzzle 3: {FEN}"))[0].text("id").as_deref(), Some("Puzzle 3"));
}

#[test]
fn moves_after_a_fen_are_played_or_get_a_notice() {
    let after = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    let file = String::from_utf8(sample("fen-with-moves.txt")).unwrap();
    for text in [file.clone(), file.replace(" 0 1", ""), file.replace("e2e4 e7e5", "1. e4 e5")] {
        assert_eq!(fens(&text), [after]);
        assert_eq!(Defaults::default().read_fen(&text).unwrap().0.fen(), after);
    }
    assert_eq!(fens(file.replace("moves", "Moves:")), [after]);
    assert_eq!(fens(format!("# {FEN}\n#{FEN}\n{FEN} ; moves are easy")), [FEN]);
    let error = read(file.replace("e7e5", "e7e4")).remove(0).unwrap_err().to_string();
    assert!(error.starts_with("line 1: move 1... e7e4 is not a legal move"), "{error}");
    for moves in ["a1a8", "1. Ra8#", "1.Ra8#"] {
        assert_eq!(entries(format!("{FEN} {moves}"))[0].notices, [Notice::IgnoredMoves]);
    }
    assert_eq!(entries(format!("{FEN} c1 \"a remark\";"))[0].notices, []);
}

#[test]
fn a_mate_may_be_written_as_a_best_move() {
    let goal =
        |entry: &Entry| (entry.moves("bm").unwrap().len(), entry.number::<i32>("dm").unwrap());
    assert_eq!(goal(&entries(sample("bm-mate.epd"))[0]), (0, Some(1)));
    let goals: Vec<_> =
        entries(format!("{FEN} bm #-3; 00:00;\n{FEN} bm Ra8 #1;")).iter().map(goal).collect();
    assert_eq!(goals, [(0, Some(-3)), (1, Some(1))]);
}

#[test]
fn a_nul_is_blank_and_no_control_code_stays_in_a_name() {
    let names: Vec<_> =
        entries(sample("nul.epd")).iter().map(|entry| entry.text("id").unwrap()).collect();
    assert_eq!(names, ["one", "two"]);
    assert_eq!(entries(format!("{FEN} id \"a\u{1b}[2J\";"))[0].text("id").unwrap(), "a [2J");
}

#[test]
fn text_is_skipped_with_a_notice_but_a_damaged_fen_is_an_error() {
    let list = entries(format!("1. Easy mates\n[code]\n{FEN}\n[/code]\nhttps://a.org/b/c/d/e/f/g"));
    assert!(matches!(list[0].notices[..], [Notice::SkippedText { line: 1, last_line: 5, .. }]));
    let list = read(format!("{FEN}\n6k1/5ppp/8/8\n8/R3K3 w - - 0 1\n1. Ra8#"));
    assert_eq!(list.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, false, false]);
}

#[test]
fn operations_may_stand_in_cells_or_lack_their_semicolons() {
    for line in [
        "@\tbm Ra8#\tid \"back rank\"",
        "@,bm Ra8#,id back rank",
        "@ bm Ra8# id \"back rank\"",
        "@ id \"back rank\" bm Ra8#",
        "| @ | id back rank | bm Ra8# |",
        "@ bm Ra8#;\" id \"\"back rank\"\"\";",
        "\"@ bm Ra8#\";\" id \"\"back rank\"\"\";",
        "\"@\",\"bm Ra8#\",\"id \"\"back rank\"\"\"",
    ] {
        let entry = entries(line.replace('@', FEN)).remove(0);
        let read = (entry.text("id"), entry.text("bm"));
        assert_eq!(read, (Some("back rank".to_owned()), Some("Ra8#".to_owned())), "{line}");
    }
    for name in ["I am lost", "\"am I lost\"", "am I lost"] {
        let entry = entries(format!("{FEN} id {name};")).remove(0);
        assert_eq!((entry.text("id").unwrap(), entry.text("am")), (name.replace('"', ""), None));
    }
}

#[test]
fn a_goal_in_another_language_names_the_flag() {
    let error = entries(format!("{FEN} bm Ta8#;"))[0].moves("bm").unwrap_err().to_string();
    assert!(error.ends_with("(it fits --piece-letters de)"), "{error}");
    let notices =
        |goal| entries(format!("4k3/8/8/8/8/8/5P2/4K1N1 w - - bm {goal};")).remove(0).notices;
    assert_eq!((notices("Pf3"), notices("Pf4")), (vec![Notice::PawnOrKnight], vec![]));
}
