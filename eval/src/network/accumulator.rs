//! The NNUE accumulator stack. A move changes at most four inputs, so each ply is
//! its parent plus a few rows. Updates are lazy, since many nodes are never evaluated.

use fearless_simd::{i16x32, i32x16, prelude::*};
use twofold_rules::{Color, Geometry, Move, MoveKind, Piece, Position, Role, Size, Square};

use super::{
    HIDDEN_ONE, MAX_SLICES, Network, OUTPUT_ONE, OUTPUT_SCALE, Row, View, WIDTH, input,
    output_index,
};
use crate::MAX_PLY;

const LANES: usize = 32;

type Placed = (Piece, Square);

/// What a move did to the board.
#[derive(Clone, Copy)]
enum Change {
    Nothing,
    Step {
        lifted: Placed,
        dropped: Placed,
    },
    Capture {
        lifted: Placed,
        dropped: Placed,
        taken: Placed,
    },
    /// The rows are summed afresh: at the root, after castling, and for a king that crosses the
    /// middle and so mirrors its view.
    Everything,
}

#[derive(Clone)]
struct Accumulator {
    /// By slice, then by side.
    hidden: [[Row; 2]; MAX_SLICES],
    material: [i32; 2],
    /// The change from the previous ply, as each side's view needs it.
    changes: [Change; 2],
    is_current: [bool; 2],
}

pub(crate) struct Accumulators(Box<[Accumulator]>);

impl Accumulators {
    pub fn new() -> Self {
        let unknown = Accumulator {
            hidden: [[Row([0; WIDTH]); 2]; MAX_SLICES],
            material: [0; 2],
            changes: [Change::Everything; 2],
            is_current: [false; 2],
        };
        Self(vec![unknown; MAX_PLY + 1].into())
    }

    pub fn reset(&mut self) {
        self.0[0].is_current = [false; 2];
    }

    #[inline(always)]
    pub fn note_move<G: Geometry>(&mut self, ply: usize, position: &Position<G>, chosen: Move) {
        let (us, role, size) = (position.turn(), position.mover(chosen), G::SIZE);
        let lifted = (Piece::new(us, role), chosen.from());
        let dropped = (Piece::new(us, chosen.promotion().unwrap_or(role)), chosen.to());
        let change = match (chosen.kind(), position.piece_at(chosen.to())) {
            (MoveKind::Pass, _) => Change::Nothing,
            (MoveKind::Castle, _) => Change::Everything,
            (MoveKind::EnPassant, _) => {
                let passed = size.square(size.file(chosen.to()), size.rank(chosen.from()));
                Change::Capture { lifted, dropped, taken: (Piece::new(!us, Role::Pawn), passed) }
            }
            (_, Some(victim)) => Change::Capture { lifted, dropped, taken: (victim, chosen.to()) },
            (_, None) => Change::Step { lifted, dropped },
        };
        let next = &mut self.0[ply + 1];
        next.is_current = [false; 2];
        next.changes = [change; 2];
        if role == Role::King
            && View::new(size, us, chosen.from()) != View::new(size, us, chosen.to())
        {
            next.changes[us.index()] = Change::Everything;
        }
    }

    #[inline(always)]
    pub fn evaluate<G: Geometry, S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        ply: usize,
        position: &Position<G>,
    ) -> i32 {
        let us = position.turn();
        for color in [us, !us] {
            self.catch_up(network, ply, position, color);
        }
        let bucket = output_index(G::SIZE, position.occupied().count() as usize);
        let (mut total, mut linear) = (0, self.0[ply].material[us.index()]);
        for (slice, hidden) in network.slices.iter().zip(&self.0[ply].hidden) {
            let output = &slice.outputs[bucket];
            let sums = screlu_dot(simd, &hidden[us.index()], &output.weights[0])
                + screlu_dot(simd, &hidden[(!us).index()], &output.weights[1]);
            total += i64::from(simd.reduce_sum_i32x16(sums));
            linear += i32::from(output.bias);
        }
        let one = i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE);
        (total * i64::from(OUTPUT_SCALE) / one) as i32 + linear
    }

    /// Brings one view up to date, from the nearest earlier ply that is.
    #[inline(always)]
    fn catch_up<G: Geometry>(
        &mut self,
        network: &Network,
        ply: usize,
        position: &Position<G>,
        color: Color,
    ) {
        let side = color.index();
        let perspective = Perspective {
            network,
            size: G::SIZE,
            view: View::new(G::SIZE, color, position.king(color)),
        };
        let mut known = ply;
        while !self.0[known].is_current[side] {
            if matches!(self.0[known].changes[side], Change::Everything) {
                return self.0[ply].refresh(perspective, position);
            }
            known -= 1;
        }
        for next in known + 1..ply + 1 {
            let (earlier, later) = self.0.split_at_mut(next);
            let (parent, child) = (&earlier[next - 1], &mut later[0]);
            match child.changes[side] {
                Change::Step { lifted, dropped } => {
                    child.update(parent, perspective, [dropped], [lifted])
                }
                Change::Capture { lifted, dropped, taken } => {
                    child.update(parent, perspective, [dropped], [lifted, taken])
                }
                Change::Nothing | Change::Everything => child.update(parent, perspective, [], []),
            }
        }
    }
}

