//! Reviews the first game of a PGN file, or a sample: lists its bad moves, then prints it annotated.
//!
//! `cargo run --release --example review_game -- game.pgn`
#![allow(clippy::print_stdout, reason = "an example prints its results")]

use std::{env, fs, thread};

use anyhow::{Context, Result};
use twofold_analysis::{Pool, Review, Settings};
use twofold_engine::Limits;
use twofold_rules::{Ranks, pgn};

const SAMPLE: &str = "[Variant \"symchess\"] 1. g5 f7 2. Kg3 Qg7 3. Qf2 Qxg5# 0-1";

fn main() -> Result<()> {
    let bytes = env::args_os().nth(1).map_or_else(|| Ok(SAMPLE.into()), fs::read)?;
    let mut games = pgn::Reader::new(&bytes[..], pgn::Defaults::default());
    let mut record = games.next().context("the file holds no game")??.record;

    let mut limits = Limits::default();
    limits.nodes = Some(50_000);
    let pool = Pool::new(thread::available_parallelism()?.get(), &Settings::new(limits))?;
    let findings = pool.search_game(record.game()).wait(|_progress| {})?;
    let review = Review::new(&record, findings);

    for reviewed in &review.moves {
        let Some(judgement) = reviewed.judgement else { continue };
        let number = reviewed.position.fullmove_number();
        let san = reviewed.position.san(reviewed.played, Ranks::FromOne);
        println!("Move {number}, {san}: {} ({})", judgement.name(), reviewed.score);
    }
    review.annotate(&mut record);
    println!("\n{}", record.to_pgn(Ranks::FromOne));
    Ok(())
}
