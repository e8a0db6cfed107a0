//! The promises to users: files that a release wrote still open whole, and programs written
//! against it still compile.
//!
//! Never remake the files in `tests/data/released/`, nor change an expected value here: both come
//! from release 70fb27f.

mod evaluation;
mod files;
mod lab_paths;
#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released").join(name)
}
