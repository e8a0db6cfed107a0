//! The exceptions of `twofold/errors.py`.

use std::fmt::Display;

use pyo3::{PyErr, PyTypeInfo, import_exception};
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
