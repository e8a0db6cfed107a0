//! Material, placement, mobility and threats.

use twofold_rules::{Bitboard, Color, Geometry, Piece, Position, Role, Square};

use super::terms::{ATTACKER_STEPS, MOBILITY_STEPS};
use super::{Tally, Term};

/// The first few squares of mobility matter most, so the steps widen.
const MOBILITY_STEP: [u8; 25] =
    [0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 10, 11];

/// The squares that one side attacks.
pub(super) struct Attacks<G: Geometry> {
    pub by_role: [Bitboard<G>; Role::COUNT],
    pub all: Bitboard<G>,
    zone_attackers: usize,
}

impl<G: Geometry> Attacks<G> {
    /// Visits each piece once, counting all that needs its square or its attacks.
    #[inline(always)]
    pub fn survey(position: &Position<G>, us: Color, tally: &mut impl Tally) -> Self {
        let mut by_role = [Bitboard::EMPTY; Role::COUNT];
        by_role[Role::Pawn.index()] = position.pieces(us, Role::Pawn).pawn_attacks(us);
        let all = by_role[Role::Pawn.index()] | G::king_attacks(position.king(us));
        let guarded = position.pieces(!us, Role::Pawn).pawn_attacks(!us);
        let useful = !(position.pieces(us, Role::Pawn) | guarded);
        let mut attacks = Self { by_role, all, zone_attackers: 0 };
        tally.add_piece(G::SIZE, Piece::new(us, Role::King), position.king(us));
        // Written out so that each call is compiled for its own role.
        attacks.visit(position, us, Role::Knight, useful, tally);
        attacks.visit(position, us, Role::Bishop, useful, tally);
        attacks.visit(position, us, Role::Rook, useful, tally);
        attacks.visit(position, us, Role::Queen, useful, tally);
        attacks.visit(position, us, Role::Archbishop, useful, tally);
        attacks.visit(position, us, Role::Chancellor, useful, tally);
        attacks.visit(position, us, Role::Unicorn, useful, tally);
        attacks.visit(position, us, Role::Fil, useful, tally);
        tally.add(us, Term::ZoneAttackers, attacks.zone_attackers.min(ATTACKER_STEPS - 1), 1);
        attacks
    }

    #[inline(always)]
    fn visit(
        &mut self,
        position: &Position<G>,
        us: Color,
        role: Role,
        useful: Bitboard<G>,
        tally: &mut impl Tally,
    ) {
        let king_zone = G::king_attacks(position.king(!us));
        for square in position.pieces(us, role) {
            let attacks = position.attacks(us, role, square, position.occupied());
            let reach = ((attacks & useful).count() as usize).min(MOBILITY_STEP.len() - 1);
            let in_zone = (attacks & king_zone).count();
            self.by_role[role.index()] |= attacks;
            self.zone_attackers += usize::from(in_zone > 0);
            tally.add_piece(G::SIZE, Piece::new(us, role), square);
            tally.add(
                us,
                Term::Mobility,
                role.index() * MOBILITY_STEPS + usize::from(MOBILITY_STEP[reach]),
                1,
            );
            tally.add(us, Term::ZoneAttack, role.index(), in_zone as i32);
        }
        self.all |= self.by(role);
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
    tally.add(us, Term::Pair, 0, ours(Role::Bishop).more_than_one().into());
    tally.add(us, Term::Pair, 1, ours(Role::Unicorn).more_than_one().into());

    let their_pawns = position.pieces(!us, Role::Pawn);
    for square in ours(Role::Rook) | ours(Role::Chancellor) {
        let file = Bitboard::file(G::SIZE.file(square));
        if (file & ours(Role::Pawn)).is_empty() {
            tally.add(us, Term::OpenFile, usize::from((file & their_pawns).any()), 1);
        }
    }
    let outposts =
        ours(Role::Pawn).pawn_attacks(us) & !their_pawns.pawn_attacks(!us).fill_forward(!us);
    for square in outposts & position.side(us) & !ours(Role::Pawn) {
        tally.add(us, Term::Outpost, role_on(position, square), 1);
    }
}

#[inline(always)]
pub(super) fn count_threats<G: Geometry>(
    position: &Position<G>,
    us: Color,
    ours: &Attacks<G>,
    theirs: &Attacks<G>,
    tally: &mut impl Tally,
) {
    let by_minor = ours.by(Role::Knight) | ours.by(Role::Bishop) | ours.by(Role::Unicorn);
    let threats = [
        (Term::ThreatByPawn, ours.by(Role::Pawn)),
        (Term::ThreatByMinor, by_minor),
        (Term::ThreatByRook, ours.by(Role::Rook) | ours.by(Role::Fil)),
        (Term::Hanging, ours.all & !theirs.all),
    ];
    // Attacked pawns are many and alike, so they are counted and not visited.
    let pawns = position.pieces(!us, Role::Pawn);
    for (term, squares) in threats {
        tally.add(us, term, Role::Pawn.index(), (squares & pawns).count() as i32);
    }
    for square in position.side(!us) & ours.all & !(pawns | position.role(Role::King)) {
        for (term, squares) in threats {
            tally.add(us, term, role_on(position, square), squares.contains(square).into());
        }
    }
}

#[inline(always)]
fn role_on<G: Geometry>(position: &Position<G>, square: Square) -> usize {
    position.piece_at(square).map_or(0, |piece| piece.role().index())
}
