//! A run of SPSA or a randomised match: its state file, its progress and its result.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use twofold_learning::tuning::{Change, Effect, Experiment, Games, Pace, Screen, Spsa, State};
use twofold_rules::Variant;

use super::{Length, ScreenArguments, SpsaArguments};
use crate::arguments::thread_count;
use crate::saving::OwnFile;
use twofold_files::NewFile;
use twofold_files::is_vacant;

/// Far more than any state needs; it keeps a wrong path from filling the memory.
const MAX_STATE_BYTES: u64 = 1 << 20;

impl Length {
    fn games(&self, variant: Variant) -> Games {
        let pace = self.tc.map_or(Pace::Nodes(self.nodes), |tc| Pace::Clock(tc.into()));
        Games { variant, pairs: self.pairs, pace }
    }
}

pub fn spsa(SpsaArguments { names, list, variant, state, length }: SpsaArguments) -> Result<()> {
    let (mut plan, mut output) = (Spsa::new(length.games(variant), &names)?, io::stdout());
    if list {
        let mut lines = plan.tunables.into_iter().map(Spsa::openbench_line);
        return Ok(lines.try_for_each(|line| writeln!(output, "{line}"))?);
    }
    let state = play(&mut plan, state, &length)?;
    writeln!(output, "{:<32}{:>8}{:>8}", "parameter", "before", "after")?;
    for tunable in plan.tunables {
        let (name, before) = (tunable.name(), tunable.default_value());
        writeln!(output, "{name:<32}{before:>8}{:>8.0}", state.values[name])?;
    }
    Ok(())
}

pub fn screen(ScreenArguments { changes, variant, state, length }: ScreenArguments) -> Result<()> {
    let (mut plan, mut output) = (Screen::new(length.games(variant), &changes)?, io::stdout());
    let state = play(&mut plan, state, &length)?;
    writeln!(
        output,
        "{:<32}{:>8}{:>8}   Elo (95%) in {} games",
        "parameter",
        "old",
        "new",
        2 * state.done
    )?;
    for Effect { change: Change { tunable, old, new }, elo, margin } in plan.effects(&state) {
        writeln!(output, "{:<32}{old:>8}{new:>8}{elo:>+8.1} ± {margin:.1}", tunable.name())?;
    }
    Ok(())
}

/// Plays what the state in that file still lacks.
fn play(plan: &mut impl Experiment, path: PathBuf, length: &Length) -> Result<State> {
    NewFile::check(&path)?;
    let (mut own, mut state) = (OwnFile { path, bytes: Vec::new() }, plan.begin());
    if !is_vacant(&own.path) {
        let mut resume = || -> Result<State> {
            File::open(&own.path)?.take(MAX_STATE_BYTES).read_to_end(&mut own.bytes)?;
            Ok(plan.resume(&own.bytes)?)
        };
        state = resume().with_context(|| format!("cannot resume {}", own.path.display()))?;
    }

    let bar = ProgressBar::new(length.pairs)
        .with_position(state.done)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} pairs, {eta} left")?);
    plan.run(&mut state, thread_count(length.threads), |state| {
        let file = NewFile::check(&own.path)?;
        let is_ours = is_vacant(&own.path) || own.is_at(&own.path);
        ensure!(is_ours, "another run is writing to {}", own.path.display());
        own.bytes = serde_json::to_vec_pretty(state)?;
        bar.set_position(state.done);
        file.write(&own.bytes)
    })?;
    bar.finish_and_clear();
    Ok(state)
}
