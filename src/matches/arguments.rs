//! The flags of `twofold match`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgGroup, value_parser};
use twofold_matches::{Shard, TimeControl};
use twofold_rules::Ranks;

use super::engine_words::EngineWords;
use crate::arguments::Overwrite;
use crate::arguments::{PositionArguments, parse_ranks};
use crate::source::ReadingArguments;

const EXAMPLES: &str = "\
Examples:
  twofold match --variant tsc --engine name=Twofold --engine cmd=stockfish --tc 5+0.05
  twofold match --engine cmd=./new --engine cmd=./old --sprt elo0=0 elo1=5 --pgn test.pgn
  twofold match --merge part-*.journal --pgn all.pgn

The single-dash flags of Cute Chess and fastchess work too:
  twofold match -engine cmd=./new -engine cmd=./old -each tc=10+0.1 -rounds 100 -repeat \\
    -openings file=book.epd order=random -pgnout games.pgn";

/// The flags that make no sense with `--merge`.
#[rustfmt::skip]
const PLAYING_FLAGS: [&str; 32] = [
    "variant", "unicorn", "fen", "position", "engine", "each", "tc", "movetime", "depth", "nodes",
    "timeout", "games", "gauntlet", "concurrency", "shard", "openings", "book", "plies", "seed",
    "shuffle", "list_openings", "resign", "draw", "max_moves", "journal", "resume", "ranks",
    "overrule", "wait", "first_opening", "append", "pgn_style",
];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group(ArgGroup::new("files").args(["pgn", "journal"]).multiple(true)))]
pub struct Arguments {
    #[command(flatten)]
    pub(super) start: PositionArguments,

    #[command(flatten)]
    pub(super) engines: EngineWords,

    /// Words that apply to every engine, such as option.Hash=64
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    pub(super) each: Vec<String>,

    /// Like --each, but these words override an engine's own
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    pub(super) overrule: Vec<String>,

    /// The clock, as [MOVES/]SECONDS[+INCREMENT] [default without other limits: 2+0.02]
    #[arg(long, value_name = "TIME", help_heading = "Limits")]
    pub(super) tc: Option<TimeControl>,

    /// A fixed time for each move, in milliseconds
    #[arg(long, value_name = "MS", conflicts_with = "tc", help_heading = "Limits")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(super) movetime: Option<u32>,

    /// The greatest depth of each search
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub(super) depth: Option<u32>,

    /// The most nodes of each search
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub(super) nodes: Option<u64>,

    /// How long an engine may take to get ready, or for a move with no time limit
    #[arg(long, value_name = "SECONDS", default_value_t = 60, help_heading = "Limits")]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub(super) timeout: u32,

    /// The games of each pairing [default: 48, or with --sprt as many as it needs]
    #[arg(long, value_name = "N", help_heading = "Games")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(super) games: Option<u32>,

    /// Let the first engine play each other one, instead of all playing all
    #[arg(long, help_heading = "Games")]
    pub(super) gauntlet: bool,

    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Games")]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    pub(super) concurrency: u16,

    /// A pause between games, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0, help_heading = "Games")]
    pub(super) wait: u32,

    /// Stop once a sequential test decides: elo0= elo1= [alpha=0.05 beta=0.05 model=normalized]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., help_heading = "Games")]
    pub(super) sprt: Option<Vec<String>>,

    /// Play only the I-th of N parts of the match
    #[arg(long, value_name = "I/N", requires = "files", help_heading = "Games")]
    pub(super) shard: Option<Shard>,

    /// Take the openings from a PGN or EPD file, instead of drawing balanced random lines
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    #[arg(conflicts_with_all = ["book", "fen", "position"])]
    pub(super) openings: Option<PathBuf>,

    #[command(flatten, next_help_heading = "Openings")]
    pub(super) reading: ReadingArguments,

    /// Draw the openings from a book file, or from "built-in"
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    pub(super) book: Option<PathBuf>,

    /// The length of an opening, in half-moves [default: 8, or all of a PGN game]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    #[arg(value_parser = value_parser!(u16).range(..=1000))]
    pub(super) plies: Option<u16>,

    /// Another seed gives other openings
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Openings")]
    pub(super) seed: u64,

    /// Play the openings of a file in a random order
    #[arg(long, requires = "openings", help_heading = "Openings")]
    pub(super) shuffle: bool,

    /// Begin with the N-th opening of a file
    #[arg(long, value_name = "N", requires = "openings", help_heading = "Openings")]
    pub(super) first_opening: Option<NonZeroUsize>,

    /// Play nothing: print the position after each pair's opening, as a FEN
    #[arg(long, conflicts_with_all = ["files", "json", "sprt"], help_heading = "Openings")]
    pub(super) list_openings: bool,

    /// End lost games: [movecount=3 score=600 twosided=false]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0.., help_heading = "Adjudication")]
    pub(super) resign: Option<Vec<String>>,

    /// End drawn games: [movenumber=40 movecount=8 score=10]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0.., help_heading = "Adjudication")]
    pub(super) draw: Option<Vec<String>>,

    /// Draw any game after this many moves of each side
    #[arg(long, value_name = "N", help_heading = "Adjudication")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(super) max_moves: Option<u32>,

    /// Write the games to this file
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    pub(super) pgn: Option<PathBuf>,

    /// The file that --resume and --merge read [default: the PGN's name plus .journal]
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    pub(super) journal: Option<PathBuf>,

    /// Go on with the match that the same command began
    #[arg(long, requires = "files", conflicts_with = "overwrite", help_heading = "Results")]
    pub(super) resume: bool,

    #[command(flatten, next_help_heading = "Results")]
    pub(super) overwrite: Overwrite,

    /// Add the games to those in the PGN, and keep no journal
    #[arg(long, requires = "pgn", help_heading = "Results")]
    #[arg(conflicts_with_all = ["journal", "resume", "overwrite", "shard"])]
    pub(super) append: bool,

    /// What the PGN says: event= site=, and min= timeleft= nodes= seldepth= nps= hashfull= tbhits=
    /// with true or false
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., help_heading = "Results")]
    pub(super) pgn_style: Vec<String>,

    /// The number of the first of ten ranks in the PGN: 0 for XBoard, 1 as the inventor has it
    #[arg(long, value_name = "0|1", default_value = "0", help_heading = "Results")]
    #[arg(value_parser = parse_ranks)]
    pub(super) ranks: Ranks,

    /// Print the result as JSON
    #[arg(long, help_heading = "Results")]
    pub(super) json: bool,

    /// Play nothing: give the joint result of these journals, and with --pgn their games
    #[arg(long, value_name = "JOURNAL", num_args = 1.., help_heading = "Results")]
    #[arg(conflicts_with_all = PLAYING_FLAGS)]
    pub(super) merge: Vec<PathBuf>,
}
