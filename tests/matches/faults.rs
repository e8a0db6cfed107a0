//! Engines that misbehave.

use std::fs::File;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;
use twofold_rules::Color;
use twofold_rules::pgn::GameResult;

use crate::mock::{LIFE_SIGN, mock};
use crate::{Folder, words};

pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

fn assert_no_mock_lives(folder: &Folder) {
    let life_sign = File::open(folder.path(LIFE_SIGN)).unwrap();
    wait_until("the engines are gone", || life_sign.try_lock().is_ok());
}

/// The mock must lose the first game for this reason, and then play the second properly.
fn assert_forfeit(behaviour: &str, more: &str, ending: &str, reason: &str) {
    let folder = Folder::new();
    let engines = [mock(behaviour, &format!("name=Bad {more}")), mock("sound", "")];
    let flags = "--games 2 --depth 1 --max-moves 12 --timeout 4 --pgn out.pgn";
    let result = folder.result(flags, &engines);
    let forfeits = result["forfeits"].as_array().unwrap();
    assert_eq!(forfeits.len(), 1, "{behaviour}: {forfeits:?}");
    let forfeit = &forfeits[0];
    let found = json!([forfeit["game"], forfeit["engine"], forfeit["ending"]]);
    assert_eq!(found, json!([1, "Bad", ending]), "{behaviour}");

    let games = folder.games("out.pgn");
    assert_eq!(games[0].result, GameResult::Win(Color::Black));
    let comment = games[0].main_line.plies.last().unwrap().comments.last().unwrap();
    assert!(comment.contains(reason), "{comment}");
    assert_eq!(games[1].main_line.plies.len(), 24);
    assert_no_mock_lives(&folder);
}

#[test]
fn a_crash_loses() {
    assert_forfeit("crash", "", "crash", "White crashes (exit");
    assert_forfeit("crash", "proto=xboard", "crash", "3)");
}

#[test]
fn a_hang_loses_without_a_clock() {
    assert_forfeit("hang", "", "hang", "White stops answering");
}

#[test]
fn a_hang_loses_on_the_clock() {
    assert_forfeit("hang", "proto=xboard tc=2", "time", "White loses on time");
}

#[test]
fn a_hang_loses_at_a_fixed_time_per_move() {
    assert_forfeit("hang", "st=0.05", "time", "White loses on time");
}

#[test]
fn a_flood_loses() {
    assert_forfeit("flood", "tc=60", "flood", "White floods its output");
    assert_forfeit("torrent", "proto=xboard", "flood", "White floods its output");
}

#[test]
fn an_illegal_move_loses() {
    assert_forfeit("illegal", "", "illegal_move", "White makes the illegal move \"a1");
    assert_forfeit("illegal", "proto=xboard", "illegal_move", "illegal move");
}

#[test]
fn a_false_claim_loses() {
    assert_forfeit("boast", "proto=xboard", "false_claim", "White falsely claims 1-0");
    assert_forfeit("plead", "proto=xboard", "false_claim", "White falsely claims 1/2-1/2");
    assert_forfeit("refuse", "proto=xboard", "refusal", "White refuses a legal move");
}

#[test]
fn time_adds_up_over_moves_and_a_margin_forgives_it() {
    let play = |more| {
        let engines = [mock("slow", more), mock("sound", "tc=60")];
        Folder::new().result("--games 1 --max-moves 10", &engines)["endings"].clone()
    };
    assert_eq!(play("tc=0.5"), json!({"time": 1}));
    assert_eq!(play("tc=0.5 timemargin=60000"), json!({"adjudication": 1}));
}

#[test]
fn leaving_between_games_or_ignoring_quit_costs_nothing() {
    let folder = Folder::new();
    let engines = [mock("leave", "proto=xboard"), mock("linger", "")];
    let result = folder.result("--games 4 --depth 1 --max-moves 6", &engines);
    assert_eq!(result["endings"], json!({"adjudication": 4}));
    assert_no_mock_lives(&folder);
}

#[cfg(unix)]
#[test]
fn a_killed_referee_takes_even_a_script_s_hung_engine_with_it() {
    let folder = Folder::new();
    let inner = mock("hang", "");
    let script = ["cmd=/bin/sh", "arg=-c", "arg=\"$0\" \"$@\"; true"].map(String::from);
    let wrapped = [&script, &[inner[0].replacen("cmd=", "arg=", 1)][..], &inner[1..]].concat();
    let mut referee = folder.command("--depth 1", &[wrapped, mock("sound", "")]).spawn().unwrap();
    wait_until("the engine hangs", || folder.path(crate::mock::HANG_SIGN).exists());
    referee.kill().unwrap();
    referee.wait().unwrap();
    assert_no_mock_lives(&folder);
}

#[test]
fn an_unfit_engine_is_reported_before_the_first_game() {
    let folder = Folder::new();
    let cases = [
        ("", words("cmd=./no-such-engine"), "\"./no-such-engine\" cannot be started"),
        ("", mock("sound", "dir=nowhere"), "dir=nowhere is no folder"),
        ("--variant symchess-fil", mock("sound", ""), "does not list the variant symchess-fil"),
        ("--variant chess960", mock("sound", "proto=xboard"), "the variant fischerandom"),
        ("--unicorn Z", mock("sound", ""), "has no option \"Unicorn Moves\""),
        ("", mock("sound", "option.Hush=1"), "has no option \"Hush\"; it has Hash, UCI_Variant"),
        ("", mock("sound", "option.hash=10"), "takes a number from 1 to 9 for option \"Hash\""),
        ("", mock("sound", "proto=xboard option.Style=Odd"), "takes one of Calm, Wild"),
        ("--nodes 9", mock("sound", "proto=xboard"), "lacks the XBoard feature nps"),
        ("--timeout 1", mock("mute", ""), "does it need proto=xboard?"),
        ("--timeout 1", mock("mute", "proto=xboard"), "does not answer in XBoard"),
    ];
    for (flags, engine, cause) in cases {
        folder.refuses(&format!("{flags} --pgn out.pgn"), &[engine, mock("sound", "")], cause);
        assert!(!folder.path("out.pgn").exists());
    }
    assert_no_mock_lives(&folder);
}
