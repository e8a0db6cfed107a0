//! The hand evaluation: a sum of counted features, each with a middlegame and an endgame weight.
//!
//! The terms only count, into a `Tally`. One tally multiplies by the weights to give a score;
//! another lists the counts for the tuner, so that the two can never disagree.

mod fast;
mod king;
mod pawns;
mod pieces;
mod terms;
mod values;
mod weights;

pub(crate) use fast::HandScorer;
pub(crate) use terms::Group;
pub use terms::Term;
pub use values::inventors_value;
pub use weights::{Weights, WeightsError};

use twofold_rules::{AnyPosition, Color, Geometry, Piece, Position, Role, Size, Square, on_board};

use pieces::Attacks;
use terms::{FILES, RANKS};

/// The phase of a full army; it falls to 0 as pieces leave the board.
const FULL_PHASE: i32 = 128;

trait Tally {
    /// Counts entry `index` of a term `count` times for one side.
    fn add(&mut self, color: Color, term: Term, index: usize, count: i32);

    /// Counts what depends only on a piece and its square.
    fn add_piece(&mut self, size: Size, piece: Piece, square: Square) {
        let (us, role) = (piece.color(), piece.role().index());
        let (file, rank) = (size.file(square), size.relative_rank(us, size.rank(square)));
        let from_edge = file.min(size.width() - 1 - file);
        self.add(us, Term::Material, role, 1);
        self.add(us, Term::PieceRank, role * RANKS + usize::from(rank), 1);
        self.add(us, Term::PieceFile, role * FILES + usize::from(from_edge), 1);
    }
}

fn count_terms<G: Geometry>(position: &Position<G>, tally: &mut impl Tally) {
    pawns::count_structure(position, tally);
    count_beyond_pawns(position, tally);
}

#[inline(always)]
fn count_beyond_pawns<G: Geometry>(position: &Position<G>, tally: &mut impl Tally) {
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

impl Weights {
    /// The sum of the terms for the side to move, without the ending rules.
    pub fn evaluate(&self, position: &AnyPosition) -> i32 {
        let mut sums = [0; 2];
        let tally = &mut |color, term, index, count: i32| {
            let count = if color == position.turn() { count } else { -count };
            sums = [0, 1].map(|stage| sums[stage] + count * self.get(term, index)[stage]);
        };
        let phase = on_board!(position, position => {
            count_terms(position, tally);
            phase(position)
        });
        taper(sums, phase)
    }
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
