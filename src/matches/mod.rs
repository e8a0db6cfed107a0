//! `twofold match`.

mod arguments;

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use twofold_matches::{Progress, Summary};

/// Boxed, because the flags are many times those of the other commands.
pub type Arguments = Box<arguments::Arguments>;

pub fn run(arguments: Arguments) -> Result<()> {
    if arguments.list_openings {
        list_openings(&arguments)
    } else if arguments.merge.is_empty() {
        play(&arguments)
    } else {
        let summary =
            twofold_matches::merge(&arguments.merge, &arguments.files(), arguments.sprt()?)?;
        print(&summary, arguments.json)
    }
}

fn list_openings(arguments: &Arguments) -> Result<()> {
    let mut openings = arguments.openings()?;
    let mut output = io::stdout().lock();
    for round in 0..arguments.games().div_ceil(2) {
        writeln!(output, "{}", openings.for_round(round.into()).position().fen())?;
    }
    Ok(())
}

fn play(arguments: &Arguments) -> Result<()> {
    let contest = arguments.to_match()?;
    let keeps_games = contest.files.pgn.is_some() || contest.files.journal.is_some();
    let stop = Arc::new(AtomicBool::new(false));
    let signal = Arc::clone(&stop);
    // If a signal is being ignored, as under `nohup`, it stays so: a match survives any kill.
    let _ = ctrlc::try_set_handler(move || signal.store(true, Ordering::Relaxed));

    let template = "{bar:20} {pos}/{len} {elapsed_precise} {wide_msg}";
    let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template(template)?);
    let outcome = contest.play(&stop, |progress| show(progress, &bar));
    bar.finish_and_clear();
    let summary = outcome?;
    print(&summary, arguments.json)?;
    match (summary.is_complete(), keeps_games) {
        (true, _) => Ok(()),
        (false, true) => bail!("the match was interrupted; the same command with --resume goes on"),
        (false, false) => bail!("the match was interrupted; with --pgn it could have been resumed"),
    }
}

/// A terminal gets a bar and the forfeits; anything else gets a line for each game.
fn show(progress: &Progress, bar: &ProgressBar) {
    let Progress { finished, planned, standing, .. } = progress;
    bar.set_length(*planned);
    bar.set_position(*finished);
    bar.set_message(standing.clone());
    match &progress.game {
        Some(game) if bar.is_hidden() => {
            // A closed standard error must not end the match.
            let _ = writeln!(io::stderr(), "[{finished}/{planned}] {game}  {standing}");
        }
        Some(game) if progress.is_forfeit => bar.println(game),
        _ => {}
    }
}

fn print(summary: &Summary, is_json: bool) -> Result<()> {
    let text =
        if is_json { serde_json::to_string_pretty(summary)? + "\n" } else { summary.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
