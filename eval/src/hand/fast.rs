//! The hand evaluation as the search needs it: weights rearranged for speed, and pawns remembered.

use twofold_rules::{Color, Geometry, Piece, Position, Size, Square};

use super::terms::WEIGHT_COUNT;
use super::{Tally, Term, Weights, count_beyond_pawns, pawns, phase, taper};

const PAWN_SLOTS: usize = 1 << 12;

/// An endgame weight above a middlegame one, so that one addition sums both.
type Packed = i64;

fn pack([middlegame, endgame]: [i32; 2]) -> Packed {
    (i64::from(endgame) << 32) + i64::from(middlegame)
}

#[inline(always)]
fn unpack(packed: Packed) -> [i32; 2] {
    [packed as i32, ((packed - i64::from(packed as i32)) >> 32) as i32]
}

struct Tables {
    weights: [Packed; WEIGHT_COUNT],
    /// All that [`Tally::add_piece`] counts, from White's side.
    placement: [[Packed; Square::SLOTS]; Piece::COUNT],
}

/// White's lead.
struct Sum<'a>(&'a Tables, Packed);

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, color: Color, term: Term, index: usize, count: i32) {
        let amount = i64::from(count) * self.0.weights[term.places().start + index];
        self.1 += color.pick(amount, -amount);
    }

    #[inline(always)]
    fn add_piece(&mut self, _: Size, piece: Piece, square: Square) {
        self.1 += self.0.placement[piece.index()][square.index()];
    }
}

pub(crate) struct HandScorer {
    tables: Box<Tables>,
    /// Pawn keys with their scores. No pawns have key 0 and score 0, so zeros are right at first.
    pawn_scores: Box<[(u64, Packed)]>,
}

impl HandScorer {
    pub fn new(weights: &Weights) -> Self {
        let size = weights.size();
        let mut tables = Box::new(Tables {
            weights: std::array::from_fn(|place| pack(weights.values()[place])),
            placement: [[0; Square::SLOTS]; Piece::COUNT],
        });
        for piece in
            size.roles().iter().flat_map(|&role| Color::ALL.map(|color| Piece::new(color, role)))
        {
            for square in size.squares() {
                let sum = &mut tables.placement[piece.index()][square.index()];
                let mut tally = |color: Color, term, index, _| {
                    *sum += color.pick(1, -1) * pack(weights.get(term, index))
                };
                tally.add_piece(size, piece, square);
            }
        }
        Self { tables, pawn_scores: vec![(0, 0); PAWN_SLOTS].into() }
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn evaluate<G: Geometry>(&mut self, position: &Position<G>) -> i32 {
        let slot = &mut self.pawn_scores[position.pawn_key() as usize % PAWN_SLOTS];
        if slot.0 != position.pawn_key() {
            let mut sum = Sum(&self.tables, 0);
            pawns::count_structure(position, &mut sum);
            *slot = (position.pawn_key(), sum.1);
        }
        let mut sum = Sum(&self.tables, slot.1);
        count_beyond_pawns(position, &mut sum);
        position.turn().pick(1, -1) * taper(unpack(sum.1), phase(position))
    }
}
