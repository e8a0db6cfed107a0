//! How our rating of a puzzle compares with the one that people's attempts gave it.

use std::io::{self, Write};

use anyhow::Result;
use rayon::prelude::*;
use twofold_analysis::puzzles::rate;
use twofold_engine::Engine;

use crate::puzzles::Puzzle;

const BAND: usize = 400;

pub fn report(puzzles: &[Puzzle]) -> Result<()> {
    if puzzles.is_empty() {
        return Ok(());
    }
    let rate = |engine: &mut Engine, puzzle: &Puzzle| {
        u32::from(rate(engine, &puzzle.posed(), puzzle.solution()))
    };
    let ours: Vec<u32> = puzzles.par_iter().map_init(Engine::new, rate).collect();
    let theirs: Vec<u32> = puzzles.iter().map(|puzzle| puzzle.rating).collect();
    let correlation = correlation(&ranks(&ours), &ranks(&theirs));
    let out = &mut io::stdout();
    writeln!(out, "Rank correlation with Lichess over {} puzzles: {correlation:.3}\n", ours.len())?;
    writeln!(out, "| Our rating | Puzzles | Lichess's median |\n|--:|--:|--:|")?;
    for low in (600..3000).step_by(BAND) {
        let band = low..low + BAND as u32;
        let rated = ours.iter().zip(&theirs).filter(|(own, _)| band.contains(own));
        let mut rated: Vec<u32> = rated.map(|(_, &rating)| rating).collect();
        rated.sort_unstable();
        if let Some(median) = rated.get(rated.len() / 2) {
            writeln!(out, "| {low} to {} | {} | {median} |", band.end - 1, rated.len())?;
        }
    }
    Ok(writeln!(out)?)
}

/// Less their mean. Equal values share theirs.
fn ranks(values: &[u32]) -> Vec<f64> {
    let rank = |value| values.iter().map(|other| f64::from(u32::cmp(value, other) as i8)).sum();
    values.iter().map(rank).collect()
}

fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(x, y)| x * y).sum::<f64>();
    dot(one, other) / (dot(one, one) * dot(other, other)).sqrt()
}
