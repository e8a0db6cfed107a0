//! Flags that several subcommands share.

use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};
use twofold_rules::{AnyPosition, Leap, Size, TscStart, Variant};

/// Which game to play.
#[derive(clap::Args)]
pub struct GameArguments {
    /// chess, chess960, tsc, symchess, or symchess-central, -trenholme, -i, -ii or -fil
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
        let Some(unicorn) = self.unicorn else { return Ok(variant) };
        ensure!(variant.size() == Size::Ten, "--unicorn needs a Symchess variant, not {variant}");
        Ok(variant.with_unicorn(unicorn))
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
        let implied = match &self.fen {
            Some(fen) => variant_implied_by(fen),
            None if self.position.is_some() => Variant::TSC,
            None => Variant::SYMCHESS,
        };
        let variant = self.game.variant_or(implied)?;
        match (&self.fen, self.position) {
            (Some(fen), _) => read_fen(variant, fen),
            (None, Some(start)) if variant == Variant::TSC => Ok(start.position()),
            (None, Some(_)) => bail!("--position numbers the starts of tsc, not of {variant}"),
            (None, None) => Ok(variant.start()),
        }
    }
}

/// Chess for a FEN of eight ranks, otherwise Symchess.
pub fn variant_implied_by(fen: &str) -> Variant {
    let is_eight = fen.split('/').count() <= usize::from(Size::Eight.width());
    if is_eight { Variant::CHESS } else { Variant::SYMCHESS }
}

/// Reads a FEN, with a notice on standard error for each repair.
pub fn read_fen(variant: Variant, fen: &str) -> Result<AnyPosition> {
    let (position, repairs) = AnyPosition::from_fen_with_repairs(variant, fen)
        .with_context(|| format!("cannot read the FEN as {variant}"))?;
    for repair in repairs {
        writeln!(io::stderr(), "note: {repair}")?;
    }
    Ok(position)
}

pub fn parse_tsc_start(text: &str) -> Result<TscStart, String> {
    let start = text.parse().ok().and_then(TscStart::new);
    start.ok_or_else(|| format!("the starts are numbered from 1 to {}", TscStart::COUNT))
}
