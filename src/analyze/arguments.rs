//! The flags of `twofold analyze`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use twofold_analysis::Settings;
use twofold_engine::{Limits, MateSolver};
use twofold_rules::pgn::Defaults;
use twofold_rules::{AnyPosition, Game, Ranks};
use twofold_tablebase::{Syzygy, Tables};

use super::mate::Problem;
use crate::arguments::Overwrite;
use crate::arguments::{PositionArguments, parse_ranks, play_moves, read_fen};
use crate::source::ReadingArguments;

const SINGLE_POSITION_TIME: Duration = Duration::from_secs(2);
/// A few seconds. Without a bound, the proof of a long mate could take years.
const NODES_FOR_DIRECT_MATE: u64 = 20_000_000;

#[derive(clap::Args)]
#[command(after_help = "\
Without a limit, a single position gets 2 seconds and each position of a file 160000 nodes.
Scores are from White's side. With a file, --variant, --unicorn, --fen and --position apply to
games that do not say otherwise.

Examples:
  twofold analyze --variant symchess --multipv 3
  twofold analyze \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\" --depth 12
  twofold analyze --variant tsc --moves \"e4 e5\"
  twofold analyze \"kbK5/pp6/1P6/8/8/8/8/R7 w\" --mate 2
  twofold analyze game.pgn --html game.html > annotated.pgn
  twofold analyze suite.epd --movetime 1000 --json")]
pub struct Arguments {
    /// PGN or EPD files, - for standard input, or a FEN
    #[arg(value_name = "INPUT")]
    pub(super) inputs: Vec<PathBuf>,

    #[command(flatten)]
    pub(super) start: PositionArguments,

    #[command(flatten)]
    pub(super) reading: ReadingArguments,

    /// Moves to play first, in SAN or coordinates
    #[arg(long, value_name = "MOVES", num_args = 1..)]
    moves: Vec<String>,

    /// List every key of a mate in N moves, with the defences and their answers
    #[arg(
        long,
        value_name = "N",
        value_parser = value_parser!(u32).range(1..=i64::from(MateSolver::MAX_MOVES)),
        conflicts_with_all = ["multipv", "graph", "html"],
    )]
    mate: Option<u32>,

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

    /// The folder of Twofold's own endgame tables [default: where `twofold tables` keeps them]
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,

    /// Folders of Syzygy tablebases for the 8x8 games, separated as in PATH
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<String>,

    /// Write one line of JSON for each game or position
    #[arg(long)]
    pub(super) json: bool,

    /// Draw the scores of the first game, or of --game, into this SVG file
    #[arg(long, value_name = "FILE")]
    pub(super) graph: Option<PathBuf>,

    /// Write the review of the first game, or of --game, as a web page that replays it
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,

    #[command(flatten)]
    pub(super) overwrite: Overwrite,
}

impl Arguments {
    /// The position to analyse with the moves that led to it, unless the input is files.
    pub(super) fn single_position(&self, defaults: &Defaults) -> Result<Option<Game>> {
        let start = self.single_start(defaults)?;
        ensure!(start.is_some() || self.moves.is_empty(), "--moves needs a position, not a file");
        let ranks = self.ranks.unwrap_or(Ranks::FromOne);
        start.map(|start| play_moves(start, &self.moves, ranks)).transpose()
    }

    /// The first flag that only a PGN file can satisfy.
    pub(super) fn flag_for_games(&self) -> Option<&'static str> {
        let flags = [
            ("--graph", self.graph.is_some()),
            ("--html", self.html.is_some()),
            ("--game", self.game.is_some()),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    pub(super) fn problem(&self) -> Option<Problem> {
        self.mate.map(|within| Problem { within, limits: self.given_limits() })
    }

    /// The limits for a line of a suite that has `dm`.
    pub(super) fn direct_mate_limits(&self) -> Limits {
        let mut limits = self.given_limits();
        if limits.move_time.is_none() {
            limits.nodes.get_or_insert(NODES_FOR_DIRECT_MATE);
        }
        limits
    }

    fn single_start(&self, defaults: &Defaults) -> Result<Option<AnyPosition>> {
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

    fn given_limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.move_time = self.movetime.map(|time| Duration::from_millis(time.into()));
        limits
    }

    pub(super) fn settings(&self, is_single_position: bool) -> Result<Settings> {
        let mut limits = self.given_limits();
        match (limits.is_unlimited(), is_single_position) {
            (true, true) => limits.move_time = Some(SINGLE_POSITION_TIME),
            (true, false) => limits.nodes = Some(Settings::REVIEW_NODES),
            (false, _) => {}
        }
        let mut settings = Settings::new(limits);
        settings.multi_pv = self.multipv.into();
        settings.hash_megabytes =
            self.hash.unwrap_or(if is_single_position { 64 } else { 16 }) as usize;
        let syzygy = self.syzygy.as_deref().map(Syzygy::open).transpose();
        settings.endings.syzygy = syzygy.context("cannot use --syzygy")?.map(Arc::new);
        let own = self.tables.as_deref().map_or_else(|| Ok(Tables::open_default()), Tables::open);
        settings.endings.own = Arc::new(own.context("cannot use --tables")?);
        Ok(settings)
    }
}

/// A FEN with a mistake in it should get the error of a FEN, and not that of a missing file.
fn looks_like_fen(text: &str) -> bool {
    let board = text.split_whitespace().next().unwrap_or_default();
    let is_rank = |rank: &str| !rank.is_empty() && rank.chars().all(char::is_alphanumeric);
    board.split('/').count() >= 6 && board.split('/').all(is_rank)
}
