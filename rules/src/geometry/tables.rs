//! Lookup tables for leaps and rays, built at compile time so that start-up costs nothing.

use crate::{Leap, Size, Square};

/// A set of squares for each square.
pub(crate) type LeapTable = [u128; Square::SLOTS];

/// Steps in files and ranks: along the rank, the file, the diagonal and the antidiagonal.
/// Opposites differ in the last bit of their index.
const DIRECTIONS: [(i8, i8); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (-1, 1), (1, -1)];
/// The direction between squares that share no line; its rays are empty.
const NO_DIRECTION: u8 = 8;

/// The tables of one board.
pub struct Tables {
    pub(crate) single: LeapTable,
    pub(crate) light: u128,
    pub(super) pawn: [LeapTable; 2],
    pub(super) knight: LeapTable,
    pub(super) king: LeapTable,
    pub(super) rook_lines: LeapTable,
    pub(super) bishop_lines: LeapTable,
    /// By a king's square.
    pub(crate) approaches: [Approaches; Square::SLOTS],
    pub(super) rays: [[u128; 16]; Square::SLOTS],
    directions: [[u8; Square::SLOTS]; Square::SLOTS],
}

/// The squares from which each way of moving could reach a square beside a king.
#[derive(Clone, Copy)]
pub(crate) struct Approaches {
    /// A king's step, and so a pawn's capture too.
    pub step: u128,
    pub knight: u128,
    /// Whichever leaps a Unicorn or a Fil is given.
    pub any_leap: u128,
    pub straight: u128,
    pub diagonal: u128,
}

impl Approaches {
    const NONE: Self = Self { step: 0, knight: 0, any_leap: 0, straight: 0, diagonal: 0 };
}

impl Tables {
    pub(super) const fn new(size: Size) -> Self {
        let mut tables = Self {
            single: [0; Square::SLOTS],
            light: 0,
            pawn: [[0; Square::SLOTS]; 2],
            knight: leap_table(size, Leap::KNIGHT),
            king: leap_table(size, Leap::KING),
            rook_lines: [0; Square::SLOTS],
            bishop_lines: [0; Square::SLOTS],
            approaches: [Approaches::NONE; Square::SLOTS],
            rays: [[0; 16]; Square::SLOTS],
            directions: [[NO_DIRECTION; Square::SLOTS]; Square::SLOTS],
        };
        let all_leaps = leap_table(size, Leap::ALL);
        let mut index = 0;
        while index < size.area() {
            tables.single[index] = 1 << index;
            tables.light |= (size.is_light(Square::from_index(index as u8)) as u128) << index;
            tables.pawn[0][index] = step(size, index, -1, 1) | step(size, index, 1, 1);
            tables.pawn[1][index] = step(size, index, -1, -1) | step(size, index, 1, -1);
            tables.add_rays(size, index);
            tables.add_approaches(index, all_leaps[index]);
            index += 1;
        }
        tables
    }

    /// Adds the ways to a square to the approaches of each king beside it.
    const fn add_approaches(&mut self, target: usize, all_leaps: u128) {
        let mut kings = self.king[target];
        while kings != 0 {
            let approaches = &mut self.approaches[kings.trailing_zeros() as usize];
            approaches.step |= self.king[target];
            approaches.knight |= self.knight[target];
            approaches.any_leap |= all_leaps;
            approaches.straight |= self.rook_lines[target];
            approaches.diagonal |= self.bishop_lines[target];
            kings &= kings - 1;
        }
    }

    const fn add_rays(&mut self, size: Size, origin: usize) {
        let mut direction = 0;
        while direction < DIRECTIONS.len() {
            let (files, ranks) = DIRECTIONS[direction];
            let mut reached = step(size, origin, files, ranks);
            while reached != 0 {
                let target = reached.trailing_zeros() as usize;
                self.rays[origin][direction] |= reached;
                self.directions[origin][target] = direction as u8;
                reached = step(size, target, files, ranks);
            }
            let is_straight = files == 0 || ranks == 0;
            let lines = if is_straight { &mut self.rook_lines } else { &mut self.bishop_lines };
            lines[origin] |= self.rays[origin][direction];
            direction += 1;
        }
    }

    #[inline(always)]
    pub(super) fn ray(&self, origin: Square, towards: Square) -> u128 {
        let direction = self.directions[origin.index()][towards.index()];
        self.rays[origin.index()][usize::from(direction % 16)]
    }

    #[inline(always)]
    pub(super) fn between(&self, first: Square, second: Square) -> u128 {
        let direction = usize::from(self.directions[first.index()][second.index()] % 16);
        self.rays[first.index()][direction] & self.rays[second.index()][direction ^ 1]
    }
}

/// The square that a step reaches, or no square if it leaves the board.
const fn step(size: Size, origin: usize, files: i8, ranks: i8) -> u128 {
    let width = size.width() as i8;
    let (file, rank) = (origin as i8 % width + files, origin as i8 / width + ranks);
    if file < 0 || rank < 0 || file >= width || rank >= width {
        return 0;
    }
    1 << (rank * width + file)
}

/// What a leaper attacks from each square.
pub(crate) const fn leap_table(size: Size, leap: Leap) -> LeapTable {
    const SPAN: i8 = 2 * Leap::LONGEST + 1;
    let mut table = [0; Square::SLOTS];
    let mut offset = 0;
    while offset < SPAN * SPAN {
        let (files, ranks) = (offset % SPAN - Leap::LONGEST, offset / SPAN - Leap::LONGEST);
        let mut origin = 0;
        while leap.reaches(files, ranks) && origin < size.area() {
            table[origin] |= step(size, origin, files, ranks);
            origin += 1;
        }
        offset += 1;
    }
    table
}