/// The network's inputs from one side's perspective.
#[derive(Clone, Copy)]
struct Perspective<'a> {
    network: &'a Network,
    size: Size,
    view: View,
}

impl Perspective<'_> {
    #[inline(always)]
    fn input(self, (piece, square): Placed) -> usize {
        input(self.size, self.view, piece, square)
    }

    #[inline(always)]
    fn worth(self, (piece, _): Placed) -> i32 {
        let value = i32::from(self.network.material[piece.role().index()]);
        if piece.color() == self.view.color { value } else { -value }
    }
}

impl Accumulator {
    #[inline(always)]
    fn refresh<G: Geometry>(&mut self, perspective: Perspective, position: &Position<G>) {
        let side = perspective.view.color.index();
        let pieces = || {
            position
                .occupied()
                .into_iter()
                .filter_map(|square| Some((position.piece_at(square)?, square)))
        };
        for (slice, hidden) in perspective.network.slices.iter().zip(&mut self.hidden) {
            let mut sum = slice.bias;
            for placed in pieces() {
                sum = combine(&sum, [&slice.inputs[perspective.input(placed)]], []);
            }
            hidden[side] = sum;
        }
        self.material[side] = pieces().map(|placed| perspective.worth(placed)).sum();
        self.is_current[side] = true;
    }

    #[inline(always)]
    fn update<const ADDED: usize, const REMOVED: usize>(
        &mut self,
        parent: &Self,
        perspective: Perspective,
        added: [Placed; ADDED],
        removed: [Placed; REMOVED],
    ) {
        let (side, input) = (perspective.view.color.index(), |placed| perspective.input(placed));
        let (added_inputs, removed_inputs) = (added.map(input), removed.map(input));
        let worth =
            |pieces: &[Placed]| pieces.iter().map(|&placed| perspective.worth(placed)).sum::<i32>();
        let layers = self.hidden.iter_mut().zip(&parent.hidden);
        for (slice, (hidden, before)) in perspective.network.slices.iter().zip(layers) {
            let row = |input: usize| &slice.inputs[input];
            hidden[side] = combine(&before[side], added_inputs.map(row), removed_inputs.map(row));
        }
        self.material[side] = parent.material[side] + worth(&added) - worth(&removed);
        self.is_current[side] = true;
    }
}

/// A plain loop, which the compiler vectorises for the level that it is inlined into.
#[inline(always)]
fn combine<const ADDED: usize, const REMOVED: usize>(
    base: &Row,
    added: [&Row; ADDED],
    removed: [&Row; REMOVED],
) -> Row {
    let mut sum = *base;
    for (neuron, value) in sum.0.iter_mut().enumerate() {
        for row in added {
            *value = value.wrapping_add(row.0[neuron]);
        }
        for row in removed {
            *value = value.wrapping_sub(row.0[neuron]);
        }
    }
    sum
}

/// Sums clipped² × weight as (clipped × weight) × clipped, which needs only 16-bit multiplies.
#[inline(always)]
fn screlu_dot<S: Simd>(simd: S, hidden: &Row, weights: &Row) -> i32x16<S> {
    let (zero, one) = (i16x32::splat(simd, 0), i16x32::splat(simd, HIDDEN_ONE));
    let mut sums = i32x16::splat(simd, 0);
    for (hidden, weights) in hidden.0.chunks_exact(LANES).zip(weights.0.chunks_exact(LANES)) {
        let clipped = i16x32::from_slice(simd, hidden).max(zero).min(one);
        sums +=
            simd.pairwise_dot_product_i16x32(clipped * i16x32::from_slice(simd, weights), clipped);
    }
    sums
}
