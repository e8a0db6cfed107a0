//! Single positions and EPD suites.

use serde_json::json;

use crate::{Folder, public_data, run};

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

#[test]
fn a_fen_gets_its_best_lines_with_scores_from_whites_side() {
    let text = run(&format!("analyze {BACK_RANK} 0 1 --depth 4 --multipv 3"), "").text();
    assert_eq!(text.lines().nth(2), Some("     #1  1. Ra8#"), "{text}");
    assert_eq!(text.lines().count(), 5, "{text}");
    let found = run("analyze r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 9 --nodes 2000 --json", "").json();
    let score = json!({ "mate": -1, "winner": "black" });
    assert_eq!(found[0]["lines"], json!([{ "score": score, "san": ["Ra1#"], "uci": ["a8a1"] }]));
}

#[test]
fn a_finished_game_says_how_it_ended() {
    assert!(run("analyze R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", "").text().ends_with("White mates\n"));
    assert!(run("analyze 7k/5Q2/8/8/8/8/8/4K3 b - - 0 1", "").text().ends_with("Stalemate\n"));
}

#[test]
fn a_changed_unicorn_changes_the_analysis() {
    let smothered = "8rk/8pp/10/6U3/10/10/10/10/10/K9 w - - 0 1";
    let best = |flags: &str| {
        let found = run(&format!("analyze {smothered} --depth 3 --json {flags}"), "").json();
        found[0]["lines"][0]["san"][0].as_str().unwrap().to_owned()
    };
    assert_eq!(best("--unicorn N"), "Uh9#");
    assert_eq!(best("--unicorn N --ranks 0"), "Uh8#");
    assert_ne!(best(""), "Uh9#");
}

#[test]
fn a_suite_is_scored_by_bm_am_and_dm() {
    let operations = ["bm Ra8 Ra2; id \"one\"", "bm Ra2", "am Ra8", "am Ra2", "dm 1", "dm -1", ""];
    let suite = operations.map(|operation| format!("{BACK_RANK} {operation};\n")).concat();
    let found = run("analyze - --depth 3 --json", &suite).json();
    let verdicts: Vec<_> = found[..7].iter().map(|line| line["solved"].clone()).collect();
    assert_eq!(json!(verdicts), json!([true, false, false, true, true, false, null]));
    assert_eq!(found[7], json!({ "type": "summary", "solved": 3, "total": 6 }));
    let text = run("analyze - --depth 3", &suite).text();
    assert!(
        text.starts_with("one: solved (bm Ra8# Ra2)\n") && text.ends_with("Solved 3 of 6\n"),
        "{text}"
    );
}

#[test]
fn a_bad_line_is_reported_and_the_rest_is_scored() {
    let suite = format!("{BACK_RANK} bm Qd1;\n{BACK_RANK} bm Ra8;");
    let ended = Folder::with("suite.epd", suite).run("analyze suite.epd --depth 2");
    ended.assert_fails_with("suite.epd:1: operation bm: Qd1 is not a legal move");
    assert!(ended.output.ends_with("Solved 1 of 1\n"));
}

#[test]
fn wrong_arguments_name_their_cause() {
    let cases = [
        ("missing.pgn", "missing.pgn: "),
        ("-", "stdin: it holds no games or positions"),
        (".", "directory"),
        ("8/8/8/8/8/8/8 w", "has 7 ranks"),
        ("--graph out.svg", "needs a PGN file"),
        ("--variant tsc --unicorn N", "needs a Symchess variant"),
        ("--syzygy missing", "cannot use --syzygy"),
        ("--ranks 2", "from 0 or from 1"),
    ];
    for (words, message) in cases {
        run(&format!("analyze {words}"), "").assert_fails_with(message);
    }
}

#[test]
fn tablebases_are_probed() {
    let Some(tables) = public_data("syzygy") else { return };
    let words = "analyze 8/8/8/8/8/1k6/2r5/K7 w - - 0 1 --variant tsc --depth 2 --syzygy";
    let text = Folder::new().run_with(words, &[&tables], "").text();
    assert!(text.contains("Tablebases: Black wins (DTZ "), "{text}");
}

#[test]
fn moves_are_played_first_and_count_for_repetition() {
    let found = run("analyze --variant chess --moves 1. f3 e5 2. g2g4 --depth 2 --json", "").json();
    assert_eq!(found[0]["lines"][0]["san"], json!(["Qh4#"]));
    let text =
        run("analyze --variant chess --moves Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 --depth 2", "").text();
    assert!(text.contains("Draw by repetition"), "{text}");
    let from_zero =
        run("analyze --variant symchess --ranks 0 --moves g4 f6 Kg2 Qg6 Qf1 --mate 1", "");
    assert!(from_zero.text().contains("3... Qxg4# mates in 1"));
    run("analyze --variant chess --moves e4 e4", "").assert_fails_with("--moves, at move 1...");
    run("analyze - --moves e4", "1. e4").assert_fails_with("--moves needs a position");
}
