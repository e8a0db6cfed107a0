//! Handing a game's rules to an engine that reads variant files.

use std::io::Write;

use tempfile::{Builder, TempPath};
use twofold_rules::Variant;

use super::Fault;
use super::options::{self, Declared};
use crate::EngineConfig;

pub(super) const OPTION: &str = "VariantPath";

/// A file for the engine to read, if it needs one and takes it. The person's own might inherit
/// from games that only Twofold has built in.
pub(super) fn for_engine(
    entrant: &EngineConfig,
    variant: Variant,
    declared: &[Declared],
    name: Option<&str>,
    lists_variant: bool,
) -> Result<Option<TempPath>, Fault> {
    let is_arranged = entrant.variant.is_some()
        || entrant.options.iter().any(|(name, _)| name.eq_ignore_ascii_case(OPTION));
    let is_known = variant.is_built_in() && (lists_variant || variant.size().width() == 8);
    // Another engine would pass over our key for Black's castling, and forfeit.
    let understands = variant.castling().is_none_or(|rule| rule.targets[0] == rule.targets[1])
        || name.is_some_and(|name| name.starts_with("Twofold"));
    if is_arranged || is_known || !understands || options::find(declared, OPTION).is_err() {
        return Ok(None);
    }
    let write = || {
        let mut file = Builder::new().suffix(".ini").tempfile()?;
        file.write_all(variant.to_ini().as_bytes()).map(|()| file.into_temp_path())
    };
    write()
        .map(Some)
        .map_err(|cause| Fault::Unfit(format!("cannot be given a variant file: {cause}")))
}
