//! Whole games, graded and explained as a person would want.

use serde_json::{Value, json};

use crate::run;

fn review(pgn: &str, nodes: u32) -> Value {
    run(&format!("analyze - --nodes {nodes} --json"), pgn).json().remove(0)
}

/// By its number and its name, as in `8 f5`.
fn played<'a>(game: &'a Value, name: &str) -> &'a Value {
    let is_it =
        |found: &&Value| format!("{} {}", found["number"], found["san"].as_str().unwrap()) == name;
    game["moves"].as_array().unwrap().iter().find(is_it).unwrap()
}

fn assert_says(game: &Value, name: &str, judgement: &str, words: &str) {
    let found = played(game, name);
    assert!(
        found["judgement"] == judgement && found["explanation"].to_string().contains(words),
        "{found}"
    );
}

/// A game up to the move with this number.
fn until<'a>(pgn: &'a str, number: &str) -> &'a str {
    &pgn[..pgn.rfind(number).unwrap()]
}

#[test]
fn a_side_that_is_behind_can_still_blunder() {
    let game = review(include_str!("games/hung-queen.pgn"), 20_000);
    assert_says(&game, "5 Qxh7", "blunder", "Loses a queen for a pawn: the rook on h8 can take");
    let game = review(include_str!("games/walks-into-mate.pgn"), 20_000);
    assert_says(&game, "4 Nf6", "blunder", "Allows mate in 1: the queen mates on f7");
}

#[test]
fn a_capture_must_be_answered() {
    let game = review(until(include_str!("games/no-recapture.pgn"), " 10. "), 100_000);
    assert_says(&game, "8 f5", "blunder", "Fails to take back the knight on d4.");
}

#[test]
fn grades_words_and_accuracy_agree_in_a_rout() {
    let game = review(include_str!("games/mated-with-90-percent.pgn"), 30_000);
    assert_says(&game, "11 f5", "blunder", "Loses a knight");
    let [white, black] =
        ["white", "black"].map(|side| game["summary"][side]["accuracy"].as_u64().unwrap());
    assert!(white < 70 && white < black, "{}", game["summary"]);
    for found in
        game["moves"].as_array().unwrap().iter().filter(|found| found["judgement"] == "inaccuracy")
    {
        let words = found["explanation"].as_str().unwrap();
        let grave =
            ["Loses a queen", "Loses a rook", "Loses a bishop", "Loses a knight", "Allows mate"];
        assert!(!grave.iter().any(|claim| words.starts_with(claim)), "{found}");
    }
}

#[test]
fn a_hanging_piece_is_an_error_of_both_sides_while_it_hangs() {
    let moves = include_str!("../../rules/tests/data/tsc-sample-as-published.txt");
    let fen = "bnkrrqnb/pppppppp/8/8/8/8/PPPPPPPP/BNKRRQNB w - - 0 1";
    let pgn = format!("[Rules \"tsc\"] [FEN \"{fen}\"] {}", until(moves, "19.)"));
    let game = run("analyze - --json", &pgn).json().remove(0);
    assert!(played(&game, "16 h3")["judgement"].is_string());
    for name in ["17 Nf3", "17 Rf2"] {
        assert!(
            played(&game, name)["explanation"].to_string().contains("undefended knight on b5"),
            "{name}"
        );
    }
}

#[test]
fn the_opera_game_has_its_errors_and_its_sacrifices() {
    let game = review(include_str!("games/opera.pgn"), 200_000);
    for name in ["10 Nxb5", "13 Rxd7", "16 Qb8+"] {
        let found = played(&game, name);
        assert_eq!(
            json!([found["praise"]["kind"], found["judgement"]]),
            json!(["sacrifice", null]),
            "{name}"
        );
    }
    assert_says(&game, "14 Qe6", "mistake", "Loses a rook for a bishop:");
    assert_says(&game, "15 Nxd7", "blunder", "Allows mate in 2:");
    for name in ["6 Nf6", "9 b5"] {
        assert!(played(&game, name)["judgement"].is_string(), "{name}");
    }
    assert!(
        game["story"][0].to_string().contains("where Black's chances fell"),
        "{}",
        game["story"]
    );
    assert!(game["story"].to_string().contains("% in the opening and "), "{}", game["story"]);
}

