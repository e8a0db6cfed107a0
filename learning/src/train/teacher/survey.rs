//! Finding the facts that hold in a position.

use twofold_rules::{Bitboard, Color, Geometry, Piece, Position, Role, Square};

use super::facts::{Fact, HORIZON};
use crate::train::example::Example;

/// The inputs from the mover's perspective, and from the other.
pub(super) type Inputs = [Vec<u16>; 2];

/// One side's men, and the squares that they attack.
#[derive(Clone, Copy)]
struct Army<G: Geometry> {
    color: Color,
    king: Square,
    men: Bitboard<G>,
    by_role: [Bitboard<G>; Role::COUNT],
    attacks_by_role: [Bitboard<G>; Role::COUNT],
    attacks: Bitboard<G>,
    attacks_but_king: Bitboard<G>,
    double_attacks: Bitboard<G>,
}

impl<G: Geometry> Army<G> {
    #[inline(always)]
    fn of(&self, role: Role) -> Bitboard<G> {
        self.by_role[role.index()]
    }

    #[inline(always)]
    fn attacks_by(&self, role: Role) -> Bitboard<G> {
        self.attacks_by_role[role.index()]
    }

    #[inline(always)]
    fn add_attacks(&mut self, role: Role, attacks: Bitboard<G>) {
        self.attacks_by_role[role.index()] |= attacks;
        self.double_attacks |= self.attacks & attacks;
        self.attacks |= attacks;
    }

    #[inline(always)]
    fn pieces(&self) -> Bitboard<G> {
        self.men & !(self.of(Role::Pawn) | self.of(Role::King))
    }

    #[inline(always)]
    fn rank(&self, square: Square) -> usize {
        G::SIZE.relative_rank(self.color, G::SIZE.rank(square)).into()
    }
}

/// Where one side's facts go: its own perspective, then the enemy's.
struct Notes<'a>([&'a mut Vec<u16>; 2]);

impl Notes<'_> {
    #[inline(always)]
    fn add<G: Geometry, const COUNT: usize>(&mut self, fact: Fact, numbers: [usize; COUNT]) {
        let input = fact.input(G::SIZE, numbers) as u16;
        self.0[0].push(input);
        self.0[1].push(input + 1);
    }
}

struct Survey<'a, G: Geometry> {
    rules: &'a Position<G>,
    occupied: Bitboard<G>,
    roles: [Role; Square::SLOTS],
    attacks_from: [Bitboard<G>; Square::SLOTS],
}

/// Lists an example's inputs. `rules` is any position of its board, and says how the pieces move.
#[inline(always)]
pub(super) fn survey<G: Geometry>(rules: &Position<G>, example: &Example, inputs: &mut Inputs) {
    let (nothing, turn) = (Bitboard::EMPTY, example.turn());
    let mut armies = [turn, !turn].map(|color| Army {
        color,
        king: example.king(color),
        men: nothing,
        by_role: [nothing; Role::COUNT],
        attacks_by_role: [nothing; Role::COUNT],
        attacks: nothing,
        attacks_but_king: nothing,
        double_attacks: nothing,
    });
    let mut survey = Survey {
        rules,
        occupied: nothing,
        roles: [Role::King; Square::SLOTS],
        attacks_from: [nothing; Square::SLOTS],
    };
    inputs.iter_mut().for_each(Vec::clear);
    for (square, piece) in example.men() {
        let army = &mut armies[usize::from(piece.color() != turn)];
        army.men |= Bitboard::single(square);
        army.by_role[piece.role().index()] |= Bitboard::single(square);
        survey.roles[square.index()] = piece.role();
        for (inputs, viewer) in inputs.iter_mut().zip(&armies) {
            inputs.push(placement(viewer, square, piece));
        }
    }
    survey.occupied = armies[0].men | armies[1].men;
    for army in &mut armies {
        survey.find_attacks(army);
    }
    for side in 0..2 {
        let (ours, theirs) = (&armies[side], &armies[1 - side]);
        let [mover, other] = inputs;
        let notes = &mut Notes(if side == 0 { [mover, other] } else { [other, mover] });
        survey.note_pieces(ours, theirs, notes);
        survey.note_safety(ours, theirs, notes);
        survey.note_pawns(ours, theirs, notes);
        survey.note_king(ours, theirs, notes);
        survey.note_bearings(Fact::Escort, ours, ours, notes);
        survey.note_bearings(Fact::Approach, ours, theirs, notes);
    }
}

