//! Lists the legal moves of a Symchess position, in SAN and as UCI writes them.
//!
//! `cargo run --example legal_moves -- e5 f7`
#![allow(clippy::print_stdout, reason = "an example prints its results")]

use std::env;

use anyhow::Result;
use twofold_rules::{Ranks, Variant};

fn main() -> Result<()> {
    let variant = Variant::SYMCHESS;
    let mut position = variant.start();
    for text in env::args().skip(1) {
        position = position.after(position.parse_move(&text, Ranks::FromOne)?);
    }

    println!("{position}\n\n{}\n", position.fen());
    for &legal in position.legal_moves().iter() {
        let san = position.san(legal, Ranks::FromOne);
        println!("{san:<8}{}", variant.coordinates(legal, Ranks::FromOne));
    }
    Ok(())
}
