//! Material, placement, mobility and threats.

use twofold_rules::{Bitboard, Color, Geometry, Position, Role, Square};

use super::terms::{ATTACKER_STEPS, FILES, MOBILITY_STEPS, RANKS};
use super::{Tally, Term};

/// The first few squares of mobility matter most, so the steps widen.
const MOBILITY_STEP: [u8; 25] =
    [0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 10, 11];

/// The squares that one side attacks.
pub(super) struct Attacks<G: Geometry> {
    pub by_role: [Bitboard<G>; Role::COUNT],
    pub all: Bitboard<G>,
}

#[inline(always)]
fn count_piece<G: Geometry>(us: Color, role: Role, square: Square, tally: &mut impl Tally) {
    let size = G::SIZE;
    let (file, rank) = (size.file(square), size.relative_rank(us, size.rank(square)));
    let from_edge = file.min(size.width() - 1 - file);
    tally.add(us, Term::Material, role.index(), 1);
    tally.add(us, Term::PieceRank, role.index() * RANKS + usize::from(rank), 1);
    tally.add(us, Term::PieceFile, role.index() * FILES + usize::from(from_edge), 1);
}

impl<G: Geometry> Attacks<G> {
    /// Visits each piece once, counting all that needs its square or its attacks.
    #[inline(always)]
    pub fn survey(position: &Position<G>, us: Color, tally: &mut impl Tally) -> Self {
        let guarded = position.pieces(!us, Role::Pawn).pawn_attacks(!us);
        let useful = !(position.pieces(us, Role::Pawn) | guarded);
        let king_zone = G::king_attacks(position.king(!us));
        let mut by_role = [Bitboard::EMPTY; Role::COUNT];
        by_role[Role::Pawn.index()] = position.pieces(us, Role::Pawn).pawn_attacks(us);
        by_role[Role::King.index()] = G::king_attacks(position.king(us));
        let (mut all, mut zone_attackers) = (Bitboard::EMPTY, 0);
        for &role in G::SIZE.roles() {
            for square in position.pieces(us, role) {
                count_piece::<G>(us, role, square, tally);
                if matches!(role, Role::Pawn | Role::King) {
                    continue;
                }
                let attacks = position.attacks(us, role, square, position.occupied());
                by_role[role.index()] |= attacks;
                let reach = ((attacks & useful).count() as usize).min(MOBILITY_STEP.len() - 1);
                tally.add(
                    us,
                    Term::Mobility,
                    role.index() * MOBILITY_STEPS + usize::from(MOBILITY_STEP[reach]),
                    1,
                );
                tally.add(us, Term::ZoneAttack, role.index(), (attacks & king_zone).count() as i32);
                zone_attackers += usize::from((attacks & king_zone).any());
            }
            all |= by_role[role.index()];
        }
        tally.add(us, Term::ZoneAttackers, zone_attackers.min(ATTACKER_STEPS - 1), 1);
        Self { by_role, all }
    }

    #[inline(always)]
    pub fn by(&self, role: Role) -> Bitboard<G> {
        self.by_role[role.index()]
    }
}

#[inline(always)]
pub(super) fn count_placement<G: Geometry>(
    position: &Position<G>,
    us: Color,
    tally: &mut impl Tally,
) {
    let ours = |role| position.pieces(us, role);
    tally.add(us, Term::Pair, 0, ours(Role::Bishop).several().into());
    tally.add(us, Term::Pair, 1, ours(Role::Unicorn).several().into());

    let their_pawns = position.pieces(!us, Role::Pawn);
    for square in ours(Role::Rook) | ours(Role::Chancellor) {
        let file = Bitboard::file(G::SIZE.file(square));
        if (file & ours(Role::Pawn)).is_empty() {
            tally.add(us, Term::OpenFile, usize::from((file & their_pawns).any()), 1);
        }
    }
    let outposts =
        ours(Role::Pawn).pawn_attacks(us) & !their_pawns.pawn_attacks(!us).fill_forward(!us);
    count_by_role(
        position,
        us,
        Term::Outpost,
        outposts & position.side(us) & !ours(Role::Pawn),
        tally,
    );
}

#[inline(always)]
pub(super) fn count_threats<G: Geometry>(
    position: &Position<G>,
    us: Color,
    ours: &Attacks<G>,
    theirs: &Attacks<G>,
    tally: &mut impl Tally,
) {
    let targets = position.side(!us) & !position.role(Role::King);
    let by_minor = ours.by(Role::Knight) | ours.by(Role::Bishop) | ours.by(Role::Unicorn);
    let by_rook = ours.by(Role::Rook) | ours.by(Role::Fil);
    count_by_role(position, us, Term::ThreatByPawn, targets & ours.by(Role::Pawn), tally);
    count_by_role(position, us, Term::ThreatByMinor, targets & by_minor, tally);
    count_by_role(position, us, Term::ThreatByRook, targets & by_rook, tally);
    count_by_role(position, us, Term::Hanging, targets & ours.all & !theirs.all, tally);
}

/// Counts a term that goes by role, for the piece on each of the squares.
#[inline(always)]
fn count_by_role<G: Geometry>(
    position: &Position<G>,
    us: Color,
    term: Term,
    squares: Bitboard<G>,
    tally: &mut impl Tally,
) {
    for square in squares {
        if let Some(piece) = position.piece_at(square) {
            tally.add(us, term, piece.role().index(), 1);
        }
    }
}
