//! The words that go with a board: which game it is, and how its pieces move.

use twofold_rules::{AnyPosition, Leap, Role, TscStart, Variant};

/// More leaps than this do not fit beside the board.
const MOST_LEAPS_SPELLED: usize = 4;

/// The variant, with its Unicorn if that was changed.
pub fn game_name(variant: Variant) -> String {
    match variant.unicorn() {
        _ if !variant.is_built_in() => variant.to_string(),
        Leap::UNICORN => variant.to_string(),
        unicorn => format!("{variant} with Unicorn {unicorn}"),
    }
}

/// The game, with the number of this start if it has one.
pub fn start_name(start: &AnyPosition) -> String {
    match TscStart::of(start).filter(|_| start.variant() == Variant::TSC) {
        Some(start) => format!("tsc, position {} ({})", start.number(), start.array()),
        None => game_name(start.variant()),
    }
}

/// The roles on the board, in their usual order.
pub fn roles_in(position: &AnyPosition) -> impl Iterator<Item = Role> {
    Role::ALL.into_iter().filter(|&role| position.pieces().any(|(_, piece)| piece.role() == role))
}

/// A line for each piece on the board that chess does not have.
pub fn unfamiliar_pieces(position: &AnyPosition) -> Vec<String> {
    let unfamiliar = roles_in(position).filter(|role| role.index() > Role::King.index());
    unfamiliar.map(|role| entry(role, position.variant())).collect()
}

/// A piece's letter, name and move.
pub fn entry(role: Role, variant: Variant) -> String {
    format!("{} {}: {}", role.letter(), role.name(), movement(role, variant))
}

/// How a piece moves, in a few words.
pub fn movement(role: Role, variant: Variant) -> String {
    let words = match role {
        Role::Pawn => "steps forward, takes diagonally",
        Role::Knight => &leaps(Leap::KNIGHT),
        Role::Bishop => "slides diagonally",
        Role::Rook => "slides along ranks and files",
        Role::Queen => "rook or bishop",
        Role::King => "one step any way",
        Role::Archbishop => "bishop or knight",
        Role::Chancellor => "rook or knight",
        Role::Unicorn => &leaps(variant.unicorn()),
        Role::Fil if variant.fil() == Leap::FIL => "king, or leaps 2 along any line",
        Role::Fil => &leaps(variant.fil()),
    };
    words.to_owned()
}

fn leaps(leap: Leap) -> String {
    let atoms: Vec<(i8, i8)> =
        leap.offsets().filter(|&(longer, shorter)| (0..=longer).contains(&shorter)).collect();
    match atoms[..] {
        [(longer, 0)] => format!("leaps {longer} straight"),
        [(longer, shorter)] if longer == shorter => format!("leaps {longer} diagonally"),
        [(longer, shorter)] => format!("leaps {longer} one way and {shorter} across"),
        _ if atoms.len() > MOST_LEAPS_SPELLED => format!("leaps as Betza {leap}"),
        _ => atoms.iter().fold("leaps".to_owned(), |text, (longer, shorter)| {
            format!("{text} ({longer},{shorter})")
        }),
    }
}
