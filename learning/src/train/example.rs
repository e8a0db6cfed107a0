//! Training examples: packed to keep tens of millions in memory, and unpacked into network inputs.

use arrayvec::ArrayVec;
use twofold_eval::hand::Weights;
use twofold_eval::network::attacks::Placement;
use twofold_eval::network::{Perspective, feature_index, output_bucket};
use twofold_rules::{
    AnyPosition, Bitboard, Color, Geometry, Piece, Position, Role, Size, Square, on_board,
};

/// The men that Symchess starts with. No game has more.
const MOST_MEN: usize = 44;
/// Each man sets one attack input at most, and a few more are always set.
const MOST_ATTACKS: usize = MOST_MEN + 8;
const TARGET_ONE: f32 = u16::MAX as f32;

/// A position and its target, in 48 bytes.
#[derive(Clone, Copy)]
pub(super) struct Example {
    /// A bit for each square.
    occupied: [u8; 13],
    /// A bit for each man, in the order of the squares: set if it is Black's.
    colors: [u8; 6],
    /// Four bits for each man.
    roles: [u8; MOST_MEN / 2],
    kings: [Square; 2],
    turn: Color,
    /// The score that the network is to correct.
    base: i16,
    target: u16,
}

/// The attack inputs of the mover's perspective, and of the other.
pub(super) type Attacks = [ArrayVec<u16, MOST_ATTACKS>; 2];

/// An example as the network reads it.
pub(super) struct Features {
    /// The inputs from the mover's perspective, and from the other.
    pub inputs: [ArrayVec<u16, MOST_MEN>; 2],
    pub output: usize,
    /// By role, the mover's pieces less the opponent's.
    pub leads: [i8; Role::COUNT],
    pub base: f32,
    /// The points that the mover should expect.
    pub target: f32,
}

impl Example {
    /// None if the position has more men than a game can.
    pub fn new(position: &AnyPosition, base: Option<&Weights>, target: f32) -> Option<Self> {
        let base = base.map_or(0, |base| base.evaluate(position)) as i16;
        on_board!(position, position => Self::pack(position, base, target))
    }

    pub fn pack<G: Geometry>(position: &Position<G>, base: i16, target: f32) -> Option<Self> {
        let (mut colors, mut roles) = ([0; 6], [0; MOST_MEN / 2]);
        for (man, square) in position.occupied().into_iter().enumerate() {
            let piece = position.piece_at(square)?;
            *roles.get_mut(man / 2)? |= (piece.role().index() as u8) << (man % 2 * 4);
            colors[man / 8] |= (piece.color().index() as u8) << (man % 8);
        }
        Some(Self {
            occupied: *position.occupied().to_bytes().first_chunk()?,
            colors,
            roles,
            kings: [Color::White, Color::Black].map(|color| position.king(color)),
            turn: position.turn(),
            base,
            target: (target * TARGET_ONE).round() as u16,
        })
    }

    pub fn turn(&self) -> Color {
        self.turn
    }

    pub fn king(&self, color: Color) -> Square {
        self.kings[color.index()]
    }

    /// The points that the mover should expect.
    pub fn target(&self) -> f32 {
        f32::from(self.target) / TARGET_ONE
    }

    pub fn set_target(&mut self, target: f32) {
        self.target = (target * TARGET_ONE + 0.5) as u16;
    }

    #[inline(always)]
    fn occupied(&self) -> u128 {
        let mut bytes = [0; 16];
        bytes[..self.occupied.len()].copy_from_slice(&self.occupied);
        u128::from_le_bytes(bytes)
    }

    /// The number of men.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.occupied().count_ones() as usize
    }

    #[inline(always)]
    fn piece(&self, man: usize) -> Piece {
        let color = Color::ALL[usize::from(self.colors[man / 8] >> (man % 8) & 1)];
        Piece::new(color, Role::ALL[usize::from(self.roles[man / 2] >> (man % 2 * 4) & 15)])
    }

    #[inline(always)]
    pub fn men(&self) -> impl Iterator<Item = (Square, Piece)> {
        let mut occupied = self.occupied();
        (0..self.count()).map(
            #[inline(always)]
            move |man| {
                // Both boards number their squares from 0, and a constant divides faster.
                let index = occupied.trailing_zeros() as u8;
                occupied &= occupied - 1;
                (Size::Ten.square(index % 10, index / 10), self.piece(man))
            },
        )
    }

    /// The mover's lead, by these values of the roles.
    #[inline(always)]
    pub fn material(&self, values: &[f32; Role::COUNT]) -> f32 {
        let worth = |piece: Piece| piece.color().pick(1.0, -1.0) * values[piece.role().index()];
        self.turn.pick(1.0, -1.0) * (0..self.count()).map(|man| worth(self.piece(man))).sum::<f32>()
    }

    /// `rules` is any position of the board.
    #[inline(always)]
    pub fn attacks<G: Geometry>(&self, rules: &Position<G>) -> Attacks {
        let (by_color, by_role) = ([Bitboard::EMPTY; _], [Bitboard::EMPTY; _]);
        let mut placement = Placement { by_color, by_role, kings: self.kings };
        for (square, piece) in self.men() {
            placement.by_color[piece.color().index()] |= Bitboard::single(square);
            placement.by_role[piece.role().index()] |= Bitboard::single(square);
        }
        let mut attacks = Attacks::default();
        placement.for_each_input(
            rules,
            #[inline(always)]
            |viewer, input| attacks[usize::from(viewer != self.turn)].push(input as u16),
        );
        attacks
    }

    #[inline(always)]
    pub fn unpack(&self, size: Size) -> Features {
        let views =
            [self.turn, !self.turn].map(|color| Perspective::new(size, color, self.king(color)));
        let (mut inputs, mut leads) = ([ArrayVec::new(), ArrayVec::new()], [0; Role::COUNT]);
        for (square, piece) in self.men() {
            for (inputs, view) in inputs.iter_mut().zip(views) {
                inputs.push(feature_index(size, view, piece, square) as u16);
            }
            leads[piece.role().index()] += if piece.color() == self.turn { 1 } else { -1 };
        }
        Features {
            inputs,
            output: output_bucket(size, self.count()),
            leads,
            base: self.base.into(),
            target: self.target(),
        }
    }
}

const _: () = assert!(size_of::<Example>() == 48);
