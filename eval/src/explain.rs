//! The evaluation as a table for people.

use twofold_rules::{AnyPosition, Color, on_board};

use crate::Evaluator;
use crate::hand::{self, Group};

impl Evaluator {
    /// The hand evaluation term by term, and the score that the search uses, in pawns for White.
    pub fn explain(&self, position: &AnyPosition) -> String {
        let weights = self.weights(position.variant());
        let groups = on_board!(position, position => hand::by_group(&weights, position));
        let pawns = |score: i32| format!("{:+8.2}", f64::from(score) / 100.0);
        let mut lines = vec![format!("{:<16}{:>8}{:>8}{:>8}", "Term", "White", "Black", "Total")];
        for (group, [white, black]) in Group::ALL.into_iter().zip(groups) {
            lines.push(format!(
                "{:<16}{}{}{}",
                group.name(),
                pawns(white),
                pawns(black),
                pawns(white - black)
            ));
        }
        let total = groups.iter().map(|[white, black]| white - black).sum();
        lines.push(format!("{:<32}{}", "Hand evaluation", pawns(total)));
        let source = self.network(position.variant()).map_or("hand evaluation", |_| "network");
        let sign = if position.turn() == Color::White { 1 } else { -1 };
        let score = pawns(sign * self.evaluate(position));
        lines.push(format!(
            "{:<32}{score} (White's view; {source} and ending rules)",
            "Final evaluation"
        ));
        lines.join("\n")
    }
}
