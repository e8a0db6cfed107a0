//! What a person is told about a move that is refused.

use twofold_rules::{AnyPosition, Variant};
use twofold_session::typed_move;

fn refusal(fen: &str, text: &str) -> String {
    typed_move::read(&AnyPosition::from_fen(Variant::SYMCHESS, fen).unwrap(), text).unwrap_err()
}

#[test]
fn the_tenth_rank_is_never_taken_for_the_first() {
    let pawn = "9k/P9/10/10/10/10/10/10/10/KF1U6 w";
    for text in ["a10=F", "a10K", "a9a10=F"] {
        let message = refusal(pawn, text);
        let (_, list) = message.split_once("The pawn's promotions: ").expect(&message);
        assert_eq!(list.split(' ').count(), Variant::SYMCHESS.promotions().len(), "{message}");
        assert!(list.split(' ').all(|choice| choice.starts_with("a10=")), "{message}");
    }
    assert!(refusal(pawn, "b10").contains("Your pawn moves: a10="));
    assert!(refusal(pawn, "a10a9").ends_with("There is no piece on a10."));
    let rooks = "2R7/10/9k/10/10/R9/10/10/10/4K5 w";
    assert!(refusal(rooks, "Ra10").ends_with("The choices are Raa10 Rca10."));
}
