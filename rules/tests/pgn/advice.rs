//! An error names a flag only if that would help; other names and sizes of games.

use twofold_rules::pgn::Defaults;
use twofold_rules::{Color, Ranks, Variant};

use crate::{only, read, read_with, sample};

fn error(text: &str) -> String {
    read(text).remove(0).unwrap_err()
}

#[test]
fn a_flag_is_named_only_if_the_moves_fit_it() {
    assert!(!error("1. e4 e5 2. Ke3 *").contains("--"));
    assert!(!error("[Variant \"chess\"] 1. g5 f7 2. Kg3 *").contains("--"));
    assert!(error("1. g5 f7 2. Kg3 *").ends_with("the moves fit --variant symchess)"));
    let marked = "[Variant \"symchess\"] [VariantMen \"U:C\"] 1. g5 f7 2. Kg3 *";
    assert!(error(marked).ends_with("ranks 0-9; the moves fit --ranks 1)"));
    let published = error(include_str!("../data/tsc-sample-as-published.txt"));
    assert!(published.ends_with("--variant tsc --position 16)"), "{published}");
}

#[test]
fn a_fen_of_another_board_size_says_so() {
    let capablanca = "rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1";
    assert!(error(&format!("[FEN \"{capablanca}\"] *")).contains("another board size, 10x8"));
    let chess = format!("[FEN \"{}\"] *", Variant::CHESS.start().fen());
    let error = read_with(chess, &Defaults::for_variant(Variant::SYMCHESS)).remove(0).unwrap_err();
    assert!(error.ends_with("another board size, 8x8, and this variant's is 10x10"), "{error}");
}

#[test]
fn xboards_nocastle_is_chess_with_no_castling_rights() {
    for file in [sample("xboard-nocastle.pgn"), "[Variant \"NoCastle\"] 1. e4 *".into()] {
        let start = only(file).record.start;
        assert_eq!(start.variant(), Variant::CHESS);
        assert!(!start.may_castle(Color::White) && !start.may_castle(Color::Black));
    }
}

#[test]
fn a_comment_on_the_numbering_is_obeyed_and_stays_true() {
    let mut record =
        only("[Variant \"symchess\"] {Ranks are numbered\nfrom 0 to 9, as in XBoard.} 1. e4 e6")
            .record;
    record.state_numbering();
    assert!(
        record.to_pgn(Ranks::FromOne).contains("\n{Ranks are numbered from 1 to 10.} 1. e5 e7 *")
    );
    assert!(
        record
            .to_pgn(Ranks::FromZero)
            .contains("\n{Ranks are numbered from 0 to 9, as in XBoard.} 1. e4")
    );
}
