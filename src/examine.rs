//! `twofold examine`: whether a game is fair, and what its pieces are worth.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use twofold_analysis::examine::{Plan, Section};
use twofold_engine::Control;
use twofold_files::Kind;
use twofold_rules::workbench::{Array, symmetric_arrays};
use twofold_rules::{AnyPosition, Game};
use twofold_session::legend;
use twofold_web::export::examination_html;

use crate::arguments::{Overwrite, PositionArguments, thread_count};
use crate::draw::Diagram;
use crate::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  twofold examine --variant symchess-super
  twofold examine --variant-file mine.ini --variant zebras --html zebras.html
  twofold examine --arrays";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    start: PositionArguments,

    /// How many games to play from the start; four times as many quick ones value the pieces
    #[arg(long, value_name = "N", default_value_t = Plan::USUAL_GAMES as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    games: u32,

    /// Decides the openings and the material
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Only list the symmetric setups of the same men that meet the conditions, best protected first
    #[arg(long, conflicts_with_all = ["games", "seed", "threads", "html"])]
    arrays: bool,

    /// Write JSON
    #[arg(long)]
    json: bool,

    /// Also write the report as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let start = arguments.start.resolve()?;
    if arguments.arrays {
        return list_arrays(&start, arguments.json);
    }
    let outcome = Game::new(start.clone()).outcome().map(|outcome| outcome.to_string());
    ensure!(
        outcome.is_none(),
        "the game is over before it begins ({})",
        outcome.unwrap_or_default()
    );
    let check = |path: &PathBuf| arguments.overwrite.check(path, Kind::Markup("html"), &[]);
    let page = arguments.html.as_ref().map(check).transpose()?;
    let is_fixed = arguments.start.fen.is_some() || arguments.start.position.is_some();
    let mut starts = vec![start.clone()];
    starts
        .extend(start.variant().starts().into_iter().filter(|other| !is_fixed && *other != start));
    let threads = thread_count(arguments.threads);
    let plan = Plan { starts, games: arguments.games as usize, seed: arguments.seed, threads };
    let mut progress = Progress::start();
    let examination = plan
        .run(&Control::new(), &mut |now| {
            progress.show(|| format!("{}: {} of {}", now.stage, now.done, now.total))
        })
        .context("the examination was cut short")?;
    drop(progress);
    if let Some(page) = page {
        page.write(examination_html(&start, &examination).as_bytes())?;
    }
    if arguments.json {
        return Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&examination)?)?);
    }
    let board = Diagram::of(&start).text(&legend::unfamiliar_pieces(&start));
    let mut parts = vec![legend::start_name(&start), format!("{board}\nFEN: {}", start.fen())];
    parts.extend(examination.sections().iter().map(text));
    Ok(writeln!(anstream::stdout(), "{}", parts.join("\n\n"))?)
}

fn text(Section { title, summary, rows }: &Section) -> String {
    let width = rows.iter().map(|[subject, _]| subject.len()).max().unwrap_or(0);
    let rows = rows.iter().map(|[subject, words]| format!("\n  {subject:<width$}  {words}"));
    format!("{title}\n  {summary}{}", rows.collect::<String>())
}

fn list_arrays(start: &AnyPosition, is_json: bool) -> Result<()> {
    let (arrays, mut output) = (symmetric_arrays(start)?, io::BufWriter::new(io::stdout()));
    if !is_json {
        writeln!(output, "{} symmetric setups of these men meet the conditions.", arrays.len())?;
    }
    for array @ Array { fen, protection, .. } in &arrays {
        if is_json {
            writeln!(
                output,
                "{}",
                json!({ "sum": array.sum(), "protection": protection, "fen": fen })
            )?;
        } else {
            let counts: Vec<String> = protection.iter().map(usize::to_string).collect();
            writeln!(output, "Sum {}: {}  {fen}", array.sum(), counts.join(" "))?;
        }
    }
    Ok(output.flush()?)
}
