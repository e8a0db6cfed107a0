//! The NNUE accumulator stack. A move changes at most four inputs, so each ply is its parent plus a
//! few rows. Updates are lazy, since many nodes are never evaluated.
//!
//! A king that crosses the middle mirrors its side's perspective, which changes every input. So
//! each of the four perspectives has its own stack, and only the root is ever summed afresh.

use fearless_simd::{i16x32, i32x16, prelude::*};
use twofold_rules::{
    Color, Geometry, Move, MoveKind, Piece, Position, Role, Size, Square, Variant,
};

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

/// What is known of one ply.
#[derive(Clone, Copy)]
struct Ply {
    /// The move that led here, and what stood on its origin and its target.
    chosen: Move,
    mover: Option<Piece>,
    on_target: Option<Piece>,
    /// The lead of the side to move.
    material: i32,
    is_current: [bool; Perspective::COUNT],
}

pub(crate) struct Accumulators {
    values: [i32; Role::COUNT],
    /// The men of the root, once it has been seen.
    root: Vec<Placed>,
    plies: Box<[Ply; MAX_PLY + 1]>,
    /// A row for each perspective and ply.
    hidden: Matrix,
}

impl Accumulators {
    pub fn new(network: Option<&Network>) -> Self {
        let (width, values) = network.map_or((0, [0; _]), |it| (it.width(), it.material));
        let (chosen, is_current) = (Move::NULL, [false; _]);
        let unknown = Ply { chosen, mover: None, on_target: None, material: 0, is_current };
        Self {
            values: values.map(i32::from),
            root: Vec::new(),
            plies: Box::new([unknown; _]),
            hidden: Matrix::zeroed(Perspective::COUNT * (MAX_PLY + 1), width),
        }
    }

    pub fn reset(&mut self) {
        self.root.clear();
        self.plies[0].is_current = [false; _];
    }

    #[cold]
    fn note_root<G: Geometry>(&mut self, position: &Position<G>) {
        if self.root.is_empty() {
            let placed = |square| Some((position.piece_at(square)?, square));
            self.root.extend(position.occupied().into_iter().filter_map(placed));
            let worth = |&(piece, _): &Placed| match piece.color() == position.turn() {
                true => self.values[piece.role().index()],
                false => -self.values[piece.role().index()],
            };
            self.plies[0].material = self.root.iter().map(worth).sum();
        }
    }

    #[inline(always)]
    pub fn note_move<G: Geometry>(&mut self, ply: usize, position: &Position<G>, chosen: Move) {
        if ply == 0 {
            self.note_root(position);
        }
        self.plies[ply + 1] = Ply {
            chosen,
            mover: position.piece_at(chosen.from()),
            on_target: position.piece_at(chosen.to()),
            material: -(self.plies[ply].material + position.material_gain(&self.values, chosen)),
            is_current: [false; _],
        };
    }

