//! The facts about pawns.

use twofold_rules::{Bitboard, Geometry, Role};

use super::{Army, Fact, Notes, Survey, count, holds};

impl<G: Geometry> Survey<'_, G> {
    #[inline(always)]
    pub(super) fn note_pawns(&self, ours: &Army<G>, theirs: &Army<G>, notes: &mut Notes) {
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

    /// The pawns that no enemy pawn can stop. Unlike a passer, one may stand behind its own pawn.
    #[inline(always)]
    pub(super) fn note_runners(
        &self,
        ours: &Army<G>,
        theirs: &Army<G>,
        has_move: bool,
        notes: &mut Notes,
    ) {
        let (us, them) = (ours.color, theirs.color);
        let stopped = (theirs.of(Role::Pawn) | theirs.attacks_by(Role::Pawn)).fill_forward(them);
        for square in ours.of(Role::Pawn) & !stopped {
            let (next, file) = (Bitboard::single(square).forward(us), G::SIZE.file(square));
            let (path, last_rank) = (next.fill_forward(us), G::SIZE.width() - 1);
            let way = usize::from((path & self.occupied).is_empty())
                * (1 + usize::from((path & theirs.attacks).is_empty()));
            let goal = G::SIZE.square(file, G::SIZE.relative_rank(us, last_rank));
            let chase = usize::from(G::SIZE.distance(theirs.king, goal)) + usize::from(has_move);
            let behind = G::rook_attacks(square, self.occupied) & Bitboard::file(file) & !path;
            let is_pushed_by = |army: &Army<G>| usize::from((behind & army.rook_movers()).any());
            let numbers = [
                ours.rank(square),
                way,
                chase.saturating_sub(count(path)),
                (next & ours.attacks).any().into(),
                is_pushed_by(ours) + 2 * is_pushed_by(theirs),
            ];
            notes.add::<G, _>(Fact::Runner, numbers);
        }
    }

    /// What safe pushes would attack, and how much of each rank the side holds.
    #[inline(always)]
    pub(super) fn note_space(&self, ours: &Army<G>, theirs: &Army<G>, notes: &mut Notes) {
        let pushes = ours.of(Role::Pawn).forward(ours.color) & !self.occupied;
        let safe = pushes & (ours.attacks | !theirs.attacks);
        for target in safe.pawn_attacks(ours.color) & theirs.men {
            notes.add::<G, _>(Fact::Menace, [Role::Pawn.index(), self.role_on(target).index()]);
        }
        let contested = theirs.double_attacks | theirs.attacks_by(Role::Pawn);
        let held = ours.attacks & !theirs.attacks | ours.double_attacks & !contested;
        for rank in 2..G::SIZE.width() - 1 {
            let squares = held & Bitboard::rank(G::SIZE.relative_rank(ours.color, rank));
            notes.add::<G, _>(Fact::Control, [rank.into(), count(squares)]);
        }
    }
}
