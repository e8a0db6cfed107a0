//! The idea behind a best move, told without giving the move away.

use twofold_engine::{Line, Score};
use twofold_rules::{Game, MoveKind, Role};

use crate::Motif;
use crate::tactics::board::Board;
use crate::tactics::material::{Gain, Trade};
use crate::tactics::{Course, Reasons};

/// A win that lies further ahead is no idea to look for.
const NEAR_PLIES: usize = 6;

/// One sentence that leads a player to the best line of a game's current position, such as
/// `Look for a fork.` It counts ranks from 1. None if the game is over.
pub fn idea(game: &Game, best: &Line) -> Option<String> {
    let (position, chosen) = (game.position(), *best.moves.first()?);
    let course = Course::new(position, &best.moves);
    if let Score::Mate(moves @ 1..) = best.score {
        return Some(mate(moves.unsigned_abs()));
    }
    let mut earlier = game.clone();
    let has_captured = earlier.undo().is_some_and(|last| {
        last.to() == chosen.to() && earlier.position().captured(last).is_some()
    });
    if has_captured {
        return Some("Answer the capture.".to_owned());
    }
    // The blow must come soon, though a piece that then falls in return may take longer.
    let plies = Gain::of(&course, course.side()).and_then(|gain| {
        let mut near = course.quiet_lengths().into_iter().filter(|&plies| plies <= NEAR_PLIES);
        near.find(|&plies| Trade::of(&course, plies, course.side()).balance() >= gain.pawns())
    });
    if let Some(plies) = plies {
        return Some(
            tactic(Reasons::for_gain(&course.part(0, plies), 0).motifs.first()).to_owned(),
        );
    }
    let own = position
        .pieces()
        .filter(|(_, piece)| piece.color() == position.turn() && piece.role() != Role::King);
    let is_saved = |square| square == chosen.from() || course.positions[1].danger(square) == 0;
    let endangered = own
        .map(|(square, _)| square)
        .filter(|&square| position.danger(square) > 0 && is_saved(square));
    Some(match endangered.max_by_key(|&square| position.danger(square)) {
        _ if position.in_check() => {
            format!("Meet the check with your {}.", position.man(chosen.from()))
        }
        Some(square) => format!("Your {} is in danger.", position.man(square)),
        None if chosen.kind() == MoveKind::Castle => "Bring your king to safety.".to_owned(),
        None if course.captures(0) => "Think about a capture.".to_owned(),
        None if position.moved_role(chosen) == Role::Pawn => {
            "Look for a useful pawn move.".to_owned()
        }
        None => format!("Find a better square for your {}.", position.man(chosen.from())),
    })
}

pub(crate) fn mate(moves: u32) -> String {
    format!("You have a mate in {moves}.")
}

pub(crate) fn tactic(motif: Option<&Motif>) -> &'static str {
    match motif {
        Some(Motif::HangingPiece) => "A piece is undefended.",
        Some(Motif::HangingPawn) => "A pawn is undefended.",
        Some(Motif::Underdefended) => "Count attackers and defenders: a capture wins material.",
        Some(Motif::Fork) => "Look for a fork.",
        Some(Motif::DoubleAttack) => "Attack two pieces at once.",
        Some(Motif::Skewer) => "Look for a skewer.",
        Some(Motif::DiscoveredAttack) => "Look for a discovered attack.",
        Some(Motif::DoubleCheck) => "Look for a double check.",
        Some(Motif::Pin) => "Make use of a pin.",
        Some(Motif::TrappedPiece) => "You can trap a piece.",
        Some(Motif::CapturingDefender) => "Remove a defender.",
        Some(Motif::Deflection) => "Draw a defender away.",
        Some(Motif::Promotion | Motif::AdvancedPawn) => "A pawn can get through.",
        _ => "You can win material.",
    }
}
