//! What is known about endings, which self-play sees too seldom to teach: how to mate a bare
//! king, and which material cannot win.

use twofold_rules::{Bitboard, Color, Geometry, Position, Role, Square};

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
    minors & position.side(color)
}

fn men_of<G: Geometry>(position: &Position<G>, color: Color) -> Bitboard<G> {
    position.side(color) ^ Bitboard::single(position.king(color))
}

/// Whether the pieces mate a bare king by force, without a promotion.
fn can_force_mate<G: Geometry>(position: &Position<G>, color: Color) -> bool {
    let bishops = position.pieces(color, Role::Bishop);
    let has_bishop_pair =
        (bishops & Bitboard::light()).any() && (bishops & !Bitboard::light()).any();
    let majors = men_of(position, color) & !minors(position, color) & !position.role(Role::Pawn);
    (majors & !position.role(Role::Unicorn)).any()
        || has_bishop_pair
        || bishops.any() && position.pieces(color, Role::Knight).any()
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
    let knights =
        position.role(Role::Knight) | position.role(Role::Archbishop) | position.role(Role::Fil);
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
            if !bishops.several() && minors(position, strong) == men_of(position, strong) =>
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
        return men_of(position, !strong).is_empty() && is_pawn_fortress(position, strong);
    }
    let is_pair_of = |role| men.count() == 2 && men == position.pieces(strong, role);
    men == minors
        && (!men.several()
            || men_of(position, !strong).is_empty()
                && (is_pair_of(Role::Knight) || is_pair_of(Role::Unicorn)))
}

/// A bare king holds the corner against rook pawns unless a bishop covers it, and holds a lone
/// pawn by standing just in front of it, short of the last rank.
fn is_pawn_fortress<G: Geometry>(position: &Position<G>, strong: Color) -> bool {
    let (size, last) = (G::SIZE, G::SIZE.width() - 1);
    let (pawns, bare_king) = (position.pieces(strong, Role::Pawn), position.king(!strong));
    let pieces = men_of(position, strong) ^ pawns;
    let holds_corner = |file: u8| {
        let corner = size.square(file, size.relative_rank(strong, last));
        let other_color =
            if size.is_light(corner) { !Bitboard::light() } else { Bitboard::light() };
        pawns & Bitboard::file(file) == pawns
            && pieces & position.role(Role::Bishop) & other_color == pieces
            && size.distance(bare_king, corner) <= 1
    };
    let blocks_lone_pawn = pieces.is_empty()
        && pawns.forward(strong) == Bitboard::single(bare_king)
        && size.relative_rank(strong, size.rank(bare_king)) < last;
    holds_corner(0) || holds_corner(last) || blocks_lone_pawn
}

/// Without pawns, a lead of a minor piece seldom wins, and nor do two minor pieces that cannot
/// force mate.
fn is_drawish<G: Geometry>(
    position: &Position<G>,
    values: &[i32; Role::COUNT],
    strong: Color,
) -> bool {
    let men = men_of(position, strong);
    let lead = material(position, values, strong) - material(position, values, !strong);
    position.pieces(strong, Role::Pawn).is_empty()
        && men.count() <= 2
        && (lead <= values[Role::Bishop.index()]
            || men == minors(position, strong) && !can_force_mate(position, strong))
}