#[test]
fn a_long_mate_is_called_a_mate() {
    let game = review(until(include_str!("games/slow-mate.pgn"), " 79. "), 25_000);
    let mut mates = 0;
    for found in
        game["moves"].as_array().unwrap().iter().filter(|found| found["judgement"].is_string())
    {
        if found["score"]["mate"].is_number() || found["better"]["score"]["mate"].is_number() {
            assert!(found["explanation"].to_string().contains("mate"), "{found}");
            mates += 1;
        }
    }
    assert!(mates > 0);
}

#[test]
fn a_mate_that_no_move_escapes_is_shown_once_and_is_no_error() {
    let pgn = "[FEN \"r5k1/2p2Qpp/p7/4b3/8/8/1PP1KR2/2q5 b - - 0 24\"] Kh8 Qf8+ Rxf8 Rxf8# 1-0";
    let game = review(pgn, 5_000);
    let first = played(&game, "24 Kh8");
    assert_eq!(
        json!([first["judgement"], first["motifs"][0], first["forced_mate"]["line"]["san"]]),
        json!([null, "backRankMate", ["Qf8+", "Rxf8", "Rxf8#"]])
    );
    assert!(played(&game, "25 Rxf8")["forced_mate"].is_null());
    let once = run("analyze - --nodes 5000", pgn).text();
    assert!(once.contains("Too late: No move escapes, and mate in 2"), "{once}");
    assert_eq!(run("analyze - --nodes 5000", &once).text(), once);
}

#[test]
fn the_only_move_is_praised_and_a_recapture_is_not() {
    let fork =
        review("[FEN \"8/8/2k1N3/1r1p4/7p/2P2r2/3K4/6R1 w - - 0 1\"] Nd4+ Kc5 Nxf3 *", 50_000);
    let words = "No other move wins: after Nd4+ the knight on d4 forks the king, the rook on f3 and the rook on b5.";
    assert_eq!(
        played(&fork, "1 Nd4+")["praise"],
        json!({ "kind": "onlyMove", "explanation": words })
    );
    let trade = review("1. e4 e5 2. d4 exd4 3. Qxd4 Qf6 4. Qxf6 Nxf6 *", 20_000);
    assert!(
        played(&fork, "2 Nxf3")["praise"].is_null() && played(&trade, "4 Nxf6")["praise"].is_null()
    );
}

#[test]
fn the_verdicts_of_lichess_give_way_to_ours() {
    let game = "[Annotator \"lichess.org\"] 1. e4? { (0.32 → -0.90) Mistake.\nd4 was\nbest. } { [%eval -0.9] }
        e5 2. Bc4 Nc6 3. Qh5 Nf6?! { Checkmate is now unavoidable. g6 was best. Ouch. } (3... g6) 4. Qxf7# 1-0";
    let output = run("analyze - --depth 6", game).text();
    assert!(
        !output.contains("was best") && output.contains("1. e4 ") && output.contains("Nf6?? "),
        "{output}"
    );
    assert!(output.contains("{Ouch.}") && output.contains("(3... g6"), "{output}");
}

#[test]
fn a_sentence_counts_ranks_as_its_file_does_and_is_replaced_in_either() {
    let game =
        "[Variant \"symchess\"] [FirstRank \"1\"] 1. g5 f7 2. Kg3 Qg7 3. Qf2 {I saw g5.} Qxg5# 0-1";
    let joined = |text: String| text.replace("\n ", " ");
    let from_zero = run("analyze - --depth 4", game).text();
    assert!(joined(from_zero.clone()).contains("the queen mates on g4"), "{from_zero}");
    let from_one = joined(run("convert - --output-ranks 1", &from_zero).text());
    assert!(
        from_one.contains("the queen mates on g5") && from_one.contains("I saw g5."),
        "{from_one}"
    );
    assert_eq!(run("analyze - --depth 4", &from_zero).text(), from_zero);
    let unmarked = from_zero.replace("[%twofold ??] ", "");
    assert_eq!(
        joined(run("analyze - --depth 4", &unmarked).text()).matches("queen mates").count(),
        1
    );
}
