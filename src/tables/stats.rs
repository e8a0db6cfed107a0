//! `twofold tables stats`.

use std::io::{self, Write};

use anyhow::Result;
use indicatif::HumanCount;
use serde_json::json;
use twofold_tablebase::Ending;

use super::{Flags, counted};

pub fn run(ending: &Ending, flags: &Flags) -> Result<()> {
    let variant = flags.variant()?;
    let (counts, fen) = flags.ask(variant, |tables| tables.statistics(ending, variant))?;
    let mut output = io::stdout().lock();
    if flags.json {
        let object = json!({
            "ending": ending.to_string(),
            "variant": variant.name(),
            "wins": counts.wins,
            "draws": counts.draws,
            "losses": counts.losses,
            "cursed_wins": counts.cursed_wins,
            "longest_mate": counts.longest_mate,
            "longest_zeroing": counts.longest_zeroing,
            "fen": fen,
        });
        return Ok(writeln!(output, "{object}")?);
    }
    writeln!(output, "{ending} in {variant}, with White to move")?;
    let positions = (counts.wins + counts.draws + counts.losses) as f64;
    for (name, count) in [("Wins", counts.wins), ("Draws", counts.draws), ("Losses", counts.losses)]
    {
        let percent = 100.0 * count as f64 / positions;
        writeln!(output, "{name:6} {:>11} {percent:5.1}%", HumanCount(count).to_string())?;
    }
    let Some(fen) = fen else { return Ok(writeln!(output, "White never mates")?) };
    let moves = |count: u64| counted(count as usize, "move");
    writeln!(output, "Wins that the fifty-move rule spoils: {}", HumanCount(counts.cursed_wins))?;
    writeln!(
        output,
        "Longest way to a capture, pawn move or mate: {}",
        moves(counts.longest_zeroing)
    )?;
    Ok(writeln!(output, "Longest mate: {}, from {fen}", moves(counts.longest_mate))?)
}
