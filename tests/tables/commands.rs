//! The subcommands of `twofold tables`.

use serde_json::{Value, json};

use crate::support::{Folder, refusal, success};

const LONGEST: &str = "10/10/10/10/10/10/10/10/2k7/K4A4 w - - 0 1";

fn run(folder: &Folder, words: &str) -> std::process::Output {
    folder.twofold(&format!("tables {words} --folder here")).output().unwrap()
}

fn json_of(folder: &Folder, words: &str) -> Value {
    serde_json::from_str(&success(run(folder, &format!("{words} --json")))).unwrap()
}

#[test]
fn build_makes_what_an_ending_leads_to_and_nothing_twice() {
    let folder = Folder::new();
    let progress = String::from_utf8(run(&folder, "build KQvK --variant tsc").stderr).unwrap();
    assert!(progress.contains("of disk space") && progress.contains("1/1  KQvK"), "{progress}");
    let built = json_of(&folder, "build KvKP --variant tsc");
    assert_eq!(built["built"], json!(["KNvK", "KRvK", "KBvK", "KPvK"]));
    assert_eq!(built["present"], json!(["KQvK"]));
    assert_eq!(json_of(&folder, "list")["tables"].as_array().unwrap().len(), 5);
    assert_eq!(json_of(&folder, "list --variant symchess")["tables"], json!([]));
}

#[test]
fn stats_and_probe_give_the_exact_results() {
    let folder = Folder::new();
    success(run(&folder, "build KAvK"));
    let stats = json_of(&folder, "stats KAvK");
    assert_eq!([&stats["wins"], &stats["draws"], &stats["longest_mate"]], [748_304, 0, 24]);
    assert_eq!(json_of(&folder, &format!("probe {}", stats["fen"].as_str().unwrap()))["dtm"], 47);
    assert_eq!(json_of(&folder, "stats KvKA")["fen"], Value::Null);

    let probe = json_of(&folder, &format!("probe {LONGEST}"));
    assert_eq!(
        [&probe["wdl"], &probe["dtz"], &probe["dtm"], &probe["moves"][0]["dtm"]],
        [2, 47, 47, 47]
    );
    assert_eq!(probe["line"]["uci"].as_array().unwrap().len(), 47);
    let text = success(run(&folder, &format!("probe {LONGEST}")));
    assert!(
        text.contains("White wins: mate in 24 (DTZ 47)\n1. ") && text.contains("#\n"),
        "{text}"
    );
    let late = LONGEST.replace("0 1", "54 90");
    assert_eq!(json_of(&folder, &format!("probe {late}"))["wdl"], 1);
    assert_eq!(json_of(&folder, "probe 8/8/8/8/8/8/8/K1k5 w")["dtm"], Value::Null);
}

#[test]
fn a_changed_unicorn_has_tables_of_its_own() {
    let folder = Folder::new();
    success(run(&folder, "build KUvK --unicorn KN"));
    assert!(json_of(&folder, "stats KUvK --unicorn NWF")["wins"].as_u64().unwrap() > 700_000);
    assert!(refusal(run(&folder, "stats KUvK")).contains("`twofold tables build KUvK --folder"));
}

#[test]
fn a_damaged_file_is_named_and_the_others_serve() {
    let folder = Folder::new();
    success(run(&folder, "build KAvK KRvK"));
    let mut bytes = folder.read_bytes("here/KRvK-10x10.tft");
    bytes[5_000] ^= 1;
    folder.write("here/KRvK-10x10.tft", bytes);
    let listed = json_of(&folder, "list");
    assert_eq!(listed["tables"].as_array().unwrap().len(), 1);
    assert!(listed["problems"][0].as_str().unwrap().contains("KRvK-10x10.tft is damaged"));
    assert!(refusal(run(&folder, "stats KRvK")).contains("KRvK-10x10.tft is damaged"));
    assert_eq!(json_of(&folder, &format!("probe {LONGEST}"))["wdl"], 2);
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let folder = Folder::new();
    for (words, cause) in [
        ("build KQRvKR", "more than four men"),
        ("build KAvK --variant tsc", "has no archbishop"),
        ("build KQvK --variant tsc --unicorn N", "needs a Symchess variant"),
        ("probe 4k3/8/8/8/8/8/PPP5/4K3 w", "at most 4 men"),
        ("probe 4k3/8/8/8/8/8/8/R3K3 w Q", "castling"),
        ("probe 4k3/8/8/8/8/8/8/R3K3 w", "tables build KRvK --variant chess"),
        ("probe 4k3/8", "2 ranks"),
    ] {
        let message = refusal(run(&folder, words));
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(folder.files(), 0);
}
