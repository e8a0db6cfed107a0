//! The engine at either end of a pipe.

use std::io::Write;
use std::process::Stdio;

use twofold_rules::{Game, Ranks, Variant};

use crate::engine::converse;

#[test]
fn more_searches_than_can_wait_are_all_finished() {
    let output = converse(&"go depth 3\n".repeat(200));
    let count = |start| output.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!((count("bestmove "), count("info depth 3 ")), (200, 200));
}

#[test]
fn every_line_and_ponder_move_is_legal_in_every_variant() {
    for variant in Variant::all() {
        let options = format!("setoption name UCI_Variant value {variant}\n");
        let output = converse(&(options + "setoption name MultiPV value 3\ngo depth 6\n"));
        assert!(output.contains(" multipv 3 ") && output.contains(" ponder "), "{output}");
        for line in output.lines() {
            let (_, moves) = line.split_once(" pv ").or(line.split_once("bestmove ")).unwrap();
            let mut game = Game::new(variant.start());
            for text in moves.split(' ').filter(|&word| word != "ponder") {
                game.play(game.position().parse_move(text, Ranks::FromOne).unwrap());
            }
        }
    }
}

#[test]
fn xboard_draws_a_new_tsc_start_for_each_game() {
    let output = converse(&"new\nvariant tsc\n".repeat(20));
    let starts: Vec<&str> = output.lines().filter(|line| line.contains("_fairy")).collect();
    assert_eq!(starts.len(), 20);
    assert!(starts.iter().any(|start| *start != starts[0]));
}

#[test]
fn a_closed_output_ends_even_a_limited_search() {
    let mut command = crate::support::twofold("");
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(engine.stdout.take());
    engine.stdin.take().unwrap().write_all(b"go depth 100\n").unwrap();
    assert!(engine.wait().unwrap().success());
}
