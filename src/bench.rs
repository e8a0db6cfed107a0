//! `twofold bench`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use twofold_engine::{Control, Engine, Limits, Request};
use twofold_eval::{Evaluation, Evaluator, SimdLevel};
use twofold_rules::{AnyPosition, Game};

/// `variant; FEN`, one to a line.
const POSITIONS: &str = include_str!("../benches/positions.txt");

#[derive(clap::Args)]
pub struct Arguments {
    /// How deeply to search each position
    #[arg(default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..=64))]
    depth: u32,

    /// Network, Tuned or Inventor
    #[arg(long, value_name = "NAME", default_value_t)]
    evaluation: Evaluation,

    /// The vector instructions to use; the node count is the same for all [default: the fastest]
    #[arg(long, value_name = "LEVEL", value_parser = parse_simd)]
    simd: Option<SimdLevel>,
}

fn parse_simd(name: &str) -> Result<SimdLevel, String> {
    SimdLevel::available().find(|level| level.name() == name).ok_or_else(|| {
        let names: Vec<_> = SimdLevel::available().map(SimdLevel::name).collect();
        format!("this processor has {}", names.join(", "))
    })
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut evaluator = Evaluator::default();
    evaluator.select(arguments.evaluation);
    evaluator.use_simd(arguments.simd.unwrap_or_default());
    let mut engine = Engine::new();
    engine.set_evaluator(evaluator);
    let mut limits = Limits::default();
    limits.depth = Some(arguments.depth);

    let mut output = io::stdout().lock();
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for line in POSITIONS.lines() {
        let (variant, fen) = line.split_once("; ").context("a bench position lacks its variant")?;
        let game = Game::new(AnyPosition::from_fen(variant.parse()?, fen)?);
        engine.clear();
        let report = engine.search(&Request::new(game, limits), &Control::new(), |_| {}).report;
        writeln!(output, "{:>9} {line}", report.nodes)?;
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    Ok(writeln!(output, "{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64())?)
}
