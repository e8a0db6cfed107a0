//! `twofold perft`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;
use twofold_rules::{MAX_PERFT_DEPTH, Ranks};

use crate::arguments::PositionArguments;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many plies to count
    #[arg(default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,

    #[command(flatten)]
    start: PositionArguments,

    /// How many threads share the first moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let position = arguments.start.resolve()?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.into()).build()?;
    let moves = position.legal_moves();
    let started = Instant::now();
    let count = |&first: &_| position.after(first).perft(arguments.depth - 1);
    let counts: Vec<u64> = pool.install(|| moves.par_iter().map(count).collect());
    let seconds = started.elapsed().as_secs_f64();

    let mut output = io::stdout().lock();
    for (&first, count) in moves.iter().zip(&counts) {
        writeln!(output, "{}: {count}", position.variant().coordinates(first, Ranks::FromOne))?;
    }
    let total: u64 = counts.iter().sum();
    writeln!(output, "\nTime: {seconds:.3} s, {:.1} M leaves/s", total as f64 / seconds / 1e6)?;
    Ok(writeln!(output, "Nodes searched: {total}")?)
}
