//! The flags of `twofold match`, and what they stand for.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{ArgGroup, value_parser};
use twofold_book::Book;
use twofold_matches::{
    DrawRule, Entrant, Existing, Files, Match, Openings, PgnStyle, ResignRule, Shard, Sprt,
    TimeControl,
};
use twofold_rules::Ranks;

use super::engine_words::EngineWords;
use crate::arguments::{PositionArguments, parse_ranks};

/// Two games from each of the 24 starts of Total Symmetry Chess.
const USUAL_GAMES: u32 = 48;
pub(super) const USUAL_PLIES: u16 = 8;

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
    start: PositionArguments,

    #[command(flatten)]
    engines: EngineWords,

    /// Words that apply to every engine, such as option.Hash=64
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,

    /// Like --each, but these words override an engine's own
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    overrule: Vec<String>,

    /// The clock, as [MOVES/]SECONDS[+INCREMENT] [default without other limits: 2+0.02]
    #[arg(long, value_name = "TIME", help_heading = "Limits")]
    tc: Option<TimeControl>,

    /// A fixed time for each move, in milliseconds
    #[arg(long, value_name = "MS", conflicts_with = "tc", help_heading = "Limits")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// The greatest depth of each search
    #[arg(long, value_name = "N", help_heading = "Limits")]
    depth: Option<u32>,

    /// The most nodes of each search
    #[arg(long, value_name = "N", help_heading = "Limits")]
    nodes: Option<u64>,

    /// How long an engine may take to get ready, or for a move with no time limit
    #[arg(long, value_name = "SECONDS", default_value_t = 60, help_heading = "Limits")]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    timeout: u32,

    /// The games of each pairing [default: 48, or with --sprt as many as it needs]
    #[arg(long, value_name = "N", help_heading = "Games")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,

    /// Let the first engine play each other one, instead of all playing all
    #[arg(long, help_heading = "Games")]
    gauntlet: bool,

    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Games")]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,

    /// A pause between games, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0, help_heading = "Games")]
    wait: u32,

    /// Stop once a sequential test decides: elo0= elo1= [alpha=0.05 beta=0.05 model=normalized]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., help_heading = "Games")]
    sprt: Option<Vec<String>>,

    /// Play only the I-th of N parts of the match
    #[arg(long, value_name = "I/N", requires = "files", help_heading = "Games")]
    shard: Option<Shard>,

    /// Take the openings from a PGN or EPD file, instead of drawing balanced random lines
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    #[arg(conflicts_with_all = ["book", "fen", "position"])]
    openings: Option<PathBuf>,

    /// Draw the openings from a book file, or from "built-in"
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    book: Option<PathBuf>,

    /// The length of an opening, in half-moves [default: 8, or all of a PGN game]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    #[arg(value_parser = value_parser!(u16).range(..=1000))]
    plies: Option<u16>,

    /// Another seed gives other openings
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Openings")]
    seed: u64,

    /// Play the openings of a file in a random order
    #[arg(long, requires = "openings", help_heading = "Openings")]
    shuffle: bool,

    /// Begin with the N-th opening of a file
    #[arg(long, value_name = "N", requires = "openings", help_heading = "Openings")]
    first_opening: Option<NonZeroUsize>,

    /// Play nothing: print the position after each pair's opening, as a FEN
    #[arg(long, conflicts_with_all = ["files", "json", "sprt"], help_heading = "Openings")]
    pub(super) list_openings: bool,

    /// End lost games: [movecount=3 score=600 twosided=false]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0.., help_heading = "Adjudication")]
    resign: Option<Vec<String>>,

    /// End drawn games: [movenumber=40 movecount=8 score=10]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0.., help_heading = "Adjudication")]
    draw: Option<Vec<String>>,

    /// Draw any game after this many moves of each side
    #[arg(long, value_name = "N", help_heading = "Adjudication")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    max_moves: Option<u32>,

    /// Write the games to this file
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    pgn: Option<PathBuf>,

    /// The file that --resume and --merge read [default: the PGN's name plus .journal]
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    journal: Option<PathBuf>,

    /// Go on with the match that the same command began
    #[arg(long, requires = "files", conflicts_with = "overwrite", help_heading = "Results")]
    resume: bool,

    /// Replace the PGN and the journal if they exist
    #[arg(long, requires = "files", help_heading = "Results")]
    overwrite: bool,

    /// Add the games to those in the PGN, and keep no journal
    #[arg(long, requires = "pgn", help_heading = "Results")]
    #[arg(conflicts_with_all = ["journal", "resume", "overwrite", "shard"])]
    append: bool,

    /// What the PGN says: event= site=, and min= timeleft= nodes= seldepth= nps= hashfull= tbhits=
    /// with true or false
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., help_heading = "Results")]
    pgn_style: Vec<String>,

    /// The number of the first of ten ranks in the PGN: 0 for XBoard, 1 as the inventor has it
    #[arg(long, value_name = "0|1", default_value = "0", help_heading = "Results")]
    #[arg(value_parser = parse_ranks)]
    ranks: Ranks,

    /// Print the result as JSON
    #[arg(long, help_heading = "Results")]
    pub(super) json: bool,

    /// Play nothing: give the joint result of these journals, and with --pgn their games
    #[arg(long, value_name = "JOURNAL", num_args = 1.., help_heading = "Results")]
    #[arg(conflicts_with_all = PLAYING_FLAGS)]
    pub(super) merge: Vec<PathBuf>,
}

