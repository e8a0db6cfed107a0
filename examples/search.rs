//! Searches a variant's start position, and prints the principal variation at each depth.
//!
//! `cargo run --release --example search -- tsc`
#![allow(clippy::print_stdout, reason = "an example prints its results")]

use std::env;

use anyhow::{Context, Result};
use twofold_engine::{Control, Engine, Limits, Request};
use twofold_rules::{Game, Ranks, Variant};

fn main() -> Result<()> {
    let variant = env::args().nth(1).map_or(Ok(Variant::SYMCHESS), |name| name.parse())?;
    let start = variant.start();
    let mut limits = Limits::default();
    limits.depth = Some(12);
    let request = Request::new(Game::new(start.clone()), limits);

    // Another thread could end the search early with `control.stop()`.
    let control = Control::new();
    let result = Engine::new().search(&request, &control, |report| {
        let line = &report.lines[0];
        let moves = start.san_line(&line.moves, Ranks::FromOne).join(" ");
        println!("depth {:>2}  {:?}  {moves}", report.depth, line.score);
    });

    let best = result.best.context("the game is over")?;
    println!("best move: {}", start.san(best, Ranks::FromOne));
    Ok(())
}
