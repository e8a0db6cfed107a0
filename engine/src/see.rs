//! Static exchange evaluation (SEE): what a move wins if both sides keep capturing on its square.

use twofold_rules::{Bitboard, Geometry, Move, MoveKind, Position, Role};

pub(crate) type PieceValues = [i32; Role::COUNT];

const CHEAPEST_FIRST: [Role; Role::COUNT] = [
    Role::Pawn,
    Role::Unicorn,
    Role::Knight,
    Role::Bishop,
    Role::Rook,
    Role::Fil,
    Role::Archbishop,
    Role::Chancellor,
    Role::Queen,
    Role::King,
];

/// Whether the exchange that a move starts wins at least `threshold`. Pins are ignored.
pub(crate) fn see_at_least<G: Geometry>(
    values: &PieceValues,
    position: &Position<G>,
    chosen: Move,
    threshold: i32,
) -> bool {
    if matches!(chosen.kind(), MoveKind::Castle | MoveKind::EnPassant) {
        return threshold <= 0;
    }
    let surplus = position.material_gain(values, chosen) - threshold;
    let at_risk = values[chosen.promotion().unwrap_or(position.moved_role(chosen)).index()];
    if surplus < 0 || surplus >= at_risk {
        return surplus >= 0;
    }

    // `margin` is what the side that has just captured would fall short by if it lost that piece.
    let target = chosen.to();
    let mut occupied = position.occupied() ^ Bitboard::single(chosen.from());
    let mut attackers = position.attackers(target, occupied) & occupied;
    let (mut side, mut margin) = (!position.turn(), at_risk - surplus - 1);
    while let Some((role, attacker)) = cheapest(position, attackers & position.side(side)) {
        if role == Role::King && (attackers & position.side(!side)).any() {
            break;
        }
        side = !side;
        margin = values[role.index()] - margin - 1;
        if margin < 0 {
            break;
        }
        occupied ^= attacker;
        // Even a leaper may have stood on a line, so the attacker's square decides what it uncovers.
        if (G::bishop_lines(target) & attacker).any() {
            attackers |= G::bishop_attacks(target, occupied) & position.diagonal_sliders();
        } else if (G::rook_lines(target) & attacker).any() {
            attackers |= G::rook_attacks(target, occupied) & position.straight_sliders();
        }
        attackers &= occupied;
    }
    side != position.turn()
}

#[inline(always)]
fn cheapest<G: Geometry>(
    position: &Position<G>,
    attackers: Bitboard<G>,
) -> Option<(Role, Bitboard<G>)> {
    if attackers.is_empty() {
        return None;
    }
    let first_of =
        |role| Some((role, Bitboard::single((attackers & position.role(role)).first()?)));
    CHEAPEST_FIRST.into_iter().find_map(first_of)
}

#[cfg(test)]
mod tests {
    use twofold_rules::{AnyPosition, Ranks, Variant, on_board};

    use super::*;

    #[test]
    fn exchanges_come_to_their_exact_values() {
        const VALUES: PieceValues = [100, 300, 350, 500, 1000, 0, 800, 900, 250, 550];
        for (board, text, gain) in [
            ("k9/10/10/10/4p5/10/10/10/4R5/9K", "Rxe6", 100),
            ("k9/10/10/3p6/4p5/10/10/10/4R5/9K", "Rxe6", -400),
            ("k3r5/10/10/10/4p5/10/10/10/4R5/4R4K", "Rxe6", 100),
            ("k3r5/10/4f5/10/4p5/10/10/3U6/4R5/9K", "Uxe6", -100),
            ("10/10/10/3k6/4p5/10/10/10/4R5/4Q4K", "Rxe6", 100),
            ("k9/10/10/3p6/10/10/10/10/4C5/9K", "Ce6", -900),
        ] {
            let position = AnyPosition::from_fen(Variant::SYMCHESS, board).unwrap();
            let chosen = position.parse_move(text, Ranks::FromOne).unwrap();
            let reaches = |threshold| on_board!(&position, position => see_at_least(&VALUES, position, chosen, threshold));
            assert!(reaches(gain) && !reaches(gain + 1), "{board} {text}");
        }
    }
}
