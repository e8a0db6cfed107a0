//! The real binary, spoken to as a GUI or a script would.

mod engine;
mod files;
mod pipes;
mod scripted;
#[path = "../support/mod.rs"]
mod support;
