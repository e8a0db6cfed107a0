//! Understanding a move as a person types it, and explaining a refusal.

use twofold_rules::{AnyPosition, Move, MoveError, MoveKind, Ranks, Role, Square, excerpt};

/// The move that a line names, or a message that helps to correct it.
pub fn read(position: &AnyPosition, line: &str) -> Result<Move, String> {
    read_or(position, line, "is neither a move on this board nor a command. Type help for both.")
}

/// Like [`read`], for a field that takes no commands.
pub fn read_move_only(position: &AnyPosition, line: &str) -> Result<Move, String> {
    read_or(position, line, "is not a move on this board.")
}

fn read_or(position: &AnyPosition, line: &str, if_malformed: &str) -> Result<Move, String> {
    let is_split_move = |(from, _): &(&str, &str)| from.ends_with(|end: char| end.is_ascii_digit());
    let text = match line.split_once(' ').filter(is_split_move) {
        Some((from, to)) => format!("{from}{}", to.trim()),
        None => line.to_owned(),
    };
    let text = &respelled(position, &text).unwrap_or(text);
    position.parse_move(text, Ranks::FromOne).map_err(|error| match error {
        MoveError::Malformed(_) => format!("\"{}\" {if_malformed}", excerpt(line)),
        MoveError::MissingPromotion(_) => {
            let letters = position.variant().promotions().iter().map(|role| role.letter());
            let letters: String = letters.map(|letter| format!(" {letter}")).collect();
            let example = text.trim_end_matches(['+', '#']);
            format!("{error}, as in {example}=Q. The choices are{letters}.")
        }
        MoveError::Ambiguous(_) => {
            let fits = |found: &Move| {
                Some(position.moved_role(*found)) == named_role(text)
                    && named_squares(position, text).last() == Some(&found.to())
            };
            let choices = listed(position, position.legal_moves().into_iter().filter(fits));
            format!("{error}. The choices are {choices}.")
        }
        _ if position.in_check() => format!("{error}: you are in check. {}", all_moves(position)),
        _ => format!("{error}. {}", advice(position, text)),
    })
}

/// `nf3` and `E4` in the case that they were meant in. A text that is well formed stays as it is,
/// and so does one with two readings: `BXC3` may be a bishop's move or a pawn's.
fn respelled(position: &AnyPosition, text: &str) -> Option<String> {
    let parse = |text: &str| position.parse_move(text, Ranks::FromOne);
    let is_formed = |text: &str| !matches!(parse(text), Err(MoveError::Malformed(_)));
    if is_formed(text) {
        return None;
    }
    let spellings = [text.to_ascii_lowercase(), capitalised(text)];
    match spellings.each_ref().map(|spelling| parse(spelling).ok()) {
        [Some(first), Some(second)] if first != second => None,
        [None, Some(_)] => Some(capitalised(text)),
        _ => spellings.into_iter().find(|spelling| is_formed(spelling)),
    }
}

fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at_checked(1).unwrap_or_default();
    first.to_ascii_uppercase() + &rest.to_ascii_lowercase()
}

/// What a well-formed but illegal move may have been meant as.
fn advice(position: &AnyPosition, text: &str) -> String {
    if let Some(advice) = promotion_advice(position, text) {
        return advice;
    }
    if let [origin, _] = named_squares(position, text)[..]
        && text.starts_with(&square_name(position, origin))
    {
        return moves_from(position, origin).0;
    }
    if let Ok(meant) = position.parse_move(&capitalised(text), Ranks::FromOne) {
        return format!("Did you mean {}?", position.san(meant, Ranks::FromOne));
    }
    if text.starts_with(['O', 'o', '0']) {
        return castling_advice(position).to_owned();
    }
    let role = named_role(text).unwrap_or(Role::Pawn);
    let moves =
        position.legal_moves().into_iter().filter(|&found| position.moved_role(found) == role);
    match listed(position, moves) {
        list if list.is_empty() => format!("You have no {} that can move.", role.name()),
        list => format!("Your {} moves: {list}", role.name()),
    }
}

/// For a move that would do with another piece to promote to.
fn promotion_advice(position: &AnyPosition, text: &str) -> Option<String> {
    let step = text.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let promote =
        |role: &Role| position.parse_move(&format!("{step}={}", role.letter()), Ranks::FromOne);
    let moves = position.variant().promotions().iter().filter_map(|role| promote(role).ok());
    let list = listed(position, moves);
    (!list.is_empty()).then(|| format!("The pawn's promotions: {list}"))
}

/// Each with its whole number, so that `a10` is never taken for `a1`.
fn named_squares(position: &AnyPosition, text: &str) -> Vec<Square> {
    let square_at = |(start, _)| {
        let after = text[start + 1..].trim_start_matches(|letter: char| letter.is_ascii_digit());
        position.size().parse_square(&text[start..text.len() - after.len()], Ranks::FromOne)
    };
    text.match_indices(|letter: char| letter.is_ascii_lowercase()).filter_map(square_at).collect()
}

fn castling_advice(position: &AnyPosition) -> &'static str {
    if position.may_castle(position.turn()) {
        "Castling needs an unmoved rook, a clear way and safe squares for the king."
    } else {
        "You have no right to castle."
    }
}

fn named_role(text: &str) -> Option<Role> {
    let first = text.chars().next()?;
    if first.is_ascii_uppercase() { Role::from_letter(first) } else { Some(Role::Pawn) }
}

/// A sentence that lists every legal move.
pub fn all_moves(position: &AnyPosition) -> String {
    format!("Legal moves: {}", listed(position, position.legal_moves()))
}

/// A sentence about the piece on a square, with its moves. For the side that is waiting they are
/// the moves that it would have, which is how a beginner learns what is threatened.
pub fn moves_from(position: &AnyPosition, square: Square) -> (String, Vec<Move>) {
    let name = square_name(position, square);
    let Some(piece) = position.piece_at(square) else {
        return (format!("There is no piece on {name}."), Vec::new());
    };
    let subject = format!("{}'s {} on {name}", piece.color(), piece.role().name());
    let (position, verb) = match piece.color() == position.turn() {
        true => (position.clone(), "can play"),
        false if position.in_check() => {
            return (format!("{subject} must wait until the check is answered."), Vec::new());
        }
        false => (position.after(Move::NULL), "could play, on its turn"),
    };
    let moves: Vec<Move> =
        position.legal_moves().into_iter().filter(|found| found.from() == square).collect();
    match listed(&position, moves.iter().copied()) {
        list if list.is_empty() => (format!("{subject} has no legal move."), moves),
        list => (format!("{subject} {verb}: {list}"), moves),
    }
}

/// Where the moving piece lands: in castling, the king.
pub fn landing(position: &AnyPosition, chosen: Move) -> Square {
    match chosen.kind() {
        MoveKind::Castle => position.variant().castling_targets(chosen).0,
        _ => chosen.to(),
    }
}

/// A square as people name it, with ranks from 1.
pub fn square_name(position: &AnyPosition, square: Square) -> String {
    position.size().square_name(square, Ranks::FromOne)
}

fn listed(position: &AnyPosition, moves: impl IntoIterator<Item = Move>) -> String {
    let mut texts: Vec<String> =
        moves.into_iter().map(|found| position.san(found, Ranks::FromOne)).collect();
    texts.sort();
    texts.join(" ")
}
