//! The rules, the commands and the board, as the terminal shows them.

use shakmaty::Bitboard;
use twofold_cheversi::commentary::{dead_end, prospect};
use twofold_cheversi::{Advice, Game, Puzzle};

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
  save [FILE]    Save, to continue with --resume; save! replaces a file
  help, quit
Several moves may share a line. Unsaved play is kept in a new file until you quit.";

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

pub(super) fn solution(game: &Game, advice: &Advice) -> String {
    let Some(plan) = &advice.solution else {
        return dead_end(game, advice);
    };
    let map = heat_map(&plan.board, game.count(), Bitboard::EMPTY).text(&[]);
    let moves = written(plan.moves.iter().copied()).join(" ");
    let prospect = prospect(game, plan.score, advice.proven);
    format!("\n{map}Solution: {moves}\n{prospect} Your own board is unchanged.")
}
