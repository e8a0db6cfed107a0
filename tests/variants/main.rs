//! Designers' games: their files, their way through every command, and `twofold examine`.

mod commands;
mod examine;
mod reading;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};

use twofold_rules::{Variant, VariantFile};

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/variants").join(name)
}

fn sample(name: &str) -> String {
    fs::read_to_string(data(&format!("{name}.ini"))).unwrap()
}

/// The last game of a file that has no refusal.
#[track_caller]
fn game(file: impl AsRef<[u8]>) -> Variant {
    let file = VariantFile::read("test.ini", file.as_ref()).unwrap();
    assert_eq!(file.refusals().next(), None);
    file.variants().last().unwrap()
}
