//! Building and showing books.

use serde_json::json;
use twofold_book::Book;
use twofold_rules::Variant;

use crate::{Folder, public_data, run};

const GAMES: &str = "1. e4 e5 1-0\n1. e4 c5 1/2-1/2\n1. d4 d5 *";

#[test]
fn a_book_from_games_is_shown_with_its_weights_and_results() {
    let folder = Folder::with("games.pgn", GAMES);
    assert!(folder.run("book build games.pgn -o games.bin").text().contains("4 moves for the 8x8"));
    let table = folder.run("book show games.bin").text();
    let rows = "Move     Weight   Share   Games     1-0   Drawn     0-1   White\n\
                e4            3   75.0%       2       1       1       0   75.0%\n\
                d4            1   25.0%       1       0       0       0\n";
    assert!(table.ends_with(rows), "{table}");
    let shown = folder.run("book show games.bin --json --moves 1. e4").json();
    let results = json!({ "white_wins": 0, "draws": 1, "black_wins": 0, "unfinished": 0 });
    assert_eq!(
        shown[0]["moves"],
        json!([{ "san": "c5", "uci": "c7c5", "weight": 1, "score": null, "games": 1, "results": results }])
    );
    assert_eq!(shown[0]["other_moves"][0]["san"], "e5");
    folder.run("book show games.bin --variant symchess").assert_fails_with("not symchess");
    folder.run("book show games.bin --moves e4 e4").assert_fails_with("move 1... of chess");
    folder.run("book show games.pgn").assert_fails_with("games.pgn: this is no Twofold book");
}

#[test]
fn no_file_is_replaced_unasked() {
    let folder = Folder::with("games.pgn", GAMES);
    folder.run("book build games.pgn -o games.bin").text();
    let before = folder.read_bytes("games.bin");
    folder.run("book build games.pgn -o games.bin --plies 1").assert_fails_with("--force");
    folder.run("book build games.pgn -o games.pgn --force").assert_fails_with("both an input");
    let too_choosy = folder.run("book build games.pgn -o games.bin --force --min-games 9");
    too_choosy.assert_fails_with("no move qualifies");
    assert_eq!(
        (folder.read_bytes("games.bin"), folder.read_bytes("games.pgn")),
        (before, GAMES.into())
    );
}

#[test]
fn a_bad_game_is_left_out_and_reported() {
    let folder = Folder::with("games.pgn", "1. e5 e6 1-0\n1. Ka1 *");
    let built = folder.run("book build games.pgn --variant symchess-fil -o fil.book");
    built.assert_fails_with("games.pgn:2: move 1. Ka1");
    let shown = folder.run("book show fil.book --json").json();
    assert_eq!(
        (&shown[0]["variant"], &shown[0]["moves"][0]["uci"]),
        (&"symchess-fil".into(), &"e3e5".into())
    );
}

#[test]
fn search_gives_the_same_book_on_any_number_of_threads() {
    let folder = Folder::new();
    let flags = "--search --variant symchess --unicorn N --nodes 1500 --positions 12";
    for threads in [1, 3] {
        folder.run(&format!("book build {flags} --threads {threads} -o {threads}.book")).text();
    }
    assert_eq!(folder.read_bytes("1.book"), folder.read_bytes("3.book"));
    let book = Book::from_bytes(&folder.read_bytes("1.book")).unwrap();
    assert!(book.check_variant(Variant::SYMCHESS).is_err());
    assert!(!book.moves(&Variant::SYMCHESS.with_unicorn("N".parse().unwrap()).start()).is_empty());
}

#[test]
fn the_built_in_book_varies_every_start_and_answers_every_first_move() {
    let variants = Variant::all().filter(|&variant| variant != Variant::CHESS960);
    for start in variants.flat_map(Variant::starts) {
        let book = Book::built_in_from(&start);
        assert!(book.moves(&start).len() >= 2, "{}", start.fen());
        for first in start.legal_moves() {
            assert!(!book.moves(&start.after(first)).is_empty(), "{}", start.after(first).fen());
        }
    }
    assert_eq!(run("book show --json", "").json()[0]["variant"], "symchess");
    run("book show --unicorn N", "").assert_fails_with("no theory of symchess with Unicorn N");
}

#[test]
fn a_polyglot_book_from_elsewhere_is_read() {
    let Some(path) = public_data("polyglot/lasker-trap.bin") else { return };
    let (book, mut position) = (Book::open(&path).unwrap(), Variant::CHESS.start());
    for text in "d4 d5 c4 e5 dxe5 d4 e3 Bb4+ Bd2 dxe3 Bxb4 exf2+ Ke2".split(' ') {
        position = position.after(position.parse_move(text, Default::default()).unwrap());
    }
    assert_eq!(position.san(book.moves(&position)[0].chosen, Default::default()), "fxg1=N+");
}
