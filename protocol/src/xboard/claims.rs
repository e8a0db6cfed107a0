//! Which results XBoard believes. It forfeits an engine whose claim it cannot confirm, and its
//! idea of our variants is not exact.

use twofold_rules::{AnyPosition, Game, Outcome, Role, Size};

use super::setup::Announcement;

/// Whether XBoard will see that the game has ended in this way.
pub(super) fn is_accepted(outcome: Outcome, game: &Game, announcement: Announcement) -> bool {
    const FIFTY_MOVES: usize = 100;
    let position = game.position();
    match outcome {
        Outcome::Checkmate { .. } | Outcome::Stalemate => {
            announcement != Announcement::LeapingKing && !seems_able_to_castle(position)
        }
        // XBoard takes a Unicorn or a Fil for a piece that can mate.
        Outcome::InsufficientMaterial => {
            position.pieces().all(|(_, piece)| ![Role::Unicorn, Role::Fil].contains(&piece.role()))
        }
        // Describing a position sets XBoard's own count to zero.
        Outcome::FiftyMoves => {
            announcement != Announcement::Position || game.moves().len() >= FIFTY_MOVES
        }
        Outcome::Repetition => true,
    }
}

/// XBoard lets a king whose move it was taught castle out of check, and after it has left and come home.
fn seems_able_to_castle(position: &AnyPosition) -> bool {
    let (size, color) = (position.size(), position.turn());
    let king = position.king(color);
    let rank = position.variant().castling().map_or(size.home_rank(), |castling| castling.rank);
    let is_home = size.rank(king) == size.relative_rank(color, rank);
    let has_partner = |edge: u8| {
        let piece_on = |file| position.piece_at(size.square(file, size.rank(king)));
        let mut between = edge.min(size.file(king)) + 1..edge.max(size.file(king));
        piece_on(edge).is_some_and(|piece| piece.color() == color && piece.role() == Role::Rook)
            && between.all(|file| piece_on(file).is_none())
    };
    (size == Size::Ten || !position.variant().is_built_in())
        && (position.may_castle(color)
            || is_home && (has_partner(0) || has_partner(size.width() - 1)))
}
