//! `--mate`, and the solver behind `dm`.

use serde_json::json;

use crate::run;

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";

#[test]
fn a_key_comes_with_every_defence_and_its_answers() {
    let text = run(&format!("analyze {MORPHY} --mate 2"), "").text();
    for part in ["Mate in 2: 1 key\n1. Ra6 mates in 2: ", "    1... bxa6  2. b7#\n", "  2. Rxa7#\n"]
    {
        assert!(text.contains(part), "{text}");
    }
    let found = &run(&format!("analyze {MORPHY} --mate 2 --json"), "").json()[0];
    let [key] = &found["keys"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!(json!([found["type"], key["uci"], key["mate"]]), json!(["mate", "a1a6", 2]));
    let defences = key["defences"].as_array().unwrap();
    let capture = json!({ "san": "bxa6", "uci": "b7a6", "mate": 1, "answers": [{ "san": "b7#", "uci": "b6b7" }] });
    assert!(defences.len() == 7 && defences.contains(&capture), "{found}");
}

#[test]
fn every_key_is_listed_on_the_large_board_too() {
    let found = run("analyze 8k1/10/8K1/10/10/10/10/10/10/RR8 w --mate 1 --json", "").json();
    let mut keys: Vec<_> =
        found[0]["keys"].as_array().unwrap().iter().map(|key| key["san"].as_str()).collect();
    keys.sort_unstable();
    assert_eq!(keys, [Some("Ra10#"), Some("Rb10#")]);
}

#[test]
fn no_mate_is_told_from_an_unfinished_search() {
    assert!(run(&format!("analyze {MORPHY} --mate 1"), "").text().ends_with("No mate in 1\n"));
    assert_eq!(run(&format!("analyze {MORPHY} --mate 1 --json"), "").json()[0]["keys"], json!([]));
    assert!(run("analyze --mate 9 --nodes 5000", "").text().contains("Not known"));
    assert_eq!(run("analyze --mate 9 --nodes 5000 --json", "").json()[0]["keys"], json!(null));
    run("analyze --mate 0", "").assert_fails_with("--mate");
    run("analyze --mate 100000", "").assert_fails_with("--mate");
}

#[test]
fn the_problems_of_a_file_are_solved() {
    let suite = format!("{MORPHY} dm 2; id \"Morphy\";\n{MORPHY} bm Rxa7+;\n");
    let text = run("analyze - --mate 2", &suite).text();
    assert!(
        text.starts_with("Morphy: solved (dm 2)\n") && text.ends_with("Solved 1 of 2\n"),
        "{text}"
    );
    let game = format!("[FEN \"{MORPHY} 0 1\"]\n1. Ra6 bxa6 2. b7# 1-0");
    assert_eq!(run("analyze - --mate 2 --json", &game).json()[0]["keys"][0]["san"], "Ra6");
}

#[test]
fn dm_sees_a_zugzwang_from_either_side() {
    let suite = format!("{MORPHY} dm 2;\nkbK5/pp6/RP6/8/8/8/8/8 b - - dm -1;\n{MORPHY} dm 1;\n");
    let found = run("analyze - --depth 3 --json", &suite).json();
    assert_eq!(
        json!([found[0]["solved"], found[1]["solved"], found[2]["solved"]]),
        json!([true, true, false])
    );
    assert_eq!(found[0]["lines"][0]["san"][0], "Ra6");
    assert_eq!(found[1]["lines"][0]["san"].as_array().unwrap().len(), 2);
}
