//! What is known about endings, which self-play sees too seldom to teach: how to mate a bare
//! king, and which material cannot win. `tests/tables/ending_rules.rs` checks it against the tables.

use twofold_rules::{Bitboard, Color, Geometry, Leap, Position, Role, Square};

use crate::Scorer;

/// Above every ordinary score of so few pieces, so that the search heads for a forced mate.
const KNOWN_WIN: i32 = 2_000;
/// With more men than this on the weaker side, no rule here applies.
const FEW_MEN: u32 = 4;

/// Corrects an estimate for the side to move.
#[inline(always)]
pub(crate) fn adjust<G: Geometry>(
    position: &Position<G>,
    values: &[i32; Role::COUNT],
    estimate: i32,
) -> i32 {
    if position.is_locked() {
        return 0;
    }
    let us = position.turn();
    let men = |color| position.side(color).count();
    if men(us).min(men(!us)) > FEW_MEN {
        return estimate;
    }
    for (strong, sign) in [(us, 1), (!us, -1)] {
        if men(!strong) == 1 && can_force_mate(position, strong) {
            return sign * mating_score(position, values, strong);
        }
    }
    let strong = if estimate > 0 { us } else { !us };
    if cannot_win(position, strong) {
        0
    } else if is_drawish(position, values, strong) {
        estimate / 8
    } else {
        estimate
    }
}

fn material<G: Geometry>(position: &Position<G>, values: &[i32; Role::COUNT], color: Color) -> i32 {
    let worth = |&role: &Role| values[role.index()] * position.pieces(color, role).count() as i32;
    G::SIZE.roles().iter().map(worth).sum()
}

fn minors<G: Geometry>(position: &Position<G>, color: Color) -> Bitboard<G> {
    let mut minors = position.role(Role::Knight) | position.role(Role::Bishop);
    if position.role(Role::Unicorn).any() && !position.variant().unicorn().can_mate_alone() {
        minors |= position.role(Role::Unicorn);
    }
    if position.role(Role::Fil).any() && !position.variant().fil().can_mate_alone() {
        minors |= position.role(Role::Fil);
    }
    minors & position.side(color)
}

fn men_of<G: Geometry>(position: &Position<G>, color: Color) -> Bitboard<G> {
    position.side(color) ^ Bitboard::single(position.king(color))
}

/// The pieces with one of the three leaps whose endings are known, whatever they are called.
fn leapers<G: Geometry>(position: &Position<G>, leap: Leap) -> Bitboard<G> {
    let roles = [Role::Knight, Role::Unicorn, Role::Fil].into_iter();
    let alike = roles.filter(|&role| position.variant().leap_of(role) == Some(leap));
    alike.fold(Bitboard::EMPTY, |all, role| all | position.role(role))
}

/// Whether the pieces mate a bare king by force, without a promotion. A bishop needs a knight, or
/// a bishop or Unicorn on the other colour.
fn can_force_mate<G: Geometry>(position: &Position<G>, color: Color) -> bool {
    let majors = men_of(position, color) & !minors(position, color) & !position.role(Role::Pawn);
    let bishops = position.pieces(color, Role::Bishop);
    let colorbound = bishops | leapers(position, Leap::UNICORN) & position.side(color);
    let has_both_colors =
        (colorbound & Bitboard::light()).any() && (colorbound & !Bitboard::light()).any();
    let uncertain =
        (position.role(Role::Unicorn) | position.role(Role::Fil)) ^ leapers(position, Leap::FIL);
    (majors & !uncertain).any()
        || bishops.any()
            && (has_both_colors || (leapers(position, Leap::KNIGHT) & position.side(color)).any())
}

/// Rewards shutting the bare king in, driving it to a corner, and following it.
fn mating_score<G: Geometry>(
    position: &Position<G>,
    values: &[i32; Role::COUNT],
    strong: Color,
) -> i32 {
    if position.turn() != strong && position.count_moves() == 0 && !position.in_check() {
        return 0;
    }
    let (size, bare_king) = (G::SIZE, position.king(!strong));
    let steps_to = |square: Square| {
        i32::from(
            size.file(square).abs_diff(size.file(bare_king))
                + size.rank(square).abs_diff(size.rank(bare_king)),
        )
    };
    let corner_steps =
        mating_corners(position, strong).into_iter().map(steps_to).min().unwrap_or(0);
    let knights = leapers(position, Leap::KNIGHT)
        | leapers(position, Leap::FIL)
        | position.role(Role::Archbishop);
    let short_range_steps: i32 = knights.into_iter().map(steps_to).sum();
    KNOWN_WIN + material(position, values, strong)
        - 24 * corner_steps
        - 14 * steps_to(position.king(strong))
        - 2 * short_range_steps
        - 4 * cage(position, strong).count() as i32
}

