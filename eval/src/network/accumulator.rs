//! The NNUE accumulator stack. A move changes at most four inputs, so each ply is
//! its parent plus a few rows. Updates are lazy, since many nodes are never evaluated.

use fearless_simd::{i16x32, i32x16, prelude::*};
use twofold_rules::{Color, Geometry, Move, MoveKind, Piece, Position, Role, Size, Square};

use super::attacks::Placement;
use super::quantization::{HIDDEN_ONE, OUTPUT_ONE, OUTPUT_SCALE};
use super::{
    BLOCK, Block, Matrix, Network, Perspective, feature_count, feature_index, output_bucket,
};
use crate::MAX_PLY;

const LANES: usize = BLOCK / 2;

type Placed = (Piece, Square);
/// A block in registers. Plain loops would do natively, but not in WebAssembly.
type Vectors<S> = [i16x32<S>; 2];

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

/// What is known of one ply, by side.
#[derive(Clone)]
struct Ply {
    material: [i32; 2],
    /// The change from the previous ply, as each perspective needs it.
    changes: [Change; 2],
    is_current: [bool; 2],
}

pub(crate) struct Accumulators {
    plies: Box<[Ply]>,
    /// A row for each ply and side.
    hidden: Matrix,
}

impl Accumulators {
    pub fn new(width: usize) -> Self {
        let unknown =
            Ply { material: [0; 2], changes: [Change::Everything; 2], is_current: [false; 2] };
        Self {
            plies: vec![unknown; MAX_PLY + 1].into(),
            hidden: Matrix::zeroed(2 * (MAX_PLY + 1), width),
        }
    }

    pub fn reset(&mut self) {
        self.plies[0].is_current = [false; 2];
    }

    #[inline(always)]
    pub fn note_move<G: Geometry>(&mut self, ply: usize, position: &Position<G>, chosen: Move) {
        let (us, role, size) = (position.turn(), position.moved_role(chosen), G::SIZE);
        let lifted = (Piece::new(us, role), chosen.from());
        let dropped = (Piece::new(us, chosen.promotion().unwrap_or(role)), chosen.to());
        let change = match (chosen.kind(), position.piece_at(chosen.to())) {
            (MoveKind::Null, _) => Change::Nothing,
            (MoveKind::Castle, _) => Change::Everything,
            (MoveKind::EnPassant, _) => {
                let passed = size.square(size.file(chosen.to()), size.rank(chosen.from()));
                Change::Capture { lifted, dropped, taken: (Piece::new(!us, Role::Pawn), passed) }
            }
            (_, Some(victim)) => Change::Capture { lifted, dropped, taken: (victim, chosen.to()) },
            (_, None) => Change::Step { lifted, dropped },
        };
        let next = &mut self.plies[ply + 1];
        next.is_current = [false; 2];
        next.changes = [change; 2];
        if role == Role::King
            && Perspective::new(size, us, chosen.from()) != Perspective::new(size, us, chosen.to())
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
            let perspective = Perspective::new(G::SIZE, color, position.king(color));
            self.catch_up(
                Weighing { simd, network, size: G::SIZE, color, perspective },
                ply,
                position,
            );
        }
        let nothing = [i16x32::splat(simd, 0); 2];
        let mut attacks = [nothing; 2];
        if let Some(rows) = &network.attacks {
            Placement::of(position).for_each_input(
                position,
                #[inline(always)]
                |viewer, input| add(simd, &mut attacks[viewer.index()], &rows[input]),
            );
        }
        let bucket = output_bucket(G::SIZE, position.occupied().count() as usize);
        let mut sums = i32x16::splat(simd, 0);
        for (side, mut extra) in attacks.into_iter().enumerate() {
            let weights = network.output.row(2 * bucket + (side ^ us.index()));
            for (hidden, weights) in self.hidden.row(2 * ply + side).iter().zip(weights) {
                add(simd, &mut extra, hidden);
                sums += screlu_dot(simd, extra, weights);
                // The attack inputs feed only the first block.
                extra = nothing;
            }
        }
        // No lane can overflow, but their sum could.
        let total: i64 = <[i32; 16]>::from(sums).into_iter().map(i64::from).sum();
        let one = i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE);
        (total * i64::from(OUTPUT_SCALE) / one) as i32
            + self.plies[ply].material[us.index()]
            + i32::from(network.output_biases[bucket])
    }

    /// Brings one perspective up to date, from the nearest earlier ply that is.
    #[inline(always)]
    fn catch_up<G: Geometry, S: Simd>(
        &mut self,
        weighing: Weighing<S>,
        ply: usize,
        position: &Position<G>,
    ) {
        let (side, mut known) = (weighing.color.index(), ply);
        while !self.plies[known].is_current[side] {
            if matches!(self.plies[known].changes[side], Change::Everything) {
                return self.refresh(weighing, ply, position);
            }
            known -= 1;
        }
        for next in known + 1..ply + 1 {
            match self.plies[next].changes[side] {
                Change::Step { lifted, dropped } => {
                    self.update(weighing, next, [dropped], [lifted])
                }
                Change::Capture { lifted, dropped, taken } => {
                    self.update(weighing, next, [dropped], [lifted, taken])
                }
                Change::Nothing | Change::Everything => self.update(weighing, next, [], []),
            }
        }
    }

    #[inline(always)]
    fn refresh<G: Geometry, S: Simd>(
        &mut self,
        weighing: Weighing<S>,
        ply: usize,
        position: &Position<G>,
    ) {
        let (simd, side, weights) =
            (weighing.simd, weighing.color.index(), &weighing.network.hidden);
        let (mut starts, mut men, mut material) = ([0; Square::SLOTS], 0, 0);
        for square in position.occupied() {
            let Some(piece) = position.piece_at(square) else { continue };
            starts[men % Square::SLOTS] =
                (weighing.feature((piece, square)) * weights.blocks_per_row) as u32;
            men += 1;
            material += weighing.worth((piece, square));
        }
        let blocks = self.hidden.row_mut(2 * ply + side).iter_mut();
        for (index, (block, bias)) in blocks.zip(weights.row(feature_count(G::SIZE))).enumerate() {
            let mut sum = load(simd, bias);
            for &start in &starts[..men] {
                add(simd, &mut sum, &weights.blocks[start as usize + index]);
            }
            store(sum, block);
        }
        (self.plies[ply].material[side], self.plies[ply].is_current[side]) = (material, true);
    }

    #[inline(always)]
    fn update<S: Simd, const ADDED: usize, const REMOVED: usize>(
        &mut self,
        weighing: Weighing<S>,
        ply: usize,
        added: [Placed; ADDED],
        removed: [Placed; REMOVED],
    ) {
        let (simd, side, weights) =
            (weighing.simd, weighing.color.index(), &weighing.network.hidden);
        let (mut added_rows, mut removed_rows) = ([&[][..]; ADDED], [&[][..]; REMOVED]);
        let mut material = self.plies[ply - 1].material[side];
        for (row, placed) in added_rows.iter_mut().zip(added) {
            *row = weights.row(weighing.feature(placed));
            material += weighing.worth(placed);
        }
        for (row, placed) in removed_rows.iter_mut().zip(removed) {
            *row = weights.row(weighing.feature(placed));
            material -= weighing.worth(placed);
        }
        let length = weights.blocks_per_row;
        let rows = &mut self.hidden.blocks[(2 * (ply - 1) + side) * length..];
        let (earlier, later) = rows.split_at_mut(2 * length);
        let (parent, child) = (&earlier[..length], &mut later[..length]);
        for index in 0..length {
            let mut sum = load(simd, &parent[index]);
            for row in added_rows {
                add(simd, &mut sum, &row[index]);
            }
            for row in removed_rows {
                let [low, high] = load(simd, &row[index]);
                sum = [sum[0] - low, sum[1] - high];
            }
            store(sum, &mut child[index]);
        }
        (self.plies[ply].material[side], self.plies[ply].is_current[side]) = (material, true);
    }
}

