//! Legacy encodings, guessed or named.

use encoding_rs::{Encoding, KOI8_R, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use twofold_rules::pgn::{Defaults, Entry, Notice};

use crate::{detected, only, only_with, read, sample};

fn comment(entry: &Entry) -> &str {
    &entry.record.main_line.plies[1].comments[0]
}

fn game(encoding: &'static Encoding, comment: &str) -> Vec<u8> {
    encoding.encode(&format!("1. e4 e5 {{{comment}}} *\n")).0.into_owned()
}

#[test]
fn a_guessed_encoding_gets_a_notice() {
    for (name, text) in [
        ("windows-1251", "Открытое начало, белые сразу борются за центр."),
        ("windows-1250", "Černý přijímá výzvu a střed zůstává otevřený."),
    ] {
        let entry = only(sample(&format!("{name}.pgn")));
        assert_eq!(comment(&entry), text);
        assert_eq!(entry.notices, [Notice::GuessedEncoding(name.parse().unwrap())]);
    }
    assert_eq!(only("1. e4 e5 {très} *").notices, []);
}

#[test]
fn short_texts_are_guessed() {
    let western = ["Ståhlberg", "Muñoz", "très bien", "½-½", "1.\u{a0}e4\u{a0}e5"]
        .map(|text| (WINDOWS_1252, text));
    let others = [
        (WINDOWS_1250, "Łódź"),
        (WINDOWS_1250, "Dvořák, Jiří"),
        (WINDOWS_1251, "Таль"),
        (KOI8_R, "Открытое начало"),
        (SHIFT_JIS, "良い手です"),
    ];
    for (encoding, text) in western.into_iter().chain(others) {
        assert_eq!(comment(&only(game(encoding, text))), text);
    }
}

#[test]
fn an_error_that_a_wrong_guess_may_have_caused_names_the_guess() {
    let error = read(b"1. e4 \xb1 e5 *").remove(0).unwrap_err();
    assert!(error.contains(" text, unless --encoding names another, and as chess"), "{error}");
}

#[test]
fn a_file_joined_from_two_encodings_keeps_both_however_late_the_second_begins() {
    let filler = format!("%{}\n", "x".repeat(999)).repeat(600).into_bytes();
    let file =
        ["1. e4 e5 {Šimek} *\n".into(), filler, game(WINDOWS_1251, "Открытое начало")].concat();
    let games = detected(file);
    assert_eq!([comment(&games[0]), comment(&games[1])], ["Šimek", "Открытое начало"]);
}

#[test]
fn a_named_encoding_overrules_the_guess() {
    let mut defaults = Defaults::default();
    defaults.encoding = "cp1250".parse().ok();
    let entry = only_with(game(WINDOWS_1250, "Gligorić"), &defaults);
    assert_eq!((comment(&entry), &entry.notices[..]), ("Gligorić", &[][..]));
    assert_eq!(comment(&only_with("\u{feff}1. e4 e5 {ć} *", &defaults)), "ć");

    defaults.encoding = "utf-8".parse().ok();
    let notices = only_with(game(WINDOWS_1250, "Gligorić"), &defaults).notices;
    assert_eq!(notices, [Notice::OtherEncoding(defaults.encoding.unwrap())]);
}
