//! `twofold tables list`.

use std::io::{self, Write};

use anyhow::Result;
use indicatif::DecimalBytes;
use serde_json::json;
use twofold_files::printable_json;
use twofold_tablebase::TableFile;

use super::{Flags, counted, warn};

pub fn run(flags: &Flags) -> Result<()> {
    let (variant, folder, tables) = (flags.variant()?, flags.folder()?, flags.open()?);
    let mut files = tables.verified_files();
    if flags.game.variant.is_some() || flags.game.unicorn.is_some() {
        files.retain(|file| file.id.serves(variant));
    }
    let problems = tables.take_problems();
    warn(&problems)?;

    let (mut output, bytes) = (io::stdout().lock(), files.iter().map(|file| file.bytes).sum());
    if flags.json {
        let describe = |file: &TableFile| {
            json!({
                "ending": file.id.ending().to_string(),
                "name": file.id.to_string(),
                "bytes": file.bytes,
            })
        };
        let listing = json!({
            "folder": folder.display().to_string(),
            "tables": files.iter().map(describe).collect::<Vec<_>>(),
            "bytes": bytes,
            "problems": problems.iter().map(ToString::to_string).collect::<Vec<_>>(),
        });
        return Ok(writeln!(output, "{}", printable_json(&listing.to_string()))?);
    }
    for file in &files {
        writeln!(output, "{:>10}  {}", DecimalBytes(file.bytes).to_string(), file.id)?;
    }
    let (count, size) = (counted(files.len(), "table"), DecimalBytes(bytes));
    let absence = if folder.exists() { "" } else { ", which does not exist" };
    Ok(writeln!(output, "{count} ({size}) in {}{absence}", folder.display())?)
}