impl Arguments {
    pub(super) fn to_match(&self) -> Result<Match> {
        let mut contest = Match::new(self.entrants()?, self.openings()?);
        contest.games = self.games();
        contest.is_gauntlet = self.gauntlet;
        contest.shard = self.shard.unwrap_or(Shard::WHOLE);
        contest.concurrency = self.concurrency.into();
        let rules = &mut contest.adjudication;
        rules.resign =
            self.resign.as_deref().map(ResignRule::from_words).transpose().context("--resign")?;
        rules.draw =
            self.draw.as_deref().map(DrawRule::from_words).transpose().context("--draw")?;
        rules.max_moves = self.max_moves;
        contest.sprt = self.sprt()?;
        contest.patience = Duration::from_secs(self.timeout.into());
        contest.files = self.files();
        contest.ranks = self.ranks;
        contest.pgn_style = PgnStyle::from_words(&self.pgn_style).context("the PGN's style")?;
        contest.pause = Duration::from_millis(self.wait.into());
        Ok(contest)
    }

    pub(super) fn games(&self) -> u32 {
        self.games.unwrap_or(if self.sprt.is_some() { Sprt::ENOUGH_GAMES } else { USUAL_GAMES })
    }

    pub(super) fn sprt(&self) -> Result<Option<Sprt>> {
        self.sprt.as_deref().map(Sprt::from_words).transpose().context("--sprt")
    }

    pub(super) fn files(&self) -> Files {
        let mut files = Files::default();
        (files.pgn, files.journal) = (self.pgn.clone(), self.journal.clone());
        files.is_appending = self.append;
        files.existing = match (self.resume, self.overwrite) {
            (true, _) => Existing::Resume,
            (_, true) => Existing::Overwrite,
            _ => Existing::Refuse,
        };
        files
    }

    /// The engines that were described, after as many Twofolds as it takes to make two.
    fn entrants(&self) -> Result<Vec<Entrant>> {
        let limits = [
            self.tc.map(|control| format!("tc={control}")),
            self.movetime.map(|time| format!("st={}", f64::from(time) / 1000.0)),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
        ];
        let shared: Vec<String> = limits.into_iter().flatten().chain(self.each.clone()).collect();
        let twofolds = vec![Vec::new(); 2_usize.saturating_sub(self.engines.0.len())];
        let describe = |own: &Vec<String>| {
            Ok(Entrant::from_words(&[&shared[..], own, &self.overrule].concat())?)
        };
        twofolds.iter().chain(&self.engines.0).map(describe).collect()
    }

    pub(super) fn openings(&self) -> Result<Openings> {
        let start = self.start.resolve()?;
        let variant = start.variant();
        if let Some(path) = &self.openings {
            let (plies, shuffle) = (self.plies.map(usize::from), self.shuffle.then_some(self.seed));
            let openings = Openings::from_file(path, variant, plies, shuffle)?;
            return Ok(match self.first_opening {
                Some(number) => openings.skip(number.get() - 1),
                None => openings,
            });
        }
        let open_book = |path: &PathBuf| {
            let is_built_in = path.as_os_str() == "built-in";
            let book = if is_built_in { Ok(Book::built_in().clone()) } else { Book::open(path) };
            let checked = book.and_then(|book| book.check_variant(variant).map(|()| book));
            checked.with_context(|| path.display().to_string())
        };
        let book = self.book.as_ref().map(open_book).transpose()?;
        let is_fixed = self.start.fen.is_some() || self.start.position.is_some();
        let starts = if is_fixed { vec![start] } else { variant.starts() };
        Ok(Openings::drawn(starts, book, self.plies.unwrap_or(USUAL_PLIES).into(), self.seed)?)
    }
}
