//! The 10x10 board, on kindergarten bitboards: one multiplication and one lookup for each slider
//! line.
//!
//! The board splits into two halves of five ranks, each of which fits a `u64`. Masking a line
//! out of both and multiplying gathers its eight inner squares into one byte. That byte indexes
//! the attacks along such a line, repeated across the board, and the line's mask cuts them out.

use super::{Geometry, Tables};
use crate::bits::{Bits, Vector};
use crate::{Bitboard, Size, Square};

/// The board of Symchess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ten;

const WIDTH: usize = 10;
const HALF: usize = 50;
const HALF_MASK: u128 = (1 << HALF) - 1;
const FIRST_RANK: u128 = (1 << WIDTH) - 1;
const FIRST_FILE: u128 = ((1 << (2 * HALF)) - 1) / FIRST_RANK;

/// Stacks the five ranks of a half, with files b to i in the top byte.
const STACK_RANKS: u64 = 1 << 55 | 1 << 45 | 1 << 35 | 1 << 25 | 1 << 15;
/// Turns the a-file of both halves, five bits apart, into ranks 2 to 9 in the top byte.
const TURN_FILE: u64 = 1 << 55 | 1 << 46 | 1 << 37 | 1 << 28 | 1 << 19;

/// The attacks from one place on a line, by the occupancy of the line's inner squares.
type LineAttacks = [u128; 256];

static TABLES: Tables = Tables::new(Size::Ten);
static ACROSS_FILES: [LineAttacks; WIDTH] = line_attacks(FIRST_FILE, 1);
static ACROSS_RANKS: [LineAttacks; WIDTH] = line_attacks(FIRST_RANK, WIDTH);
static LINES: [Lines; Square::SLOTS] = lines();

/// A rank, a file or a diagonal.
#[derive(Clone, Copy)]
struct Line {
    squares: u128,
    halves: [u64; 2],
}

/// The four lines through a square.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lines {
    diagonal: Line,
    antidiagonal: Line,
    along_rank: Line,
    along_file: Line,
    /// [`TURN_FILE`] for this square's file.
    turn_file: u64,
    across_files: &'static LineAttacks,
    across_ranks: &'static LineAttacks,
}

impl Line {
    const fn new(squares: u128) -> Self {
        Self { squares, halves: [(squares & HALF_MASK) as u64, (squares >> HALF) as u64] }
    }

    /// For a line that has one square on each file that it crosses: a rank or a diagonal.
    #[inline(always)]
    fn attacks(&self, table: &LineAttacks, [lower, upper]: [u64; 2]) -> Bitboard<Ten> {
        let blockers = lower & self.halves[0] | upper & self.halves[1];
        let inner = blockers.wrapping_mul(STACK_RANKS) >> 56;
        Bitboard::from_wide(table[inner as usize]) & Bitboard::from_wide(self.squares)
    }
}

impl Lines {
    #[inline(always)]
    fn file_attacks(&self, [lower, upper]: [u64; 2]) -> Bitboard<Ten> {
        let Line { squares, halves } = &self.along_file;
        let blockers = lower & halves[0] | (upper & halves[1]) << 5;
        let inner = blockers.wrapping_mul(self.turn_file) >> 56;
        Bitboard::from_wide(self.across_ranks[inner as usize]) & Bitboard::from_wide(*squares)
    }
}

#[inline(always)]
fn halves(occupied: Bitboard<Ten>) -> [u64; 2] {
    let bits = occupied.0.widen();
    [bits as u64, (bits >> HALF) as u64]
}

impl Geometry for Ten {
    type Bits = Vector;

    const SIZE: Size = Size::Ten;

    #[inline(always)]
    fn tables() -> &'static Tables {
        &TABLES
    }

    #[inline(always)]
    fn rook_attacks(square: Square, occupied: Bitboard<Self>) -> Bitboard<Self> {
        let (lines, halves) = (&LINES[square.index()], halves(occupied));
        lines.along_rank.attacks(lines.across_files, halves) | lines.file_attacks(halves)
    }

    #[inline(always)]
    fn bishop_attacks(square: Square, occupied: Bitboard<Self>) -> Bitboard<Self> {
        let (lines, halves) = (&LINES[square.index()], halves(occupied));
        let diagonal = lines.diagonal.attacks(lines.across_files, halves);
        diagonal | lines.antidiagonal.attacks(lines.across_files, halves)
    }
}

/// Builds the attack table of one kind of line. Each attacked place sets the file or rank that
/// crosses the line there: `stripe`, shifted by `stride` bits for each place.
const fn line_attacks(stripe: u128, stride: usize) -> [LineAttacks; WIDTH] {
    let mut table = [[0; 256]; WIDTH];
    let mut entry = 0;
    while entry < WIDTH * 256 {
        let (origin, inner) = (entry / 256, entry % 256);
        let stops = 1 | inner << 1 | 1 << (WIDTH - 1);
        let (mut below, mut above) = (origin, origin);
        while below > 0 && (below == origin || stops >> below & 1 == 0) {
            below -= 1;
            table[origin][inner] |= stripe << (below * stride);
        }
        while above < WIDTH - 1 && (above == origin || stops >> above & 1 == 0) {
            above += 1;
            table[origin][inner] |= stripe << (above * stride);
        }
        entry += 1;
    }
    table
}

const fn lines() -> [Lines; Square::SLOTS] {
    const fn through(index: usize) -> Lines {
        let rays = &TABLES.rays[index];
        Lines {
            along_rank: Line::new(rays[0] | rays[1]),
            along_file: Line::new(rays[2] | rays[3]),
            diagonal: Line::new(rays[4] | rays[5]),
            antidiagonal: Line::new(rays[6] | rays[7]),
            turn_file: TURN_FILE >> (index % WIDTH),
            across_files: &ACROSS_FILES[index % WIDTH],
            across_ranks: &ACROSS_RANKS[index / WIDTH],
        }
    }
    let mut table = [through(0); Square::SLOTS];
    let mut index = 0;
    while index < WIDTH * WIDTH {
        table[index] = through(index);
        index += 1;
    }
    table
}
