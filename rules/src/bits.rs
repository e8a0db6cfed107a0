//! The bits under a bitboard: a `u64` for 8x8, and a vector of two for 10x10.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use wide::u64x2;

/// An unsigned number with a bit for each square. It is never shifted by zero.
pub trait Bits:
    Copy
    + Debug
    + Eq
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u8, Output = Self>
    + Shr<u8, Output = Self>
{
    const ZERO: Self;
    fn truncate(wide: u128) -> Self;
    fn widen(self) -> u128;
}

impl Bits for u64 {
    const ZERO: Self = 0;

    #[inline(always)]
    fn truncate(wide: u128) -> Self {
        wide as Self
    }

    #[inline(always)]
    fn widen(self) -> u128 {
        self.into()
    }
}

/// 128 bits in one vector register. A `u128` takes two of the few general ones, and two
/// instructions for everything.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Vector(u64x2);

impl Bits for Vector {
    const ZERO: Self = Self(u64x2::from_array([0, 0]));

    #[inline(always)]
    fn truncate(wide: u128) -> Self {
        Self(bytemuck::cast(wide))
    }

    #[inline(always)]
    fn widen(self) -> u128 {
        bytemuck::cast(self.0)
    }
}

impl PartialEq for Vector {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.widen() == other.widen()
    }
}

macro_rules! implement_operator {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
implement_operator!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Shl<u8> for Vector {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u8) -> Self {
        let carried = u64x2::from_array([0, self.0.to_array()[0]]);
        Self(if bits < 64 {
            self.0 << bits | carried >> (64 - bits)
        } else {
            carried << (bits - 64)
        })
    }
}

impl Shr<u8> for Vector {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u8) -> Self {
        let carried = u64x2::from_array([self.0.to_array()[1], 0]);
        Self(if bits < 64 {
            self.0 >> bits | carried << (64 - bits)
        } else {
            carried >> (bits - 64)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vector_shifts_as_an_integer_does() {
        let wide = 0x8123_4567_89ab_cdef_fedc_ba98_7654_3211;
        for bits in 1..128 {
            assert_eq!((Vector::truncate(wide) << bits).widen(), wide << bits);
            assert_eq!((Vector::truncate(wide) >> bits).widen(), wide >> bits);
        }
    }
}
