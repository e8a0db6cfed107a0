//! Results, hints and warnings in words. They serve Twofold's own front ends, and are not a stable
//! API.

use shakmaty::Square;

use crate::board::role_name;
use crate::{Advice, Count, FullBoard, Game, Puzzle, Score, doubling};

/// How a finished game went.
pub fn result(game: &Game) -> String {
    let (score, goal) = (game.score(), game.goal());
    match (game.puzzle(), game.is_won()) {
        (Puzzle::Doubling(deal), won) => {
            let outcome = if won { "You win:" } else { "Not enough:" };
            format!(
                "{outcome} {score} against a goal of {goal}.\n{}",
                deal_verdict(deal, game.count())
            )
        }
        (Puzzle::Maximum, true) => format!("Perfect: {score} is the maximum."),
        (Puzzle::Maximum, false) => {
            format!("You scored {score}, which is {}% of the maximum, {goal}.", 100 * score / goal)
        }
        (Puzzle::Ladder { offset }, true) => format!("You win rung {offset:+}: exactly {goal}."),
        (Puzzle::Ladder { .. }, false) => format!("You ended on {score}, but the goal was {goal}."),
    }
}

/// Whether a deal of Version I can be won, and what each colour reaches.
pub fn deal_verdict(deal: &FullBoard, count: Count) -> String {
    let analysis = doubling::solve(deal, count);
    let verdict = if analysis.is_winnable() { "could" } else { "could not" };
    let (white, black) = (analysis.white.score, analysis.black.score);
    format!("This deal {verdict} be won: white reaches {white} at best, and black {black}.")
}

/// The next move of the advice, and where it leads.
pub fn hint(game: &Game, advice: &Advice) -> String {
    match advice.solution.as_ref().and_then(|plan| Some((plan.moves.first()?, plan.score))) {
        Some((next, score)) => format!("Hint: {next}. {}", prospect(game, score, advice.proven)),
        None => dead_end(game, advice),
    }
}

/// Which pieces of the ladder can no longer make their move, if any.
pub fn trapped(game: &Game) -> Option<String> {
    let piece_on = |square: Square| {
        Some(format!("the {} on {square}", role_name(game.board().role_at(square)?)))
    };
    let trapped: Vec<String> = game.trapped().into_iter().filter_map(piece_on).collect();
    (!trapped.is_empty()).then(|| format!("{} can no longer move", trapped.join(" and ")))
}

/// Why a rung of the ladder cannot be won from here, if it seems that it cannot.
pub fn obstacle(game: &Game, advice: &Advice) -> Option<String> {
    let goal = game.goal();
    if let Some(words) = trapped(game) {
        Some(words)
    } else if advice.solution.is_some() {
        None
    } else if advice.proven {
        Some(format!("the goal of {goal} is out of reach"))
    } else {
        Some(format!("the goal of {goal} may be out of reach, as no way to it was found"))
    }
}

/// What to say when the advice has no solution.
pub fn dead_end(game: &Game, advice: &Advice) -> String {
    let remedy = if game.moves().len() > 0 { " Try undo." } else { "" };
    format!("No solution: {}.{remedy}", obstacle(game, advice).unwrap_or_default())
}

/// Where a solution with this score leads.
pub fn prospect(game: &Game, score: Score, is_best: bool) -> String {
    match (score >= game.goal(), is_best) {
        (true, _) => format!("It leads to {score}."),
        (false, true) => format!("It leads to {score}; the goal is out of reach."),
        (false, false) => format!("It leads to {score}, the best found."),
    }
}
