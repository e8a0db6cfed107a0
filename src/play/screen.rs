//! What the game shows and says.

use twofold_rules::pgn::{GameResult, move_number};
use twofold_rules::{AnyPosition, Color, Game, Move, MoveKind, Ranks, Role, Square};

use super::clock::{face, seconds};
use super::sitting::{Ending, Sitting};
use super::typed_move::{landing, square_name};
use crate::draw::{Diagram, Mark, legend};

const LINE_WIDTH: usize = 79;

pub const COMMANDS: &str = "\
During a game:
  Nc4, b2c4       Move, in SAN or by squares; castle with O-O, promote with d8=Q
  moves [SQUARE]  Show where the piece on a square can go, or list every move
  hint            Suggest a move
  undo            Take back your last move, and the reply
  board, flip     Show the board and clocks again, or from the other side
  pieces          Say how each piece moves
  history, fen    Show the moves so far, or the position as a FEN
  level N         Change how well Twofold plays, from 0 to 20
  switch          Let Twofold take over the side to move
  save [FILE]     Save as PGN, to continue with --resume; save! replaces a file
  resign, help, quit
Ctrl-C or the end of input saves unsaved play to a new file.";

/// The game, the players and how to begin.
pub fn welcome(sitting: &Sitting) -> String {
    let game = legend::start_name(sitting.game().start());
    let mut lines = vec![format!("The game is {game}. White has the capital letters.")];
    lines.push(match sitting.engine_side {
        Some(color) => format!("You play {}. {}", !color, strength(sitting)),
        None => "You play both sides.".to_owned(),
    });
    if let Some(clocks) = &sitting.clocks {
        let (base, increment) = (face(clocks.control.base), seconds(clocks.control.increment));
        let gain = (increment > 0.0).then(|| format!(", and {increment} s more a move"));
        lines.push(format!("The clock gives each side {base}{}.", gain.unwrap_or_default()));
    }
    let example = example_move(sitting).filter(|_| sitting.ending().is_none());
    let advice =
        |example| format!("Type a move such as {example}, or help. Ctrl-C saves and leaves.");
    lines.extend(example.map(advice));
    lines.iter().map(|line| wrapped(line)).collect::<Vec<_>>().join("\n")
}

pub fn strength(sitting: &Sitting) -> String {
    let pace = match sitting.thinking_time() {
        Some(time) => format!("thinks up to {} s a move", seconds(time)),
        None => "thinks by its clock".to_owned(),
    };
    format!("Twofold is at level {} of 20 and {pace}.", sitting.skill.level())
}

/// A move that the player has, in both spellings.
fn example_move(sitting: &Sitting) -> Option<String> {
    let now = sitting.position();
    let is_waiting = sitting.is_engine_to_move() && !now.in_check();
    let position = if is_waiting { &now.after(Move::PASS) } else { now };
    let is_knights = |found: &Move| position.mover(*found) == Role::Knight;
    let moves = position.legal_moves();
    let centre = position.size().width() / 2;
    let example = moves.into_iter().min_by_key(|found| {
        (!is_knights(found), position.size().file(found.to()).abs_diff(centre))
    })?;
    let by_squares = position.variant().coordinates(example, Ranks::FromOne);
    Some(format!("{} or {by_squares}", position.san(example, Ranks::FromOne)))
}

/// The board with the players and a legend. `marks` take the place of those of the last move.
pub fn board(sitting: &Sitting, bottom: Color, marks: &[(Square, Mark)]) -> String {
    let position = sitting.position();
    let mut diagram = Diagram::of(position);
    diagram.is_flipped = bottom == Color::Black;
    let mut marks = marks.to_vec();
    let last_move = sitting.game().moves().last().filter(|&&last| last != Move::PASS);
    if let Some(&last) = last_move.filter(|_| marks.is_empty()) {
        marks = [last.from(), landing(position, last)].map(|at| (at, Mark::LastMove)).to_vec();
    }
    if position.in_check() {
        marks.push((position.king(position.turn()), Mark::Check));
    }
    marks.iter().for_each(|&(square, mark)| diagram.mark(square, mark));

    let mut notes = vec![player(sitting, !bottom), String::new()];
    notes.extend(legend::unfamiliar_pieces(position));
    notes.resize(usize::from(position.size().width()) - 3, String::new());
    notes.extend([key(&marks), String::new(), player(sitting, bottom)]);
    diagram.text(&notes)
}

