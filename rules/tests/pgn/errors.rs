//! A bad game costs only itself, and its error says where and why.

use std::io;

use twofold_rules::pgn::{Defaults, Reader};

use crate::{movetext, only, read};

#[test]
fn a_bad_game_is_one_error_between_good_games() {
    let nested = format!("1. e4 {}{}", "(1. d4 ".repeat(129), ")".repeat(129));
    let many_tags: String = (0..300).map(|number| format!("[T{number} \"\"]")).collect();
    let cases = [
        ("1. e4 e5\n2. Ke3 Nf6 *", "line 6: move 2. Ke3 is not a legal move here (read as chess)"),
        ("1. e4 hello e5 *", "line 5: move 1... \"hello\" is not a move"),
        ("1. e4 f5 2. Qh5+ -- *", "line 5: move 2... -- is not a legal move"),
        ("1. e4 {oops\ne5 *", "line 5: the comment that opens here is never closed"),
        ("1. e4 (1. d4\nd5 *", "line 5: the variation that opens here is never closed"),
        ("1. e4 ) e5 } *", "line 5: ')' closes nothing"),
        ("(1. d4) 1. e4 *", "line 5: a variation must follow"),
        ("1. e4 $256 *", "line 5: \"$256\" is not a glyph"),
        ("[White \"x]\n[Black \"y\"]\n1. e4 *", "line 5: [White \"x] is not a tag"),
        ("[Variant \"Atomic\"]\n1. e4 *", "line 5: unknown variant \"Atomic\""),
        ("[FEN \"8/8 w\"]\n*", "line 5: cannot read the FEN as chess: the FEN has 2 ranks"),
        ("[SetUp \"1\"]\n*", "line 5: the SetUp tag promises a FEN"),
        ("[Variant \"symchess\"]\n[VariantMen \"U:NN\"]\n*", "line 6: the Unicorn of"),
        ("[Variant \"symchess\"]\n[VariantMen \"C:BN\"]\n*", "line 6: the VariantMen tag has"),
        (&nested, "line 5: the nesting of variations is over the limit of 128"),
        (&"e".repeat(256), "line 5: a word is over the limit of 255"),
        (&format!("1. e4 {{{}}} *", "word\n".repeat(14_000)), "line 5: a comment is over"),
        (&format!("[White \"{}\"]\n*", "x".repeat(5000)), "line 5: a tag is over"),
        (&format!("{many_tags}\n*"), "line 5: the game is over the limit of 256 tags"),
        (&"e4 ".repeat(400_000), "line 5: the line is over"),
        (&"e4\n".repeat(500_001), "line 500005: the game is over the limit of 500000"),
    ];
    for (bad, message) in cases {
        let games = read(format!(
            "[Event \"a\"]\n1. c4 *\n\n[Event \"b\"]\n{bad}\n\n[Event \"c\"]\n1. g3 *"
        ));
        assert_eq!(games.len(), 3, "{message}");
        assert_eq!(movetext(&games[0].as_ref().unwrap().record), "1. c4 *");
        let error = games[1].as_ref().unwrap_err();
        assert!(error.starts_with(message), "{error}");
        assert_eq!(movetext(&games[2].as_ref().unwrap().record), "1. g3 *");
    }
}

#[test]
fn the_deepest_nesting_allowed_is_read_and_written() {
    let text = format!("1. e4{}{} *", " (1. d4".repeat(128), ")".repeat(128));
    assert_eq!(movetext(&only(&text).record), text);
}

#[test]
fn a_compressed_file_is_one_clear_error() {
    let games = read(b"\x1f\x8b\x08\x08\r\n.k\0\x03games.pgn\0\n[junk\n");
    assert!(matches!(&games[..], [Err(error)] if error.contains("unpack it first")), "{games:?}");
}

#[test]
fn endless_input_is_refused_without_reading_it_all() {
    for (byte, message) in [(0, "not a text file"), (b'(', "the line is over")] {
        let first = Reader::new(io::repeat(byte), Defaults::default()).next().unwrap();
        assert!(first.unwrap_err().to_string().contains(message));
    }
}
