//! `twofold selfplay`, `tune`, `train`, `spsa` and `screen`, and what they share.

pub mod selfplay;
pub mod train;
pub mod tune;
pub mod tuning;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use twofold_eval::Evaluator;
use twofold_eval::hand::Weights;
use twofold_eval::network::Network;
use twofold_learning::Corpus;
use twofold_rules::Size;

use crate::arguments::Overwrite;
use twofold_files::{Kind, spare_inputs};

/// The games to learn from, and the file to make.
#[derive(clap::Args)]
struct Files {
    /// Files from `twofold selfplay`, all for one board
    #[arg(required = true, value_name = "GAMES")]
    games: Vec<PathBuf>,

    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    overwrite: Overwrite,
}

impl Files {
    /// Reads the games, and writes what `learn` makes of them. An output that cannot be written
    /// is found before the work, and a failure leaves an old one whole.
    fn learn(&self, learn: impl FnOnce(&Corpus) -> Result<Vec<u8>>) -> Result<()> {
        self.spare(&self.games)?;
        let file = self.overwrite.check(&self.out, Kind::Data, &[])?;
        let corpus = Corpus::read(&self.games)?;
        let (games, positions, scale) = (corpus.games(), corpus.positions(), corpus.model().scale);
        say(&format!("{games} games, {positions} positions\npoints = logistic(score / {scale})"));
        file.write(&learn(&corpus)?)
    }

    /// Refuses to write over any of these files, which the work reads.
    fn spare<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        spare_inputs(&self.out, inputs)
    }
}

/// A closed output must not lose the work.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// The weights in a file, or else the built-in ones.
fn weights_for(size: Size, path: Option<&Path>) -> Result<Weights> {
    let Some(path) = path else { return Ok(Weights::built_in(size).as_ref().clone()) };
    let weights = Weights::open(path)
        .with_context(|| format!("cannot read the weights in {}", path.display()))?;
    ensure!(weights.size() == size, "{} is for the other board", path.display());
    Ok(weights)
}

fn network_for(size: Size, path: &Path) -> Result<Network> {
    let network = Network::open(path).with_context(|| path.display().to_string())?;
    ensure!(network.size() == size, "{} is for the other board", path.display());
    Ok(network)
}

/// An evaluator that plays with this network.
fn playing(network: Network) -> Evaluator {
    let mut evaluator = Evaluator::default();
    evaluator.use_network(network);
    evaluator
}

fn parse_share(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
}
