//! The `position` command.

use twofold_rules::{AnyPosition, Game, Ranks, Repair, Variant, excerpt};

use crate::settings::Settings;
use crate::text::{split_at_keyword, split_word};

/// The variant that the options select, with its Unicorn.
pub(super) fn variant(settings: &Settings) -> Variant {
    match settings.variant {
        Variant::CHESS if settings.chess960 => Variant::CHESS960,
        chosen => chosen.with_unicorn(settings.unicorn),
    }
}

/// What `startpos` means.
pub(super) fn start(settings: &Settings) -> AnyPosition {
    match (variant(settings), settings.tsc_start) {
        (Variant::TSC, Some(chosen)) => chosen.position(),
        (variant, _) => variant.start(),
    }
}

/// The game that the arguments describe, with what had to be repaired; or why there is none.
pub(super) fn read(arguments: &str, settings: &Settings) -> Result<(Game, Vec<Repair>), String> {
    let (origin, moves) = split_at_keyword(arguments, "moves");
    let (position, repairs) = match split_word(origin) {
        ("startpos", "") => (start(settings), Vec::new()),
        ("fen", fen) => AnyPosition::from_fen_with_repairs(variant(settings), fen)
            .map_err(|error| error.to_string())?,
        _ => {
            let found = excerpt(origin);
            return Err(format!("position needs \"startpos\" or \"fen FEN\", not \"{found}\""));
        }
    };
    let mut game = Game::new(position);
    play(&mut game, moves)?;
    Ok((game, repairs))
}

/// The moves that the arguments add to the list of an earlier command, if that is all they change.
pub(super) fn further_moves<'a>(earlier: &str, arguments: &'a str) -> Option<&'a str> {
    let has_list = !split_at_keyword(earlier, "moves").1.is_empty();
    arguments.strip_prefix(earlier).filter(|rest| has_list && rest.starts_with(' '))
}

/// Plays the rest of a list of moves.
pub(super) fn play(game: &mut Game, moves: &str) -> Result<(), String> {
    for (text, number) in moves.split_whitespace().zip(game.moves().len() + 1..) {
        let chosen = game
            .position()
            .parse_move_or_null(text, Ranks::FromOne)
            .map_err(|error| format!("move {number} of the list: {error}"))?;
        game.play(chosen);
    }
    Ok(())
}
