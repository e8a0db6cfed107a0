//! The moves that leave a stage: captures and pawn moves. Their results are already known.

use std::sync::Arc;

use twofold_rules::{Bitboard, Color, Geometry, Piece, Role, Square};

use super::{GroupValues, Problem};
use crate::TableId;
use crate::diagram::Diagram;
use crate::distance::{Distance, Metric};
use crate::index::Placement;
use crate::men::{Man, set_of};
use crate::table::Table;

/// A value under each [`Metric`].
type Pair = [Distance; 2];

/// The best exit from each position of a row.
pub(super) struct BestExits<G: Geometry> {
    /// The positions that have one.
    pub squares: Bitboard<G>,
    pub values: [Pair; Square::SLOTS],
}

impl<G: Geometry> BestExits<G> {
    pub fn none() -> Self {
        Self { squares: Bitboard::EMPTY, values: [[Distance::MATED; 2]; _] }
    }

    /// Takes note of a move, given the value of the position after it for each black king.
    fn offer(&mut self, squares: Bitboard<G>, mut reply: impl FnMut(Square) -> Pair) {
        self.squares |= squares;
        for square in squares {
            let (best, [dtm, dtz]) = (&mut self.values[square.index()], reply(square));
            let worth = [dtm.before_move(Metric::Dtm, true), dtz.before_move(Metric::Dtz, true)];
            *best = better(*best, worth);
        }
    }
}

fn better(first: Pair, second: Pair) -> Pair {
    [first[0].max(second[0]), first[1].max(second[1])]
}

/// Finds the exits of one group.
pub(super) struct Exits<'a, G: Geometry> {
    pub problem: &'a Problem<G>,
    pub id: &'a TableId,
    pub successors: &'a [Arc<Table>],
    /// The group's values in the earlier stages, for each metric that is being solved.
    pub solved: Vec<&'a GroupValues>,
}

/// A row and its side to move.
#[derive(Clone, Copy)]
struct Origin<G: Geometry> {
    turn: Color,
    placement: Placement,
    legal: Bitboard<G>,
}

