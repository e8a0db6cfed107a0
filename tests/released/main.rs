//! Files that a release wrote still open whole.
//!
//! Never remake the files in `tests/data/released/`, nor change an expected value here: both come
//! from the releases.

mod evaluation;
mod files;
#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released").join(name)
}
