//! Changing the search's parameters at run time, for SPSA. Only the `tuning` feature has this.

use std::cell::Cell;
use std::ops::RangeInclusive;

use twofold_rules::Size;

use crate::parameters::{DEFAULTS, Parameters, ROWS, Row};

thread_local! {
    /// Each thread has its own, so that two engines in one process can play each other.
    pub(crate) static CURRENT: [Cell<Parameters>; 2] =
        const { [Cell::new(DEFAULTS[0]), Cell::new(DEFAULTS[1])] };
}

/// One parameter on one board.
#[derive(Clone, Copy)]
pub struct Tunable {
    row: &'static Row,
    size: Size,
}

impl Tunable {
    /// Every parameter of a board.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        ROWS.iter().map(move |row| Self { row, size })
    }

    /// Its name in the source.
    pub fn name(self) -> &'static str {
        self.row.name
    }

    /// Its name as a UCI option, which ends with the board's width: `razor_margin_10`.
    pub fn option_name(self) -> String {
        format!("{}_{}", self.row.name, self.size.width())
    }

    /// The values that it may take.
    pub fn range(self) -> RangeInclusive<i32> {
        self.row.range.clone()
    }

    /// Its value in an ordinary build.
    pub fn default_value(self) -> i32 {
        *(self.row.field)(&mut { DEFAULTS[self.size as usize] })
    }
}

/// A value for every parameter of both boards.
#[derive(Clone, Copy)]
pub struct ParameterValues([Parameters; 2]);

impl ParameterValues {
    /// Sets one, to the nearest value in its range.
    pub fn set(&mut self, Tunable { row, size }: Tunable, value: i32) {
        *(row.field)(&mut self.0[size as usize]) =
            value.clamp(*row.range.start(), *row.range.end());
    }

    pub(crate) fn use_on_this_thread(self) {
        CURRENT.with(|boards| boards.iter().zip(self.0).for_each(|(cell, new)| cell.set(new)));
    }
}

impl Default for ParameterValues {
    fn default() -> Self {
        Self(DEFAULTS)
    }
}
