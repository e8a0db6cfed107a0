//! The hand evaluation: a sum of counted features, each with a middlegame and an endgame weight.
//!
//! The terms only count, into a `Tally`. One tally multiplies by the weights to give a score;
//! another lists the counts for the tuner, so that the two can never disagree.

mod king;
mod pawns;
mod pieces;
mod terms;
mod values;
mod weights;

pub(crate) use terms::Group;
pub use terms::Term;
pub use values::inventors_value;
pub use weights::{Weights, WeightsError};

use twofold_rules::{AnyPosition, Color, Geometry, Position, Role, Size, on_board};

use pieces::Attacks;

/// The phase of a full army; it falls to 0 as pieces leave the board.
const FULL_PHASE: i32 = 128;

trait Tally {
    /// Counts entry `index` of a term `count` times for one side.
    fn add(&mut self, color: Color, term: Term, index: usize, count: i32);
}

#[inline(always)]
fn count_terms<G: Geometry>(position: &Position<G>, tally: &mut impl Tally) {
    let white = Attacks::survey(position, Color::White, tally);
    let black = Attacks::survey(position, Color::Black, tally);
    count_side(position, Color::White, &white, &black, tally);
    count_side(position, Color::Black, &black, &white, tally);
    tally.add(position.turn(), Term::Tempo, 0, 1);
}

#[inline(always)]
fn count_side<G: Geometry>(
    position: &Position<G>,
    us: Color,
    ours: &Attacks<G>,
    theirs: &Attacks<G>,
    tally: &mut impl Tally,
) {
    pawns::count_structure(position, us, tally);
    pawns::count_passers(position, us, theirs, tally);
    pieces::count_placement(position, us, tally);
    pieces::count_threats(position, us, ours, theirs, tally);
    king::count_shelter(position, us, tally);
    king::count_attack(position, us, ours, theirs, tally);
}

/// How much of the middlegame is left, from 0 to [`FULL_PHASE`].
#[inline(always)]
fn phase<G: Geometry>(position: &Position<G>) -> i32 {
    const SHARES: [i32; Role::COUNT] = [0, 1, 1, 2, 4, 0, 3, 4, 1, 2];
    let at_start = match G::SIZE {
        Size::Eight => 24,
        Size::Ten => 42,
    };
    let mut present = 0;
    for &role in G::SIZE.roles() {
        present += SHARES[role.index()] * position.role(role).count() as i32;
    }
    present.min(at_start) * FULL_PHASE / at_start
}

#[inline(always)]
fn taper([middlegame, endgame]: [i32; 2], phase: i32) -> i32 {
    (middlegame * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE
}

/// White's lead in the middlegame and the endgame.
struct Sum<'a>(&'a Weights, [i32; 2]);

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, color: Color, term: Term, index: usize, count: i32) {
        let [middlegame, endgame] = self.0.get(term, index);
        self.1[0] += color.pick(count, -count) * middlegame;
        self.1[1] += color.pick(count, -count) * endgame;
    }
}

/// The score for the side to move.
#[inline(always)]
pub(crate) fn evaluate<G: Geometry>(weights: &Weights, position: &Position<G>) -> i32 {
    let mut sum = Sum(weights, [0; 2]);
    count_terms(position, &mut sum);
    position.turn().pick(1, -1) * taper(sum.1, phase(position))
}

impl<F: FnMut(Color, Term, usize, i32)> Tally for F {
    fn add(&mut self, color: Color, term: Term, index: usize, count: i32) {
        self(color, term, index, count);
    }
}

/// Each side's score in each group of terms.
pub(crate) fn by_group<G: Geometry>(
    weights: &Weights,
    position: &Position<G>,
) -> [[i32; 2]; Group::ALL.len()] {
    let mut sums = [[[0; 2]; 2]; Group::ALL.len()];
    count_terms(position, &mut |color: Color, term: Term, index, count| {
        let sum = &mut sums[term.group() as usize][color.index()];
        for (sum, weight) in sum.iter_mut().zip(weights.get(term, index)) {
            *sum += count * weight;
        }
    });
    sums.map(|sides| sides.map(|sum| taper(sum, phase(position))))
}

/// Calls `visit` with the side, the place in [`Weights::values`] and the count of each feature,
/// and returns the middlegame's share of the score, from 0 to 1.
pub fn features(position: &AnyPosition, mut visit: impl FnMut(Color, usize, i32)) -> f32 {
    let tally =
        &mut |color, term: Term, index, count| visit(color, term.places().start + index, count);
    on_board!(position, position => {
        count_terms(position, tally);
        phase(position) as f32 / FULL_PHASE as f32
    })
}