fn player(sitting: &Sitting, color: Color) -> String {
    let who = match sitting.engine_side {
        Some(side) if side == color => format!(": Twofold, level {}", sitting.skill.level()),
        Some(_) => ": you".to_owned(),
        None => String::new(),
    };
    let time = sitting.time_left(color).map(|time| format!("  {}", face(time)));
    format!("{color}{who}{}", time.unwrap_or_default())
}

/// What the marks on the board mean.
fn key(marks: &[(Square, Mark)]) -> String {
    let meanings =
        [(Mark::LastMove, "last move"), (Mark::Target, "can go"), (Mark::Check, "check")];
    let explain = |(mark, meaning): (Mark, &str)| {
        let (before, after) = mark.signs();
        let is_shown = marks.iter().any(|&(_, shown)| shown == mark);
        is_shown.then(|| format!("{before} {after} {meaning}"))
    };
    meanings.into_iter().filter_map(explain).collect::<Vec<_>>().join("   ")
}

/// Marks a piece and where these moves take it.
pub fn route_marks(position: &AnyPosition, from: Square, moves: &[Move]) -> Vec<(Square, Mark)> {
    let targets = moves.iter().map(|&found| (landing(position, found), Mark::Target));
    targets.chain([(from, Mark::Origin)]).collect()
}

/// `3... Uxe5 (unicorn d8 to e5, taking a pawn)`.
pub fn narrate(position: &AnyPosition, chosen: Move) -> String {
    let [from, to] = [chosen.from(), landing(position, chosen)].map(|at| square_name(position, at));
    let mut words = format!("{} {from} to {to}", position.mover(chosen).name());
    words.extend(position.captured(chosen).map(|role| format!(", taking {}", one(role))));
    words += &match chosen.kind() {
        MoveKind::EnPassant => " en passant".to_owned(),
        MoveKind::Castle => ", castling".to_owned(),
        MoveKind::Promotion(role) => format!(", becoming {}", one(role)),
        _ => String::new(),
    };
    format!("{} {} ({words})", move_number(position), position.san(chosen, Ranks::FromOne))
}

fn one(role: Role) -> String {
    format!("{} {}", if role == Role::Archbishop { "an" } else { "a" }, role.name())
}

/// How the game ended, and with what result.
pub fn ending(sitting: &Sitting, ending: Ending) -> String {
    let (result, mover) = (sitting.result(), sitting.turn());
    let reason = match ending {
        Ending::OnBoard(outcome) => outcome.to_string(),
        Ending::Resigned(loser) => format!("{loser} resigns"),
        Ending::OutOfTime if result == GameResult::Draw => {
            format!("{mover} ran out of time, but a bare king cannot win")
        }
        Ending::OutOfTime => format!("{mover} ran out of time"),
        Ending::Recorded(_) => "This game is recorded as finished".to_owned(),
    };
    let praise = if is_won(sitting) { " You win!" } else { "" };
    format!("{reason}: {result}.{praise}")
}

/// Whether the player has beaten the engine.
pub fn is_won(sitting: &Sitting) -> bool {
    sitting.engine_side.is_some_and(|engine| sitting.result() == GameResult::Win(!engine))
}

pub fn history(game: &Game) -> String {
    let mut position = game.start().clone();
    let mut words = Vec::new();
    for &played in game.moves() {
        if words.is_empty() || position.turn() == Color::White {
            words.push(move_number(&position));
        }
        words.push(position.san(played, Ranks::FromOne));
        position = position.after(played);
    }
    words.join(" ")
}

/// How each piece on the board moves.
pub fn pieces(position: &AnyPosition) -> String {
    let entries = legend::roles_in(position).map(|role| legend::entry(role, position.variant()));
    entries.collect::<Vec<_>>().join("\n")
}

/// Breaks a paragraph between words, so that the terminal does not break a move in two.
pub fn wrapped(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= LINE_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
