use twofold_rules::Color;
use twofold_rules::pgn::GameResult;

use crate::{Folder, assert_says};

#[test]
fn a_saved_game_resumes_with_its_side_level_and_clocks() {
    let folder = Folder::new();
    let flags = "--variant symchess-central --side black --level 1 --movetime 70 --clock 90+30";
    folder.play(flags, "a7; save game.pgn");
    let saved = folder.read("game.pgn");
    let text = folder.play("--resume game.pgn", "save");
    assert_says(
        &text,
        &["central", "You play Black", "level 1 ", "0.07 s", "1:30:00", "you  1:30:"],
    );
    assert_eq!(folder.read("game.pgn"), saved);

    folder.play("--resume game.pgn --level 2", "undo; j7; save");
    let record = folder.record("game.pgn");
    assert_eq!((record.main_line.plies.len(), record.tags.get("Level")), (3, Some("2")));
    assert_eq!(folder.files(), 1);
}

#[test]
fn the_end_of_input_saves_to_a_new_file_and_quit_does_not() {
    let folder = Folder::new();
    folder.write("twofold-1.pgn", "mine");
    assert_says(&folder.play("", "e4"), &["--resume twofold-2.pgn"]);
    assert_says(&folder.play("--resume twofold-2.pgn", "resign"), &["analyze twofold-3.pgn"]);
    assert_says(&folder.play("--resume twofold-3.pgn", ""), &["White resigns: 0-1"]);
    assert_says(&folder.play("", "e4; quit"), &["Not saved. The moves were: 1. e4 "]);
    assert_eq!(folder.record("twofold-2.pgn").result, GameResult::Unknown);
    assert_eq!(folder.record("twofold-3.pgn").result, GameResult::Win(Color::Black));
    assert_eq!((folder.read("twofold-1.pgn").as_str(), folder.files()), ("mine", 3));
}

#[test]
fn another_file_is_replaced_only_when_the_player_insists() {
    let folder = Folder::new();
    folder.play("", "e4; save old.pgn");
    let old = folder.read("old.pgn");
    let text = folder.play("", "d4; save old.pgn; save no/such.pgn; save! .; quit");
    assert_says(&text, &["old.pgn holds something else", "cannot write", "not an ordinary file"]);
    assert_eq!(folder.read("old.pgn"), old);
    folder.play("--variant chess", "d4; save! old.pgn");
    assert_says(&folder.read("old.pgn"), &["1. d4"]);
}

#[test]
fn resuming_never_strips_a_file_of_its_comments_or_other_games() {
    let folder = Folder::new();
    folder.play("--variant chess", "e4; save ours.pgn");
    let annotated = folder.read("ours.pgn").replace("1. e4", "1. e4 {best by test}");
    folder.write("ours.pgn", &annotated);
    assert_says(&folder.play("--resume ours.pgn", "save"), &["twofold-1.pgn"]);
    assert_eq!(folder.read("ours.pgn"), annotated);

    folder.write("two.pgn", "1. e4 e5 1/2-1/2\n\n[TimeControl \"40/7200\"]\n1. d4 *\n");
    assert_says(&folder.error("--resume two.pgn"), &["several games", "--game"]);
    assert_says(&folder.error("--resume two.pgn --game 3"), &["no game 3"]);
    assert_says(&folder.play("--resume two.pgn --game 1", ""), &["finished: 1/2-1/2"]);
    let text = folder.play("--resume two.pgn --game 2", "d5; save two.pgn");
    assert_says(&text, &["You play Black", "Twofold plays 2. ", "Not saved"]);
}

#[test]
fn a_damaged_or_different_game_is_refused_with_its_fault() {
    let folder = Folder::new();
    folder.play("--clock 5", "e4; save game.pgn");
    assert_says(&folder.error("--resume game.pgn --variant tsc"), &["holds a game of symchess"]);
    assert_says(&folder.error("--resume game.pgn --unicorn Z"), &["holds a game of symchess"]);
    let good = folder.read("game.pgn");
    for (damaged, fault) in [
        (String::new(), "no game"),
        (good.replace("1. e3", "1. e9"), "e9 is not a legal move"),
        (good.replace("Level \"3\"", "Level \"30\""), "Level tag cannot be \"30\""),
        (good.replace("%clk", "%eval"), "half-move 1 has no [%clk"),
    ] {
        folder.write("damaged", &damaged);
        assert_says(&folder.error("--resume damaged"), &["cannot resume damaged", fault]);
    }
}

#[test]
fn a_saved_game_has_its_date_and_says_how_it_numbers_the_ranks() {
    let today = || jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string();
    let (folder, before) = (Folder::new(), today());
    folder.play("", "e4; save game.pgn");
    let record = folder.record("game.pgn");
    let date = record.tags.get("Date").unwrap();
    assert!(date == before || date == today(), "{date}");
    assert_eq!(record.main_line.introduction, ["Ranks are numbered from 0 to 9, as in XBoard."]);

    folder.write("game.pgn", folder.read("game.pgn").replace(date, "2006.01.02"));
    folder.play("--resume game.pgn", "a4; save");
    let record = folder.record("game.pgn");
    assert_eq!((record.tags.get("Date"), record.main_line.plies.len()), (Some("2006.01.02"), 4));
}

#[test]
fn a_game_that_the_first_release_saved_is_saved_in_place() {
    let folder = Folder::with("saved.pgn", include_str!("../data/released/saved.pgn"));
    folder.play("--resume saved.pgn", "save");
    assert_says(&folder.read("saved.pgn"), &["{Ranks are numbered from 0", "1. g4"]);
    assert_eq!(folder.files(), 1);
}

#[test]
fn a_rating_between_two_levels_is_saved_with_the_game() {
    let folder = Folder::new();
    assert_says(
        &folder.play("--variant chess --elo 1500", "e4; save game.pgn"),
        &["level 8 of 20, rated 1500"],
    );
    assert_says(&folder.play("--resume game.pgn", "level; level 8"), &["rated 1500", "rated 1520"]);
}
