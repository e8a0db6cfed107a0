//! The facts about the king and the men around it.

use twofold_rules::{Bitboard, Geometry, Role};

use super::{Army, Fact, HORIZON, Notes, Survey, file_fact, holds};

impl<G: Geometry> Survey<'_, G> {
    /// Where one side's men stand from a king, so that what is learnt holds wherever the king is.
    #[inline(always)]
    pub(super) fn note_bearings(
        &self,
        fact: Fact,
        ours: &Army<G>,
        viewer: &Army<G>,
        notes: &mut Notes,
    ) {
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
    pub(super) fn note_king(&self, ours: &Army<G>, theirs: &Army<G>, notes: &mut Notes) {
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
        for slider in theirs.sliders_aimed_at(king) {
            if let Some(shield) = self.screen(king, slider) {
                let [role, threat] = [shield, slider].map(|square| self.role_on(square).index());
                notes.add::<G, _>(Fact::Shield, [role, threat, holds(ours.men, shield)]);
            }
        }
    }
}