#[inline(always)]
fn placement<G: Geometry>(viewer: &Army<G>, square: Square, piece: Piece) -> u16 {
    let (size, file) = (G::SIZE, G::SIZE.file(square));
    let is_mirrored = size.file(viewer.king) >= size.width() / 2;
    let file = if is_mirrored { size.width() - 1 - file } else { file };
    let own = Fact::Placement.input(size, [piece.role().index(), viewer.rank(square), file.into()]);
    own as u16 + u16::from(piece.color() != viewer.color)
}

#[inline(always)]
fn count<G: Geometry>(squares: Bitboard<G>) -> usize {
    squares.count() as usize
}

#[inline(always)]
fn holds<G: Geometry>(squares: Bitboard<G>, square: Square) -> usize {
    squares.contains(square).into()
}

#[inline(always)]
fn file_fact<G: Geometry>(role: Role, square: Square, armies: [&Army<G>; 2]) -> [usize; 3] {
    let file = Bitboard::file(G::SIZE.file(square));
    let has_pawn = |army: &Army<G>| usize::from((file & army.of(Role::Pawn)).any());
    [role.index(), has_pawn(armies[0]), has_pawn(armies[1])]
}

impl<G: Geometry> Survey<'_, G> {
    #[inline(always)]
    fn role_on(&self, square: Square) -> Role {
        self.roles[square.index()]
    }

    #[inline(always)]
    fn find_attacks(&mut self, army: &mut Army<G>) {
        let ahead = army.of(Role::Pawn).forward(army.color);
        army.add_attacks(Role::Pawn, ahead.west());
        army.add_attacks(Role::Pawn, ahead.east());
        for square in army.pieces() {
            let role = self.role_on(square);
            let attacks = self.rules.attacks(army.color, role, square, self.occupied);
            self.attacks_from[square.index()] = attacks;
            army.add_attacks(role, attacks);
        }
        army.attacks_but_king = army.attacks;
        army.add_attacks(Role::King, G::king_attacks(army.king));
    }

    #[inline(always)]
    fn note_pieces(&self, ours: &Army<G>, theirs: &Army<G>, notes: &mut Notes) {
        let useful = !(ours.of(Role::Pawn) | ours.of(Role::King) | theirs.attacks_by(Role::Pawn));
        let ever_attacked = theirs.attacks_by(Role::Pawn).fill_forward(theirs.color);
        for square in ours.pieces() {
            let (role, attacks) = (self.role_on(square), self.attacks_from[square.index()]);
            // The first few squares matter most, so the steps widen.
            let reach = count(attacks & useful);
            let step = reach.min(reach / 2 + 3).min(reach / 4 + 6);
            notes.add::<G, _>(Fact::Mobility, [role.index(), step]);
            if let Some(more) = count(attacks & G::king_attacks(theirs.king)).checked_sub(1) {
                notes.add::<G, _>(Fact::ZoneAttack, [role.index(), more]);
            }
            if matches!(role, Role::Rook | Role::Chancellor | Role::Queen) {
                notes.add::<G, _>(Fact::File, file_fact(role, square, [ours, theirs]));
            } else if !ever_attacked.contains(square) {
                let is_supported = holds(ours.attacks_by(Role::Pawn), square);
                notes.add::<G, _>(Fact::Outpost, [role.index(), ours.rank(square), is_supported]);
            }
            if role == Role::Bishop {
                let light = Bitboard::light();
                let shade = if light.contains(square) { light } else { !light };
                let men = [ours.of(Role::Pawn), theirs.of(Role::Pawn), theirs.of(Role::Bishop)];
                notes.add::<G, _>(Fact::BishopColor, men.map(|men| count(men & shade)));
            }
            for victim in attacks & theirs.men {
                let numbers =
                    [role.index(), self.role_on(victim).index(), holds(theirs.attacks, victim)];
                notes.add::<G, _>(Fact::Attack, numbers);
            }
        }
        for &role in G::SIZE.roles() {
            if role != Role::King && ours.of(role).any() {
                notes.add::<G, _>(Fact::Count, [role.index(), count(ours.of(role)) - 1]);
            }
        }
    }

    #[inline(always)]
    fn note_safety(&self, ours: &Army<G>, theirs: &Army<G>, notes: &mut Notes) {
        let by = |role| theirs.attacks_by(role);
        let by_minor = by(Role::Pawn) | by(Role::Knight) | by(Role::Bishop) | by(Role::Unicorn);
        let by_rook = by_minor | by(Role::Rook) | by(Role::Fil);
        // Each set includes the one before it.
        let sets = [by(Role::Pawn), by_minor, by_rook, theirs.attacks];
        for square in ours.men & !ours.of(Role::King) & (theirs.attacks | !ours.attacks) {
            let cheapness = sets.into_iter().map(|set| holds(set, square)).sum();
            let numbers = [self.role_on(square).index(), cheapness, holds(ours.attacks, square)];
            notes.add::<G, _>(Fact::Safety, numbers);
        }
    }

    #[inline(always)]
    fn note_pawns(&self, ours: &Army<G>, theirs: &Army<G>, notes: &mut Notes) {
        let (us, them, pawns) = (ours.color, theirs.color, ours.of(Role::Pawn));
        let behind = |men: Bitboard<G>| men.forward(them).fill_forward(them);
        let (opposed, doubled) = (behind(theirs.of(Role::Pawn)), behind(pawns));
        let stopped = opposed | doubled | theirs.attacks_by(Role::Pawn).fill_forward(them);
        let beside = pawns.west() | pawns.east();
        let helped = beside.fill_forward(us);
        let accompanied = helped.fill_forward(them);
        for square in pawns {
            let (is, rank) = (|squares| holds(squares, square), ours.rank(square));
            let (freedom, company) = (is(!opposed) + is(!stopped), is(accompanied) + is(helped));
            let (supported, blocked) = (ours.attacks_by(Role::Pawn), self.occupied.forward(them));
            let numbers =
                [rank, freedom, company, is(supported), is(beside), is(blocked), is(doubled)];
            notes.add::<G, _>(Fact::Pawn, numbers);
            if let Some(next) = (Bitboard::single(square) & !stopped).forward(us).first() {
                let steps = |king| usize::from(G::SIZE.distance(king, next).saturating_sub(1));
                let way = holds(!self.occupied, next) * (1 + holds(!theirs.attacks, next));
                notes.add::<G, _>(Fact::Passer, [rank, steps(ours.king), steps(theirs.king), way]);
            }
        }
    }

    /// Where one side's men stand from a king, so that what is learnt holds wherever the king is.
    #[inline(always)]
    fn note_bearings(&self, fact: Fact, ours: &Army<G>, viewer: &Army<G>, notes: &mut Notes) {
        let king = viewer.king;
        for square in ours.men & !Bitboard::single(king) {
            let role = self.role_on(square);
            // A far pawn says nothing about the king, and there are many of them.
            if role != Role::Pawn || usize::from(G::SIZE.distance(king, square)) < HORIZON {
                let ahead = (viewer.rank(square) + HORIZON).saturating_sub(viewer.rank(king));
                let aside = G::SIZE.file(square).abs_diff(G::SIZE.file(king));
                notes.add::<G, _>(fact, [role.index(), ahead, aside.into()]);
            }
        }
    }

    #[inline(always)]
    fn note_king(&self, ours: &Army<G>, theirs: &Army<G>, notes: &mut Notes) {
        let king = ours.king;
        notes.add::<G, _>(Fact::File, file_fact(Role::King, king, [ours, theirs]));
        for square in G::king_attacks(king) & theirs.attacks {
            let is = |squares| holds(squares, square);
            let numbers = [
                ours.rank(square) + 1 - ours.rank(king),
                is(!Bitboard::file(G::SIZE.file(king))),
                is(theirs.double_attacks),
                is(ours.attacks_but_king),
                is(ours.men),
            ];
            notes.add::<G, _>(Fact::KingRing, numbers);
        }
        for &role in G::SIZE.roles() {
            let reach = theirs.attacks_by(role) & !theirs.men;
            if matches!(role, Role::Pawn | Role::King) || reach.is_empty() {
                continue;
            }
            let checks = self.rules.attacks(ours.color, role, king, self.occupied) & reach;
            let safe = checks & !ours.attacks;
            let backed = safe | checks & theirs.double_attacks & !ours.attacks_but_king;
            if checks.any() {
                let safety = usize::from(safe.any()) + usize::from(backed.any());
                notes.add::<G, _>(Fact::Check, [role.index(), safety]);
            }
        }
        let queens = theirs.of(Role::Queen);
        let aimed = G::rook_lines(king)
            & (queens | theirs.of(Role::Rook) | theirs.of(Role::Chancellor))
            | G::bishop_lines(king)
                & (queens | theirs.of(Role::Bishop) | theirs.of(Role::Archbishop));
        for slider in aimed {
            let between = G::between(king, slider) & self.occupied;
            if let Some(shield) = between.first().filter(|_| !between.more_than_one()) {
                let [role, threat] = [shield, slider].map(|square| self.role_on(square).index());
                notes.add::<G, _>(Fact::Shield, [role, threat, holds(ours.men, shield)]);
            }
        }
    }
}
