//! `twofold tables`, and the engine's play with and without tables.

mod commands;
mod ending_rules;
#[allow(dead_code, reason = "only the benchmark reads the times")]
mod games;
mod play;
mod protocols;
#[path = "../../tablebase/tests/tables/sampling.rs"]
mod sampling;
#[path = "../support/mod.rs"]
mod support;

use support::{Folder, success};

/// A folder whose subfolder `here` has the tables that these words of `tables build` name.
fn built(words: &str) -> (Folder, twofold_tablebase::Tables) {
    let folder = Folder::new();
    success(folder.twofold(&format!("tables build {words} --folder here")).output().unwrap());
    let tables = twofold_tablebase::Tables::open(&folder.path("here")).unwrap();
    (folder, tables)
}
