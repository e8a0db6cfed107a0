//! Finding puzzles in games.

use std::collections::HashSet;

use serde_json::{Value, json};
use twofold_analysis::puzzles::{Puzzle, PuzzleSet, Theme};
use twofold_rules::pgn::{Defaults, Reader};
use twofold_rules::{AnyPosition, Game, Ranks, Variant};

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
fn a_blow_is_the_last_move_if_there_are_two_ways_to_cash_in() {
    let found = after("knbrrbnq/p4ppp/1p2p3/2pp2N1/8/2PP4/PP1NPPPP/K1BRRB1Q b - - 0 5", "Bb7");
    assert_eq!((&found[0]["moves"], &found[0]["themes"]), (&json!(["g5f7"]), &json!(["fork"])));
}

#[test]
fn a_low_rating_or_a_small_edge_for_another_move_can_rule_a_puzzle_out() {
    let easy = "1. d4 e6 2. Nc3 Qg5 *";
    for flag in ["--min-rating 1500", "--strict"] {
        assert_eq!(run(&format!("{MINE} --json {flag}"), easy).text(), "");
    }
}

#[test]
fn the_built_in_puzzles_are_legal_and_say_if_they_mate() {
    for (variant, least) in [(Variant::TSC, 2000), (Variant::SYMCHESS, 3000)] {
        let listed = run(&format!("puzzles list --variant {variant} --json"), "").json();
        let ids: HashSet<&str> = listed.iter().filter_map(|puzzle| puzzle["id"].as_str()).collect();
        assert!(ids.len() == listed.len() && ids.len() >= least);
        for puzzle in &listed {
            let start = AnyPosition::from_fen(variant, puzzle["fen"].as_str().unwrap()).unwrap();
            let (moves, mut game) = (puzzle["moves"].as_array().unwrap(), Game::new(start));
            for text in moves {
                game.play(
                    game.position().parse_move(text.as_str().unwrap(), Ranks::FromOne).unwrap(),
                );
            }
            let mate = json!(format!("mateIn{}", moves.len().div_ceil(2)));
            let says_mate = puzzle["themes"].as_array().unwrap().contains(&mate);
            let winner = game.outcome().map(|outcome| outcome.winner());
            assert_eq!(winner, says_mate.then_some(Some(game.start().turn())), "{puzzle}");
        }
    }
}

#[test]
fn many_puzzles_turn_on_the_new_pieces() {
    let puzzles = PuzzleSet::built_in(Variant::SYMCHESS).unwrap().puzzles().iter();
    let has_piece = |puzzle: &&Puzzle| matches!(puzzle.themes.last(), Some(Theme::Piece(_)));
    assert!(puzzles.filter(has_piece).count() >= 500);
}

#[test]
fn the_list_is_narrowed_by_theme_and_rating() {
    let listed = run("puzzles list --theme unicorn --min-rating 1200 --max-rating 1499 --json", "");
    for puzzle in listed.json() {
        assert!(puzzle["themes"].as_array().unwrap().contains(&json!("unicorn")));
        assert!((1200..1500).contains(&puzzle["rating"].as_u64().unwrap()));
    }
    run("puzzles list --variant tsc --theme unicorn", "").assert_fails_with("no puzzle of tsc");
    run("puzzles list --variant chess", "").assert_fails_with("but not for chess");
}

#[test]
fn a_set_is_chosen_evenly_and_survives_its_file() {
    let listed = |flags: &str| run(&format!("puzzles list --variant tsc {flags}"), "").text();
    let folder = Folder::with("all.pgn", listed(""));
    folder.run("puzzles select all.pgn --variant tsc --count 99999 -o whole").text();
    assert_eq!(folder.read("whole"), PuzzleSet::built_in(Variant::TSC).unwrap().to_string());
    folder.run("puzzles select all.pgn all.pgn --variant tsc --count 30 -o few").text();
    let few = PuzzleSet::read(&folder.read("few")).unwrap();
    let kind = |puzzle: &Puzzle| (puzzle.rating / 200, puzzle.solution.len(), puzzle.themes[0]);
    assert_eq!(few.puzzles().iter().map(kind).collect::<HashSet<_>>().len(), 30);
    let damaged = folder.read("few") + "8/8 w,e2e4,900,fork";
    assert_eq!(PuzzleSet::read(&damaged).unwrap_err().to_string(), "line 32 is damaged");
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
