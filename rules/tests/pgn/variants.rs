//! Which game a file holds, and how it numbers ten ranks.

use twofold_rules::pgn::{Defaults, Notice, Record};
use twofold_rules::{Game, Ranks, TscStart, Variant};

use crate::{movetext, only, only_with, read, read_with};

const SPECIAL_MOVES: &str = include_str!("data/symchess-special-moves.pgn");

#[test]
fn the_inventors_sample_is_read_as_published() {
    let mut defaults = Defaults::default();
    defaults.start = TscStart::new(16).map(TscStart::position);
    let record = only_with(include_str!("../data/tsc-sample-as-published.txt"), &defaults).record;
    assert_eq!(record.game().position().fen(), "8/2pk1p2/p3p1pn/8/Np6/1P4PP/2P1K3/r7 w - - 0 31");
    assert_eq!(record.result.to_string(), "0-1");
}

#[test]
fn files_that_xboard_saved_are_read() {
    let text = movetext(&only(SPECIAL_MOVES).record);
    assert!(text.contains("5. O-O ") && text.contains("11. a10=U "), "{text}");
    assert_eq!(only(include_str!("data/tsc.pgn")).record.start.variant(), Variant::TSC);
    for game in read(include_str!("data/symchess-match.pgn")) {
        let record = game.unwrap().record;
        assert_eq!(record.game().outcome().unwrap().result(), record.result.to_string());
    }
}

#[test]
fn what_we_write_for_xboard_has_its_numbering_and_tags() {
    let text = only(SPECIAL_MOVES).record.to_pgn(Ranks::FromZero);
    assert!(text.contains("[VariantMen \"A:BN;C:RN;U:C;K:KisO3\"]"), "{text}");
    assert!(text.contains("5. Ki1") && text.contains("11. a9=U "), "{text}");
}

#[test]
fn the_numbering_comes_from_the_user_then_marks_then_the_moves() {
    let symchess = Defaults::for_variant(Variant::SYMCHESS);
    let reading = |text: &str, defaults: &Defaults| {
        let entry = only_with(text, defaults);
        (movetext(&entry.record), entry.notices)
    };
    assert_eq!(reading("1. e5 e6", &symchess), ("1. e5 e6 *".to_owned(), vec![]));
    assert_eq!(reading("1. e3 e5", &symchess), ("1. e4 e6 *".to_owned(), vec![]));
    let both = vec![Notice::BothNumberings];
    assert_eq!(reading("1. e4 e6", &symchess), ("1. e4 e6 *".to_owned(), both));
    for marked in ["[VariantMen \"U:C\"] 1. e4 e6", "{--------------\n} 1. e4 e6"] {
        assert!(reading(marked, &symchess).0.ends_with("1. e5 e7 *"));
        let mut from_one = symchess.clone();
        from_one.ranks = Some(Ranks::FromOne);
        assert!(reading(marked, &from_one).0.ends_with("1. e4 e6 *"));
    }
    let error = read_with("1. e3 e5\n2. Qa9", &symchess).remove(0).unwrap_err();
    assert_eq!(
        error,
        "line 2: move 2. Qa9 is not a legal move here (read as symchess with ranks 0-9)"
    );
}

#[test]
fn a_fen_implies_the_variant() {
    let variant = |tags: &str, fen: &str| {
        only(format!("{tags}[fen \"{fen}\"] *")).record.start.variant().name()
    };
    let tsc = TscStart::new(16).unwrap().position().fen();
    assert_eq!(variant("[Variant \"From Position\"]", &tsc), "tsc");
    assert_eq!(variant("", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"), "chess");
    assert_eq!(variant("", &Variant::CHESS960.starts()[0].fen()), "chess960");
    for symchess in Variant::all().filter(|variant| variant.name().starts_with("symchess")) {
        assert_eq!(variant("[Variant \"fairy\"]", &symchess.start().fen()), symchess.name());
    }
}

#[test]
fn tsc_is_written_without_a_variant_tag_for_chess_programs() {
    let text = Record::from_game(&Game::new(Variant::TSC.start())).to_pgn(Ranks::FromZero);
    assert!(text.contains("[Rules \"tsc\"]") && !text.contains("[Variant"), "{text}");
}

#[test]
fn a_changed_unicorn_comes_from_the_tag_or_the_user() {
    let mut defaults = Defaults::default();
    defaults.unicorn = "N".parse().ok();
    let record = only_with("[Variant \"symchess\"] 1. Ue4 Ue7 2. Uf6", &defaults).record;
    for ranks in [Ranks::FromZero, Ranks::FromOne] {
        assert_eq!(only(record.to_pgn(ranks)).record.game(), record.game());
    }
    let notices = only_with(SPECIAL_MOVES, &defaults).notices;
    assert_eq!(notices, [Notice::OwnUnicorn("C".parse().unwrap())]);
}
