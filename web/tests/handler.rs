//! The handler's answers, with no server or browser.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, from_value, json};
use twofold_engine::Control;
use twofold_web::{Handler, Resources};

fn ask(question: Value) -> Result<Value, String> {
    let answer = Handler::new(Resources::NONE).answer(from_value(question).unwrap());
    answer.map_err(|error| format!("{error:#}"))
}

fn run(job: Value) -> Result<Value, String> {
    let handler = Handler::new(Resources::NONE);
    let outcome = handler.run(from_value(job).unwrap(), &Control::new(), &mut |_| {});
    outcome.map_err(|error| format!("{error:#}"))
}

fn start(variant: &str, choice: Value) -> Result<Value, String> {
    ask(json!({ "type": "start", "variant": variant, "unicorn": "C", "start": choice }))
}

fn act(game: &Value, elapsed: u64, action: Value) -> Value {
    ask(json!({ "type": "play", "pgn": game["tree"]["pgn"], "elapsed": elapsed, "action": action }))
        .unwrap()
}

#[test]
fn a_game_keeps_its_clocks_in_its_pgn() {
    let game = json!({ "type": "newGame", "pgn": "1. d4 *", "engineSide": null, "level": 3, "clock": "1+2", "date": "2026.01.02" });
    let game = act(&ask(game).unwrap(), 4500, json!({ "kind": "move", "text": "e2 e4" }));
    assert_eq!(game["clocks"], json!({ "white": 57_500, "black": 60_000 }));
    assert_eq!(game["tree"]["tags"]["Date"], "2026.01.02");
    assert_eq!(act(&game, 59_999, json!({ "kind": "look" }))["ending"], Value::Null);
    let late = act(&game, 60_000, json!({ "kind": "move", "text": "e5" }));
    assert_eq!(late["ending"], "Black ran out of time: 1-0.");
    assert_eq!(act(&late, 0, json!({ "kind": "takeBack" })), game);
}

#[test]
fn a_position_knows_the_moves_that_led_to_it() {
    let pgn = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 *";
    let ending =
        |node| ask(json!({ "type": "facts", "pgn": pgn, "node": node })).unwrap()["ending"].clone();
    assert_eq!([4, 8].map(ending), [Value::Null, json!("Draw by repetition")]);
}

#[test]
fn a_game_that_the_fifty_move_rule_has_drawn_is_a_draw_in_every_answer() {
    let answers = |clock: u32| {
        let pgn = format!("[FEN \"k9/10/1K8/10/10/10/10/10/10/7R2 w - - {clock} 80\"] *");
        let facts = ask(json!({ "type": "facts", "pgn": pgn, "node": 0 })).unwrap();
        let analysis = json!({ "type": "analyse", "pgn": pgn, "node": 0, "lines": 1, "seconds": 1, "threat": false });
        let thought = run(analysis).unwrap();
        json!([facts["ending"], thought["lines"][0]["evaluation"]["text"], thought["chances"]])
    };
    assert_eq!(answers(99), json!([null, "#1", [1000, 0, 0]]));
    assert_eq!(answers(100), json!(["Draw by the fifty-move rule", "0.00", [0, 1000, 0]]));
}

#[test]
fn castling_never_takes_the_gesture_of_another_move() {
    let fen = json!({ "kind": "fen", "fen": "4k3/8/8/8/8/8/8/R4K1R w KQ - 0 1" });
    let pgn = &start("chess960", fen).unwrap()["pgn"];
    let facts = ask(json!({ "type": "facts", "pgn": pgn, "node": 0 })).unwrap();
    let king_to = |to: &str| -> Vec<&str> {
        let moves = facts["legal"].as_array().unwrap().iter();
        let moves = moves.filter(|found| found["from"] == "f1" && found["to"] == to);
        moves.map(|found| found["san"].as_str().unwrap()).collect()
    };
    assert_eq!(["g1", "h1", "c1", "a1"].map(king_to), [["Kg1"], ["O-O"], ["O-O-O"], ["O-O-O"]]);
}

