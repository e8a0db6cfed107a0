//! `twofold cheversi solve`.

use std::io::Write;

use anyhow::bail;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use twofold_cheversi::maximum::{self, Problem, Record};
use twofold_cheversi::{Count, FullBoard, Score, doubling, ladder};

use super::BoardArgument;
use super::report::{Output, Report, written};

#[derive(clap::Args)]
#[command(subcommand_value_name = "VERSION", subcommand_help_heading = "Versions")]
pub(super) struct Arguments {
    #[command(subcommand)]
    version: Version,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Subcommand)]
enum Version {
    /// Find the exact best that each colour can do with a deal
    #[command(name = "1")]
    Doubling(BoardArgument),
    /// Find the highest count that the sixteen pieces can make
    #[command(name = "2")]
    Maximum {
        /// Give each side one bishop on a light square and one on a dark square
        #[arg(long)]
        opposite_bishops: bool,
        /// Search exhaustively, on all cores, to prove that no board counts more
        #[arg(long)]
        prove: bool,
    },
    /// Find a move for each piece that ends on a given count
    #[command(name = "3")]
    Ladder {
        /// The count to end on, less the count at the start
        #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
        offset: Score,
    },
}

pub(super) fn run(Arguments { version, output }: Arguments, count: Count) -> anyhow::Result<()> {
    let report = match version {
        Version::Doubling(board) => solve_doubling(&board.parse()?, count),
        Version::Maximum { opposite_bishops, prove } => {
            let problem = Problem { count, opposite_bishops, white_only: false };
            let record =
                if prove { prove_with_progress(problem)? } else { maximum::search(problem) };
            describe_record(record, problem)
        }
        Version::Ladder { offset } => solve_ladder(offset, count, &output)?,
    };
    output.show(&report, count)
}

fn solve_doubling(deal: &FullBoard, count: Count) -> Report {
    let analysis = doubling::solve(deal, count);
    let (score, white, black) = (analysis.score, analysis.white.score, analysis.black.score);
    let best = analysis.best();
    let verdict = if analysis.is_winnable() { "can" } else { "cannot" };
    Report {
        board: best.board.clone(),
        words: format!(
            "The deal counts {score} ({count}), so the goal is {}.\n\
             Lifting white reaches {white} at best, and black {black}: it {verdict} be won.\n\
             Best play: {}",
            2 * score,
            written(best.moves.iter().copied()).join(" ")
        ),
        json: json!({
            "score": score,
            "best_white": white,
            "best_black": black,
            "winnable": analysis.is_winnable(),
            "board": best.board.to_string(),
        }),
    }
}

fn prove_with_progress(problem: Problem) -> anyhow::Result<Record> {
    let style =
        ProgressStyle::with_template("Proving {wide_bar} {pos}/{len} queen pairs, {elapsed}")?;
    let progress = ProgressBar::no_length().with_style(style);
    let record = maximum::prove(problem, &|parts| {
        progress.set_length(parts as u64);
        progress.inc(1);
    });
    progress.finish_and_clear();
    Ok(record)
}

fn describe_record(record: Record, problem: Problem) -> Report {
    let Record { board, score, proven, best_boards, nodes, .. } = record;
    let condition = if problem.opposite_bishops { ", opposite bishops" } else { "" };
    let verdict = match (proven, best_boards) {
        (true, Some(boards)) => format!(
            "the maximum, proved in {nodes} positions.\n\
             Boards that reach it, up to symmetry and colour: {boards}."
        ),
        (true, None) => "the maximum, since every square that can score does.".to_owned(),
        (false, _) => "the best found. Add --prove to settle whether it is the maximum.".to_owned(),
    };
    Report {
        words: format!("{score} ({}{condition}) is {verdict}", problem.count),
        json: json!({ "score": score, "board": board.to_string(), "proven": proven }),
        board,
    }
}

fn solve_ladder(offset: Score, count: Count, output: &Output) -> anyhow::Result<Report> {
    let advice = ladder::solve(count, offset);
    let Some(solution) = advice.solution else {
        if output.json {
            let json =
                json!({ "moves": null, "score": null, "board": null, "impossible": advice.proven });
            writeln!(anstream::stdout(), "{json}")?;
        }
        if advice.proven {
            bail!("offset {offset:+} ({count}) is impossible: no sixteen moves end on that count");
        }
        bail!("offset {offset:+} ({count}) was not found, but the search could not rule it out");
    };
    let (moves, score) = (written(solution.moves), solution.score);
    Ok(Report {
        words: format!("From {} to {score} ({count}):\n{}", score - offset, moves.join(" ")),
        json: json!({ "moves": moves, "score": score, "board": solution.board.to_string() }),
        board: solution.board,
    })
}
