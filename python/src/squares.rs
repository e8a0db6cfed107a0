//! Squares as numbers that mean the same on both boards. Those of chess are python-chess's, from 0
//! to 63; the i- and j-files follow, and then the last two ranks.

use pyo3::prelude::*;
use twofold_rules::{Ranks, Size, Square, excerpt};

use crate::errors::{Number, TwofoldError, raise};

pub const COUNT: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    file: u8,
    rank: u8,
}

impl Place {
    pub const FIRST: Self = Self { file: 0, rank: 0 };

    pub fn of(size: Size, square: Square) -> Self {
        Self { file: size.file(square), rank: size.rank(square) }
    }

    pub fn named(name: &str) -> Option<Self> {
        Some(Self::of(Size::Ten, Size::Ten.parse_square(name, Ranks::FromOne)?))
    }

    pub fn on(self, size: Size) -> Option<Square> {
        (self.file.max(self.rank) < size.width()).then(|| size.square(self.file, self.rank))
    }

    pub fn name(self) -> String {
        Size::Ten.square_name(Size::Ten.square(self.file, self.rank), Ranks::FromOne)
    }

    pub fn number(self) -> u8 {
        match self {
            Self { file: ..8, rank: ..8 } => 8 * self.rank + self.file,
            Self { rank: ..8, .. } => 56 + 2 * self.rank + self.file,
            _ => 10 * self.rank + self.file,
        }
    }

    fn numbered(number: u8) -> Option<Self> {
        match number {
            ..64 => Some(Self { file: number % 8, rank: number / 8 }),
            64..80 => Some(Self { file: 8 + number % 2, rank: number / 2 - 32 }),
            80..100 => Some(Self { file: number % 10, rank: number / 10 }),
            _ => None,
        }
    }
}

/// From a number or a name.
impl<'py> FromPyObject<'_, 'py> for Place {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let numbered = value.extract().ok().and_then(Self::numbered);
        let place = numbered.or_else(|| Self::named(&value.extract::<String>().ok()?));
        place.ok_or_else(|| {
            raise::<TwofoldError>(format!("{} is no square", excerpt(&format!("{:?}", *value))))
        })
    }
}

/// The square of a file and a rank, each counted from 0.
#[pyfunction]
pub fn square(file_index: Number, rank_index: Number) -> PyResult<u8> {
    let (Number(file_index), Number(rank_index)) = (file_index, rank_index);
    match (file_index, rank_index) {
        (0..10, 0..10) => Ok(Place { file: file_index as u8, rank: rank_index as u8 }.number()),
        _ => Err(raise::<TwofoldError>(format!(
            "no square has file {file_index} and rank {rank_index}"
        ))),
    }
}

/// The square of a name such as `"j10"`.
#[pyfunction]
pub fn parse_square(name: Place) -> u8 {
    name.number()
}

/// A square's name, with ranks from 1.
#[pyfunction]
pub fn square_name(square: Place) -> String {
    square.name()
}

/// A square's file, from 0.
#[pyfunction]
pub fn square_file(square: Place) -> u8 {
    square.file
}

/// A square's rank, from 0.
#[pyfunction]
pub fn square_rank(square: Place) -> u8 {
    square.rank
}
