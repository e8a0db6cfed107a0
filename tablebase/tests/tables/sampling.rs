//! Random positions of an ending, and the check that a value is the best of its moves' values.

#![allow(dead_code, reason = "the benchmark and each test program use only a part")]

use fastrand::Rng;
use twofold_rules::{AnyPosition, Variant};
use twofold_tablebase::{Ending, Tables};

/// The letters of an ending's men, as in a FEN.
pub fn letters(ending: &Ending) -> Vec<char> {
    let name = ending.to_string();
    let (white, black) = name.split_once('v').unwrap();
    white.chars().chain(black.to_lowercase().chars()).collect()
}

/// The position with each letter on the square of that number, if it is legal.
pub fn place(
    variant: Variant,
    letters: &[char],
    squares: &[usize],
    rest: &str,
) -> Option<AnyPosition> {
    let mut board = vec![None; variant.size().area()];
    for (&letter, &square) in letters.iter().zip(squares) {
        if board[square].replace(letter).is_some() {
            return None;
        }
    }
    let rank_text = |rank: &[Option<char>]| -> String {
        let runs = rank.chunk_by(|left, right| left.or(*right).is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from)).collect()
    };
    let ranks: Vec<_> = board.chunks(variant.size().width().into()).rev().map(rank_text).collect();
    AnyPosition::from_fen(variant, &format!("{} {rest}", ranks.join("/"))).ok()
}

/// A position with either colour as the stronger side, and either to move.
pub fn random_position(
    random: &mut Rng,
    variant: Variant,
    ending: &Ending,
    clock: u8,
) -> AnyPosition {
    let (size, width) = (variant.size(), usize::from(variant.size().width()));
    loop {
        let letters = letters(&if random.bool() { ending.flipped() } else { ending.clone() });
        let mut squares: Vec<usize> = letters.iter().map(|_| random.usize(..size.area())).collect();
        // Chance alone would seldom offer a capture en passant.
        if letters == ['K', 'P', 'k', 'p'] && random.bool() {
            squares[1] = usize::from(size.pawn_rank()) * width + random.usize(1..width);
            squares[3] = squares[1] + 2 * width - 1;
        }
        let rest = format!("{} - - {clock} 200", if random.bool() { 'w' } else { 'b' });
        if let Some(position) = place(variant, &letters, &squares, &rest) {
            return position;
        }
    }
}

/// Checks random positions of an ending, half of them with a random halfmove clock.
pub fn assert_consistent(tables: &Tables, variant: Variant, ending: &Ending, samples: usize) {
    let mut random = Rng::with_seed(12);
    for _ in 0..samples {
        let clock = if random.bool() { 0 } else { random.u8(..100) };
        assert_is_best_of_its_moves(tables, &random_position(&mut random, variant, ending, clock));
    }
}

fn assert_is_best_of_its_moves(tables: &Tables, position: &AnyPosition) {
    let (verdict, fen) = (tables.probe(position).unwrap(), position.fen());
    let (mut wdls, mut mates, mut zeroings) = (Vec::new(), Vec::new(), Vec::new());
    for chosen in position.legal_moves() {
        let after = position.after(chosen);
        let reply = tables.probe(&after).unwrap();
        wdls.push(-reply.wdl);
        if reply.wdl != 0 && reply.wdl.signum() == -verdict.wdl.signum() {
            mates.push(reply.dtm.unwrap() + 1);
            zeroings.push(match after.halfmove_clock() {
                0 if reply.wdl.abs() == 1 => 101,
                0 => 1,
                _ if reply.dtm == Some(0) => 1,
                _ => reply.dtz.unsigned_abs() + 1,
            });
        }
    }
    let Some(&wdl) = wdls.iter().max() else {
        let expected = if position.in_check() { (-2, Some(0)) } else { (0, None) };
        return assert_eq!((verdict.wdl, verdict.dtm), expected, "{fen}");
    };
    let best =
        |plies: Vec<u32>| if wdl > 0 { plies.into_iter().min() } else { plies.into_iter().max() };
    let expected = (wdl, best(mates), best(zeroings).unwrap_or(0) as i32 * i32::from(wdl.signum()));
    assert_eq!((verdict.wdl, verdict.dtm, verdict.dtz), expected, "{fen}");
}
