//! Spellings of moves.

use twofold_rules::{MoveError, Ranks};

use crate::position;

#[test]
fn every_usual_spelling_is_read() {
    let position = position("chess", "1n2k3/P7/8/3pP3/8/8/8/RN2K2R w KQ d6 0 1");
    for (spellings, san) in [
        ("a8=Q a8Q a7a8q a7-a8=Q a8(Q) a8=Q!?", "a8=Q"),
        ("O-O 0-0 o-o e1g1 e1h1 Kg1", "O-O"),
        ("exd6 ed6 exd6e.p. e5d6 e5xd6 Pxd6", "exd6"),
        ("Nc3 Nbc3 N1c3 Nb1-c3 b1c3", "Nc3"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(
                position.san(position.parse_move(text, Ranks::FromOne).unwrap(), Ranks::FromOne),
                san
            );
        }
    }
}

#[test]
fn a_wrong_move_says_what_is_wrong() {
    let position = position("chess", "4k3/P7/3n4/4P3/8/8/4K3/R6R w - - 0 1");
    let error = |text: &str| position.parse_move(text, Ranks::FromOne).unwrap_err();
    assert_eq!(error("Rd1"), MoveError::Ambiguous("Rd1".into()));
    assert_eq!(error("a8"), MoveError::MissingPromotion("a8".into()));
    for text in ["d6", "Rxa2", "a8=K", "a8=U", "e6=Q", "O-O"] {
        assert_eq!(error(text), MoveError::Illegal(text.into()));
    }
    for text in ["", "i1", "a9", "a0", "Zd1", "5e6"] {
        assert_eq!(error(text), MoveError::Malformed(text.into()));
    }
}

#[test]
fn ten_ranks_count_from_zero_or_one() {
    let position = position("symchess-central", "10/r3k4r/10/10/10/10/10/10/R4K3R/10 b KQkq - 0 1");
    let castle = position.parse_move("O-O", Ranks::FromOne).unwrap();
    assert_eq!(position.variant().coordinates(castle, Ranks::FromOne), "e9b9");
    assert_eq!(position.variant().coordinates(castle, Ranks::FromZero), "e8b8");
    assert_eq!(position.san(castle, Ranks::FromZero), "Kb8");
    assert_eq!(position.after(castle).fen(), "10/1kr6r/10/10/10/10/10/10/R4K3R/10 w KQ - 1 2");
    assert!(position.parse_move("Ke10", Ranks::FromOne).is_ok());
    assert!(position.parse_move("Ke10", Ranks::FromZero).is_err());
}
