//! Matches between levels, and against Stockfish at equal ratings.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::thread::available_parallelism;

use anyhow::{Result, ensure};
use serde_json::Value;
use twofold_engine::Skill;

const ANCHORS: [u16; 3] = [1400, 1800, 2200];
/// A weakened Stockfish still plays better with more time. Twofold's levels do not.
const STOCKFISH_CLOCK: &str = "tc=3+0.03";
const AMPLE_CLOCK: &str = "tc=600+10";

pub fn report_anchors(stockfish: &Path, games: u32) -> Result<()> {
    writeln!(io::stdout(), "\n| `UCI_Elo` | Against Stockfish at TSC |\n|--:|--:|")?;
    for elo in ANCHORS {
        let [limit, elo_word] = ["option.UCI_LimitStrength=true", &format!("option.UCI_Elo={elo}")];
        let command = format!("cmd={}", stockfish.display());
        let theirs = [&command, limit, elo_word, STOCKFISH_CLOCK, "timemargin=1000"];
        let result = play("tsc", games, &[limit, elo_word, AMPLE_CLOCK], &theirs)?;
        writeln!(io::stdout(), "| {elo} | {result} |")?;
    }
    Ok(())
}

pub fn report_steps(games: u32) -> Result<()> {
    writeln!(
        io::stdout(),
        "\n| Level | Over the one two below, at TSC | At Symchess |\n|--:|--:|--:|"
    )?;
    for level in (2..Skill::FULL.level()).step_by(2) {
        let [upper, lower] = [level, level - 2].map(|level| format!("option.Skill Level={level}"));
        let step = |variant| play(variant, games, &[&upper, AMPLE_CLOCK], &[&lower, AMPLE_CLOCK]);
        writeln!(io::stdout(), "| {level} | {} | {} |", step("tsc")?, step("symchess")?)?;
    }
    Ok(())
}

/// The first engine's score and Elo.
fn play(variant: &str, games: u32, first: &[&str], second: &[&str]) -> Result<String> {
    let output = Command::new(env!("CARGO_BIN_EXE_twofold"))
        .args(["match", "--json", "--plies", "2", "--variant", variant])
        .args([
            "--games",
            &games.to_string(),
            "--concurrency",
            &available_parallelism()?.to_string(),
        ])
        .args([&["--engine"], first, &["--engine"], second].concat())
        .output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let result = &serde_json::from_slice::<Value>(&output.stdout)?["engines"][0];
    let number = |place: &str| result.pointer(place).and_then(Value::as_f64).unwrap_or(f64::NAN);
    let [score, elo, low, high] = ["/score", "/elo/value", "/elo/low", "/elo/high"].map(number);
    Ok(format!("{:.0}%, {elo:+.0} ({low:.0} to {high:.0})", 100.0 * score))
}
