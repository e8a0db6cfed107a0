//! `twofold spsa` and `screen`. Only a build with the `tuning` feature can run them.

#[cfg(feature = "tuning")]
mod run;

use std::path::PathBuf;

use twofold_matches::TimeControl;
use twofold_rules::Variant;

#[cfg(feature = "tuning")]
pub use run::{screen, spsa};
#[cfg(not(feature = "tuning"))]
pub use {refuse as screen, refuse as spsa};

#[derive(clap::Args)]
#[cfg_attr(not(feature = "tuning"), allow(dead_code, reason = "the flags are still shown"))]
pub struct SpsaArguments {
    /// The parameters to tune [default: all]
    #[arg(value_name = "PARAMETER")]
    names: Vec<String>,

    /// Print the parameters as OpenBench's SPSA input, and play nothing
    #[arg(long)]
    list: bool,

    /// The game to play; the parameters of its board are tuned. With --list the default is chess,
    /// since OpenBench plays only on 8x8
    #[arg(
        long,
        value_name = "NAME",
        default_value_t = Variant::SYMCHESS,
        default_value_if("list", "true", "chess")
    )]
    variant: Variant,

    /// Where the run is kept; if it exists, the run goes on
    #[arg(long, value_name = "FILE", default_value = "twofold.spsa")]
    state: PathBuf,

    #[command(flatten)]
    length: Length,
}

#[derive(clap::Args)]
#[cfg_attr(not(feature = "tuning"), allow(dead_code, reason = "the flags are still shown"))]
pub struct ScreenArguments {
    /// NAME=NEW, or NAME=OLD,NEW; `spsa --list` shows the names
    #[arg(required = true, value_name = "CHANGE")]
    changes: Vec<String>,

    /// The game to play; the parameters of its board are changed
    #[arg(long, value_name = "NAME", default_value_t = Variant::SYMCHESS)]
    variant: Variant,

    /// Where the match is kept; if it exists, the match goes on
    #[arg(long, value_name = "FILE", default_value = "twofold.screen")]
    state: PathBuf,

    #[command(flatten)]
    length: Length,
}

#[derive(clap::Args)]
#[cfg_attr(not(feature = "tuning"), allow(dead_code, reason = "the flags are still shown"))]
struct Length {
    /// The length of the whole run, in pairs of games
    #[arg(long, value_name = "N", default_value_t = 5_000)]
    pairs: u64,

    /// The nodes for each move
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    nodes: u64,

    /// A clock in place of nodes, such as 1+0.01
    #[arg(long, value_name = "TIME", conflicts_with = "nodes")]
    tc: Option<TimeControl>,

    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[cfg(not(feature = "tuning"))]
pub fn refuse(_: impl clap::Args) -> anyhow::Result<()> {
    anyhow::bail!(
        "this build's search parameters are constants; make one that can change them with \
         `cargo build --release --features tuning`"
    )
}
