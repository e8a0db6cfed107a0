//! A small number for each square, all 64 in one vector.

use std::ops::{Add, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, mask8x64};
use shakmaty::{Bitboard, Square};

use crate::Score;

#[derive(Clone, Copy)]
pub(super) struct SquareValues<S: Simd>(i8x64<S>);

/// The highest few of some values.
#[derive(Clone, Copy, Default)]
pub(super) struct Highest {
    pub sum: Score,
    pub least: Score,
}

impl<S: Simd> SquareValues<S> {
    #[inline(always)]
    pub fn new(simd: S, values: &[i8; 64]) -> Self {
        Self(i8x64::from_slice(simd, values))
    }

    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self(i8x64::splat(simd, 0))
    }

    #[inline(always)]
    pub fn at(&self, square: Square) -> Score {
        Score::from(self.0.as_slice()[square as usize])
    }

    #[inline(always)]
    pub fn add_on(&mut self, squares: Bitboard, amount: i8) {
        self.0 = self.mask(squares).select(self.0 + amount, self.0);
    }

    /// The squares whose value is `level` or more.
    #[inline(always)]
    pub fn at_least(self, level: Score) -> Bitboard {
        let level = level.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        Bitboard(self.0.simd_ge(level).to_bitmask())
    }

    /// The highest value on `squares`.
    #[inline(always)]
    pub fn peak(self, squares: Bitboard) -> Score {
        self.mask(squares).select(self.0, i8x64::splat(self.0.simd, i8::MIN)).reduce_max().into()
    }

    /// The `number` highest values on `squares`, unless there are too few squares.
    #[inline(always)]
    pub fn highest(self, squares: Bitboard, number: u8) -> Option<Highest> {
        let number = Score::from(number);
        if (squares.count() as Score) < number {
            return None;
        }
        // The values lie close together, so lowering a threshold until enough reach it is faster
        // than sorting.
        let mut least = self.peak(squares);
        let mut excess = 0;
        loop {
            let reaching = (self.at_least(least) & squares).count() as Score;
            if reaching >= number {
                return Some(Highest { sum: number * least + excess, least });
            }
            excess += reaching;
            least -= 1;
        }
    }

    #[inline(always)]
    fn mask(self, squares: Bitboard) -> mask8x64<S> {
        mask8x64::from_bitmask(self.0.simd, squares.0)
    }
}

impl<S: Simd> Add for SquareValues<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl<S: Simd> Sub for SquareValues<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
