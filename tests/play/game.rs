use std::collections::HashSet;

use twofold_rules::Variant;

use crate::{Folder, assert_says};

#[test]
fn the_default_is_symchess_against_a_gentle_opponent() {
    let text = Folder::new().play("", "Nh4; quit");
    assert_says(&text, &["symchess", "You play White", "level 3 of 20, rated 1070", "Nh4 or i2h4"]);
    assert_says(
        &text,
        &["U unicorn: leaps 3 one way and 1 across", "Twofold plays 1... ", "last move"],
    );
    assert!(!text.contains('\x1b') && text.lines().all(|line| line.len() < 80), "{text}");
}

#[test]
fn the_engine_opens_every_variant_for_a_player_with_black() {
    for variant in Variant::all() {
        let text = Folder::new().play(&format!("--variant {variant} --side black --level 0"), "");
        assert_says(&text, &["Twofold plays 1. ", "\n 1 ", "\n 8 ", "Black: you", "c  b  a\n"]);
    }
}

#[test]
fn tsc_draws_its_start_unless_one_is_given() {
    let folder = Folder::new();
    let heading = |arguments| folder.play(arguments, "").lines().next().unwrap().to_owned();
    assert!((0..8).map(|_| heading("--variant tsc")).collect::<HashSet<_>>().len() > 1);
    assert_says(&heading("--position 17"), &["tsc, position 17 (BQRNNRKB)"]);
}

#[test]
fn the_shortest_mate_is_played_in_any_spelling_and_taken_back() {
    let lines = "g3 g5; F7; kg3; e9-g7; Qf2; QXG5; a4; undo; history; quit";
    let text = Folder::new().play("--side both", lines);
    assert_says(&text, &["Qxg5# (queen g7 to g5, taking a pawn)", "[ ]", "[q]", "!K!"]);
    assert_says(&text, &["Black mates: 0-1.", "game is over", "1. g5 f7 2. Kg3 Qg7 3. Qf2\n"]);
}

#[test]
fn a_refused_move_is_explained_and_changes_nothing() {
    let fen = "4k3/P7/8/8/8/8/8/N1N1KB2 w - - 0 1";
    let lines = "a8; Nb3; bc4; Qd4; e1e3; h4h5; O-O; z9; moves z9; level 21; undo; fen";
    let text = Folder::new().play(&format!("--fen {}", fen.replace(' ', "_")), lines);
    assert_says(&text, &["as in a8=Q", "Nab3 Ncb3", "Did you mean Bc4?", "no queen", "Kd1 Kd2"]);
    assert_says(&text, &["no piece on h4", "no right", "neither", "no square", "0 to 20"]);
    assert_says(&text, &["no move of yours", fen]);
}

#[test]
fn a_move_with_two_readings_is_not_guessed() {
    let arguments = "--side both --fen 4k3/8/8/8/8/2p5/1P6/4B1K1_w_-_-_0_1";
    assert_says(&Folder::new().play(arguments, "BXC3; bxc3"), &["neither", "pawn b2 to c3"]);
}

#[test]
fn a_square_shows_its_moves_with_the_chosen_unicorn() {
    let folder = Folder::new();
    let text = folder.play("", "moves d2; D9; a3; moves e5");
    assert_says(&text, &["( ) . ( )", "<U>", "Ua1 Uc5 Ue5", "Ua10 Uc6 Ue6", "a4 a5", "no piece"]);
    let text = folder.play("--unicorn Z", "d2; Ug4");
    assert_says(&text, &["Unicorn Z", "leaps 3 one way and 2 across", "Ua4 Ub5 Uf5 Ug4", "1... "]);
    assert_eq!(folder.record("twofold-1.pgn").start.variant().unicorn().to_string(), "Z");
}

#[test]
fn the_hint_and_the_engine_find_a_mate() {
    let folder = Folder::new();
    let arguments = "--level 20 --fen 6k1/8/6K1/8/8/8/8/R7_w_-_-_0_1";
    assert_says(
        &folder.play(arguments, "hint; hint; Ra8"),
        &["Hint: You have a mate in 1.", "Hint: 1. Ra8#", "1-0. You win!"],
    );
    assert_says(&folder.play(arguments, "switch"), &["Twofold plays 1. Ra8#", "mates: 1-0.\n"]);
}

#[test]
fn undo_withdraws_a_resignation_and_then_a_whole_move() {
    let folder = Folder::new();
    let text = folder.play("--variant chess", "e4; resign; undo; history; undo; flip; history");
    assert_says(&text, &["White resigns: 0-1", "\n1. e4 ", "h  g  f", "No moves yet"]);
    assert_eq!(folder.files(), 0);
}

#[test]
fn odd_input_is_survived_and_an_endless_line_keeps_the_game() {
    let folder = Folder::new();
    let input = ["\u{feff}e4\r\né\n\té4 é\n".as_bytes(), b"\xff\0\n", &[b'x'; 9000]].concat();
    let output = folder.run("", &input);
    assert_says(&String::from_utf8(output.stderr).unwrap(), &["over 8192 bytes"]);
    assert_eq!(folder.record("twofold-1.pgn").main_line.plies.len(), 2);
}

#[test]
fn bad_flags_are_named() {
    for (arguments, fault) in [
        ("--level 21", "0 to 20"),
        ("--elo 799", "800 to 2510"),
        ("--clock 0", "minutes+seconds"),
        ("--variant tsc --unicorn Z", "needs a Symchess variant"),
        ("--fen 8/8/8/8/8/8/8/8", "king"),
        ("--resume missing.pgn", "cannot resume missing.pgn"),
    ] {
        assert_says(&Folder::new().error(arguments), &[fault]);
    }
}

#[test]
fn twofold_offers_once_to_resign_a_hopeless_game_but_plays_out_odds() {
    let folder = Folder::new();
    folder.write("lost.pgn", "1. e4 e5 2. Nf3 Qh4 3. Nxh4 Ba3 4. Nxa3 a6 5. d3 a5 *");
    let text = folder.play("--resume lost.pgn --level 12", "accept; c3; Nc2; accept");
    assert_says(&text, &["has not offered", "Black resigns: 1-0. You win!"]);
    assert_eq!(text.matches("offers to resign").count(), 1);
    let odds = folder.play("--level 12 --fen 4k3/p7/8/8/8/8/8/RQ2K3_w_-_-_0_1", "Kd2; Kc3; Kd2");
    assert!(!odds.contains("offers to resign"));
}
