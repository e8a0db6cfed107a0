//! `twofold puzzles mine`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;
use twofold_analysis::puzzles::{Miner, Puzzle};
use twofold_files::Kind;
use twofold_rules::pgn::Record;
use twofold_rules::{Game, Ranks, Variant};

use super::as_json;
use crate::arguments::{Overwrite, PositionArguments, parse_ranks, thread_count};
use crate::progress::Progress;
use crate::source::{Faults, ReadingArguments, read_games};

/// Enough that a thread seldom waits for another.
const GAMES_PER_THREAD: usize = 12;
/// A puzzle keeps these tags of its game.
const SOURCE_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

#[derive(clap::Args)]
#[command(after_help = "\
A puzzle follows an error, and has one clearly winning move at each turn, up to a mate or a gain of material.
In PGN it is a game that begins with the error. In JSON it begins with the solver to move.

Examples:
  twofold puzzles mine games.pgn --output puzzles.pgn
  twofold puzzles mine typed.pgn --variant symchess --json")]
pub struct Arguments {
    /// PGN files, or - for standard input
    #[arg(value_name = "PGN", required = true)]
    inputs: Vec<PathBuf>,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,

    /// Write one JSON object a line, in place of PGN
    #[arg(long)]
    json: bool,

    /// The nodes of each search that confirms a move
    #[arg(long, value_name = "N", default_value_t = Miner::default().nodes, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,

    /// The nodes of the glance at every position; fewer are faster, and miss deep puzzles
    #[arg(long, value_name = "N", default_value_t = Miner::default().glance_nodes, value_parser = value_parser!(u64).range(1..))]
    glance_nodes: u64,

    /// Pass over puzzles that are rated lower
    #[arg(long, value_name = "RATING", default_value_t = 0)]
    min_rating: u16,

    /// Keep only the plainest puzzles, in which no other move gains any edge
    #[arg(long)]
    strict: bool,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,

    /// Whether the input counts ten ranks from 0, as XBoard does, or from 1 [default: found out for each game]
    #[arg(long, value_name = "0|1", value_parser = parse_ranks)]
    ranks: Option<Ranks>,

    /// How the PGN output counts them
    #[arg(long, value_name = "0|1", default_value = "1", value_parser = parse_ranks)]
    output_ranks: Ranks,

    #[command(flatten)]
    start: PositionArguments,

    #[command(flatten)]
    reading: ReadingArguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Some(path) = &arguments.output else {
        return mine(arguments, &mut io::stdout())?.finish();
    };
    let file = arguments.overwrite.check(path, Kind::Data, &arguments.inputs)?;
    let mut text = Vec::new();
    let faults = mine(arguments, &mut text)?;
    ensure!(!text.is_empty(), "there is no puzzle, so {} was not written", path.display());
    file.write(&text)?;
    faults.finish()
}

fn mine(arguments: &Arguments, output: &mut dyn Write) -> Result<Faults> {
    let defaults = arguments.reading.apply(arguments.start.defaults(arguments.ranks)?);
    let (mut progress, mut faults) = (Progress::start(), Faults::default());
    let miner = Miner {
        nodes: arguments.nodes,
        glance_nodes: arguments.glance_nodes,
        threads: thread_count(arguments.threads),
        least_rating: arguments.min_rating,
        is_strict: arguments.strict,
    };
    let mut batch =
        Batch { arguments, miner, output, waiting: Vec::new(), seen: HashSet::new(), games: 0 };
    for path in &arguments.inputs {
        read_games(path, &defaults, &mut progress, &mut faults, |record| batch.push(record))?;
    }
    batch.flush()?;
    ensure!(batch.games > 0, "no game could be read");
    progress.say(format_args!("Games: {}. Puzzles: {}.", batch.games, batch.seen.len()));
    Ok(faults)
}

/// Games that wait to be mined together.
struct Batch<'a> {
    arguments: &'a Arguments,
    miner: Miner,
    output: &'a mut dyn Write,
    waiting: Vec<Record>,
    /// The positions of the puzzles so far.
    seen: HashSet<(Variant, u64)>,
    games: usize,
}

impl Batch<'_> {
    fn push(&mut self, record: Record) -> Result<()> {
        self.waiting.push(record);
        let is_full = self.waiting.len() >= GAMES_PER_THREAD * self.miner.threads;
        if is_full { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        let records = std::mem::take(&mut self.waiting);
        let games: Vec<Game> = records.iter().map(Record::game).collect();
        self.games += games.len();
        for (source, puzzles) in records.iter().zip(self.miner.mine(&games)) {
            for puzzle in puzzles {
                if self.seen.insert((puzzle.game.variant(), puzzle.game.position().key())) {
                    let text = self.text(&puzzle, source);
                    self.output.write_all(text.as_bytes())?;
                }
            }
        }
        Ok(())
    }

    fn text(&self, puzzle: &Puzzle, source: &Record) -> String {
        if self.arguments.json {
            return format!("{}\n", as_json(puzzle));
        }
        let mut record = puzzle.to_record();
        for name in SOURCE_TAGS {
            source.tags.get(name).into_iter().for_each(|value| record.tags.set(name, value));
        }
        record.state_numbering();
        record.to_pgn(self.arguments.output_ranks)
    }
}
