//! The flags of `twofold analyze`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use twofold_analysis::Settings;
use twofold_engine::{Limits, Tablebases};
use twofold_rules::pgn::Defaults;
use twofold_rules::{AnyPosition, Ranks};

use crate::arguments::{PositionArguments, parse_ranks, read_fen};

const SINGLE_POSITION_TIME: Duration = Duration::from_secs(2);
const NODES_IN_FILES: u64 = 200_000;

#[derive(clap::Args)]
#[command(after_help = "\
Without a limit, a single position gets 2 seconds and each position of a file 200000 nodes.
Scores are from White's side. With a file, --variant, --unicorn, --fen and --position apply to
games that do not say otherwise.

Examples:
  twofold analyze --variant symchess --multipv 3
  twofold analyze \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\" --depth 12
  twofold analyze game.pgn --graph game.svg > annotated.pgn
  twofold analyze suite.epd --movetime 1000 --json")]
pub struct Arguments {
    /// PGN or EPD files, - for standard input, or a FEN
    #[arg(value_name = "INPUT")]
    pub(super) inputs: Vec<PathBuf>,

    #[command(flatten)]
    pub(super) start: PositionArguments,

    /// Whether ten ranks count from 0, as in XBoard, or from 1, in the input and the output
    #[arg(long, value_name = "0|1", value_parser = parse_ranks)]
    pub(super) ranks: Option<Ranks>,

    /// Count them so in the output only [default: 0 in PGN, otherwise 1]
    #[arg(long, value_name = "0|1", value_parser = parse_ranks)]
    pub(super) output_ranks: Option<Ranks>,

    /// Analyse only this game of a PGN file, counting from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(super) game: Option<u64>,

    /// Search each position to this many plies
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// Search this many nodes in each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// How many of the best lines to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    multipv: u16,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub(super) threads: Option<u16>,

    /// The hash table of each search, in megabytes [default: 64 for one position, 16 in files]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    hash: Option<u32>,

    /// Folders of Syzygy tablebases for the 8x8 games, separated as in PATH
    #[arg(long, value_name = "FOLDERS", alias = "syzygy-path")]
    syzygy: Option<String>,

    /// Write one line of JSON for each game or position
    #[arg(long)]
    pub(super) json: bool,

    /// Draw the scores of the first game, or of --game, into this SVG file
    #[arg(long, value_name = "FILE")]
    pub(super) graph: Option<PathBuf>,
}

impl Arguments {
    /// The position to analyse, unless the input is files.
    pub(super) fn single_position(&self, defaults: &Defaults) -> Result<Option<AnyPosition>> {
        let words: Vec<_> = self.inputs.iter().map(|input| input.to_string_lossy()).collect();
        // A FEN without quotes arrives as several arguments.
        let fen = words.join(" ");
        match self.inputs.first() {
            None => defaults.start.clone().map_or_else(|| self.start.resolve(), Ok).map(Some),
            Some(first) if !first.exists() && looks_like_fen(&fen) => {
                ensure!(defaults.start.is_none(), "give a FEN, --fen or --position, but only one");
                read_fen(defaults, &fen).map(Some)
            }
            Some(_) => Ok(None),
        }
    }

    pub(super) fn settings(&self, is_single_position: bool) -> Result<Settings> {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.move_time = self.movetime.map(|time| Duration::from_millis(time.into()));
        match (limits.is_unlimited(), is_single_position) {
            (true, true) => limits.move_time = Some(SINGLE_POSITION_TIME),
            (true, false) => limits.nodes = Some(NODES_IN_FILES),
            (false, _) => {}
        }
        let mut settings = Settings::new(limits);
        settings.lines = self.multipv.into();
        settings.hash_megabytes =
            self.hash.unwrap_or(if is_single_position { 64 } else { 16 }) as usize;
        let tablebases = self.syzygy.as_deref().map(Tablebases::open).transpose();
        settings.tablebases = tablebases.context("cannot use --syzygy")?.map(Arc::new);
        Ok(settings)
    }
}

/// A FEN with a mistake in it should get the error of a FEN, and not that of a missing file.
fn looks_like_fen(text: &str) -> bool {
    let board = text.split_whitespace().next().unwrap_or_default();
    let is_rank = |rank: &str| !rank.is_empty() && rank.chars().all(char::is_alphanumeric);
    board.split('/').count() >= 6 && board.split('/').all(is_rank)
}
