//! `twofold book show`.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Value, json};
use twofold_analysis::WhiteScore;
use twofold_book::{BookMove, Results};
use twofold_rules::{AnyPosition, Ranks};

use super::choice::BookArguments;
use crate::arguments::{parse_ranks, play_moves};

#[derive(clap::Args)]
#[command(after_help = "\
Scores and results are White's. The book never plays a move of weight 0.

Examples:
  twofold book show --variant tsc --position 16
  twofold book show games.bin --moves \"e4 c5\"")]
pub struct Arguments {
    #[command(flatten)]
    choice: BookArguments,

    /// Moves to play first, in SAN or coordinates
    #[arg(long, value_name = "MOVES", num_args = 1..)]
    moves: Vec<String>,

    /// Whether ten ranks count from 0, as in XBoard, or from 1
    #[arg(long, value_name = "0|1", default_value = "1", value_parser = parse_ranks)]
    ranks: Ranks,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (book, start) = arguments.choice.open()?;
    let position = play_moves(start, &arguments.moves, arguments.ranks)?.position().clone();
    let moves = book.known_moves(&position);
    let text = if arguments.json {
        format!("{}\n", as_json(&position, &moves, arguments.ranks))
    } else {
        let name = arguments.choice.name();
        let heading = format!("{name}: {} moves for {}", book.move_count(), book.variants());
        format!("{heading}\n{}", as_table(&position, &moves, arguments.ranks))
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn as_table(position: &AnyPosition, moves: &[BookMove], ranks: Ranks) -> String {
    let heading = format!("{} ({})\n", position.fen(), position.variant());
    if moves.is_empty() {
        return heading + "The book has no move here.\n";
    }
    let total: f64 = moves.iter().map(|found| f64::from(found.weight)).sum();
    let has_scores = moves.iter().any(|known| known.score.is_some());
    let has_games = moves.iter().any(|known| known.results.games() > 0);
    let line = |first: &str, score: &str, results: &str| {
        let score = if has_scores { format!("{score:>8}") } else { String::new() };
        format!("{first}{score}{}", if has_games { results } else { "" }).trim_end().to_owned()
            + "\n"
    };
    let row = |known: &BookMove| {
        let (san, weight) = (position.san(known.chosen, ranks), known.weight);
        let share = 100.0 * f64::from(weight) / total.max(1.0);
        let score = score(position, known).map_or(String::new(), |score| score.to_string());
        line(&format!("{san:<9}{weight:>6}{share:>7.1}%"), &score, &results(known.results))
    };
    let titles =
        line("Move     Weight   Share", "Score", "   Games     1-0   Drawn     0-1   White");
    heading + &titles + &moves.iter().map(row).collect::<String>()
}

pub(super) fn results(results: Results) -> String {
    let (games, Results { white_wins, draws, black_wins, .. }) = (results.games(), results);
    let share = results.white_score().map(|share| format!("{:>7.1}%", 100.0 * share));
    match games {
        0 => String::new(),
        _ => format!(
            "{games:>8}{white_wins:>8}{draws:>8}{black_wins:>8}{}",
            share.unwrap_or_default()
        ),
    }
}

fn score(position: &AnyPosition, known: &BookMove) -> Option<WhiteScore> {
    known.score.map(|score| WhiteScore::new(score, position.turn()))
}

/// `moves` are those that the book plays, and `other_moves` the rest.
fn as_json(position: &AnyPosition, moves: &[BookMove], ranks: Ranks) -> Value {
    let variant = position.variant();
    let row = |known: &BookMove| {
        json!({
            "san": position.san(known.chosen, ranks),
            "uci": variant.coordinates(known.chosen, Ranks::FromOne),
            "weight": known.weight,
            "score": score(position, known).map(twofold_analysis::json::Score::new),
            "games": known.results.games(),
            "results": known.results,
        })
    };
    let (played, others) = moves.split_at(moves.partition_point(|known| known.weight > 0));
    let [played, others] = [played, others].map(|moves| moves.iter().map(row).collect::<Vec<_>>());
    json!({ "variant": variant.name(), "fen": position.fen(), "moves": played, "other_moves": others })
}
