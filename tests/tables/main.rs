//! `twofold tables`, and the engine's play with and without tables.

mod commands;
#[path = "../support/mod.rs"]
mod support;
