//! Whether other engines agree with the built-in theory and puzzles.
//! `make soundness STOCKFISH=path FAIRY=path` prints each doubt, and then the shares.

mod uci;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use twofold_analysis::puzzles::{Puzzle, PuzzleSet};
use twofold_analysis::theory::Opening;
use twofold_book::Book;
use twofold_rules::{AnyPosition, Move, Ranks, Variant};

use uci::{Engine, last_value};

/// In the other engine's centipawns.
const CLOSE: i32 = 30;
const WINNING: i32 = 200;
const MATE: i32 = 100_000;

#[derive(Parser)]
struct Arguments {
    /// Stockfish, for TSC
    #[arg(long)]
    stockfish: Option<PathBuf>,
    /// Fairy-Stockfish, built for large boards, for the puzzles of Symchess
    #[arg(long)]
    fairy: Option<PathBuf>,
    /// The nodes of each search
    #[arg(long, default_value_t = 500_000)]
    nodes: u64,
    /// The puzzles of each game, drawn at random
    #[arg(long, default_value_t = 200)]
    puzzles: usize,
    /// The TSC starts whose main lines are checked
    #[arg(long, default_value_t = 24)]
    starts: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Judge {
    engine: Engine,
    nodes: u64,
}

impl Judge {
    fn new(path: &Path, variant: &str, nodes: u64) -> Result<Self> {
        Ok(Self { engine: Engine::ready_for(path, variant, 1)?, nodes })
    }

    /// The best of these moves, with its score.
    fn best(&mut self, position: &AnyPosition, moves: &[Move]) -> Result<(Move, i32)> {
        let name = |&chosen: &Move| position.variant().coordinates(chosen, Ranks::FromOne);
        let names: Vec<String> = moves.iter().map(name).collect();
        let (fen, nodes, names) = (position.fen(), self.nodes, names.join(" "));
        let command = format!("position fen {fen}\ngo nodes {nodes} searchmoves {names}");
        let lines = self.engine.ask(&command, "bestmove")?;
        let best = last_value(&lines, "bestmove").context("no move")?;
        let unit = last_value(&lines, " score ").context("no score")?;
        let value: i32 =
            last_value(&lines, &format!(" score {unit} ")).context("no score")?.parse()?;
        let score = if unit == "mate" { MATE * value.signum() - value } else { value };
        Ok((position.parse_move(best, Ranks::FromOne)?, score))
    }

    fn loss(&mut self, position: &AnyPosition, chosen: Move) -> Result<i32> {
        let (best, score) = self.best(position, &position.legal_moves())?;
        Ok(if best == chosen { 0 } else { score - self.best(position, &[chosen])?.1 })
    }

    /// Each move must win and no other may, unless it is a mate in one.
    fn doubt(&mut self, puzzle: &Puzzle) -> Result<Option<String>> {
        let mut position = puzzle.game.position().clone();
        self.engine.set_up(&position.fen())?;
        for turn in puzzle.solution.chunks(2) {
            let (name, after) = (position.san(turn[0], Ranks::FromOne), position.after(turn[0]));
            if after.in_check() && after.legal_moves().is_empty() {
                break;
            }
            if let (_, score @ ..WINNING) = self.best(&position, &turn[..1])? {
                return Ok(Some(format!("{name} scores only {score}")));
            }
            let mut others = position.legal_moves().to_vec();
            others.retain(|&other| other != turn[0]);
            if !others.is_empty()
                && let (other, score @ WINNING..) = self.best(&position, &others)?
            {
                let other = position.san(other, Ranks::FromOne);
                return Ok(Some(format!("besides {name}, {other} scores {score}")));
            }
            position = turn.iter().fold(position, |position, &played| position.after(played));
        }
        Ok(None)
    }
}

fn check_puzzles(judge: &mut Judge, variant: Variant, count: usize) -> Result<()> {
    let puzzles = PuzzleSet::built_in(variant)?.puzzles();
    let sample = fastrand::Rng::with_seed(1).choose_multiple(puzzles, count);
    let mut confirmed = 0;
    for puzzle in &sample {
        match judge.doubt(puzzle)? {
            Some(doubt) => writeln!(io::stdout(), "{}: {doubt}", puzzle.game.position().fen())?,
            None => confirmed += 1,
        }
    }
    Ok(writeln!(io::stdout(), "Puzzles of {variant}: {confirmed} of {} confirmed", sample.len())?)
}

fn check_theory(judge: &mut Judge, starts: usize) -> Result<()> {
    let (mut seen, mut close) = (HashSet::new(), 0);
    for start in Variant::TSC.starts().into_iter().take(starts) {
        judge.engine.set_up(&start.fen())?;
        for line in Opening::of(Book::built_in_from(&start), &start, usize::MAX)?.main_lines() {
            let mut position = start.clone();
            for chosen in line {
                if seen.insert((position.key(), chosen)) {
                    let name = position.san(chosen, Ranks::FromOne);
                    match judge.loss(&position, chosen)? {
                        ..=CLOSE => close += 1,
                        loss => writeln!(io::stdout(), "{}: {name} loses {loss}", position.fen())?,
                    }
                }
                position = position.after(chosen);
            }
        }
    }
    Ok(writeln!(io::stdout(), "Main lines: {close} of {} moves within {CLOSE}", seen.len())?)
}

fn main() -> Result<()> {
    let Arguments { stockfish, fairy, nodes, puzzles, starts, .. } = Arguments::parse();
    if let Some(path) = stockfish {
        let judge = &mut Judge::new(&path, "chess", nodes)?;
        check_puzzles(judge, Variant::TSC, puzzles)?;
        check_theory(judge, starts)?;
    }
    if let Some(path) = fairy {
        check_puzzles(&mut Judge::new(&path, "symchess", nodes)?, Variant::SYMCHESS, puzzles)?;
    }
    Ok(())
}
