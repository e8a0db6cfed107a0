//! The PGN and the journal: stopping, resuming, sharding and merging.

use std::fs;
use std::process::{Child, Stdio};

use twofold_rules::Game;

use crate::faults::wait_until;
use crate::mock::mock;
use crate::{Folder, number};

const MATCH: &str = "--variant tsc --depth 1 --max-moves 14";

fn engines(behaviour: &str) -> [Vec<String>; 2] {
    [mock(behaviour, "name=A"), mock(behaviour, "name=B proto=xboard")]
}

/// The moves of a file's games, after checking that each number from 1 occurs once.
fn moves(folder: &Folder, name: &str) -> Vec<Game> {
    let games = folder.games(name);
    assert!(games.iter().map(number).eq(1..=games.len() as u32));
    games.iter().map(|record| record.game()).collect()
}

/// Starts or resumes a match, and waits until it has finished another game.
fn play_a_while(folder: &Folder, flags: &str) -> Child {
    let length = || fs::metadata(folder.path("out.pgn")).map_or(0, |metadata| metadata.len());
    let before = length();
    let mut command = folder.command(flags, &engines("unhurried"));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("a game is on disk", || length() > before);
    child
}

#[test]
fn a_killed_match_resumes_with_no_game_lost_or_repeated() {
    let folder = Folder::new();
    let flags = format!("{MATCH} --games 24 --concurrency 2 --pgn out.pgn --resume");
    for _ in 0..3 {
        let mut referee = play_a_while(&folder, &flags);
        referee.kill().unwrap();
        referee.wait().unwrap();
    }
    let kept = folder.read("out.pgn");
    let resumed = folder.result(&flags, &engines("unhurried"));
    assert!(folder.read("out.pgn").starts_with(&kept));

    let unbroken = folder.result(&format!("{MATCH} --games 24 --pgn whole.pgn"), &engines("sound"));
    assert_eq!(resumed, unbroken);
    assert_eq!(moves(&folder, "out.pgn"), moves(&folder, "whole.pgn"));
}

#[cfg(unix)]
#[test]
fn a_signal_gives_the_result_so_far_and_no_forfeit() {
    let folder = Folder::new();
    let flags = format!("{MATCH} --games 1000 --pgn out.pgn");
    let referee = play_a_while(&folder, &flags);
    let second = format!("{flags} --overwrite");
    folder.refuses(&second, &engines("unhurried"), "another match is writing to it");
    let signal = format!("kill -s INT {}", referee.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    // Where the signal is ignored, as in a shell's background job, this one ends the match.
    let signal = signal.replace("INT", "TERM");
    std::process::Command::new("sh").args(["-c", &signal]).output().unwrap();

    let output = referee.wait_with_output().unwrap();
    let finished = moves(&folder, "out.pgn").len();
    assert!(!output.status.success());
    if output.status.code().is_some() {
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(report.contains(&format!("{finished} of 1000 games")), "{report}");
        assert!(report.contains("Forfeits: 0"), "{report}");
        assert!(String::from_utf8(output.stderr).unwrap().contains("--resume"));
    }
}

#[test]
fn files_cut_at_any_point_are_completed() {
    let folder = Folder::new();
    let flags = format!("{MATCH} --games 4 --pgn out.pgn --resume");
    folder.run(&flags, &engines("sound"));
    let (pgn, journal) = (folder.read("out.pgn"), folder.read("out.pgn.journal"));
    let expected = moves(&folder, "out.pgn");
    let last_game = pgn.rfind("[Event").unwrap();
    let cuts = [(pgn.len() - 9, journal.len()), (0, journal.len()), (last_game, journal.len() - 1)];
    for (pgn_length, journal_length) in cuts {
        folder.write("out.pgn", &pgn[..pgn_length]);
        folder.write("out.pgn.journal", &journal[..journal_length]);
        assert_eq!(folder.result(&flags, &engines("sound"))["games"], 4);
        assert_eq!(moves(&folder, "out.pgn"), expected);
    }
    let longer = folder.result(&flags.replace("--games 4", "--games 7"), &engines("sound"));
    assert_eq!(moves(&folder, "out.pgn")[..4], expected);
    assert_eq!(longer["games"], 7);
    assert_eq!(longer, folder.result("--merge out.pgn.journal", &[]));
}

#[test]
fn nothing_is_overwritten_or_mixed_unasked() {
    let (folder, engines) = (Folder::new(), engines("sound"));
    let flags = format!("{MATCH} --games 2 --pgn out.pgn");
    let refuses = |more: &str, cause| folder.refuses(&format!("{flags} {more}"), &engines, cause);
    folder.write("out.pgn", "my games");
    refuses("", "out.pgn: it exists");
    refuses("--resume", "cannot be resumed without out.pgn.journal");
    refuses("--journal out.pgn --overwrite", "both the PGN and the journal");
    assert_eq!(folder.read("out.pgn"), "my games");

    folder.run(&format!("{flags} --overwrite"), &engines);
    let (pgn, journal) = (folder.read("out.pgn"), folder.read("out.pgn.journal"));
    refuses("", "add --resume or --overwrite");
    refuses("--resume --seed 2", "other openings");
    refuses("--resume --tc 9", "other engine commands, options or limits");
    refuses("--resume --shard 2/2", "it belongs to shard 1/1");
    assert_eq!(
        (folder.read("out.pgn"), folder.read("out.pgn.journal")),
        (pgn.clone(), journal.clone())
    );

    for edited in [pgn.replace("book", "mine"), format!("{pgn}1. e4 *")] {
        folder.write("out.pgn", &edited);
        refuses("--resume", "it is not as the match left it");
        assert_eq!(folder.read("out.pgn"), edited);
    }
    let damages = [
        (journal.replace("\"version\":1", "\"version\":2"), "its version is 2"),
        (journal.replacen("\"result\"", "\"rezult\"", 1), "line 3 is damaged"),
        (journal.replacen("\"moves\":\"", "\"moves\":\"x", 1), "the opening cannot be played"),
        (pgn, "this is not the journal of a match"),
    ];
    for (damaged, cause) in damages {
        folder.write("out.pgn.journal", damaged);
        refuses("--resume", cause);
    }
}

#[test]
fn merged_shards_equal_the_whole_match() {
    let (folder, engines) = (Folder::new(), engines("sound"));
    let flags = format!("{MATCH} --games 14");
    let whole = folder.result(&format!("{flags} --pgn whole.pgn"), &engines);
    for shard in 1..=3 {
        folder.run(&format!("{flags} --shard {shard}/3 --journal {shard}"), &engines);
    }
    assert_eq!(folder.result("--merge 3 1 2 --pgn merged.pgn", &[]), whole);
    assert_eq!(moves(&folder, "merged.pgn"), moves(&folder, "whole.pgn"));
    assert!(folder.run("--merge 1 2", &[]).contains("10 of 14 games"));

    folder.run(&format!("{flags} --shard 1/7 --seed 2 --journal other"), &engines);
    folder.refuses("--merge 2 other", &[], "other: it belongs to another match");
    folder.refuses("--merge 1 2 1", &[], "game 1 has been counted already");
    folder.refuses("--merge 1 --pgn whole.pgn", &[], "it exists");
    folder.refuses("--merge 1 --pgn ./1 --overwrite", &[], "both the PGN and a journal");
}
