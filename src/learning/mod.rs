//! `twofold selfplay`, `tune` and `train`, and what they share.

pub mod selfplay;
pub mod train;
pub mod tune;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;
use twofold_eval::hand::Weights;
use twofold_lab::learning::Corpus;

/// The games to learn from, and the file to make.
#[derive(clap::Args)]
struct Files {
    /// Files from `twofold selfplay`, all for one board
    #[arg(required = true, value_name = "GAMES")]
    games: Vec<PathBuf>,

    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Replace that file if it exists
    #[arg(long)]
    overwrite: bool,
}

impl Files {
    /// Reads the games, and writes what `learn` makes of them. An output that cannot be written
    /// is found before the work, and a failure leaves an old one whole.
    fn learn(&self, learn: impl FnOnce(&Corpus) -> Result<Vec<u8>>) -> Result<()> {
        let cannot_write = || format!("cannot write {}", self.out.display());
        ensure!(
            self.overwrite || !self.out.exists(),
            "{} exists; add --overwrite to replace it",
            self.out.display()
        );
        drop(
            NamedTempFile::new_in(self.out.parent().unwrap_or(Path::new(".")))
                .with_context(cannot_write)?,
        );

        let corpus = Corpus::read(&self.games)?;
        let model = corpus.model();
        writeln!(io::stdout(), "{} games, {} positions", corpus.games(), corpus.positions())?;
        writeln!(
            io::stdout(),
            "points = logistic(score / {}); wins = logistic((score - {}) / {})",
            model.scale,
            model.even_odds,
            model.spread
        )?;
        let bytes = learn(&corpus)?;
        let partial = self.out.with_added_extension("partial");
        std::fs::write(&partial, bytes)
            .and_then(|()| std::fs::rename(&partial, &self.out))
            .with_context(cannot_write)
    }
}

fn read_weights(path: &Path) -> Result<Weights> {
    let read = || -> Result<Weights> {
        Ok(io::read_to_string(io::Read::take(std::fs::File::open(path)?, 1 << 20))?.parse()?)
    };
    read().with_context(|| format!("cannot read the weights in {}", path.display()))
}

fn parse_share(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
}
