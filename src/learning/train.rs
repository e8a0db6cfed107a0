//! `twofold train`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use twofold_learning::{Epoch, Guide, Training};

use super::{Files, network_for, parse_share, playing, weights_for};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,

    /// The hand evaluation that the network learns to correct [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,

    /// Train a network that needs no hand evaluation: faster, but it takes far more games
    #[arg(long, conflicts_with = "weights", group = "pupil")]
    alone: bool,

    /// With --alone or --from: also learn this network's scores of positions near the games
    #[arg(long, value_name = "FILE", requires = "pupil", group = "taught")]
    teacher: Option<PathBuf>,

    /// With --alone or --from: fit a slow teacher that sees threats and mobility, and learn from it
    #[arg(long, requires = "pupil", group = "taught")]
    distil: bool,

    /// Go on training this network, and keep its kind
    #[arg(long, value_name = "FILE", conflicts_with = "weights", group = "pupil")]
    from: Option<PathBuf>,

    /// The positions that the teacher labels for each one of the games, up to 80 million
    #[arg(long, value_name = "N", default_value_t = Training::default().rehearsals as u8, requires = "taught")]
    rehearsals: u8,

    /// The hidden values of each perspective: 128, 256, 384 or 512. With --from it can only widen
    #[arg(long, value_name = "N", default_value_t = Training::default().width)]
    width: usize,

    /// Add inputs for mobility, threats and king safety. With --from, a network keeps those it has
    #[arg(long)]
    attacks: bool,

    /// The passes over the data
    #[arg(long, value_name = "N", default_value_t = Training::default().epochs)]
    epochs: u32,

    /// From 0, to learn each position's own score, to 1, to learn the game's result
    #[arg(long, value_name = "SHARE", default_value_t = Training::default().foresight, value_parser = parse_share)]
    foresight: f32,

    /// The first step size
    #[arg(long, value_name = "RATE", default_value_t = Training::default().learning_rate, value_parser = parse_share)]
    learning_rate: f32,

    /// How strongly the weights shrink
    #[arg(long, value_name = "RATE", default_value_t = Training::default().weight_decay, value_parser = parse_share)]
    weight_decay: f32,

    /// Decides the first weights and the order of the positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(arguments: Arguments) -> Result<()> {
    arguments
        .files
        .spare([&arguments.weights, &arguments.teacher, &arguments.from].into_iter().flatten())?;
    let mut training = Training::default();
    training.epochs = arguments.epochs;
    training.foresight = arguments.foresight;
    training.learning_rate = arguments.learning_rate;
    training.weight_decay = arguments.weight_decay;
    training.seed = arguments.seed;
    training.width = arguments.width;
    training.attacks = arguments.attacks;
    training.rehearsals = arguments.rehearsals.into();
    // A closed output must not lose the network.
    let say = |line: String| drop(writeln!(io::stdout(), "{line}"));
    arguments.files.learn(|corpus| {
        let base = weights_for(corpus.size(), arguments.weights.as_deref())?;
        let open = |path: &Option<PathBuf>| {
            path.as_deref().map(|path| network_for(corpus.size(), path)).transpose()
        };
        let (teacher, predecessor) =
            (open(&arguments.teacher)?.map(playing), open(&arguments.from)?);
        let is_taught = arguments.distil || teacher.is_some();
        let guide = match (&teacher, &predecessor) {
            (_, Some(network)) if is_taught && network.base().is_some() => {
                bail!("a network that corrects the hand evaluation takes no --teacher or --distil")
            }
            _ if arguments.distil => Guide::Distilled(predecessor.as_ref()),
            (Some(teacher), Some(network)) => Guide::Pupil(network, teacher),
            (Some(teacher), None) => Guide::Teacher(teacher),
            (_, Some(network)) => Guide::Predecessor(network),
            _ if arguments.alone => Guide::Nothing,
            _ => Guide::Base(&base),
        };
        let trained = training.run(
            corpus,
            guide,
            |Epoch { number, is_teachers, training_loss, held_out_loss, .. }| {
                let whose = if is_teachers { "teacher's " } else { "" };
                say(format!(
                    "{whose}epoch {number}: loss {training_loss:.5}, held out {held_out_loss:.5}"
                ));
            },
        )?;
        say(format!("trained on {} positions", trained.positions));
        Ok(trained.network.to_bytes())
    })
}
