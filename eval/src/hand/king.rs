//! King safety. No term assumes a castled king or a back rank: all are relative to where it stands.

use twofold_rules::{Bitboard, Color, Geometry, Position, Role};

use super::pieces::Attacks;
use super::{Tally, Term};

#[inline(always)]
pub(super) fn count_shelter<G: Geometry>(
    position: &Position<G>,
    us: Color,
    tally: &mut impl Tally,
) {
    let (king, pawns) = (Bitboard::single(position.king(us)), position.pieces(us, Role::Pawn));
    let front = (king | king.west() | king.east()).forward(us);
    tally.add(us, Term::Shelter, 0, (front & pawns).count() as i32);
    tally.add(us, Term::Shelter, 1, (front.forward(us) & pawns).count() as i32);
    tally.add(us, Term::OpenToKing, 0, (front & !pawns.fill_forward(!us)).count() as i32);
}

#[inline(always)]
pub(super) fn count_attack<G: Geometry>(
    position: &Position<G>,
    us: Color,
    ours: &Attacks<G>,
    theirs: &Attacks<G>,
    tally: &mut impl Tally,
) {
    let king = position.king(!us);
    let (straight, diagonal, knight) = (
        G::rook_attacks(king, position.occupied()),
        G::bishop_attacks(king, position.occupied()),
        G::knight_attacks(king),
    );
    tally.add(
        !us,
        Term::Exposure,
        0,
        ((straight | diagonal) & !position.occupied()).count() as i32,
    );

    let safe = !(theirs.all | position.side(us));
    let mut count = |role: Role, checks: Bitboard<G>| {
        tally.add(us, Term::SafeCheck, role.index(), (checks & safe & ours.by(role)).any().into());
    };
    count(Role::Knight, knight);
    count(Role::Bishop, diagonal);
    count(Role::Rook, straight);
    count(Role::Queen, straight | diagonal);
    count(Role::Archbishop, diagonal | knight);
    count(Role::Chancellor, straight | knight);
    count(Role::Unicorn, position.attacks(us, Role::Unicorn, king, Bitboard::EMPTY));
    count(Role::Fil, position.attacks(us, Role::Fil, king, Bitboard::EMPTY));
}
