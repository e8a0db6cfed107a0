//! `twofold tune`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use twofold_engine::ChanceModel;
use twofold_eval::hand::{Term, inventors_value};
use twofold_learning::{Tuned, Tuning};
use twofold_rules::Role;

use super::{Files, parse_share, weights_for};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,

    /// The weights to begin from [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,

    /// The passes over the data
    #[arg(long, value_name = "N", default_value_t = Tuning::default().epochs)]
    epochs: u32,

    /// From 0, to learn each position's own score, to 1, to learn the game's result
    #[arg(long, value_name = "SHARE", default_value_t = Tuning::default().foresight, value_parser = parse_share)]
    foresight: f32,
}

pub fn run(arguments: Arguments) -> Result<()> {
    arguments.files.spare(&arguments.weights)?;
    let mut tuning = Tuning::default();
    (tuning.epochs, tuning.foresight) = (arguments.epochs, arguments.foresight);
    arguments.files.learn(|corpus| {
        let start = weights_for(corpus.size(), arguments.weights.as_deref())?;

        let tuned = tuning.run(corpus, &start)?;
        // A closed output must not lose the weights.
        let _ = describe(&tuned, corpus.chance_model(), &mut io::stdout());
        Ok(tuned.weights.to_string().into_bytes())
    })
}

fn describe(tuned: &Tuned, chances: ChanceModel, output: &mut impl Write) -> io::Result<()> {
    let ChanceModel { even_odds, spread } = chances;
    writeln!(
        output,
        "from bare kings to all the men: even odds of a win at {even_odds:?}, spread {spread:?}"
    )?;
    let [before, after] = tuned.held_out_loss;
    writeln!(
        output,
        "fitted to {} positions; held-out loss {before:.5} before, {after:.5} after",
        tuned.positions
    )?;
    writeln!(
        output,
        "{:<12}{:>11}{:>9}{:>7}{:>10}",
        "piece", "middlegame", "endgame", "mean", "inventor"
    )?;
    for &role in tuned.weights.size().roles().iter().filter(|&&role| role != Role::King) {
        let [middlegame, endgame] = tuned.weights.values()[Term::Material.places_of(role).start];
        let (mean, inventor) = (tuned.weights.piece_value(role), inventors_value(role));
        writeln!(output, "{:<12}{middlegame:>11}{endgame:>9}{mean:>7}{inventor:>10}", role.name())?;
    }
    Ok(())
}
