//! `twofold train`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use twofold_eval::network::Network;
use twofold_learning::{Corpus, Distillation, Epoch, Origin, Training};

use super::{Files, network_for, parse_share, playing, weights_for};

/// A residual network learns from few games, which would not fill a wider one.
const RESIDUAL_WIDTH: usize = 128;

#[derive(clap::Args)]
#[command(after_help = "\
With no flags it makes a network like the built-in one of the games' board: as wide, with attack
inputs, and distilled from a slow teacher.")]
pub struct Arguments {
    #[command(flatten)]
    files: Files,

    /// Train a network that needs no hand evaluation, as it does by default
    #[arg(long, group = "origin")]
    alone: bool,

    /// Train a residual network that corrects this hand evaluation: slower, but it needs fewer games
    #[arg(long, value_name = "FILE", group = "origin")]
    weights: Option<PathBuf>,

    /// Go on training this network, and keep its kind
    #[arg(long, value_name = "FILE", group = "origin")]
    from: Option<PathBuf>,

    /// Fit a slow teacher that sees threats and mobility, and learn from it [default, except with --from]
    #[arg(long, group = "taught")]
    distil: bool,

    /// Learn this network's scores of positions near the games instead
    #[arg(long, value_name = "FILE", group = "taught")]
    teacher: Option<PathBuf>,

    /// The positions that the teacher labels for each one of the games, up to 80 million
    #[arg(long, value_name = "N", default_value_t = 5)]
    rehearsals: u8,

    /// The hidden neurons of each perspective: a multiple of 128, up to 1024. --from can only widen
    #[arg(long, value_name = "N")]
    width: Option<usize>,

    /// With --weights or --from: add inputs for mobility, threats and king safety
    #[arg(long)]
    attacks: bool,

    /// The passes over the data
    #[arg(long, value_name = "N", default_value_t = 3)]
    epochs: u32,

    /// From 0, to learn each position's own score, to 1, to learn the game's result
    #[arg(long, value_name = "SHARE", default_value_t = 0.8, value_parser = parse_share)]
    foresight: f32,

    /// The first step size
    #[arg(long, value_name = "RATE", default_value_t = 0.002, value_parser = parse_share)]
    learning_rate: f32,

    /// How strongly the weights shrink [default: 0.02 with a teacher, otherwise 1]
    #[arg(long, value_name = "RATE", value_parser = parse_share)]
    weight_decay: Option<f32>,

    /// Decides the first weights and the order of the positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(arguments: Arguments) -> Result<()> {
    arguments
        .files
        .spare([&arguments.weights, &arguments.teacher, &arguments.from].into_iter().flatten())?;
    arguments.files.learn(|corpus| Ok(arguments.train(corpus)?.to_bytes()))
}

impl Arguments {
    fn train(&self, corpus: &Corpus) -> Result<Network> {
        let size = corpus.size();
        let open = |path: &Option<PathBuf>| {
            path.as_deref().map(|path| network_for(size, path)).transpose()
        };
        let (teacher, predecessor) = (open(&self.teacher)?.map(playing), open(&self.from)?);
        let predecessor = predecessor.map(|network| network.adapted_to(corpus.leaps()));
        let base = self.weights.as_deref().map(|path| weights_for(size, Some(path))).transpose()?;
        let (origin, usual_width) = match (&predecessor, &base) {
            (Some(network), _) => (Origin::Network(network), network.width().next_multiple_of(128)),
            (None, Some(base)) => (Origin::Residual(base), RESIDUAL_WIDTH),
            (None, None) => (Origin::Scratch, Network::built_in(size).width()),
        };
        let is_new = matches!(origin, Origin::Scratch);
        let fitted = (self.distil || is_new).then_some(Distillation::Fitted);
        let distillation = teacher.as_ref().map(Distillation::From).or(fitted);
        ensure!(
            distillation.is_none() || origin.base().is_none(),
            "a network that corrects the hand evaluation takes no --teacher or --distil"
        );
        let training = Training {
            origin,
            distillation,
            epochs: self.epochs,
            foresight: self.foresight,
            learning_rate: self.learning_rate,
            weight_decay: self.weight_decay.unwrap_or(distillation.map_or(1.0, |_| 0.02)),
            seed: self.seed,
            width: self.width.unwrap_or(usual_width),
            rehearsals: self.rehearsals.into(),
            attacks: self.attacks || is_new,
        };
        // A closed output must not lose the network.
        let say = |line: String| drop(writeln!(io::stdout(), "{line}"));
        let trained = training.run(corpus, |epoch| {
            let Epoch { number, is_teachers, training_loss, held_out_loss, .. } = epoch;
            let whose = if is_teachers { "teacher's " } else { "" };
            say(format!(
                "{whose}epoch {number}: loss {training_loss:.5}, held out {held_out_loss:.5}"
            ));
        })?;
        say(format!("trained on {} positions", trained.positions));
        Ok(trained.network)
    }
}
