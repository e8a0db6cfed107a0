//! Setting up a chess position with `edit`, for an XBoard engine that lacks `setboard`.

use twofold_rules::{AnyPosition, Color, Piece, Ranks, Role};

use super::Fault;
use super::features::Features;

/// Clears the board, and places White's pieces and then Black's.
pub(super) fn commands(position: &AnyPosition) -> String {
    let [white, black] = Color::ALL.map(|color| {
        let own = position.pieces().filter(|(_, piece)| piece.color() == color);
        own.map(|(square, piece)| {
            let name = position.size().square_name(square, Ranks::FromOne);
            format!("{}{name}\n", piece.letter().to_ascii_uppercase())
        })
        .collect::<String>()
    });
    format!("edit\n#\n{white}c\n{black}.")
}

/// The variant in which the engine will take the position's castling rights for what they are.
/// `edit` cannot state them: any king and rook on their home squares may castle.
pub(super) fn variant_for<'a>(
    position: &AnyPosition,
    usual: &'a str,
    features: &Features,
) -> Result<&'a str, Fault> {
    let (fen, implied) = (position.fen(), implied_rights(position));
    let rights = fen.split(' ').nth(2).unwrap_or_default().trim_matches('-');
    if usual != "normal" {
        Ok(usual)
    } else if rights.is_empty() && features.lists_variant("nocastle") {
        // Even where no right is implied: some engines let any unmoved king castle.
        Ok("nocastle")
    } else if rights == implied {
        Ok(usual)
    } else {
        let cause = "lacks the XBoard feature setboard, so it cannot be told the castling rights";
        Err(Fault::Unfit(format!("{cause} of {fen}")))
    }
}

/// As a FEN writes them.
fn implied_rights(position: &AnyPosition) -> String {
    let size = position.size();
    let is_home = |color, role, file| {
        let square = size.square(file, size.relative_rank(color, 0));
        position.piece_at(square) == Some(Piece::new(color, role))
    };
    let (white, black) = (Color::White, Color::Black);
    [('K', white, 7), ('Q', white, 0), ('k', black, 7), ('q', black, 0)]
        .into_iter()
        .filter(|&(_, color, file)| {
            is_home(color, Role::King, 4) && is_home(color, Role::Rook, file)
        })
        .map(|(letter, ..)| letter)
        .collect()
}
