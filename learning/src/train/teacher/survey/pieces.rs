//! The facts about pieces: where they can go, what they attack, and what attacks them.

use twofold_rules::{Bitboard, Geometry, Role};

use super::{Army, Fact, Notes, Survey, count, file_fact, holds};

impl<G: Geometry> Survey<'_, G> {
    #[inline(always)]
    pub(super) fn note_pieces(&self, ours: &Army<G>, theirs: &Army<G>, notes: &mut Notes) {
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
    pub(super) fn note_safety(&self, ours: &Army<G>, theirs: &Army<G>, notes: &mut Notes) {
        let [by_pawn, by_minor, by_rook] = theirs.cheap_attacks();
        // Each set includes the one before it.
        let sets = [by_pawn, by_minor, by_rook, theirs.attacks];
        for square in ours.men & !ours.of(Role::King) & (theirs.attacks | !ours.attacks) {
            let cheapness = sets.into_iter().map(|set| holds(set, square)).sum();
            let numbers = [self.role_on(square).index(), cheapness, holds(ours.attacks, square)];
            notes.add::<G, _>(Fact::Safety, numbers);
        }
    }

    /// Where each piece can safely go, and whom it would then attack.
    #[inline(always)]
    pub(super) fn note_prospects(&self, ours: &Army<G>, theirs: &Army<G>, notes: &mut Notes) {
        let [by_pawn, by_minor, by_rook] = theirs.cheap_attacks();
        let barred = ours.men | theirs.attacks & !ours.double_attacks;
        let burdens = ours.men & theirs.attacks & !ours.double_attacks & !ours.of(Role::King);
        for square in ours.pieces() {
            let (role, attacks) = (self.role_on(square), self.attacks_from[square.index()]);
            let (by_cheaper, dearer) = match role {
                Role::Knight | Role::Bishop | Role::Unicorn => (by_pawn, theirs.majors()),
                Role::Rook | Role::Fil => (by_minor, theirs.great_pieces()),
                _ => (by_rook, Bitboard::EMPTY),
            };
            let safe = attacks & !(barred | by_cheaper);
            if count(safe) < 4 {
                let numbers = [role.index(), count(safe), holds(theirs.attacks, square)];
                notes.add::<G, _>(Fact::Confinement, numbers);
            }
            for target in dearer | theirs.pieces() & !theirs.attacks {
                if (self.rules.attacks(theirs.color, role, target, self.occupied) & safe).any() {
                    notes.add::<G, _>(Fact::Menace, [role.index(), self.role_on(target).index()]);
                }
            }
            for ward in attacks & burdens {
                notes.add::<G, _>(Fact::Guard, [role.index(), self.role_on(ward).index()]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn note_x_rays(&self, ours: &Army<G>, theirs: &Army<G>, notes: &mut Notes) {
        let pawns = ours.of(Role::Pawn) | theirs.of(Role::Pawn);
        for target in theirs.pieces() {
            for slider in ours.sliders_aimed_at(target) {
                if let Some(screen) = self.screen(target, slider) {
                    let [role, victim] = [slider, target].map(|man| self.role_on(man).index());
                    let kind = 2 * holds(ours.men, screen) + holds(pawns, screen);
                    notes.add::<G, _>(Fact::XRay, [role, victim, kind]);
                }
            }
        }
    }
}
