//! Cheap signs of a mating attack. The evaluation cannot tell if one succeeds, so where these hold
//! the search trusts it less: it prunes less and reduces less.

use twofold_rules::{Bitboard, Color, Geometry, Move, Position};

/// Whether the enemy attacks squares beside a king, and at least as many as it leaves to flee to.
pub(crate) fn is_king_cornered<G: Geometry>(position: &Position<G>, color: Color) -> bool {
    let (mut attacked, mut flights) = (0, 0);
    for square in G::king_attacks(position.king(color)) {
        if (position.attackers(square, position.occupied()) & position.side(!color)).any() {
            attacked += 1;
        } else if !position.side(color).contains(square) {
            flights += 1;
        }
    }
    attacked >= flights.max(1)
}

/// Whether a check leaves the enemy king no more than that many empty or undefended squares.
/// Taking the checking piece does not count, since a sacrifice means to be taken.
pub(crate) fn leaves_few_flights<G: Geometry>(
    position: &Position<G>,
    check: Move,
    most: i32,
) -> bool {
    let (us, king) = (position.turn(), position.king(!position.turn()));
    let (from, to) = (Bitboard::single(check.from()), Bitboard::single(check.to()));
    let occupied = position.occupied() ^ from ^ Bitboard::single(king) | to;
    let covered = position.attacks(us, position.moved_role(check), check.to(), occupied);
    let others = position.side(us) & !from;
    let neighbours = G::king_attacks(king) & !(position.side(!us) | covered | to);
    let is_free = |&square: &_| (position.attackers(square, occupied) & others).is_empty();
    neighbours.into_iter().filter(is_free).nth(most as usize).is_none()
}
