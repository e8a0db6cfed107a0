//! Moves and results in words.

use twofold_rules::pgn::{GameResult, move_number, numbered_moves};
use twofold_rules::{AnyPosition, Game, Move, MoveKind, Ranks, Role};

use crate::typed_move::{landing, square_name};
use crate::{Ending, GameSession};

/// One of the person's moves, to show how to type: `Nf3 or g1f3`.
pub fn example_move(session: &GameSession) -> Option<String> {
    let now = session.position();
    let is_waiting = session.is_engine_to_move() && !now.in_check();
    let position = if is_waiting { &now.after(Move::NULL) } else { now };
    let is_knights = |found: &Move| position.moved_role(*found) == Role::Knight;
    let moves = position.legal_moves();
    let centre = position.size().width() / 2;
    let example = moves.into_iter().min_by_key(|found| {
        (!is_knights(found), position.size().file(found.to()).abs_diff(centre))
    })?;
    let by_squares = position.variant().coordinates(example, Ranks::FromOne);
    Some(format!("{} or {by_squares}", position.san(example, Ranks::FromOne)))
}

/// `3... Uxe5 (unicorn d8 to e5, taking a pawn)`.
pub fn narrate(position: &AnyPosition, chosen: Move) -> String {
    let [from, to] = [chosen.from(), landing(position, chosen)].map(|at| square_name(position, at));
    let mut words = format!("{} {from} to {to}", position.moved_role(chosen).name());
    words.extend(position.captured(chosen).map(|role| format!(", taking {}", with_article(role))));
    words += &match chosen.kind() {
        MoveKind::EnPassant => " en passant".to_owned(),
        MoveKind::Castle => ", castling".to_owned(),
        MoveKind::Promotion(role) => format!(", becoming {}", with_article(role)),
        _ => String::new(),
    };
    format!("{} {} ({words})", move_number(position), position.san(chosen, Ranks::FromOne))
}

fn with_article(role: Role) -> String {
    format!("{} {}", if role == Role::Archbishop { "an" } else { "a" }, role.name())
}

/// How the game ended, and with what result.
pub fn ending(session: &GameSession, ending: Ending) -> String {
    let (result, mover) = (session.result(), session.turn());
    let reason = match ending {
        Ending::OnBoard(outcome) => outcome.to_string(),
        Ending::Resigned(loser) => format!("{loser} resigns"),
        Ending::Agreed => "Draw by agreement".to_owned(),
        Ending::OutOfTime if result == GameResult::Draw => {
            format!("{mover} ran out of time, but a bare king cannot win")
        }
        Ending::OutOfTime => format!("{mover} ran out of time"),
        Ending::Recorded(_) => "This game is recorded as finished".to_owned(),
    };
    let praise = if session.is_won() { " You win!" } else { "" };
    format!("{reason}: {result}.{praise}")
}

/// The moves so far, with their numbers.
pub fn history(game: &Game) -> String {
    numbered_moves(game.start(), game.moves(), Ranks::FromOne)
}
