//! Moves in other languages, alphabets and letter cases.

use twofold_rules::pgn::{Defaults, Notice};

use crate::{movetext, only, only_with, read, sample};

const SPANISH: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O Qd6 6. Re1 Kd8 1-0";

fn in_language(code: &str, text: impl AsRef<[u8]>) -> String {
    let mut defaults = Defaults::default();
    defaults.piece_letters = code.parse().unwrap();
    movetext(&only_with(text, &defaults).record)
}

#[test]
fn each_language_is_read_with_its_flag_and_named_without_it() {
    assert_eq!(in_language("de", sample("german-letters.pgn")), SPANISH);
    for (code, [king, queen, rook, bishop, knight]) in [
        ("de", ["K", "D", "T", "L", "S"]),
        ("fr", ["R", "D", "T", "F", "C"]),
        ("es", ["R", "D", "T", "A", "C"]),
        ("nl", ["K", "D", "T", "L", "P"]),
        ("ru", ["Кр", "Ф", "Л", "С", "К"]),
    ] {
        let text = format!(
            "e4 e5 {knight}f3 {knight}c6 {bishop}b5 a6 {bishop}:c6 dxc6 0-0 {queen}d6 {rook}e1 {king}d8 1-0"
        );
        assert_eq!(in_language(code, &text), SPANISH);
        assert_eq!(in_language(code, text.to_lowercase()), SPANISH);
        let error = read(&text).remove(0).unwrap_err();
        assert!(error.ends_with(&format!("the moves fit --piece-letters {code})")), "{error}");
    }
}

#[test]
fn promotions_are_translated_and_figurines_are_not() {
    let text = "[FEN \"7k/P7/8/8/8/8/8/K6R b\"] Rg7 a8=T Rg6 ♖h2 Rg5 Rb1";
    assert_eq!(in_language("it", text), "1... Kg7 2. a8=R Kg6 3. Rh2 Kg5 4. Kb1 *");
}

#[test]
fn letter_case_and_look_alike_letters_do_not_matter() {
    let others =
        [SPANISH.to_uppercase(), SPANISH.replace("Nc6", "n\u{441}6").replace("O-O", "O - O")];
    for file in others
        .map(String::into_bytes)
        .into_iter()
        .chain(["lower-case.pgn", "cyrillic-castling.pgn"].map(sample))
    {
        assert_eq!(movetext(&only(file).record), SPANISH);
    }
    assert_eq!(movetext(&only("1. e4 e5 2. bc4").record), "1. e4 e5 2. Bc4 *");
}

#[test]
fn a_pawn_is_never_silently_taken_for_a_bishop() {
    let both = "1. b3 d5 2. c4 dxc4 3. e3 Nf6 4. bxc4 *";
    assert_eq!(movetext(&only(both).record), both);
    assert_eq!(
        only(both.replace("Nf6", "e6")).record.game().position().fen().split('/').nth(4),
        Some("2P5")
    );
    let error = read(both.to_lowercase()).remove(0).unwrap_err();
    assert!(error.contains("4. bxc4 is ambiguous: it reads two ways"), "{error}");
    let error = read(SPANISH.replace("Bxc6", "bxc6")).remove(0).unwrap_err();
    assert!(error.contains("4. bxc6 is not a legal move"), "{error}");
}

#[test]
fn a_dutch_knight_is_never_silently_taken_for_a_pawn() {
    let both = only("1. Pf3 d5 2. d4 Pf6 *");
    assert_eq!(movetext(&both.record), "1. f3 d5 2. d4 f6 *");
    assert_eq!(both.notices, [Notice::PawnOrKnight]);
    assert_eq!(only("1. Pe4 Pe5 2. Pf3 *").notices, []);
}
