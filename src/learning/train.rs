//! `twofold train`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use twofold_eval::network::Network;
use twofold_learning::{
    Corpus, Distillation, Epoch, Origin, Teacher, TeacherError, TeacherOrigin, TeacherTraining,
    Training,
};

use super::{Files, network_for, parse_share, playing, say, weights_for};

/// A residual network learns from few games, which would not fill a wider one.
const RESIDUAL_WIDTH: usize = 128;
const LEARNING_RATE: f32 = 0.002;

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

    /// Make only that teacher, to keep. --from names an earlier teacher, or a network to build on
    #[arg(long, group = "taught", conflicts_with_all = ["weights", "attacks", "rehearsals", "weight_decay"])]
    as_teacher: bool,

    /// Learn a kept teacher's or a network's scores of positions near the games instead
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

    /// The first step size [default: 0.002, or 0.0005 with --as-teacher]
    #[arg(long, value_name = "RATE", value_parser = parse_share)]
    learning_rate: Option<f32>,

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
    arguments.files.learn(|corpus| match arguments.as_teacher {
        true => Ok(arguments.train_teacher(corpus)?.to_bytes()),
        false => Ok(arguments.train(corpus)?.to_bytes()),
    })
}

/// What a file that has been trained holds.
enum Learnt {
    Network(Box<Network>),
    Teacher(Box<Teacher>),
}

impl Learnt {
    fn open(path: &Path, corpus: &Corpus) -> Result<Self> {
        match Teacher::open(path, corpus) {
            Err(TeacherError::NotATeacher) => {
                Ok(Self::Network(network_for(corpus.size(), path)?.into()))
            }
            teacher => {
                teacher.map(Box::new).map(Self::Teacher).with_context(|| path.display().to_string())
            }
        }
    }
}

fn report(epoch: Epoch) {
    let Epoch { number, is_teachers, training_loss, held_out_loss, .. } = epoch;
    let whose = if is_teachers { "teacher's " } else { "" };
    say(&format!("{whose}epoch {number}: loss {training_loss:.5}, held out {held_out_loss:.5}"));
}

impl Arguments {
    /// What --from names, for the leaps of the games.
    fn predecessor(&self, corpus: &Corpus) -> Result<Option<Learnt>> {
        let Some(path) = &self.from else { return Ok(None) };
        Ok(Some(match Learnt::open(path, corpus)? {
            Learnt::Network(network) => Learnt::Network(network.adapted_to(corpus.leaps()).into()),
            teacher => teacher,
        }))
    }

    fn train_teacher(&self, corpus: &Corpus) -> Result<Teacher> {
        let predecessor = self.predecessor(corpus)?;
        let usual = TeacherTraining::new(match &predecessor {
            Some(Learnt::Teacher(teacher)) => TeacherOrigin::Teacher(teacher),
            Some(Learnt::Network(network)) if network.base().is_none() => {
                TeacherOrigin::Network(network)
            }
            Some(_) => {
                bail!("a teacher cannot build on a network that corrects the hand evaluation")
            }
            None => TeacherOrigin::Scratch,
        });
        let training = TeacherTraining {
            width: self.width.unwrap_or(usual.width),
            epochs: self.epochs,
            learning_rate: self.learning_rate.unwrap_or(usual.learning_rate),
            seed: self.seed,
            ..usual
        };
        Ok(training.run(corpus, self.foresight, report)?)
    }

    fn train(&self, corpus: &Corpus) -> Result<Network> {
        let size = corpus.size();
        let predecessor = match self.predecessor(corpus)? {
            Some(Learnt::Network(network)) => Some(*network),
            Some(Learnt::Teacher(_)) => bail!(
                "--from names a teacher: learn from it with --teacher, or train it with --as-teacher"
            ),
            None => None,
        };
        let (teacher, evaluator);
        let taught =
            match self.teacher.as_deref().map(|path| Learnt::open(path, corpus)).transpose()? {
                Some(Learnt::Teacher(kept)) => {
                    teacher = kept;
                    Some(Distillation::Teacher(&teacher))
                }
                Some(Learnt::Network(network)) => {
                    evaluator = playing(*network);
                    Some(Distillation::From(&evaluator))
                }
                None => None,
            };
        let base = self.weights.as_deref().map(|path| weights_for(size, Some(path))).transpose()?;
        let (origin, usual_width) = match (&predecessor, &base) {
            (Some(network), _) => (Origin::Network(network), network.width().next_multiple_of(128)),
            (None, Some(base)) => (Origin::Residual(base), RESIDUAL_WIDTH),
            (None, None) => (Origin::Scratch, Network::built_in(size).width()),
        };
        let is_new = matches!(origin, Origin::Scratch);
        let fitted = (self.distil || is_new).then_some(Distillation::Fitted);
        let distillation = taught.or(fitted);
        ensure!(
            distillation.is_none() || origin.base().is_none(),
            "a network that corrects the hand evaluation takes no --teacher or --distil"
        );
        let training = Training {
            origin,
            distillation,
            epochs: self.epochs,
            foresight: self.foresight,
            learning_rate: self.learning_rate.unwrap_or(LEARNING_RATE),
            weight_decay: self.weight_decay.unwrap_or(distillation.map_or(1.0, |_| 0.02)),
            seed: self.seed,
            width: self.width.unwrap_or(usual_width),
            rehearsals: self.rehearsals.into(),
            attacks: self.attacks || is_new,
        };
        let trained = training.run(corpus, report)?;
        say(&format!("trained on {} positions", trained.positions));
        Ok(trained.network)
    }
}