    #[inline(always)]
    pub fn evaluate<G: Geometry, S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        ply: usize,
        position: &Position<G>,
    ) -> i32 {
        if ply == 0 {
            self.note_root(position);
        }
        let us = position.turn();
        let perspective_of = |color| Perspective::new(G::SIZE, color, position.king(color));
        let perspectives = [perspective_of(Color::White), perspective_of(Color::Black)];
        for perspective in perspectives {
            self.catch_up(
                Weighing { simd, network, size: G::SIZE, perspective },
                ply,
                position.variant(),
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
        let hidden = |side: usize| self.hidden.row(row_of(perspectives[side], ply));
        let weights = |side: usize| network.output.row(2 * bucket + (side ^ us.index()));
        let (white, black) = (hidden(0).iter().zip(weights(0)), hidden(1).iter().zip(weights(1)));
        // Four sums, since each addition to one would wait for the last.
        let mut sums = [[i32x16::splat(simd, 0); 2]; 2];
        for (white, black) in white.zip(black) {
            for (side, (hidden, weights)) in [white, black].into_iter().enumerate() {
                add(simd, &mut attacks[side], hidden);
                add_screlu_dot(simd, &mut sums[side], attacks[side], weights);
            }
            // The attack inputs feed only the first block.
            attacks = [nothing; 2];
        }
        let sums = (sums[0][0] + sums[0][1]) + (sums[1][0] + sums[1][1]);
        // No lane can overflow, but their sum could.
        let total: i64 = <[i32; 16]>::from(sums).into_iter().map(i64::from).sum();
        let one = i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE);
        (total * i64::from(OUTPUT_SCALE) / one) as i32
            + self.plies[ply].material
            + i32::from(network.output_biases[bucket])
    }

    /// Brings one perspective up to date, from the nearest earlier ply that is.
    #[inline(always)]
    fn catch_up<S: Simd>(&mut self, weighing: Weighing<S>, ply: usize, variant: Variant) {
        let is_current = |earlier: &Ply| earlier.is_current[weighing.perspective.index()];
        let known = self.plies[..=ply].iter().rposition(is_current);
        if known.is_none() {
            self.refresh_root(weighing);
        }
        for next in known.unwrap_or(0) + 1..ply + 1 {
            self.replay(weighing, next, variant);
        }
    }

    /// Works a ply out from the one before it.
    #[inline(always)]
    fn replay<S: Simd>(&mut self, weighing: Weighing<S>, ply: usize, variant: Variant) {
        let Ply { chosen, mover, on_target, .. } = self.plies[ply];
        let (size, from, to) = (weighing.size, chosen.from(), chosen.to());
        let Some(mover) = mover.filter(|_| chosen != Move::NULL) else {
            return self.update(weighing, ply, [], []);
        };
        let (us, lifted) = (mover.color(), (mover, from));
        let dropped = (chosen.promotion().map_or(mover, |role| Piece::new(us, role)), to);
        let taken = match (on_target, chosen.kind()) {
            (Some(rook), MoveKind::Castle) => {
                let (king_target, rook_target) = variant.castling_targets(chosen);
                let dropped = [(mover, king_target), (rook, rook_target)];
                return self.update(weighing, ply, dropped, [lifted, (rook, to)]);
            }
            (Some(victim), _) => (victim, to),
            (None, MoveKind::EnPassant) => {
                (Piece::new(!us, Role::Pawn), size.square(size.file(to), size.rank(from)))
            }
            (None, _) => return self.update(weighing, ply, [dropped], [lifted]),
        };
        self.update(weighing, ply, [dropped], [lifted, taken]);
    }

    #[inline(always)]
    fn refresh_root<S: Simd>(&mut self, weighing: Weighing<S>) {
        let (simd, view) = (weighing.simd, weighing.perspective.index());
        let row = self.hidden.row_mut(row_of(weighing.perspective, 0));
        row.copy_from_slice(weighing.network.hidden.row(feature_count(weighing.size)));
        for &placed in &self.root {
            for (block, weights) in row.iter_mut().zip(weighing.row(placed)) {
                let mut sum = load(simd, block);
                add(simd, &mut sum, weights);
                store(sum, block);
            }
        }
        self.plies[0].is_current[view] = true;
    }

    #[inline(always)]
    fn update<S: Simd, const ADDED: usize, const REMOVED: usize>(
        &mut self,
        weighing: Weighing<S>,
        ply: usize,
        added: [Placed; ADDED],
        removed: [Placed; REMOVED],
    ) {
        let (simd, view) = (weighing.simd, weighing.perspective.index());
        let (mut added_rows, mut removed_rows) = ([&[][..]; ADDED], [&[][..]; REMOVED]);
        for (row, placed) in added_rows.iter_mut().zip(added) {
            *row = weighing.row(placed);
        }
        for (row, placed) in removed_rows.iter_mut().zip(removed) {
            *row = weighing.row(placed);
        }
        let length = weighing.network.hidden.blocks_per_row;
        let rows = &mut self.hidden.blocks[row_of(weighing.perspective, ply - 1) * length..];
        let (parent, later) = rows.split_at_mut(length);
        let child = &mut later[..length];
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
        self.plies[ply].is_current[view] = true;
    }
}

#[inline(always)]
fn row_of(perspective: Perspective, ply: usize) -> usize {
    perspective.index() * (MAX_PLY + 1) + ply
}

/// What the men mean to the network, from one side's perspective.
#[derive(Clone, Copy)]
struct Weighing<'a, S> {
    simd: S,
    network: &'a Network,
    size: Size,
    perspective: Perspective,
}

impl<'a, S: Simd> Weighing<'a, S> {
    #[inline(always)]
    fn row(self, (piece, square): Placed) -> &'a [Block] {
        self.network.hidden.row(feature_index(self.size, self.perspective, piece, square))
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
fn add_screlu_dot<S: Simd>(
    simd: S,
    sums: &mut [i32x16<S>; 2],
    hidden: Vectors<S>,
    weights: &Block,
) {
    let (zero, one) = (i16x32::splat(simd, 0), i16x32::splat(simd, HIDDEN_ONE));
    let weights = load(simd, weights);
    for half in 0..2 {
        let clipped = hidden[half].max(zero).min(one);
        sums[half] += simd.pairwise_dot_product_i16x32(clipped * weights[half], clipped);
    }
}
