//! Endgame tables in analysis.

use serde_json::json;

use crate::{Folder, public_data, run};

const ROOK: &str = "8/8/8/4k3/8/8/8/R3K3 w - -";
const SPOILED: &str = "White would win but for the fifty-move rule";

#[test]
fn our_own_tables_need_no_setting_and_a_bad_one_is_skipped() {
    let folder = Folder::new();
    folder.run("tables build KRvK --variant chess --folder made").text();
    let mut command = folder.twofold(&format!("analyze {ROOK} 0 1 --depth 2"));
    let output = command.env("TWOFOLD_TABLES", folder.path("made")).output().unwrap().stdout;
    assert!(String::from_utf8(output).unwrap().contains("Tablebases: White wins (DTZ 27)"));

    std::fs::write(folder.path("made/KQvK-8x8.tft"), "not a table").unwrap();
    let suite = format!("{ROOK} 0 1\n{ROOK} 95 120\n");
    let ended = folder.run_with("analyze - --depth 2 --json --tables made", &[], &suite);
    assert_eq!(ended.errors.matches("warning: ").count(), 1, "{}", ended.errors);
    let found = ended.json();
    assert_eq!(json!([found[0]["tablebase"]["wdl"], found[1]["tablebase"]["wdl"]]), json!([2, 1]));
    assert_eq!(found[0]["lines"][0]["score"]["mate"], 14);
    run("analyze --tables missing", "").assert_fails_with("cannot use --tables");
}

#[test]
fn syzygy_results_hold_at_the_halfmove_clock() {
    let Some(tables) = public_data("syzygy") else { return };
    let words = format!("analyze {ROOK} 95 120 --depth 2 --syzygy");
    let text = Folder::new().run_with(&words, &[&tables], "").text();
    assert!(text.contains(SPOILED) && !text.contains("White wins"), "{text}");
}
