//! The cost of building endgame tables for Symchess: KAvKC alone, then all of up to four men.
//! Random positions of every table are checked afterwards, so a wrong table cannot look fast.
//! Then the engine plays won endings against the best defence, with the files and without.
//!
//! `cargo bench --bench tables -- --help` has the flags.

#[path = "../tests/tables/games.rs"]
mod games;
#[path = "../tablebase/tests/tables/sampling.rs"]
mod sampling;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use tempfile::TempDir;
use twofold_rules::{AnyPosition, Variant};
use twofold_tablebase::{Ending, Plan, TableId, Tables};

const VARIANT: Variant = Variant::SYMCHESS;
const SAMPLES: usize = 200;

#[derive(Parser)]
struct Arguments {
    /// Keep the whole set in this folder, which must have no tables yet
    #[arg(long)]
    folder: Option<PathBuf>,
    /// Build nothing, and play the games with the whole set in --folder
    #[arg(long, requires = "folder", conflicts_with = "quick")]
    play_only: bool,
    /// Stop after KAvKC
    #[arg(long)]
    quick: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (mut output, scratch) = (io::stdout(), TempDir::new()?);
    let folder = arguments.folder.as_deref().unwrap_or(scratch.path());
    if !arguments.play_only {
        writeln!(output, "{} threads\n", rayon::current_num_threads())?;
        writeln!(
            output,
            "| Endings | Tables | Time | Peak memory | Disk |\n|---|--:|--:|--:|--:|"
        )?;
        measure("KAvKC", &["KAvKC".parse()?], TempDir::new()?.path())?;
        if arguments.quick {
            return Ok(());
        }
        measure("All", &Ending::all(VARIANT), folder)?;
    }
    writeln!(
        output,
        "\n| Games at 0.1 s a move | Won | Longest | Slowest move |\n|---|--:|--:|--:|"
    )?;
    play_games(folder)
}

fn play_games(folder: &Path) -> Result<()> {
    let (tables, mut random) = (Tables::open(folder)?, fastrand::Rng::with_seed(12));
    let is_often_won = |ending: &Ending| {
        tables.statistics(ending, VARIANT).is_ok_and(|(counts, _)| counts.wins > counts.draws / 100)
    };
    let endings: Vec<Ending> = Ending::all(VARIANT).into_iter().filter(is_often_won).collect();
    let mut won = |ending: &Ending| games::won_position(&mut random, &tables, VARIANT, ending);
    let starts: Vec<_> = endings.iter().cycle().take(100).map(&mut won).collect();
    let late: Vec<_> =
        starts.iter().map(|start| games::with_no_ply_to_spare(&tables, start)).collect();
    report_games("Every kind of ending, with the files", &starts, folder, &tables)?;
    report_games("The same, with no ply to spare on the clock", &late, folder, &tables)?;
    for name in ["KBNvK", "KBUvK"] {
        let starts: Vec<_> = vec![name.parse()?; 20].iter().map(&mut won).collect();
        report_games(&format!("{name}, without files"), &starts, Path::new(""), &tables)?;
    }
    Ok(())
}

fn report_games(
    name: &str,
    starts: &[AnyPosition],
    folder: &Path,
    defender: &Tables,
) -> Result<()> {
    let play = |start| games::play(start, folder, "go movetime 100", defender);
    let played: Vec<games::Played> = starts.iter().map(play).collect();
    let (won, total) = (played.iter().filter(|game| game.is_won).count(), played.len());
    let moves = played.iter().map(|game| game.plies.div_ceil(2)).max().unwrap_or(0);
    let slowest = played.iter().map(|game| game.slowest_move.as_millis()).max().unwrap_or(0);
    Ok(writeln!(io::stdout(), "| {name} | {won} of {total} | {moves} moves | {slowest} ms |")?)
}

fn measure(name: &str, endings: &[Ending], folder: &Path) -> Result<()> {
    let wanted: Result<Vec<_>, _> =
        endings.iter().map(|ending| TableId::new(ending, VARIANT)).collect();
    let (plan, started, mut bytes) = (Plan::new(folder, &wanted?), Instant::now(), 0);
    ensure!(plan.present.is_empty(), "{} already has tables", folder.display());
    plan.build(&|| false, |progress| bytes += progress.written.unwrap_or(0))?;
    let (seconds, megabytes) = (started.elapsed().as_secs_f64(), bytes as f64 / 1e6);
    let memory = peak_megabytes().map_or_else(|| "?".to_owned(), |peak| format!("{peak} MB"));
    let count = plan.missing.len();
    writeln!(io::stdout(), "| {name} | {count} | {seconds:.1} s | {memory} | {megabytes:.1} MB |")?;

    let tables = Tables::open(folder)?;
    for id in &plan.missing {
        sampling::assert_consistent(&tables, VARIANT, id.ending(), SAMPLES);
    }
    Ok(())
}

/// The most memory that this process has held, where Linux tells it.
fn peak_megabytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024 / 1_000_000)
}
