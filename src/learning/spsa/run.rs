//! An SPSA run: its state file, its progress and its result.

use std::fs::File;
use std::io::{self, Read, Write};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use twofold_learning::spsa::{Pace, Spsa, SpsaPlan};

use super::Arguments;
use crate::arguments::thread_count;
use crate::saving::OwnFile;
use twofold_files::NewFile;
use twofold_files::is_vacant;

/// Far more than any state needs; it keeps a wrong path from filling the memory.
const MAX_STATE_BYTES: u64 = 1 << 20;

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { variant, pairs, state: path, .. } = arguments;
    let tunables = SpsaPlan::select(variant, &arguments.names)?;
    let mut output = io::stdout();
    if arguments.list {
        let mut lines = tunables.into_iter().map(SpsaPlan::openbench_line);
        return Ok(lines.try_for_each(|line| writeln!(output, "{line}"))?);
    }
    let pace = arguments.tc.map_or(Pace::Nodes(arguments.nodes), |tc| Pace::Clock(tc.into()));
    let plan = SpsaPlan { variant, tunables, pairs, pace };

    NewFile::check(&path)?;
    let (mut own, mut state) = (OwnFile { path, bytes: Vec::new() }, plan.begin());
    if !is_vacant(&own.path) {
        let mut resume = || -> Result<Spsa> {
            File::open(&own.path)?.take(MAX_STATE_BYTES).read_to_end(&mut own.bytes)?;
            Ok(plan.resume(&own.bytes)?)
        };
        state = resume().with_context(|| format!("cannot resume {}", own.path.display()))?;
    }

    let bar = ProgressBar::new(pairs)
        .with_position(state.done)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} pairs, {eta} left")?);
    plan.run(&mut state, thread_count(arguments.threads), |state| {
        let file = NewFile::check(&own.path)?;
        let is_ours = is_vacant(&own.path) || own.is_at(&own.path);
        ensure!(is_ours, "another run is writing to {}", own.path.display());
        own.bytes = serde_json::to_vec_pretty(state)?;
        bar.set_position(state.done);
        file.write(&own.bytes)
    })?;
    bar.finish_and_clear();

    writeln!(output, "{:<32}{:>8}{:>8}", "parameter", "before", "after")?;
    for tunable in plan.tunables {
        let (name, before) = (tunable.name(), tunable.default_value());
        writeln!(output, "{name:<32}{before:>8}{:>8.0}", state.values[name])?;
    }
    Ok(())
}
