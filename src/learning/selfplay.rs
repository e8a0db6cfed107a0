//! `twofold selfplay`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use twofold_eval::{Evaluation, Evaluator};
use twofold_learning::SelfPlay;
use twofold_matches::Shard;
use twofold_rules::{Size, Variant};

use crate::arguments::thread_count;
use twofold_files::spare_inputs;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file of games; if it exists, the games that it lacks are added
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// The variants to play in turn, all on one board [default: every Symchess setup but -super]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    variant: Vec<Variant>,

    /// How many games, in all shards together
    #[arg(long, value_name = "N", default_value_t = 1_000)]
    games: u64,

    /// Each search ends with the iteration that passes this many nodes
    #[arg(long, value_name = "N", default_value_t = 500)]
    nodes: u64,

    /// Decides the openings; give each generation its own
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Play only part I of N, for one of several machines
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,

    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Network, Tuned or Inventor
    #[arg(long, value_name = "NAME", default_value_t)]
    evaluation: Evaluation,

    /// Play with this network from `twofold train`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["evaluation", "weights"])]
    eval_file: Option<PathBuf>,

    /// Play with the hand evaluation and these weights from `twofold tune`
    #[arg(long, value_name = "FILE", conflicts_with = "evaluation")]
    weights: Option<PathBuf>,
}

impl Arguments {
    fn evaluator(&self, size: Size) -> Result<Evaluator> {
        if let Some(path) = &self.eval_file {
            return super::network_for(size, path).map(super::playing);
        }
        let mut evaluator = Evaluator::default();
        evaluator.select(self.evaluation);
        if let Some(path) = &self.weights {
            evaluator.use_weights(super::weights_for(size, Some(path))?);
            evaluator.select(Evaluation::Tuned);
        }
        Ok(evaluator)
    }
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    spare_inputs(&arguments.out, arguments.eval_file.iter().chain(&arguments.weights))?;
    if arguments.variant.is_empty() {
        // A game's number decides its setup, so a stored run resumes only with this very list.
        let is_usual =
            |variant: &Variant| variant.size() == Size::Ten && variant.name() != "symchess-super";
        arguments.variant = Variant::all().filter(is_usual).collect();
    }
    let size = arguments.variant[0].size();
    ensure!(
        arguments.variant.iter().all(|variant| variant.size() == size),
        "the variants must share one board"
    );
    let mut selfplay = SelfPlay::new(arguments.variant.clone(), arguments.games, arguments.nodes);
    selfplay.evaluator = arguments.evaluator(size)?;
    (selfplay.seed, selfplay.shard) = (arguments.seed, arguments.shard);
    selfplay.threads = thread_count(arguments.threads);

    let bar = ProgressBar::new(selfplay.shard_games())
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?);
    let tally = selfplay.run(&arguments.out, |tally| bar.set_position(tally.games()))?;
    bar.finish_and_clear();
    let [black, draws, white] = tally.results;
    let summary = format!("White won {white}, Black {black}, and {draws} were drawn");
    Ok(writeln!(io::stdout(), "{} games, {} positions; {summary}", tally.games(), tally.positions)?)
}
