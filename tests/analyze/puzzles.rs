//! Finding puzzles in games.

use serde_json::{Value, json};
use twofold_rules::pgn::{Defaults, Reader};

use crate::{Folder, run};

const MINE: &str = "puzzles mine - --nodes 30000";
const SYMCHESS_MATE: &str = "[Variant \"symchess\"] 1. g5 f7 2. Kg3 Qg7 3. Qf2 *";

fn mined(pgn: &str) -> Vec<Value> {
    run(&format!("{MINE} --json"), pgn).json()
}

fn after(fen: &str, error: &str) -> Vec<Value> {
    mined(&format!("[FEN \"{fen}\"] {error} *"))
}

#[test]
fn a_fork_is_played_out_until_the_piece_is_taken() {
    let [puzzle] = &after("r5k1/5ppp/7n/3N4/8/7P/5PPK/1R6 b - - 0 1", "Rc8")[..] else {
        panic!("one puzzle")
    };
    let moves = puzzle["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &moves[0], &moves[2]), (3, &json!("d5e7"), &json!("e7c8")));
    assert_eq!(puzzle["themes"], json!(["fork"]));
}

#[test]
fn a_mate_is_proven_and_counted() {
    let found = after("r1r3k1/5ppp/8/8/8/8/3R1PPP/3R2K1 b - - 0 1", "Ra4");
    assert_eq!(found[0]["moves"], json!(["d2d8", "c8d8", "d1d8"]));
    assert!(found[0]["themes"].as_array().unwrap().contains(&json!("mateIn2")));
}

#[test]
fn taking_back_and_a_choice_of_wins_are_no_puzzles() {
    assert_eq!(mined("1. e4 e5 2. Qh5 Nc6 3. Qxf7+ *"), Vec::<Value>::new());
    // Both the knight and the bishop can take the queen.
    assert_eq!(mined("1. d4 e6 2. Nf3 Qg5 *"), Vec::<Value>::new());
    assert_eq!(mined("1. d4 e6 2. Nc3 Qg5 *")[0]["moves"], json!(["c1g5"]));
}

#[test]
fn a_puzzle_is_a_game_that_begins_with_the_error() {
    let games = format!("[White \"A \\\"B\\\"\"] {SYMCHESS_MATE}\n\n{SYMCHESS_MATE}");
    let [puzzle] = &mined(&games)[..] else { panic!("one puzzle, once") };
    assert_eq!(puzzle["moves"], json!(["g7g5"]));
    for ranks in [0, 1] {
        let pgn = run(&format!("{MINE} --output-ranks {ranks}"), &games).text();
        let record =
            Reader::new(pgn.as_bytes(), Defaults::default()).next().unwrap().unwrap().record;
        let mut game = record.game();
        game.undo();
        assert_eq!((game.moves().len(), &puzzle["fen"]), (1, &game.position().fen().into()));
        assert_eq!(record.tags.get("PuzzleId"), puzzle["id"].as_str());
        assert_eq!(record.tags.get("White"), Some("A \"B\""));
    }
}

#[test]
fn bad_games_are_reported_and_no_file_is_lost() {
    let folder = Folder::with("games.pgn", format!("1. Ka1 *\n\n{SYMCHESS_MATE}"));
    let mine = |flags: &str| folder.run(&format!("puzzles mine --nodes 5000 {flags}"));
    mine("games.pgn -o found.pgn").assert_fails_with("games.pgn:1: move 1. Ka1");
    assert!(folder.read("found.pgn").contains("mateIn1"));
    mine("games.pgn -o found.pgn").assert_fails_with("--force");
    mine("games.pgn -o games.pgn --force").assert_fails_with("both an input");
    folder.write("quiet.pgn", "1. e4 e5 *");
    mine("quiet.pgn -o found.pgn --force").assert_fails_with("there is no puzzle");
    assert!(folder.read("found.pgn").contains("mateIn1"));
}
