//! `twofold analyze`.

mod arguments;
mod exports;
mod mate;
mod output;
mod pipeline;
mod text;

use anyhow::{Result, bail};
use twofold_analysis::Pool;
use twofold_rules::Game;
use twofold_rules::pgn::Defaults;

use crate::arguments::thread_count;
pub use arguments::Arguments;
use output::{Answer, Output};
use pipeline::Pipeline;

pub fn run(arguments: Arguments) -> Result<()> {
    let defaults = arguments.reading.apply(arguments.start.defaults(arguments.ranks)?);
    match arguments.single_position(&defaults)? {
        Some(game) => analyze_position(&arguments, &game),
        None => analyze_files(&arguments, &defaults),
    }
}

/// One position gets one engine with all the threads.
fn analyze_position(arguments: &Arguments, game: &Game) -> Result<()> {
    if let Some(flag) = arguments.flag_for_games() {
        bail!("{flag} needs a PGN file");
    }
    let mut output = Output::new(arguments)?;
    if let Some(problem) = arguments.problem() {
        let solution = problem.solve(game, &mut output.progress);
        return output.position(game, Answer::Mate(&solution));
    }
    let mut settings = arguments.settings(true)?;
    settings.threads = thread_count(arguments.threads);
    output.warn_of_tables(&settings);
    let pending = Pool::new(1, &settings)?.search_position(game.clone());
    let findings =
        pending.wait(|status| output.progress.show(|| format!("depth {}", status.depth)))?;
    output.warn_of_tables(&settings);
    findings.iter().try_for_each(|finding| output.position(game, Answer::Search(finding)))
}

fn analyze_files(arguments: &Arguments, defaults: &Defaults) -> Result<()> {
    let mut pipeline = Pipeline::new(arguments)?;
    for path in &arguments.inputs {
        pipeline.analyze(path, defaults)?;
    }
    pipeline.finish()
}
