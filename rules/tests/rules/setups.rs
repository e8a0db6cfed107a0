//! Start positions, and which FENs are refused or repaired.

use std::collections::HashSet;

use twofold_rules::{AnyPosition, Repair, TscStart, Variant};

#[test]
fn the_tsc_starts_are_all_the_symmetric_arrays() {
    assert_eq!(TscStart::all().map(TscStart::array).collect::<HashSet<_>>().len(), 24);
    for start in TscStart::all() {
        let array = start.array().replace('Q', "K");
        assert_eq!(array, array.chars().rev().collect::<String>());
        assert_eq!(start.array().find('Q').unwrap() % 2, 1, "the queen stands on a light square");
        assert_eq!(TscStart::of(&start.position()), Some(start));
    }
}

#[test]
fn chess960_has_its_starts_in_the_usual_order() {
    let starts = Variant::CHESS960.starts();
    assert_eq!(starts.iter().map(AnyPosition::key).collect::<HashSet<_>>().len(), 960);
    assert_eq!(starts[518].fen(), Variant::CHESS.start().fen());
    assert!(starts[0].fen().starts_with("bbqnnrkr/"));
}

#[test]
fn impossible_positions_are_refused_with_their_cause() {
    for (fen, cause) in [
        ("", "empty"),
        ("4k3/8/4K3", "3 ranks"),
        ("4k3/ppppppppp/8/8/8/8/8/4K3 w - - 0 1", "rank 7"),
        ("4k3/7/8/8/8/8/8/4K3 w - - 0 1", "rank 7"),
        ("4k3/8/8/8/8/8/8/3UK3 w - - 0 1", "'U'"),
        ("4k3/8/8/8/8/8/8/8 w - - 0 1", "White has 0 kings"),
        ("3kk3/8/8/8/8/8/8/4K3 w - - 0 1", "Black has 2 kings"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "a8"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "Black's king is in check"),
        ("8/8/8/8/8/8/4k3/4K3 w - - 0 1", "in check"),
        ("4k3/8/8/8/8/8/8/r3K2r w - - 0 1", "no single move"),
        ("4k3/8/8/8/8/8/8/4K3 x - - 0 1", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w ? - 0 1", "castling"),
        ("4k3/8/8/8/8/8/8/4K3 w - z9 0 1", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 more", "more"),
        ("k7/pp6/8/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/4K3 b - - 0 1", "too many"),
    ] {
        let error = AnyPosition::from_fen(Variant::CHESS, fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn untidy_fields_are_repaired_with_a_notice() {
    let board = "r3k3/8/8/3pP3/8/8/8/4K2R";
    for (variant, fields, tidy, repairs) in [
        (Variant::CHESS, "w Kq d6", "w Kq d6 0 1", vec![Repair::MissingFields]),
        (
            Variant::CHESS,
            "w KQq - 0 0",
            "w Kq - 0 1",
            vec![Repair::MoveNumber, Repair::DroppedCastling('Q')],
        ),
        (Variant::CHESS, "w - d3 0 1", "w - - 0 1", vec![Repair::DroppedEnPassant]),
        (Variant::CHESS, "w - f6 0 1", "w - - 0 1", vec![Repair::DroppedEnPassant]),
        (Variant::TSC, "w K - 0 1", "w - - 0 1", vec![Repair::DroppedCastling('K')]),
        (Variant::TSC, "w d6 0 7", "w - d6 0 7", vec![]),
    ] {
        let (position, made) =
            AnyPosition::from_fen_with_repairs(variant, &format!("{board} {fields}")).unwrap();
        assert_eq!((position.fen(), made), (format!("{board} {tidy}"), repairs));
    }
}

#[test]
fn only_the_file_of_a_ten_rank_en_passant_square_counts() {
    for square in ["e6", "e7", "e8"] {
        let fen = format!("10/5k4/10/10/3Pp5/10/10/10/5K4/10 w - {square} 0 1");
        assert!(crate::position("symchess", &fen).fen().ends_with(" w - e7 0 1"));
    }
}

#[test]
fn keys_never_change_because_books_store_them() {
    assert_eq!(Variant::SYMCHESS.start().key(), 5_511_816_945_863_396_302);
}