/// What the men mean to the network, from one side's perspective.
#[derive(Clone, Copy)]
struct Weighing<'a, S> {
    simd: S,
    network: &'a Network,
    size: Size,
    color: Color,
    perspective: Perspective,
}

impl<S: Simd> Weighing<'_, S> {
    #[inline(always)]
    fn feature(self, (piece, square): Placed) -> usize {
        feature_index(self.size, self.perspective, piece, square)
    }

    #[inline(always)]
    fn worth(self, (piece, _): Placed) -> i32 {
        let value = i32::from(self.network.material[piece.role().index()]);
        if piece.color() == self.color { value } else { -value }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> Vectors<S> {
    [i16x32::from_slice(simd, &block.0[..LANES]), i16x32::from_slice(simd, &block.0[LANES..])]
}

#[inline(always)]
fn store<S: Simd>([low, high]: Vectors<S>, block: &mut Block) {
    low.store_slice(&mut block.0[..LANES]);
    high.store_slice(&mut block.0[LANES..]);
}

#[inline(always)]
fn add<S: Simd>(simd: S, sum: &mut Vectors<S>, block: &Block) {
    let [low, high] = load(simd, block);
    *sum = [sum[0] + low, sum[1] + high];
}

/// Sums clipped² × weight as (clipped × weight) × clipped, which needs only 16-bit multiplies.
#[inline(always)]
fn screlu_dot<S: Simd>(simd: S, hidden: Vectors<S>, weights: &Block) -> i32x16<S> {
    let (zero, one) = (i16x32::splat(simd, 0), i16x32::splat(simd, HIDDEN_ONE));
    let (low, high, weights) =
        (hidden[0].max(zero).min(one), hidden[1].max(zero).min(one), load(simd, weights));
    simd.pairwise_dot_product_i16x32(low * weights[0], low)
        + simd.pairwise_dot_product_i16x32(high * weights[1], high)
}
