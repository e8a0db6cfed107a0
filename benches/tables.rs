//! The cost of building endgame tables for Symchess: KAvKC alone, then all of up to four men.
//! Random positions of every table are checked afterwards, so a wrong table cannot look fast.
//!
//! `cargo bench --bench tables -- --help` has the flags.

#[path = "../tablebase/tests/tables/sampling.rs"]
mod sampling;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use tempfile::TempDir;
use twofold_rules::Variant;
use twofold_tablebase::{Ending, Plan, TableId, Tables};

const VARIANT: Variant = Variant::SYMCHESS;
const SAMPLES: usize = 200;

#[derive(Parser)]
struct Arguments {
    /// Keep the whole set in this folder, which must have no tables yet
    #[arg(long)]
    folder: Option<PathBuf>,
    /// Stop after KAvKC
    #[arg(long)]
    quick: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut output = io::stdout();
    writeln!(output, "{} threads\n", rayon::current_num_threads())?;
    writeln!(output, "| Endings | Tables | Time | Peak memory | Disk |\n|---|--:|--:|--:|--:|")?;
    measure("KAvKC", &["KAvKC".parse()?], TempDir::new()?.path())?;
    if !arguments.quick {
        let scratch = TempDir::new()?;
        measure(
            "All",
            &Ending::all(VARIANT),
            arguments.folder.as_deref().unwrap_or(scratch.path()),
        )?;
    }
    Ok(())
}

fn measure(name: &str, endings: &[Ending], folder: &Path) -> Result<()> {
    let wanted: Result<Vec<_>, _> =
        endings.iter().map(|ending| TableId::new(ending, VARIANT)).collect();
    let (plan, started, mut bytes) = (Plan::new(folder, &wanted?), Instant::now(), 0);
    ensure!(plan.present.is_empty(), "{} already has tables", folder.display());
    plan.build(&AtomicBool::new(false), |progress| bytes += progress.written.unwrap_or(0))?;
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
