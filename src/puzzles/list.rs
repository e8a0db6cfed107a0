//! `twofold puzzles list`.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use twofold_analysis::puzzles::{Puzzle, PuzzleSet, Theme};
use twofold_rules::{Ranks, Variant};

use super::as_json;
use crate::arguments::parse_ranks;

#[derive(clap::Args)]
#[command(after_help = "\
In PGN a puzzle is a game that begins with the error. In JSON it begins with the solver to move.

Examples:
  twofold puzzles list --variant tsc --json
  twofold puzzles list --theme unicorn --min-rating 1200 > unicorns.pgn")]
pub struct Arguments {
    /// symchess or tsc
    #[arg(long, value_name = "NAME", default_value = "symchess")]
    variant: Variant,

    /// Only those with this theme, such as fork, mateIn2 or unicorn
    #[arg(long, value_name = "NAME", value_parser = parse_theme)]
    theme: Option<Theme>,

    /// Only those with at least this rating
    #[arg(long, value_name = "RATING")]
    min_rating: Option<u16>,

    /// Only those with at most this rating
    #[arg(long, value_name = "RATING")]
    max_rating: Option<u16>,

    /// Write one JSON object a line, in place of PGN
    #[arg(long)]
    json: bool,

    /// Whether the PGN counts ten ranks from 0, as XBoard does, or from 1
    #[arg(long, value_name = "0|1", default_value = "1", value_parser = parse_ranks)]
    ranks: Ranks,
}

fn parse_theme(name: &str) -> Result<Theme, &'static str> {
    Theme::named(name).ok_or("themes have names such as fork, backRankMate, mateIn2 and unicorn")
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let ratings = arguments.min_rating.unwrap_or(0)..=arguments.max_rating.unwrap_or(u16::MAX);
    let is_wanted = |puzzle: &&Puzzle| {
        ratings.contains(&puzzle.rating)
            && arguments.theme.is_none_or(|theme| puzzle.themes.contains(&theme))
    };
    let set = PuzzleSet::built_in(arguments.variant)?;
    let wanted: Vec<&Puzzle> = set.puzzles().iter().filter(is_wanted).collect();
    ensure!(!wanted.is_empty(), "no puzzle of {} has that theme and rating", arguments.variant);
    let mut output = BufWriter::new(io::stdout().lock());
    for puzzle in wanted {
        if arguments.json {
            writeln!(output, "{}", as_json(puzzle))?;
        } else {
            let mut record = puzzle.to_record();
            record.state_numbering();
            output.write_all(record.to_pgn(arguments.ranks).as_bytes())?;
        }
    }
    Ok(output.flush()?)
}
