//! `twofold tables build`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use indicatif::DecimalBytes;
use serde_json::json;
use twofold_files::printable_json;
use twofold_tablebase::{BuildProgress, Ending, Plan, TableId};

use super::{Flags, counted, warn};
use crate::progress::Progress;

pub fn run(endings: &[Ending], flags: &Flags) -> Result<()> {
    let (variant, folder) = (flags.variant()?, flags.folder()?);
    let endings = if endings.is_empty() { &Ending::all(variant) } else { endings };
    let wanted: Result<Vec<_>, _> =
        endings.iter().map(|ending| TableId::new(ending, variant)).collect();
    let plan = Plan::new(&folder, &wanted?);
    warn(&plan.faults)?;

    let (progress, started, mut bytes) = (Progress::start(), Instant::now(), 0);
    if !plan.missing.is_empty() {
        let (tables, space) = (counted(plan.missing.len(), "table"), plan.estimated_bytes());
        progress.say(format!(
            "Building {tables} in {}, which will need about {} of disk space",
            folder.display(),
            DecimalBytes(space)
        ));
    }
    plan.build(&|| false, |BuildProgress { table, number, total, written }| {
        if let Some(written) = written {
            bytes += written;
            let (ending, seconds) = (table.ending(), started.elapsed().as_secs_f64());
            let size = DecimalBytes(written).to_string();
            progress
                .say(format!("{number:>3}/{total}  {ending:5} {size:>10}  after {seconds:.1} s"));
        }
    })?;

    let seconds = started.elapsed().as_secs_f64();
    let names = |ids: &[TableId]| ids.iter().map(|id| id.ending().to_string()).collect::<Vec<_>>();
    let summary = if flags.json {
        let summary = json!({
            "folder": folder.display().to_string(),
            "built": names(&plan.missing),
            "present": names(&plan.present),
            "bytes": bytes,
            "seconds": seconds,
        });
        printable_json(&summary.to_string())
    } else {
        let (built, present) = (counted(plan.missing.len(), "table"), plan.present.len());
        format!(
            "Built {built} ({}) in {seconds:.1} s; {present} already there",
            DecimalBytes(bytes)
        )
    };
    Ok(writeln!(io::stdout(), "{summary}")?)
}
