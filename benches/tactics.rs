//! How many tactics and mates Twofold and other engines find in equal time, taking turns on each
//! position. `make tactics SUITES=folder FAIRY=path STOCKFISH=path` prints the table.

mod uci;

use std::fs;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use twofold_rules::{AnyPosition, Ranks, Variant};

use uci::{Engine, last_value};

const ATTACKS: &str = include_str!("../engine/tests/attacks.epd");
const MATETRACK_SAMPLE: usize = 300;

#[derive(Parser)]
struct Arguments {
    /// Fairy-Stockfish, built for large boards
    #[arg(long)]
    fairy: Option<PathBuf>,
    /// Stockfish
    #[arg(long)]
    stockfish: Option<PathBuf>,
    /// A folder with matetrack.epd and wacnew.epd
    #[arg(long)]
    suites: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone)]
struct Problem {
    position: AnyPosition,
    /// What follows `bm` or `dm`: moves, or the length of a mate.
    answer: String,
}

impl Problem {
    fn mate(&self) -> Option<i32> {
        self.answer.trim_start_matches('#').parse().ok()
    }
}

#[derive(Clone, Copy)]
enum Task {
    BestMove,
    SeeAnyMate,
    /// `go mate`, which must find one as short as the known one.
    SolveMate,
}

impl Task {
    fn is_done(self, engine: &mut Engine, problem: &Problem, milliseconds: u32) -> Result<bool> {
        let limit = match (self, problem.mate()) {
            (Self::SolveMate, Some(moves)) => format!(" mate {moves}"),
            _ => String::new(),
        };
        let lines = engine.ask(&format!("go movetime {milliseconds}{limit}"), "bestmove")?;
        let mate = last_value(&lines, " score ").filter(|&unit| unit == "mate");
        let mate = mate.and_then(|_| last_value(&lines, " score mate ")?.parse::<i32>().ok());
        let read = |text: &str| problem.position.parse_move(text, Ranks::FromOne).ok();
        Ok(match self {
            Self::BestMove => {
                let best =
                    last_value(&lines, "bestmove").and_then(read).context("no legal move")?;
                problem.answer.split_whitespace().any(|wanted| read(wanted) == Some(best))
            }
            Self::SeeAnyMate => mate.map(i32::signum) == problem.mate().map(i32::signum),
            Self::SolveMate => mate > Some(0) && mate <= problem.mate(),
        })
    }
}

fn problems(variant: Variant, epd: &str) -> Result<Vec<Problem>> {
    let problem = |line: &str| {
        let (fen, operations) = (line.split_once(" bm ").or_else(|| line.split_once(" dm ")))
            .with_context(|| format!("no answer in {line}"))?;
        let fen = fen.split_whitespace().take(4).collect::<Vec<_>>().join(" ");
        let position = AnyPosition::from_fen(variant, &fen).context(fen)?;
        Ok(Problem { position, answer: operations.split(';').next().unwrap_or("").to_owned() })
    };
    epd.lines().filter(|line| line.contains('/')).map(problem).collect()
}

fn compare(
    name: &str,
    problems: &[Problem],
    task: Task,
    milliseconds: u32,
    peer: &Path,
) -> Result<()> {
    let variant = problems.first().context("the suite is empty")?.position.variant().to_string();
    let ready = |path| Engine::ready_for(path, &variant, 1);
    let mut engines = [ready(Path::new(env!("CARGO_BIN_EXE_twofold")))?, ready(peer)?];
    let (mut done, mut slowest) = ([0; 2], [0; 2]);
    for problem in problems {
        for (side, engine) in engines.iter_mut().enumerate() {
            engine.set_up(&problem.position.fen())?;
            let started = Instant::now();
            done[side] += u32::from(task.is_done(engine, problem, milliseconds)?);
            slowest[side] = slowest[side].max(started.elapsed().as_millis());
        }
    }
    let ([ours, theirs], count) = (done, problems.len());
    Ok(writeln!(
        io::stdout(),
        "| {name} | {milliseconds} | {count} | {ours} | {theirs} | {slowest:?} |"
    )?)
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    writeln!(io::stdout(), "| Suite | ms | Positions | Twofold | Other | Slowest, ms |")?;
    writeln!(io::stdout(), "|---|--:|--:|--:|--:|--:|")?;
    if let Some(fairy) = &arguments.fairy {
        let attacks = problems(Variant::SYMCHESS, ATTACKS)?;
        compare("Symchess mates seen", &attacks, Task::SeeAnyMate, 20, fairy)?;
    }
    let (Some(stockfish), Some(folder)) = (&arguments.stockfish, &arguments.suites) else {
        return Ok(());
    };
    let read = |name| problems(Variant::CHESS, &fs::read_to_string(folder.join(name))?);
    compare("Win At Chess", &read("wacnew.epd")?, Task::BestMove, 50, stockfish)?;

    let mates = read("matetrack.epd")?;
    let evenly = |place: usize| mates[place * mates.len() / MATETRACK_SAMPLE].clone();
    let sample: Vec<_> = (0..MATETRACK_SAMPLE).map(evenly).collect();
    compare("matetrack, mates seen", &sample, Task::SeeAnyMate, 100, stockfish)?;

    let of_length = |moves: RangeInclusive<i32>| -> Vec<_> {
        let fits = |problem: &&Problem| problem.mate().is_some_and(|mate| moves.contains(&mate));
        mates.iter().filter(fits).cloned().collect()
    };
    compare("`go mate`, in 1 to 3", &of_length(1..=3), Task::SolveMate, 1_000, stockfish)?;
    compare("`go mate`, in 4 to 6", &of_length(4..=6), Task::SolveMate, 200, stockfish)
}
