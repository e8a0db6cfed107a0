//! The same game, however it was saved or typed.

use twofold_rules::pgn::{GameResult, Notice};
use twofold_rules::{Color, Move};

use crate::{movetext, only, read};

const GAME: &str = "[White \"Müller\"]\n[Black \"Šimek\"]\n\n1. e4 {voilà\nl'été} e5 1-0\n";

#[test]
fn encodings_and_line_ends_give_the_same_game() {
    let expected = only(GAME).record;
    assert_eq!(expected.tags.get("white"), Some("Müller"));
    let marked = format!("\u{feff}{GAME}");
    let windows = |letter| if letter == 'Š' { 0x8a } else { letter as u8 };
    let mut files: Vec<Vec<u8>> = vec![
        marked.clone().into(),
        GAME.replace('\n', "\r\n").into(),
        GAME.replace('\n', "\r").into(),
        format!("\n\n{GAME}\u{1a}").into(),
        GAME.chars().map(windows).collect(),
    ];
    for text in [GAME, &marked] {
        files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    for file in files {
        assert_eq!(only(&file).record, expected, "{file:?}");
    }
}

#[test]
fn untidy_moves_are_read() {
    let cases = [
        ("1.e4 e5 2.Nf3!? 2…Nc6 $14 *", "1. e4 e5 2. Nf3!? Nc6 $14 *"),
        ("1) e2-e4, e7e5 2) ♘f3 ± ½–½", "1. e4 e5 2. Nf3 $16 1/2-1/2"),
        (
            "e4 a6 e5 d5 exd6 e.p. Z0 dxc7 -- cxb8Q",
            "1. e4 a6 2. e5 d5 3. exd6 -- 4. dxc7 -- 5. cxb8=Q *",
        ),
        (
            "e4 a6 e5 d5 exd6ep h6 dxc7 h5 cxb8(N)",
            "1. e4 a6 2. e5 d5 3. exd6 h6 4. dxc7 h5 5. cxb8=N *",
        ),
        ("g3 g6 Bg2 Bg7 Nf3 Nf6 4.0-0 O–O 0-1", "1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. O-O O-O 0-1"),
        (
            "%private\n1. e4 ; a } b\ne5$1$18 1-0 {resigns}",
            "1. e4 {a ) b} 1... e5! $18 {resigns} 1-0",
        ),
        ("1. e4 ($142 1. d4 1-0) () ({why}) e5 *", "1. e4 (1. d4 $142 {1-0}) {why} 1... e5 *"),
    ];
    for (text, expected) in cases {
        assert_eq!(movetext(&only(text).record), expected, "{text}");
    }
    assert_eq!(only("1. e4 Z0").record.game().moves()[1], Move::NULL);
}

#[test]
fn variations_and_comments_keep_their_places() {
    let text =
        "{a} 1. e4 {b} {c} ({d} 1. d4 d5 (1... Nf6 2. c4 (2. g3)) 2. c4) {e} (1. c4) 1... e5 *";
    assert_eq!(movetext(&only(text).record), text);
}

#[test]
fn untidy_tags_are_read() {
    let text = r#"[event "The "Big" one"] [ SITE  "C:\games\" ]"#.replace("\" ]", "\"]")
        + "\n\n[White \"a \\\"b\\\"] \\\\\"]\n[Black “B”]\n[result \"0-1\"]\n1. e4 *";
    let record = only(text).record;
    let values: Vec<&str> = record.tags.iter().map(|(_, value)| value).collect();
    assert_eq!(values, ["The \"Big\" one", "C:\\games\\", "a \"b\"] \\", "B"]);
    assert_eq!(record.result, GameResult::Win(Color::Black));
}

#[test]
fn games_are_told_apart_without_tags_or_results() {
    let cases = [
        ("1. e4 e5 1. d4 d5 2. c4", ["1. e4 e5 *", "1. d4 d5 2. c4 *"]),
        ("e4 1-0 d4 0-1", ["1. e4 1-0", "1. d4 0-1"]),
        ("[Event \"a\"]\n1. e4\n[Event \"b\"]\n1. d4", ["1. e4 *", "1. d4 *"]),
        ("[Event \"a\"]\n\n[Event \"b\"]\n1. d4", ["*", "1. d4 *"]),
        (
            "1. e4 *\n\n{next}\n[Event \"b\"]\n1. d4 *\n\n{last}",
            ["1. e4 *", "{next} 1. d4 {last} *"],
        ),
    ];
    for (text, expected) in cases {
        let games: Vec<_> =
            read(text).into_iter().map(|game| movetext(&game.unwrap().record)).collect();
        assert_eq!(games, expected, "{text}");
    }
    assert!(read(" \n; only a remark\n").is_empty());
}

#[test]
fn a_doubtful_result_gets_a_notice() {
    assert_eq!(only("[Result \"1-0\"] 1. e4").notices, [Notice::CutShort]);
    let entry = only("[Result \"1/2-1/2\"] 1. e4 1-0");
    assert_eq!(entry.notices, [Notice::OverruledResult(GameResult::Draw)]);
    assert_eq!(entry.record.result, GameResult::Win(Color::White));
}
