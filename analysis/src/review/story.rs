//! A game in a few sentences.

use twofold_rules::Color;

use super::explanation::Fault;
use crate::tactics::material::joined;
use crate::{Explanation, Motif, Phase, Review, ReviewedMove, Summary};

/// A side that expects less than this has lost the game at an earlier move.
const STILL_OPEN: f64 = 0.35;

impl Review {
    /// Where the game turned, how each side played in each phase, and what error it repeated. The
    /// sentences name no square, so they hold under either numbering of the ranks.
    pub fn story(&self) -> Vec<String> {
        let summary = self.summary();
        let sides =
            Color::ALL.into_iter().flat_map(|color| [phases(&summary, color), self.habit(color)]);
        self.turn(&summary).into_iter().chain(sides.flatten()).collect()
    }

    /// The costliest turning point, if possible of the side that ended worse and in an open game.
    fn turn(&self, summary: &Summary) -> Option<String> {
        let end = self.moves.last()?.expectation;
        let points = summary.turning_points.iter().map(|&index| &self.moves[index]);
        let key = |reviewed: &&ReviewedMove| {
            let mover = reviewed.position.turn();
            let was_open =
                reviewed.best_score().expected_score(&reviewed.position, mover) > STILL_OPEN;
            (mover.pick(end, 1.0 - end) < 0.5, was_open, (1000.0 * reviewed.loss) as u32)
        };
        let unforeseen = || self.moves.iter().find(|reviewed| reviewed.turns_the_game_unforeseen());
        let Some(point) = points.max_by_key(key).or_else(unforeseen) else {
            return Some("No single move turned the game.".to_owned());
        };
        let (mover, number) = (point.position.turn(), point.position.fullmove_number());
        let [before, after] = point.expectations().map(|share| 100.0 * share);
        Some(format!(
            "The game turned at move {number}, where {mover}'s chances fell from {before:.0}% to {after:.0}%."
        ))
    }

    fn habit(&self, color: Color) -> Option<String> {
        let own = self.moves.iter().filter(|reviewed| reviewed.position.turn() == color);
        let habits: Vec<&str> =
            own.filter_map(|reviewed| habit(reviewed.explanation.as_ref()?)).collect();
        let counts = habits
            .iter()
            .map(|habit| (habits.iter().filter(|&other| other == habit).count(), habit));
        let (count, habit) = counts.max_by_key(|&(count, _)| count)?;
        let times = if count == 2 { "twice".to_owned() } else { format!("{count} times") };
        (count > 1).then(|| format!("{color}'s recurring error was to {habit} ({times})."))
    }
}

fn phases(summary: &Summary, color: Color) -> Option<String> {
    let accuracies = color.pick(summary.white, summary.black).phases;
    let part = |phase: Phase| Some(format!("{}% in the {}", accuracies.of(phase)?, phase.name()));
    let parts: Vec<String> = Phase::ALL.into_iter().filter_map(part).collect();
    (parts.len() > 1).then(|| format!("{color}'s accuracy was {}.", joined(&parts)))
}

fn habit(why: &Explanation) -> Option<&'static str> {
    Some(match (why.fault, why.motifs.first()) {
        (Fault::AllowsMate(_), _) => "overlook a threat of mate",
        (Fault::MissesMate(_), _) => "miss a mate",
        (Fault::AllowsDraw, _) => "allow a draw",
        (
            Fault::Loses(..),
            Some(Motif::HangingPiece | Motif::HangingPawn | Motif::Underdefended),
        ) => "leave material to be taken",
        (Fault::Loses(..), Some(Motif::Fork)) => "allow a fork",
        (Fault::Loses(..), Some(Motif::Pin | Motif::Skewer)) => "allow a pin or a skewer",
        (Fault::Loses(..), Some(Motif::Promotion | Motif::AdvancedPawn)) => "let a pawn through",
        (Fault::Loses(..), _) => "allow a combination",
        (Fault::FailsToRecapture(_), _) => "leave a capture unanswered",
        (Fault::MissesGain(..), _) => "miss a win of material",
        (Fault::Positional(habit), _) => habit,
        (Fault::Unknown, _) => return None,
    })
}
