//! What the game shows and says.

use textwrap::{Options, WordSeparator, WordSplitter};
use twofold_rules::seconds;
use twofold_rules::{AnyPosition, Color, Move, Square};
use twofold_session::clock::face;
use twofold_session::narration::example_move;
use twofold_session::typed_move::landing;
use twofold_session::{Clocks, GameSession, legend};

use crate::draw::{Diagram, Mark};
use crate::input::now;

const LINE_WIDTH: usize = 79;

pub const COMMANDS: &str = "\
During a game:
  Nc4, b2c4       Move, in SAN or by squares; castle with O-O, promote with d8=Q
  moves [SQUARE]  Show where the piece on a square can go, or list every move
  hint            Name the idea; a second time, the move
  undo            Take back your last move, and the reply
  board, flip     Show the board and clocks again, or from the other side
  pieces          Say how each piece moves
  history, fen    Show the moves so far, or the position as a FEN
  level N         Change how well Twofold plays, from 0 to 20
  switch          Let Twofold take over the side to move
  save [FILE]     Save as PGN, to continue with --resume; save! replaces a file
  accept          Accept Twofold's offer to resign
  resign, help, quit
Unsaved play is kept in a new file, twofold-N.pgn, until you save or quit.";

/// The game, the players and how to begin.
pub fn welcome(session: &GameSession) -> String {
    let game = legend::start_name(session.game().start());
    let mut lines = vec![format!("The game is {game}. White has the capital letters.")];
    lines.push(match session.engine_side {
        Some(color) => format!("You play {}. {}", !color, strength(session)),
        None => "You play both sides.".to_owned(),
    });
    if let Some(control) = session.clocks().map(Clocks::control) {
        let (base, increment) = (face(control.base), seconds(control.increment));
        let gain = (increment > 0.0).then(|| format!(", and {increment} s more a move"));
        lines.push(format!("The clock gives each side {base}{}.", gain.unwrap_or_default()));
    }
    let example = example_move(session).filter(|_| session.ending().is_none());
    let advice =
        |example| format!("Type a move such as {example}, or help. Ctrl-C saves and leaves.");
    lines.extend(example.map(advice));
    lines.iter().map(|line| wrapped(line)).collect::<Vec<_>>().join("\n")
}

pub fn strength(session: &GameSession) -> String {
    let rating = session.skill.elo().map(|elo| format!(", rated {elo}"));
    let pace = match session.thinking_time() {
        Some(time) => format!(" It thinks up to {} s a move.", seconds(time)),
        None if rating.is_none() => " It thinks by its clock.".to_owned(),
        None => String::new(),
    };
    format!(
        "Twofold is at level {} of 20{}.{pace}",
        session.skill.level(),
        rating.unwrap_or_default()
    )
}

/// The board with the players and a legend. `marks` take the place of those of the last move.
pub fn board(session: &GameSession, bottom: Color, marks: &[(Square, Mark)]) -> String {
    let position = session.position();
    let mut diagram = Diagram::of(position);
    diagram.is_flipped = bottom == Color::Black;
    let mut marks = marks.to_vec();
    let last_move = session.game().moves().last().filter(|&&last| last != Move::NULL);
    if let Some(&last) = last_move.filter(|_| marks.is_empty()) {
        marks = [last.from(), landing(position, last)].map(|at| (at, Mark::LastMove)).to_vec();
    }
    if position.in_check() {
        marks.push((position.king(position.turn()), Mark::Check));
    }
    marks.iter().for_each(|&(square, mark)| diagram.mark(square, mark));

    let mut notes = vec![player(session, !bottom), String::new()];
    notes.extend(legend::unfamiliar_pieces(position));
    notes.resize(usize::from(position.size().width()) - 3, String::new());
    notes.extend([key(&marks), String::new(), player(session, bottom)]);
    diagram.text(&notes)
}

fn player(session: &GameSession, color: Color) -> String {
    let who = match session.engine_side {
        Some(side) if side == color => format!(": Twofold, level {}", session.skill.level()),
        Some(_) => ": you".to_owned(),
        None => String::new(),
    };
    let time = session.time_left(color, now()).map(|time| format!("  {}", face(time)));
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

/// How each piece on the board moves.
pub fn pieces(position: &AnyPosition) -> String {
    let entries = legend::roles_in(position).map(|role| legend::entry(role, position.variant()));
    entries.collect::<Vec<_>>().join("\n")
}

/// Breaks a paragraph between words, so that the terminal does not break a move in two.
pub fn wrapped(paragraph: &str) -> String {
    let options = Options::new(LINE_WIDTH).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(paragraph, options.word_separator(WordSeparator::AsciiSpace).break_words(false))
}