impl<G: Geometry> Exits<'_, G> {
    /// Replaces `best` with the exits of a row.
    pub fn find(&self, turn: Color, placement: Placement, best: &mut BestExits<G>) {
        for square in std::mem::replace(&mut best.squares, Bitboard::EMPTY) {
            best.values[square.index()] = [Distance::MATED; 2];
        }
        let men = &self.problem.men;
        let origin = Origin { turn, placement, legal: men.legal(turn, placement) };
        self.king_captures(origin, best);
        for (slot, man) in men.of(turn) {
            self.captures(origin, slot, man, best);
            if man.is_pawn() {
                self.pawn_pushes(origin, slot, best);
            }
        }
    }

    fn king_captures(&self, origin: Origin<G>, best: &mut BestExits<G>) {
        let (men, Origin { turn, placement, legal }) = (&self.problem.men, origin);
        for (slot, _) in men.of(!turn) {
            let target = placement.men[slot];
            let beside = G::king_attacks(target);
            let mut after = self.problem.index.diagram(placement, target, !turn);
            after.men.remove(slot);
            if turn == Color::White && beside.contains(placement.king) {
                after.kings[0] = target;
                best.offer(legal & !beside, self.look_up(after));
            } else if turn == Color::Black && !men.white_attacks(placement).contains(target) {
                let value = self.look_up(after)(target);
                best.offer(legal & beside, |_| value);
            }
        }
    }

    /// A man that takes the only enemy man cannot leave its king in check.
    fn captures(&self, origin: Origin<G>, slot: usize, man: &Man<G>, best: &mut BestExits<G>) {
        let (men, Origin { turn, placement, legal }) = (&self.problem.men, origin);
        for (victim, _) in men.of(!turn) {
            let (from, to) = (placement.men[slot], placement.men[victim]);
            if man.attacks(from, men.occupied(placement)).contains(to) {
                let mut after = self.problem.index.diagram(placement.with(slot, to), to, !turn);
                after.men.remove(victim);
                self.arrive(after, 0, legal & !man.blocked_by_king(from, to), best);
            }
        }
    }

    /// Offers the move that brought the man in `slot` to its square, with every promotion.
    fn arrive(
        &self,
        mut after: Diagram,
        slot: usize,
        squares: Bitboard<G>,
        best: &mut BestExits<G>,
    ) {
        let (piece, square) = after.men[slot];
        if piece.role() != Role::Pawn || !is_last_rank::<G>(piece.color(), square) {
            return best.offer(squares, self.look_up(after));
        }
        for &role in self.id.promotions() {
            after.men[slot].0 = Piece::new(piece.color(), role);
            best.offer(squares, self.look_up(after.clone()));
        }
    }

    fn pawn_pushes(&self, origin: Origin<G>, slot: usize, best: &mut BestExits<G>) {
        let (Problem { index, men, .. }, Origin { turn, placement, legal }) =
            (self.problem, origin);
        let free = !men.occupied(placement);
        let step = |from| (Bitboard::<G>::single(from).forward(turn) & free).first();
        let from = placement.men[slot];
        let Some(to) = step(from) else { return };
        let after = placement.with(slot, to);
        let squares = legal & men.legal(!turn, after);
        if is_last_rank::<G>(turn, to) {
            return self.arrive(index.diagram(after, to, !turn), slot, squares, best);
        }
        best.offer(squares, self.earlier_stage(!turn, after));

        let is_at_home = G::SIZE.relative_rank(turn, G::SIZE.rank(from)) == G::SIZE.pawn_rank();
        let Some(landing) = step(to).filter(|_| is_at_home) else { return };
        let after = placement.with(slot, landing);
        let squares = legal & men.legal(!turn, after) & !set_of([to]);
        let declined = self.earlier_stage(!turn, after);
        // Four men cannot stalemate a side but for its capture en passant, so it is never forced.
        match self.en_passant(turn, after, to) {
            None => best.offer(squares, declined),
            Some(taken) => {
                best.offer(squares, |king| better(declined(king), taken.values[king.index()]))
            }
        }
    }

    /// What the opponent gets by taking a pawn that has just skipped a square, if it can.
    fn en_passant(
        &self,
        mover: Color,
        placement: Placement,
        skipped: Square,
    ) -> Option<BestExits<G>> {
        let men = &self.problem.men;
        let (slot, _) = men.of(!mover).find(|&(slot, man)| {
            man.is_pawn() && man.attacks(placement.men[slot], Bitboard::EMPTY).contains(skipped)
        })?;
        let mut after = self.problem.index.diagram(placement.with(slot, skipped), skipped, mover);
        after.men.remove(1 - slot);
        let mut taken = BestExits::none();
        taken.offer(men.legal(!mover, placement) & !set_of([skipped]), self.look_up(after));
        Some(taken)
    }

    /// The values of a row after a pawn's push, by the square of the black king.
    fn earlier_stage(&self, turn: Color, placement: Placement) -> impl Fn(Square) -> Pair {
        let index = &self.problem.index;
        let (block, start) = index.split(index.row_in_group(placement.men));
        let rows = [0, 1].map(|metric| &self.solved[metric][turn.index()][block][start..]);
        move |king| rows.map(|row| row[king.index()])
    }

    /// The values of a position of another ending, by the square of its black king.
    fn look_up(&self, mut diagram: Diagram) -> impl FnMut(Square) -> Pair {
        let is_flipped = diagram.orient(G::SIZE);
        let ending = diagram.ending();
        let table = self.successors.iter().find(|table| *table.id.ending() == ending);
        debug_assert!(table.is_some() || diagram.men.is_empty());
        move |king| {
            let Some(table) = table else { return [Distance::DRAW; 2] };
            if is_flipped {
                diagram.kings[0] = G::SIZE.relative(Color::Black, king);
            } else {
                diagram.kings[1] = king;
            }
            let entry = table.entry(&diagram);
            Metric::BOTH.map(|metric| table.distance(entry, metric))
        }
    }
}

fn is_last_rank<G: Geometry>(color: Color, square: Square) -> bool {
    G::SIZE.relative_rank(!color, G::SIZE.rank(square)) == 0
}
