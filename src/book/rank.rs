//! `twofold book rank`.

use std::io::{self, Write};

use anyhow::Result;
use twofold_analysis::WhiteScore;
use twofold_analysis::theory::outlook;
use twofold_book::Results;
use twofold_rules::{AnyPosition, TscStart};

use super::choice::BookArguments;

#[derive(clap::Args)]
#[command(after_help = "\
Score is the search's, with best play. White's share of the points has its 95% interval.

Examples:
  twofold book rank --variant tsc
  twofold book rank games.bin --variant chess960")]
pub struct Arguments {
    #[command(flatten)]
    choice: BookArguments,
}

pub fn run(Arguments { choice }: &Arguments) -> Result<()> {
    let (book, starts) = choice.open_with_starts()?;
    let mut rows: Vec<_> =
        starts.iter().map(|start| (name(start), outlook(&book, start))).collect();
    let share = |results: Results| results.white_score().unwrap_or(-1.0);
    rows.sort_by(|(_, (_, one)), (_, (_, other))| share(*other).total_cmp(&share(*one)));
    if rows.len() > 1 {
        let all = rows.iter().map(|&(_, (_, results))| results).sum();
        rows.push(("All".to_owned(), (None, all)));
    }
    let lines = rows.iter().map(|&(ref name, (score, results))| line(name, score, results));
    let titles = "Start                Score   Games     1-0   Drawn     0-1   White\n";
    Ok(write!(io::stdout(), "{titles}{}", lines.collect::<String>())?)
}

fn name(start: &AnyPosition) -> String {
    let variant = start.variant();
    match TscStart::of(start) {
        Some(start) => format!("{:>2} {}", start.number(), start.array()),
        None if variant.starts().len() == 1 => variant.to_string(),
        None => start.fen().split(['/', ' ']).nth(7).unwrap_or_default().to_owned(),
    }
}

fn line(name: &str, score: Option<WhiteScore>, results: Results) -> String {
    let score = score.map_or(String::new(), |score| score.to_string());
    let margin = results.margin().map(|margin| format!(" +/- {:.1}", 100.0 * margin));
    let (results, margin) = (super::show::results(results), margin.unwrap_or_default());
    format!("{name:<18}{score:>8}{results}{margin}").trim_end().to_owned() + "\n"
}
