//! The NNUE accumulator stack. A move changes at most four inputs, so each ply is
//! its parent plus a few rows. Updates are lazy, since many nodes are never evaluated.

use fearless_simd::{i16x32, i32x16, prelude::*};
use twofold_rules::{Color, Geometry, Move, MoveKind, Piece, Position, Role, Size, Square};

use super::attacks::{ATTACK_WIDTH, AttackRow, Placement};
use super::{
    HIDDEN_ONE, MAX_SLICES, Network, OUTPUT_ONE, OUTPUT_SCALE, Row, View, WIDTH, input,
    output_index,
};
use crate::MAX_PLY;

const LANES: usize = 32;

type Placed = (Piece, Square);
/// What the attack inputs add to one perspective.
type AttackSums<S> = [i16x32<S>; ATTACK_WIDTH / LANES];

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
            self.catch_up(simd, network, ply, position, color);
        }
        let nothing = [[i16x32::splat(simd, 0); _]; 2];
        let mut attacks = nothing;
        if let Some(rows) = network.attack_rows() {
            Placement::of(position).for_each_input(
                position,
                #[inline(always)]
                |viewer, input| add_attack(simd, &mut attacks[viewer.index()], &rows[input]),
            );
        }
        let bucket = output_index(G::SIZE, position.occupied().count() as usize);
        let (mut total, mut linear) = (0, self.0[ply].material[us.index()]);
        for (slice, hidden) in network.slices.iter().zip(&self.0[ply].hidden) {
            let output = &slice.outputs[bucket];
            let sums = screlu_dot(simd, &hidden[0], attacks[0], &output.weights[us.index()])
                + screlu_dot(simd, &hidden[1], attacks[1], &output.weights[(!us).index()]);
            // They feed only the first slice.
            attacks = nothing;
            total += i64::from(simd.reduce_sum_i32x16(sums));
            linear += i32::from(output.bias);
        }
        let one = i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE);
        (total * i64::from(OUTPUT_SCALE) / one) as i32 + linear
    }

    /// Brings one view up to date, from the nearest earlier ply that is.
    #[inline(always)]
    fn catch_up<G: Geometry, S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        ply: usize,
        position: &Position<G>,
        color: Color,
    ) {
        let side = color.index();
        let perspective = Perspective {
            simd,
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
struct Perspective<'a, S> {
    simd: S,
    network: &'a Network,
    size: Size,
    view: View,
}

impl<S: Simd> Perspective<'_, S> {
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
    fn refresh<G: Geometry, S: Simd>(
        &mut self,
        perspective: Perspective<S>,
        position: &Position<G>,
    ) {
        let (simd, side) = (perspective.simd, perspective.view.color.index());
        let (mut inputs, mut men) = ([0; Square::SLOTS], 0);
        self.material[side] = 0;
        for square in position.occupied() {
            let Some(piece) = position.piece_at(square) else { continue };
            inputs[men % Square::SLOTS] = perspective.input((piece, square)) as u16;
            men += 1;
            self.material[side] += perspective.worth((piece, square));
        }
        for (slice, hidden) in perspective.network.slices.iter().zip(&mut self.hidden) {
            // Half a row fits the registers of every level.
            for first in (0..WIDTH).step_by(2 * LANES) {
                let mut low = vector(simd, &slice.bias, first);
                let mut high = vector(simd, &slice.bias, first + LANES);
                for &input in &inputs[..men] {
                    low += vector(simd, &slice.inputs[usize::from(input)], first);
                    high += vector(simd, &slice.inputs[usize::from(input)], first + LANES);
                }
                low.store_slice(&mut hidden[side].0[first..][..LANES]);
                high.store_slice(&mut hidden[side].0[first + LANES..][..LANES]);
            }
        }
        self.is_current[side] = true;
    }

    #[inline(always)]
    fn update<S: Simd, const ADDED: usize, const REMOVED: usize>(
        &mut self,
        parent: &Self,
        perspective: Perspective<S>,
        added: [Placed; ADDED],
        removed: [Placed; REMOVED],
    ) {
        let (simd, side) = (perspective.simd, perspective.view.color.index());
        let (mut added_inputs, mut removed_inputs) = ([0; ADDED], [0; REMOVED]);
        let mut material = parent.material[side];
        for (input, placed) in added_inputs.iter_mut().zip(added) {
            *input = perspective.input(placed);
            material += perspective.worth(placed);
        }
        for (input, placed) in removed_inputs.iter_mut().zip(removed) {
            *input = perspective.input(placed);
            material -= perspective.worth(placed);
        }
        let layers = self.hidden.iter_mut().zip(&parent.hidden);
        for (slice, (hidden, before)) in perspective.network.slices.iter().zip(layers) {
            let rows = &slice.inputs[..];
            for first in (0..WIDTH).step_by(LANES) {
                let mut sum = vector(simd, &before[side], first);
                for input in added_inputs {
                    sum += vector(simd, &rows[input], first);
                }
                for input in removed_inputs {
                    sum -= vector(simd, &rows[input], first);
                }
                sum.store_slice(&mut hidden[side].0[first..][..LANES]);
            }
        }
        (self.material[side], self.is_current[side]) = (material, true);
    }
}

/// Some of a row's values. Plain loops would do natively, but not in WebAssembly.
#[inline(always)]
fn vector<S: Simd>(simd: S, row: &Row, first: usize) -> i16x32<S> {
    i16x32::from_slice(simd, &row.0[first..][..LANES])
}

#[inline(always)]
fn add_attack<S: Simd>(simd: S, sums: &mut AttackSums<S>, row: &AttackRow) {
    for (sum, weights) in sums.iter_mut().zip(row.0.chunks_exact(LANES)) {
        *sum += i16x32::from_slice(simd, weights);
    }
}

/// Sums clipped² × weight as (clipped × weight) × clipped, which needs only 16-bit multiplies.
#[inline(always)]
fn screlu_dot<S: Simd>(simd: S, hidden: &Row, attacks: AttackSums<S>, weights: &Row) -> i32x16<S> {
    let (zero, one) = (i16x32::splat(simd, 0), i16x32::splat(simd, HIDDEN_ONE));
    let mut sums = i32x16::splat(simd, 0);
    for part in 0..WIDTH / LANES {
        let first = part * LANES;
        let value = vector(simd, hidden, first) + attacks.get(part).copied().unwrap_or(zero);
        let clipped = value.max(zero).min(one);
        sums += simd.pairwise_dot_product_i16x32(clipped * vector(simd, weights, first), clipped);
    }
    sums
}
