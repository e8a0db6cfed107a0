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
    let checks_by = |role| position.attacks(us, role, position.king(!us), position.occupied());
    let (straight, diagonal, knight) =
        (checks_by(Role::Rook), checks_by(Role::Bishop), checks_by(Role::Knight));
    tally.add(
        !us,
        Term::Exposure,
        0,
        ((straight | diagonal) & !position.occupied()).count() as i32,
    );

    let safe = !(theirs.all | position.side(us));
    for (role, checks) in [
        (Role::Knight, knight),
        (Role::Bishop, diagonal),
        (Role::Rook, straight),
        (Role::Queen, straight | diagonal),
        (Role::Archbishop, diagonal | knight),
        (Role::Chancellor, straight | knight),
        (Role::Unicorn, checks_by(Role::Unicorn)),
        (Role::Fil, checks_by(Role::Fil)),
    ] {
        tally.add(us, Term::SafeCheck, role.index(), (checks & safe & ours.by(role)).any().into());
    }
}
