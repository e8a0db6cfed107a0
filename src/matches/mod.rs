//! `twofold match`.

mod arguments;
mod cute_chess;
mod engine_words;
pub mod genfens;
mod notes;
mod outputs;
mod plan;

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use twofold_engine::Control;
use twofold_files::printable_json;
use twofold_matches::{Progress, Summary};

use twofold_files::printable;

/// Boxed, because the flags are many times those of the other commands.
pub type Arguments = Box<arguments::Arguments>;

/// The program's arguments, with the spellings of Cute Chess, fastchess and OpenBench made ours.
pub fn respell(mut arguments: Vec<OsString>) -> Result<Vec<OsString>> {
    if let Some(words) = arguments.get(1..).and_then(genfens::split_command) {
        arguments.splice(1.., words);
    } else if arguments.get(1).is_some_and(|command| command == "match") {
        let flags = cute_chess::translate(&arguments[2..])?;
        arguments.splice(2.., flags);
    }
    Ok(arguments)
}

pub fn run(arguments: Arguments) -> Result<()> {
    if arguments.list_openings {
        list_openings(&arguments)
    } else if arguments.merge.is_empty() {
        play(&arguments)
    } else {
        outputs::check_merge(&arguments.files(), &arguments.merge)?;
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
    outputs::check_match(&contest, &arguments.sources())?;
    let has_journal = contest.files.journal_path().is_some();
    // A sequential test ends by its ratio, so its length says nothing.
    let has_length = contest.sprt.is_none();
    let control = Control::new();
    let signal = control.clone();
    // If a signal is being ignored, as under `nohup`, it stays so: a match survives any kill.
    let _ = ctrlc::try_set_handler(move || signal.stop());

    let template = match has_length {
        true => "{bar:20} {pos}/{len} {elapsed_precise} {wide_msg}",
        false => "{pos} {elapsed} {wide_msg}",
    };
    let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template(template)?);
    let outcome = contest.play(&control, |progress| show(progress, &bar, has_length));
    bar.finish_and_clear();
    let summary = outcome?;
    print(&summary, arguments.json)?;
    match (summary.is_complete(), has_journal) {
        (true, _) => Ok(()),
        (false, true) => bail!("the match was interrupted; the same command with --resume goes on"),
        (false, false) => {
            bail!("the match was interrupted; it kept no journal to resume from, as --pgn does")
        }
    }
}

/// A terminal gets a bar and the forfeits; anything else gets a line for each game.
fn show(progress: &Progress, bar: &ProgressBar, has_length: bool) {
    let Progress { finished, planned, standing, .. } = progress;
    let standing = printable(standing);
    bar.set_length(*planned);
    bar.set_position(*finished);
    bar.set_message(standing.clone());
    match progress.game.as_ref().map(printable) {
        Some(game) if bar.is_hidden() => {
            let length = if has_length { format!("/{planned}") } else { String::new() };
            // A closed standard error must not end the match.
            let _ = writeln!(io::stderr(), "[{finished}{length}] {game}  {standing}");
        }
        Some(game) if progress.is_forfeit => bar.println(game),
        _ => {}
    }
}

fn print(summary: &Summary, is_json: bool) -> Result<()> {
    let text = if is_json {
        printable_json(&serde_json::to_string_pretty(summary)?) + "\n"
    } else {
        printable(summary)
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
