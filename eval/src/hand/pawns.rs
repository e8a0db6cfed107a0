//! Pawn structure and passed pawns.

use twofold_rules::{Bitboard, Color, Geometry, Piece, Position, Role, Square};

use super::pieces::Attacks;
use super::{Tally, Term};

#[inline(always)]
fn rank_of<G: Geometry>(us: Color, square: Square) -> usize {
    usize::from(G::SIZE.relative_rank(us, G::SIZE.rank(square)))
}

/// Counts all that depends on the pawns alone.
#[inline(always)]
pub(super) fn count_structure<G: Geometry>(position: &Position<G>, tally: &mut impl Tally) {
    count_side(position, Color::White, tally);
    count_side(position, Color::Black, tally);
}

#[inline(always)]
fn count_side<G: Geometry>(position: &Position<G>, us: Color, tally: &mut impl Tally) {
    let pawns = position.pieces(us, Role::Pawn);
    for square in pawns {
        tally.add_piece(G::SIZE, Piece::new(us, Role::Pawn), square);
    }
    let behind = pawns.forward(!us).fill_forward(!us);
    let files = behind.fill_forward(us);
    tally.add(us, Term::Doubled, 0, (pawns & behind).count() as i32);
    tally.add(us, Term::Isolated, 0, (pawns & !(files.west() | files.east())).count() as i32);
    for square in pawns & pawns.pawn_attacks(us) {
        tally.add(us, Term::Supported, rank_of::<G>(us, square), 1);
    }
    for square in pawns & pawns.west() {
        tally.add(us, Term::Phalanx, rank_of::<G>(us, square), 1);
    }
}

#[inline(always)]
pub(super) fn count_passers<G: Geometry>(
    position: &Position<G>,
    us: Color,
    theirs: &Attacks<G>,
    tally: &mut impl Tally,
) {
    let stopped =
        (position.role(Role::Pawn).forward(!us) | theirs.by(Role::Pawn)).fill_forward(!us);
    for square in position.pieces(us, Role::Pawn) & !stopped {
        let rank = rank_of::<G>(us, square);
        let next = Bitboard::single(square).forward(us);
        let steps_from_king =
            |color| G::SIZE.distance(position.king(color), next.first().unwrap_or(square)).into();
        tally.add(us, Term::Passed, rank, 1);
        tally.add(
            us,
            Term::PassedFree,
            rank,
            (next & (position.occupied() | theirs.all)).is_empty().into(),
        );
        tally.add(us, Term::PassedOwnKing, rank, steps_from_king(us));
        tally.add(us, Term::PassedEnemyKing, rank, steps_from_king(!us));
    }
}
