//! The review of real players' errors, against the themes that Lichess gives their puzzles.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use twofold_analysis::{Explanation, Judgement, Motif, ReviewedMove};
use twofold_rules::Game;
use twofold_rules::pgn::Record;

use crate::puzzles::{Puzzle, read_puzzles};
use crate::{percent, review_all};

const COMPARED: [Motif; 9] = [
    Motif::Fork,
    Motif::Pin,
    Motif::Skewer,
    Motif::DiscoveredAttack,
    Motif::HangingPiece,
    Motif::BackRankMate,
    Motif::TrappedPiece,
    Motif::CapturingDefender,
    Motif::Promotion,
];

pub fn report(path: &Path) -> Result<()> {
    let puzzles = read_puzzles(path)?;
    let reviews = review_all(&puzzles.iter().map(error_of).collect::<Vec<_>>())?;
    let errors: Vec<&ReviewedMove> = reviews.iter().flat_map(|review| &review.moves).collect();
    let share = |holds: fn(&ReviewedMove) -> bool| {
        percent(errors.iter().filter(|error| holds(error)).count(), errors.len())
    };
    let out = &mut io::stdout();
    writeln!(
        out,
        "A mistake or a blunder: {}",
        share(|error| error.judgement >= Some(Judgement::Mistake))
    )?;
    writeln!(
        out,
        "With a reason: {}",
        share(|error| error.harm().is_some_and(Explanation::has_reason))
    )?;

    writeln!(out, "\n| Theme | Puzzles | Recall | Precision |\n|---|--:|--:|--:|")?;
    let rows = COMPARED.chunks(1).map(|one| (one[0].name(), one));
    for (name, motifs) in rows.chain([("Together", &COMPARED[..])]) {
        let [mut tagged, mut named, mut both] = [0; 3];
        for (puzzle, error) in puzzles.iter().zip(&errors) {
            for motif in motifs {
                let is_tagged = puzzle.themes.iter().any(|theme| theme == motif.name());
                let is_named = error.harm().is_some_and(|why| why.motifs.contains(motif));
                tagged += usize::from(is_tagged);
                named += usize::from(is_named);
                both += usize::from(is_tagged && is_named);
            }
        }
        writeln!(
            out,
            "| {name} | {tagged} | {} | {} |",
            percent(both, tagged),
            percent(both, named)
        )?;
    }
    Ok(())
}

fn error_of(puzzle: &Puzzle) -> Record {
    let mut game = Game::new(puzzle.start.clone());
    puzzle.moves.iter().take(1).for_each(|&error| game.play(error));
    Record::from_game(&game)
}
