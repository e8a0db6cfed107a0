//! Twofold's speed beside that of other engines, all driven alike over UCI, in one run.
//! `make speed FAIRY=path STOCKFISH=path` prints the table; either peer may be left out.

mod uci;

use std::io::Write;
use std::path::{Path, PathBuf};

use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;

use uci::{Engine, last_value};

const ROUNDS: usize = 7;

#[derive(Parser)]
struct Arguments {
    /// Fairy-Stockfish, built for large boards
    #[arg(long)]
    fairy: Option<PathBuf>,
    /// Stockfish
    #[arg(long)]
    stockfish: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

impl Engine {
    /// Millions a second of what follows `word` in the last line that has it, over these positions.
    fn rate(&mut self, fens: &[&str], go: &str, answer: &str, word: &str) -> Result<f64> {
        let (mut count, mut seconds) = (0.0, 0.0);
        for fen in fens {
            self.set_up(fen)?;
            let started = Instant::now();
            let lines = self.ask(go, answer)?;
            seconds += started.elapsed().as_secs_f64();
            count +=
                last_value(&lines, word).context("the engine gave no count")?.parse::<f64>()?;
        }
        Ok(count / seconds / 1e6)
    }
}

/// The bench positions of a variant. The first is a start.
fn positions(variant: &str) -> Vec<&'static str> {
    let prefix = format!("{variant}; ");
    include_str!("positions.txt").lines().filter_map(|line| line.strip_prefix(&prefix)).collect()
}

fn perft(path: &Path, variant: &str, fens: &[&str], depth: u32) -> Result<f64> {
    let go = format!("go perft {depth}");
    Engine::ready_for(path, variant, 1)?.rate(fens, &go, "Nodes searched", "searched:")
}

fn search(engine: &mut Engine) -> Result<f64> {
    engine.rate(&positions("symchess"), "go movetime 400", "bestmove", " nodes ")
}

fn launches_per_second(path: &Path) -> Result<f64> {
    let started = Instant::now();
    let _engine = Engine::launch(path)?;
    Ok(1.0 / started.elapsed().as_secs_f64())
}

/// Prints the medians of measurements taken in turn, so that a change of load meets both.
fn compare(
    name: &str,
    ours: impl Fn() -> Result<f64>,
    theirs: impl Fn() -> Result<f64>,
) -> Result<()> {
    let rounds = (0..ROUNDS).map(|_| Ok([ours()?, theirs()?])).collect::<Result<Vec<_>>>()?;
    let [ours, theirs] = [0, 1].map(|side| {
        let mut values: Vec<f64> = rounds.iter().map(|round| round[side]).collect();
        values.sort_by(f64::total_cmp);
        values[ROUNDS / 2]
    });
    Ok(writeln!(std::io::stdout(), "| {name} | {ours:.2} | {theirs:.2} | {:.2} |", ours / theirs)?)
}

fn main() -> Result<()> {
    let (arguments, twofold) = (Arguments::parse(), Path::new(env!("CARGO_BIN_EXE_twofold")));
    let symchess_search =
        |path, threads| search(&mut Engine::ready_for(path, "symchess", threads)?);
    writeln!(std::io::stdout(), "| Measure | Twofold | Other | Ratio |\n|---|--:|--:|--:|")?;
    if let Some(fairy) = &arguments.fairy {
        compare(
            "Symchess perft, M leaves/s, against Fairy-Stockfish",
            || perft(twofold, "symchess", &positions("symchess"), 4),
            || perft(fairy, "symchess", &positions("symchess"), 4),
        )?;
        compare(
            "Symchess search, M nodes/s, against Fairy-Stockfish",
            || symchess_search(twofold, 1),
            || symchess_search(fairy, 1),
        )?;
        compare(
            "Launches to `readyok` a second, against Fairy-Stockfish",
            || launches_per_second(twofold),
            || launches_per_second(fairy),
        )?;
    }
    if let Some(stockfish) = &arguments.stockfish {
        compare(
            "Perft 6 from TSC start 16, M leaves/s, against Stockfish",
            || perft(twofold, "tsc", &positions("tsc")[..1], 6),
            || perft(stockfish, "tsc", &positions("tsc")[..1], 6),
        )?;
    }
    compare(
        "Symchess search, M nodes/s, two threads against one",
        || symchess_search(twofold, 2),
        || symchess_search(twofold, 1),
    )?;

    let mut engine = Engine::ready_for(twofold, "symchess", 1)?;
    search(&mut engine)?;
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.process.id()))
        .unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        writeln!(
            std::io::stdout(),
            "\nPeak memory with one thread and 32 MB of hash: {}",
            peak.trim()
        )?;
    }
    Ok(())
}
