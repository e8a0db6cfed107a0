//! Whole matches and their results.

use serde_json::json;
use twofold_rules::Variant;

use crate::mock::mock;
use crate::{Folder, words};

#[test]
fn twofold_plays_itself_with_no_engine_named() {
    let folder = Folder::new();
    let report = folder.run("--games 2 --nodes 300 --max-moves 40 --pgn out.pgn", &[]);
    assert!(report.starts_with("symchess: 2 of 2 games"), "{report}");
    assert!(report.contains("#1 against Twofold") && report.contains("Forfeits: 0"), "{report}");
    // The same search from the same opening plays the same game.
    let games = folder.games("out.pgn");
    assert_eq!(games[0].game(), games[1].game());
}

#[test]
fn twofold_plays_every_variant_across_the_protocols() {
    let folder = Folder::new();
    let engines = [words("option.Hash=1"), words("proto=xboard option.Hash=1")];
    let flags = Variant::all().map(|variant| format!("--variant {variant}"));
    for flags in flags.chain(["--unicorn ZD".to_owned()]) {
        let flags = format!("{flags} --games 2 --depth 2 --max-moves 60 --pgn out.pgn --overwrite");
        assert_eq!(folder.result(&flags, &engines)["forfeits"], json!([]), "{flags}");
    }
    assert_eq!(folder.games("out.pgn")[0].start.variant().unicorn(), "ZD".parse().unwrap());
}

#[test]
fn a_round_robin_and_a_gauntlet_count_every_side() {
    let folder = Folder::new();
    let engines =
        [mock("sound", "name=A"), mock("sound", "name=B"), mock("resign", "name=C proto=xboard")];
    let flags = "--games 4 --depth 1 --max-moves 6 --concurrency 2";
    let result = folder.result(flags, &engines);
    let row = |it: &serde_json::Value| json!([it["name"], it["wins"], it["draws"], it["losses"]]);
    let rows: Vec<_> = result["engines"].as_array().unwrap().iter().map(row).collect();
    assert_eq!(json!(rows), json!([["A", 4, 4, 0], ["B", 4, 4, 0], ["C", 0, 0, 8]]));
    assert_eq!(result["engines"][0]["pairs"], json!([0, 0, 2, 0, 2]));
    assert_eq!(result["engines"][0]["as_black"], json!({"wins": 2, "draws": 2, "losses": 0}));
    assert_eq!(result["engines"][0]["elo"]["value"].as_f64().unwrap().round(), 191.0);
    assert_eq!(result["pairings"][1]["opponent"], "C");
    assert_eq!(result["pairings"][1]["elo"]["value"], json!(null));
    assert_eq!(result["white"]["score"]["value"], 0.5);
    assert_eq!(result["endings"], json!({"resignation": 8, "adjudication": 4}));

    let report = folder.run(&format!("{flags} --gauntlet"), &engines);
    assert!(report.contains("8 of 8 games") && !report.contains("B against C"), "{report}");
}

#[test]
fn a_sequential_test_stops_early_and_stays_stopped() {
    let folder = Folder::new();
    let engines = [mock("resign", "proto=xboard"), mock("sound", "")];
    let flags = "--variant tsc --depth 1 --sprt elo0=0 elo1=100 --journal kept --resume";
    let result = folder.result(flags, &engines);
    assert_eq!(result["sprt"]["accepted"], "H0");
    assert!(result["games"].as_u64().unwrap() < 40);
    assert_eq!(folder.result(flags, &engines), result);
}

#[test]
fn scores_adjudicate_and_reach_the_pgn() {
    let folder = Folder::new();
    let engines = [mock("sound", "tc=40/60+0.5"), mock("despair", "proto=xboard st=9")];
    let result = folder.result("--games 2 --resign movecount=2 --pgn out.pgn", &engines);
    assert_eq!((&result["engines"][0]["wins"], &result["forfeits"]), (&json!(2), &json!([])));
    let game = &folder.games("out.pgn")[0];
    let comments: Vec<_> = game.main_line.plies.iter().map(|ply| ply.comments.join("|")).collect();
    assert_eq!((comments.len(), &*comments[7]), (12, "book"));
    assert!(comments[8].starts_with("+0.25/3 ") && comments[11].starts_with("-9.00/3 "));
    assert!(comments[11].ends_with("White wins by adjudication"));
    assert_eq!(game.tags.get("WhiteTimeControl"), Some("40/60+0.5"));
}

#[cfg(unix)]
#[test]
fn a_command_is_found_in_its_folder_and_may_hold_arguments() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("engines")).unwrap();
    for name in ["engines/my engine", "engines/plain"] {
        std::os::unix::fs::symlink(std::env::current_exe().unwrap(), folder.path(name)).unwrap();
    }
    let engine = |command: &str, skipped: usize| {
        let mut words = mock("sound", "dir=engines");
        words.splice(..=skipped, [format!("cmd={command}")]);
        words
    };
    let engines = [engine("my engine", 0), engine("./plain --exact", 1)];
    assert_eq!(folder.result("--games 1 --depth 1 --max-moves 6", &engines)["games"], 1);
}

#[test]
fn bad_flags_name_their_cause() {
    let folder = Folder::new();
    let cases = [
        ("--tc fast", "no time control"),
        ("--games 0", "--games"),
        ("--depth 0", "depth=0"),
        ("--engine sjaakii", "\"sjaakii\" is not key=value"),
        ("--sprt elo0=5 elo1=0", "a greater elo1="),
        ("--sprt elo0=0 elo1=5 --shard 1/2 --journal one", "give --sprt to --merge"),
        ("--shard 3/2 --journal one", "no shard"),
        ("--draw score=low", "--draw: score=low"),
        ("--resume", "--pgn"),
        ("--merge one --games 2", "cannot be used with"),
        ("--variant tsc --unicorn Z", "needs a Symchess variant"),
    ];
    for (flags, cause) in cases {
        folder.refuses(flags, &[], cause);
    }
}
