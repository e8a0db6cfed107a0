//! What the game says to the player.

use shakmaty::{Bitboard, Square};
use twofold_cheversi::{Advice, Count, FullBoard, Game, Puzzle, Score, doubling, role_name};

use crate::cheversi::heat_map::heat_map;
use crate::cheversi::meaning;
use crate::cheversi::report::written;

pub(super) const COMMANDS: &str = "\
During a game:
  white, black   Lift that colour (Version I)
  Qd4            Place a piece (Versions I and II)
  e4f4           Move a piece (Version III)
  undo, restart  Take back one move, or all of them
  hint           Show a good next move
  solution       Show a finish from here
  board          Show the board again
  save [FILE]    Save the game, to continue it with --resume
  help, quit
Several moves may share a line. Ctrl-C saves unsaved play to a new file.";

pub(super) fn rules(game: &Game) -> String {
    let version = match game.puzzle() {
        Puzzle::Doubling(_) => {
            "Version I. Lift one colour (type white or black), then put its eight pieces back\n\
             (as in Qd4) to double the count. None may land where its like was dealt."
        }
        Puzzle::Maximum => {
            "Version II. Place all sixteen pieces (as in Qd4) for the highest count."
        }
        Puzzle::Ladder { .. } => {
            "Version III. Move each piece once (as in e4f4) and end exactly on the goal.\n\
             A star marks the pieces that have moved."
        }
    };
    let point = meaning(game.count());
    format!("{version}\nA number shows a square's attackers. You score {point}.")
}

/// The board, the count, the goal, and what is left to play.
pub(super) fn position(game: &Game) -> String {
    let (board, count) = (game.board(), game.count());
    let hand: String = game.hand().iter().map(|piece| format!(" {}", piece.char())).collect();
    let (moved, detail) = match game.puzzle() {
        Puzzle::Ladder { offset } => {
            let left = game.unmoved().count();
            (
                board.occupied() & !game.unmoved(),
                format!(" Rung {offset:+}. Pieces to move: {left}."),
            )
        }
        _ if game.is_over() => (Bitboard::EMPTY, String::new()),
        _ if hand.is_empty() => (Bitboard::EMPTY, " Lift white or black.".to_owned()),
        _ => (Bitboard::EMPTY, format!(" In hand:{hand}")),
    };
    let map = heat_map(board, count, moved).text(&[]);
    format!("{map}Count {}, goal {}.{detail}", game.score(), game.goal())
}

/// How a finished game went.
pub(super) fn result(game: &Game) -> String {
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

pub(super) fn deal_verdict(deal: &FullBoard, count: Count) -> String {
    let analysis = doubling::solve(deal, count);
    let verdict = if analysis.is_winnable() { "could" } else { "could not" };
    let (white, black) = (analysis.white.score, analysis.black.score);
    format!("This deal {verdict} be won: white reaches {white} at best, and black {black}.")
}

pub(super) fn hint(game: &Game, advice: &Advice) -> String {
    match advice.solution.as_ref().and_then(|plan| Some((plan.moves.first()?, plan.score))) {
        Some((next, score)) => format!("Hint: {next}. {}", prospect(game, score, advice.proven)),
        None => dead_end(game, advice),
    }
}

pub(super) fn solution(game: &Game, advice: &Advice) -> String {
    let Some(plan) = &advice.solution else {
        return dead_end(game, advice);
    };
    let map = heat_map(&plan.board, game.count(), Bitboard::EMPTY).text(&[]);
    let moves = written(plan.moves.iter().copied()).join(" ");
    let prospect = prospect(game, plan.score, advice.proven);
    format!("\n{map}Solution: {moves}\n{prospect} Your own board is unchanged.")
}

/// Why a rung of the ladder cannot be won from here, if it seems that it cannot.
pub(super) fn obstacle(game: &Game, advice: &Advice) -> Option<String> {
    let piece_on = |square: Square| {
        Some(format!("the {} on {square}", role_name(game.board().role_at(square)?)))
    };
    let trapped: Vec<String> = game.trapped().into_iter().filter_map(piece_on).collect();
    let goal = game.goal();
    if !trapped.is_empty() {
        Some(format!("{} can no longer move", trapped.join(" and ")))
    } else if advice.solution.is_some() {
        None
    } else if advice.proven {
        Some(format!("the goal of {goal} is out of reach"))
    } else {
        Some(format!("the goal of {goal} may be out of reach, as no way to it was found"))
    }
}

fn dead_end(game: &Game, advice: &Advice) -> String {
    let remedy = if game.moves().len() > 0 { " Try undo." } else { "" };
    format!("No solution: {}.{remedy}", obstacle(game, advice).unwrap_or_default())
}

fn prospect(game: &Game, score: Score, is_best: bool) -> String {
    match (score >= game.goal(), is_best) {
        (true, _) => format!("It leads to {score}."),
        (false, true) => format!("It leads to {score}; the goal is out of reach."),
        (false, false) => format!("It leads to {score}, the best found."),
    }
}