/// A single bishop with minor pieces mates only in a corner of its own colour.
fn mating_corners<G: Geometry>(position: &Position<G>, strong: Color) -> Bitboard<G> {
    let last = G::SIZE.width() - 1;
    let corners =
        (Bitboard::rank(0) | Bitboard::rank(last)) & (Bitboard::file(0) | Bitboard::file(last));
    let bishops = position.role(Role::Bishop);
    match bishops.first() {
        Some(bishop)
            if !bishops.more_than_one() && minors(position, strong) == men_of(position, strong) =>
        {
            corners & if G::SIZE.is_light(bishop) { Bitboard::light() } else { !Bitboard::light() }
        }
        _ => corners,
    }
}

/// The squares that the bare king could walk to if nothing else moved.
fn cage<G: Geometry>(position: &Position<G>, strong: Color) -> Bitboard<G> {
    let ours = position.side(strong);
    let mut barred = Bitboard::EMPTY;
    for &role in G::SIZE.roles() {
        for from in position.pieces(strong, role) {
            barred |= position.attacks(strong, role, from, ours);
        }
    }
    let mut cage = position.side(!strong);
    loop {
        let row = cage | cage.west() | cage.east();
        let grown = cage | (row | row.forward(Color::White) | row.forward(Color::Black)) & !barred;
        if grown == cage {
            return cage;
        }
        cage = grown;
    }
}

/// Whether the side cannot win against correct play, whatever the estimate says.
fn cannot_win<G: Geometry>(position: &Position<G>, strong: Color) -> bool {
    let (men, minors) = (men_of(position, strong), minors(position, strong));
    if position.pieces(strong, Role::Pawn).any() {
        return men_of(position, !strong).is_empty()
            && (holds_corner(position, strong) || blocks_lone_pawn(position, strong));
    }
    let is_pair_of = |pieces| men.count() == 2 && men == pieces;
    men == minors
        && (!men.more_than_one()
            || men_of(position, !strong).is_empty()
                && (is_pair_of(leapers(position, Leap::KNIGHT))
                    || is_pair_of(leapers(position, Leap::UNICORN))))
}

impl Scorer {
    /// Whether a bare king holds the corner against rook pawns, which is a certain draw.
    #[inline(always)]
    pub fn is_corner_fortress<G: Geometry>(position: &Position<G>) -> bool {
        let is_bare = |color| !position.side(color).more_than_one();
        Color::ALL.into_iter().any(|strong| is_bare(!strong) && holds_corner(position, strong))
    }
}

/// A bare king in or beside the corner cannot be driven out by the pawns of that file, nor by
/// pieces that are bound to the other colour.
fn holds_corner<G: Geometry>(position: &Position<G>, strong: Color) -> bool {
    let (size, last) = (G::SIZE, G::SIZE.width() - 1);
    let pawns = position.pieces(strong, Role::Pawn);
    let pieces = men_of(position, strong) ^ pawns;
    let colorbound = position.role(Role::Bishop) | leapers(position, Leap::UNICORN);
    [0, last].into_iter().any(|file| {
        let corner = size.square(file, size.relative_rank(strong, last));
        let other_color =
            if size.is_light(corner) { !Bitboard::light() } else { Bitboard::light() };
        size.distance(position.king(!strong), corner) <= 1
            && pawns & Bitboard::file(file) == pawns
            && pieces & colorbound & other_color == pieces
    })
}

/// A bare king holds a lone pawn by standing just in front of it, short of the last rank.
fn blocks_lone_pawn<G: Geometry>(position: &Position<G>, strong: Color) -> bool {
    let bare_king = position.king(!strong);
    men_of(position, strong).forward(strong) == Bitboard::single(bare_king)
        && G::SIZE.relative_rank(strong, G::SIZE.rank(bare_king)) < G::SIZE.width() - 1
        && !men_of(position, strong).more_than_one()
}

/// Without pawns, a lead of a minor piece seldom wins, and nor do two minor pieces that cannot
/// force mate.
fn is_drawish<G: Geometry>(
    position: &Position<G>,
    values: &[i32; Role::COUNT],
    strong: Color,
) -> bool {
    let men = men_of(position, strong);
    if position.pieces(strong, Role::Pawn).any()
        || men.count() > 2
        || hunts_lone_minor(position, strong)
    {
        return false;
    }
    let lead = material(position, values, strong) - material(position, values, !strong);
    let usual_minors = position.role(Role::Bishop)
        | leapers(position, Leap::KNIGHT)
        | leapers(position, Leap::UNICORN);
    lead <= values[Role::Bishop.index()]
        || men & usual_minors == men && !can_force_mate(position, strong)
}

/// A Fil beats any lone minor piece, and an Archbishop any but a bishop.
fn hunts_lone_minor<G: Geometry>(position: &Position<G>, strong: Color) -> bool {
    let prey = men_of(position, !strong);
    let is_lone_minor = !prey.more_than_one() && prey == minors(position, !strong);
    let has = |color, role| position.pieces(color, role).any();
    is_lone_minor
        && ((leapers(position, Leap::FIL) & position.side(strong)).any()
            || has(strong, Role::Archbishop) && !has(!strong, Role::Bishop))
}