#[test]
fn a_bare_fen_or_list_of_moves_is_read_as_the_game_on_the_board_if_it_fits() {
    let central = "10/4k5/10/10/10/10/10/10/5K4/3A6 w - - 0 1";
    for (text, like, expected) in [
        (central, "symchess-central", "symchess-central"),
        (central, "tsc", "symchess"),
        ("r3k3/8/8/8/8/8/8/4K3 w q - 0 1", "tsc", "chess"),
        ("r3k3/8/8/8/8/8/8/4K3 w - - 0 1", "tsc", "tsc"),
        ("1. g5 f7 2. Uc5", "symchess", "symchess"),
        ("1. e4 e6 2. d4", "symchess", "symchess"),
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5", "symchess", "chess"),
        ("[White \"A\"] 1. e4 e6 2. d4", "symchess", "chess"),
        ("1. e4 b6 2. d4 g6", "tsc", "tsc"),
    ] {
        let fen = &start(like, json!({ "kind": "usual" })).unwrap()["fen"];
        let like = json!({ "variant": like, "unicorn": "C", "fen": fen });
        let found =
            run(json!({ "type": "open", "data": BASE64_STANDARD.encode(text), "like": like }))
                .unwrap();
        assert_eq!(found[0]["game"]["variant"], expected, "{text}");
    }
}

#[test]
fn what_makes_no_sense_is_refused_with_its_cause() {
    let long_game = "Nf3 Nf6 Ng1 Ng8 ".repeat(2501);
    let board = |board: &str| json!({ "kind": "board", "board": board, "turn": "white", "castling": "", "enPassant": "", "halfmoves": 0, "moveNumber": 1 });
    let threat = json!({ "type": "analyse", "pgn": "1. e4 f5 2. Qh5+", "node": 3, "lines": 0, "seconds": 0, "threat": true });
    for (refusal, cause) in [
        (ask(json!({ "type": "facts", "pgn": "1. e4", "node": 2 })), "no move 2"),
        (ask(json!({ "type": "facts", "pgn": long_game, "node": 0 })), "limit of 10000 half-moves"),
        (ask(json!({ "type": "lesson", "board": "é" })), "7 files"),
        (start("tsc", json!({ "kind": "number", "number": 0 })), "from 1 to 24"),
        (start("chess960", json!({ "kind": "number", "number": 960 })), "from 0 to 959"),
        (start("chess", board("K")), "8 files"),
        (run(threat), "the check is the threat"),
        (run(json!({ "type": "hint", "pgn": "1. f3 e5 2. g4 Qh4#" })), "the game is over"),
        (run(json!({ "type": "open", "data": "?" })), "not in Base64"),
        (run(json!({ "type": "buildTable", "pgn": "*", "node": 0 })), "no folder"),
    ] {
        assert!(refusal.as_ref().is_err_and(|words| words.contains(cause)), "{cause}: {refusal:?}");
    }
}

#[test]
fn a_review_reports_each_verdict_once() {
    let pgn =
        format!("[FEN \"6k1/8/8/8/8/8/8/6K1 w - - 0 1\"] {} *", "Kh1 Kh8 Kg1 Kg8 ".repeat(12));
    let job = from_value(json!({ "type": "review", "pgn": pgn })).unwrap();
    let mut reported = Vec::new();
    let mut count =
        |part: Value| reported.extend(part["review"]["verdicts"].as_array().map(Vec::len));
    Handler::new(Resources::NONE).run(job, &Control::new(), &mut count).unwrap();
    assert!(reported.len() > 1);
    assert_eq!(reported.iter().sum::<usize>(), 48);
}

#[test]
fn a_review_finds_a_short_mate_that_the_search_overlooks() {
    let pgn = "[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"] 1. Ra3 a6";
    let verdict = &run(json!({ "type": "review", "pgn": pgn })).unwrap()["verdicts"][0];
    assert_eq!(
        verdict["words"],
        "Misses mate in 2: after Ra6 bxa6 the pawn mates on b7, backed by the king."
    );
    assert_eq!(verdict["better"][0]["san"], "Ra6");
}
