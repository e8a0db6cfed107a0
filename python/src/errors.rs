//! The exceptions of `twofold/errors.py`.

use std::fmt::Display;

use pyo3::prelude::*;
use pyo3::{PyTypeInfo, import_exception};
use twofold_rules::MoveError;

import_exception!(twofold.errors, TwofoldError);
import_exception!(twofold.errors, AmbiguousMoveError);
import_exception!(twofold.errors, EngineError);
import_exception!(twofold.errors, IllegalMoveError);
import_exception!(twofold.errors, InvalidFenError);
import_exception!(twofold.errors, InvalidMoveError);
import_exception!(twofold.errors, MissingTableError);
import_exception!(twofold.errors, PgnError);
import_exception!(twofold.errors, VariantError);

/// An argument that is a whole number. PyO3's own error for a huge one is no `ValueError`.
#[derive(Clone, Copy)]
pub struct Number(pub i64);

impl<'py> FromPyObject<'_, 'py> for Number {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        value.extract().map(Self).map_err(|cause| raise::<TwofoldError>(cause.value(value.py())))
    }
}

/// For `map_err`.
pub fn raise<Kind: PyTypeInfo>(cause: impl Display) -> PyErr {
    PyErr::new::<Kind, _>(cause.to_string())
}

pub fn of_move(cause: MoveError) -> PyErr {
    match cause {
        MoveError::Malformed(_) => raise::<InvalidMoveError>(cause),
        MoveError::Ambiguous(_) | MoveError::TwoReadings(_) => raise::<AmbiguousMoveError>(cause),
        _ => raise::<IllegalMoveError>(cause),
    }
}
