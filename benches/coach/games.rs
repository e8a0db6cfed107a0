//! Whole games: how each player is graded, and what a score is worth between them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use twofold_analysis::graph::player;
use twofold_analysis::{Judgement, ReviewedMove};
use twofold_engine::{Material, Score};
use twofold_learning::fit_chances;
use twofold_rules::pgn::{Defaults, Reader, Record};
use twofold_rules::{Color, Game};

use crate::{percent, pool, review_all};

/// Neighbouring positions say much the same. An odd step takes both sides' turns.
const FIT_STEP: usize = 7;
const FIT_NODES: u64 = 20_000;

fn read(path: &Path) -> Result<Vec<Record>> {
    let bytes = fs::read(path)?;
    Reader::new(&bytes[..], Defaults::default()).map(|entry| Ok(entry?.record)).collect()
}

pub fn report_players(path: &Path) -> Result<()> {
    let records = read(path)?;
    let reviews = review_all(&records)?;
    let mut players = BTreeMap::<String, (Vec<f64>, Vec<&ReviewedMove>)>::new();
    for (record, review) in records.iter().zip(&reviews) {
        let summary = review.summary();
        for color in Color::ALL {
            let (accuracies, moves) = players.entry(player(record, color)).or_default();
            accuracies.extend(color.pick(summary.white, summary.black).accuracy.map(f64::from));
            moves.extend(review.moves.iter().filter(|reviewed| reviewed.position.turn() == color));
        }
    }
    let out = &mut io::stdout();
    writeln!(
        out,
        "\n| Player | Moves | Accuracy | Mistakes and blunders | Praised |\n|---|--:|--:|--:|--:|"
    )?;
    for (name, (accuracies, moves)) in players {
        let mean = accuracies.iter().sum::<f64>() / accuracies.len() as f64;
        let grave = moves.iter().filter(|reviewed| reviewed.judgement >= Some(Judgement::Mistake));
        let praised = moves.iter().filter(|reviewed| reviewed.praise.is_some());
        let [grave, praised] =
            [grave.count(), praised.count()].map(|count| percent(count, moves.len()));
        writeln!(out, "| {name} | {} | {mean:.0}% | {grave} | {praised} |", moves.len())?;
    }
    Ok(())
}

pub fn report_chances(path: &Path) -> Result<()> {
    let (pool, mut labels) = (pool(FIT_NODES)?, Vec::new());
    for record in read(path)? {
        let results = ["0-1", "1/2-1/2", "1-0"].map(|text| text == record.result.to_string());
        let Some(half_points) = (0..).zip(results).find_map(|(half, is_it)| is_it.then_some(half))
        else {
            continue;
        };
        let (mut game, mut searches) = (Game::new(record.start.clone()), Vec::new());
        for (ply, &played) in record.game().moves().iter().enumerate() {
            if ply % FIT_STEP == FIT_STEP - 1 {
                searches.push((game.position().clone(), pool.search_position(game.clone())));
            }
            game.play(played);
        }
        for (position, search) in searches {
            if let Score::Centipawns(lead @ -1500..=1500) =
                search.wait(|_| {})?[0].report.lines[0].score
            {
                let own = position.turn().pick(half_points, 2 - half_points);
                labels.push((lead as i16, Material::of(&position), own));
            }
        }
    }
    let count = labels.len();
    Ok(writeln!(io::stdout(), "\n{:?}, from {count} positions", fit_chances(labels.into_iter()))?)
}
