//! `twofold analyze`.

mod arguments;
mod output;
mod pipeline;
mod text;

use anyhow::{Result, ensure};
use twofold_analysis::Pool;
use twofold_rules::pgn::Defaults;
use twofold_rules::{AnyPosition, Game};

use crate::arguments::thread_count;
pub use arguments::Arguments;
use output::Output;
use pipeline::Pipeline;

pub fn run(arguments: Arguments) -> Result<()> {
    let defaults = arguments.start.defaults(arguments.ranks)?;
    match arguments.single_position(&defaults)? {
        Some(position) => analyze_position(&arguments, position),
        None => analyze_files(&arguments, &defaults),
    }
}

/// One position gets one engine with all the threads.
fn analyze_position(arguments: &Arguments, position: AnyPosition) -> Result<()> {
    ensure!(arguments.graph.is_none(), "--graph draws a game, so it needs a PGN file");
    ensure!(arguments.game.is_none(), "--game needs a PGN file");
    let mut settings = arguments.settings(true)?;
    settings.threads = thread_count(arguments.threads);
    let pool = Pool::new(1, &settings)?;
    let mut output = Output::new(arguments)?;
    let pending = pool.search_position(Game::new(position.clone()));
    let findings =
        pending.wait(|status| output.progress.show(|| format!("depth {}", status.depth)))?;
    findings.iter().try_for_each(|finding| output.position(&position, finding))
}

/// Files get an engine for each thread.
fn analyze_files(arguments: &Arguments, defaults: &Defaults) -> Result<()> {
    let pool = Pool::new(thread_count(arguments.threads), &arguments.settings(false)?)?;
    let mut pipeline = Pipeline::new(pool, Output::new(arguments)?, arguments.game);
    for path in &arguments.inputs {
        pipeline.analyze(path, defaults)?;
    }
    pipeline.finish()
}
