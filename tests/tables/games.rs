//! Games of the real engine against the best defence, for the tests and the benchmark.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use fastrand::Rng;
use twofold_rules::{AnyPosition, Game, Outcome, Ranks, Variant};
use twofold_tablebase::{Ending, FOLDER_VARIABLE, Tables};

use crate::sampling::random_position;

/// A position that the side to move wins, though not at once.
pub fn won_position(
    random: &mut Rng,
    tables: &Tables,
    variant: Variant,
    ending: &Ending,
) -> AnyPosition {
    let is_won = |position: &AnyPosition| {
        tables.probe(position).is_ok_and(|verdict| verdict.wdl == 2 && verdict.dtm > Some(1))
    };
    let mut positions = std::iter::repeat_with(|| random_position(random, variant, ending, 0));
    positions.find(is_won).expect("the positions never end")
}

/// The same position, with the highest halfmove clock at which it is still won.
pub fn with_no_ply_to_spare(tables: &Tables, position: &AnyPosition) -> AnyPosition {
    let clock = 100 - tables.probe(position).unwrap().dtz;
    let fen = position.fen().replace(" 0 ", &format!(" {clock} "));
    AnyPosition::from_fen(position.variant(), &fen).unwrap()
}

/// How a game went.
pub struct Played {
    pub is_won: bool,
    pub plies: usize,
    pub slowest_move: Duration,
}

/// A new engine, whose default folder is `folder`, has the move; `defender` answers at once.
pub fn play(start: &AnyPosition, folder: &Path, go: &str, defender: &Tables) -> Played {
    let mut command = Command::new(env!("CARGO_BIN_EXE_twofold"));
    command.env(FOLDER_VARIABLE, folder).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut engine = command.spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut output = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(input, "setoption name UCI_Variant value {}\nisready", start.variant()).unwrap();
    output.find(|line| line == "readyok").unwrap();

    let (mut game, mut moves, mut slowest_move) =
        (Game::new(start.clone()), String::new(), Duration::ZERO);
    while game.outcome().is_none() {
        let chosen = if game.position().turn() == start.turn() {
            let asked = Instant::now();
            writeln!(input, "position fen {} moves{moves}\n{go}", start.fen()).unwrap();
            let answer = output.find(|line| line.starts_with("bestmove")).unwrap();
            slowest_move = slowest_move.max(asked.elapsed());
            game.position().parse_move(answer.split(' ').nth(1).unwrap(), Ranks::FromOne).unwrap()
        } else {
            defender.rank_moves(&game).unwrap()[0].chosen
        };
        moves += &format!(" {}", start.variant().coordinates(chosen, Ranks::FromOne));
        game.play(chosen);
    }
    drop(input);
    assert!(engine.wait().unwrap().success());
    let is_won = game.outcome() == Some(Outcome::Checkmate { winner: start.turn() });
    Played { is_won, plies: game.moves().len(), slowest_move }
}
