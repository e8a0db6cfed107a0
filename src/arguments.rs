//! Flags that several subcommands share.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use twofold_files::{Kind, NewFile, check_output};
use twofold_rules::pgn::{Defaults, move_number};
use twofold_rules::{AnyPosition, Design, Game, Leap, Ranks, Size, TscStart, Variant};

/// The flag of every command that writes a file.
#[derive(clap::Args, Clone, Copy)]
pub struct Overwrite {
    /// Replace the output file even if it holds something else
    #[arg(long, visible_alias = "force", overrides_with = "overwrite", global = true)]
    pub overwrite: bool,
}

impl Overwrite {
    pub fn check(self, path: &Path, kind: Kind, inputs: &[PathBuf]) -> Result<NewFile> {
        check_output(path, kind, inputs, self.overwrite)
    }
}

/// Which game to play.
#[derive(clap::Args)]
pub struct GameArguments {
    /// chess, chess960, tsc, symchess, symchess-central, -trenholme, -i, -ii, -fil or -super, or a variant file's
    #[arg(long, value_name = "NAME")]
    pub variant: Option<Variant>,

    /// Another move for the Unicorn, in Betza leaper atoms (W F D N A H C Z G K)
    #[arg(long, value_name = "BETZA")]
    pub unicorn: Option<Leap>,
}

impl GameArguments {
    /// The chosen variant, or `default`, with the chosen Unicorn.
    pub fn variant_or(&self, default: Variant) -> Result<Variant> {
        let variant = self.variant.unwrap_or(default);
        check_unicorn(self.unicorn, variant)?;
        Ok(match self.unicorn {
            Some(unicorn) if variant.is_built_in() => variant.with_unicorn(unicorn),
            Some(unicorn) => Design { unicorn, ..variant.design() }.build().context("--unicorn")?,
            None => variant,
        })
    }
}

/// Which game to play, and from where.
#[derive(clap::Args)]
pub struct PositionArguments {
    #[command(flatten)]
    pub game: GameArguments,

    /// The position, as a FEN
    #[arg(long)]
    pub fen: Option<String>,

    /// The number of a Total Symmetry Chess start, from 1 to 24
    #[arg(long, value_name = "N", value_parser = parse_tsc_start, conflicts_with = "fen")]
    pub position: Option<TscStart>,
}

impl PositionArguments {
    /// The chosen position. Without `--variant` the game is what the other flags imply, or Symchess.
    pub fn resolve(&self) -> Result<AnyPosition> {
        match self.defaults(None)?.start {
            Some(start) => Ok(start),
            None => Ok(self.game.variant_or(Variant::SYMCHESS)?.start()),
        }
    }

    /// What the flags say about the games of a file that do not say it themselves.
    pub fn defaults(&self, ranks: Option<Ranks>) -> Result<Defaults> {
        let mut defaults = Defaults::default();
        defaults.variant =
            self.game.variant.map(|variant| self.game.variant_or(variant)).transpose()?;
        (defaults.unicorn, defaults.ranks) = (self.game.unicorn, ranks);
        defaults.start = match (&self.fen, self.position) {
            (Some(fen), _) => Some(read_fen(&defaults, fen)?),
            (None, Some(start)) => match self.game.variant_or(Variant::TSC)? {
                Variant::TSC => Some(start.position()),
                other => bail!("--position numbers the starts of tsc, not of {other}"),
            },
            (None, None) => None,
        };
        Ok(defaults)
    }
}

/// Reads a FEN as one from a file would be read, with a notice on standard error for each repair.
pub fn read_fen(defaults: &Defaults, fen: &str) -> Result<AnyPosition> {
    let (position, repairs) = defaults.read_fen(fen)?;
    check_unicorn(defaults.unicorn, position.variant())?;
    repairs.iter().try_for_each(|repair| writeln!(io::stderr(), "note: {repair}"))?;
    Ok(position)
}

/// Plays the words of `--moves`, with or without move numbers.
pub fn play_moves(start: AnyPosition, words: &[String], ranks: Ranks) -> Result<Game> {
    let mut game = Game::new(start);
    let words = words.iter().flat_map(|word| word.split_whitespace());
    for text in words.filter_map(|word| word.rsplit('.').next()).filter(|text| !text.is_empty()) {
        let position = game.position();
        let place =
            || format!("--moves, at move {} of {}", move_number(position), position.variant());
        game.play(position.parse_move(text, ranks).with_context(place)?);
    }
    Ok(game)
}

fn check_unicorn(unicorn: Option<Leap>, variant: Variant) -> Result<()> {
    let fits = unicorn.is_none() || variant.size() == Size::Ten;
    ensure!(fits, "--unicorn needs a Symchess variant, not {variant}");
    Ok(())
}

pub fn parse_tsc_start(text: &str) -> Result<TscStart, String> {
    let start = text.parse().ok().and_then(TscStart::new);
    start.ok_or_else(|| format!("the starts are numbered from 1 to {}", TscStart::COUNT))
}

pub fn parse_ranks(text: &str) -> Result<Ranks, &'static str> {
    match text {
        "0" => Ok(Ranks::FromZero),
        "1" => Ok(Ranks::FromOne),
        _ => Err("ranks count from 0 or from 1"),
    }
}

/// The value of `--threads`, or the number of cores.
pub fn thread_count(flag: Option<u16>) -> usize {
    flag.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
}
