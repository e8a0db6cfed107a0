//! Moves that, as in python-chess, belong to no position.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use twofold_rules::{self as rules, AnyPosition, MoveKind, Role, Variant, excerpt};

use crate::errors::{IllegalMoveError, InvalidMoveError, Number, raise};
use crate::squares::{self, Place};

/// A move from one square to another. Castling is the king's move, except in Chess960, where the
/// king takes its rook.
#[pyclass(frozen, eq, hash, from_py_object, module = "twofold")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    from: Place,
    to: Place,
    promotion: Option<Role>,
}

pub fn piece_type(role: Role) -> usize {
    role.index() + 1
}

impl Move {
    pub const NULL: Self = Self { from: Place::FIRST, to: Place::FIRST, promotion: None };

    pub fn of(variant: Variant, chosen: rules::Move) -> Self {
        let place = |square| Place::of(variant.size(), square);
        Self {
            from: place(chosen.from()),
            to: place(variant.written_target(chosen)),
            promotion: chosen.promotion(),
        }
    }

    pub fn line(variant: Variant, moves: &[rules::Move]) -> Vec<Self> {
        moves.iter().map(|&chosen| Self::of(variant, chosen)).collect()
    }

    /// Making an object for each legal move would take longer than all the rest of a ply.
    pub fn shared(self, py: Python) -> PyResult<Py<Self>> {
        const PAIRS: usize = squares::COUNT * squares::COUNT;
        static MADE: [PyOnceLock<Py<Move>>; PAIRS] = [const { PyOnceLock::new() }; PAIRS];
        if self.promotion.is_some() {
            return Py::new(py, self);
        }
        let place =
            usize::from(self.from.number()) * squares::COUNT + usize::from(self.to.number());
        Ok(MADE[place].get_or_try_init(py, || Py::new(py, self))?.clone_ref(py))
    }

    /// The legal move that this is. A king may also castle by taking its rook.
    pub fn find(self, position: &AnyPosition) -> Option<rules::Move> {
        let (variant, size) = (position.variant(), position.size());
        let (from, to) = (self.from.on(size)?, self.to.on(size)?);
        position.legal_moves().iter().copied().find(|&legal| {
            legal.from() == from
                && legal.promotion() == self.promotion
                && (legal.to() == to
                    || legal.kind() == MoveKind::Castle && variant.written_target(legal) == to)
        })
    }

    /// A side that is not in check may also pass.
    pub fn resolve(self, position: &AnyPosition) -> PyResult<rules::Move> {
        let pass = (self == Self::NULL && !position.in_check()).then_some(rules::Move::NULL);
        pass.or_else(|| self.find(position)).ok_or_else(|| {
            raise::<IllegalMoveError>(format!(
                "{} is not a legal move in {}",
                self.uci(),
                position.fen()
            ))
        })
    }

    fn read(text: &str) -> Option<Self> {
        let squares = text.strip_suffix(|letter: char| letter.is_ascii_lowercase()).unwrap_or(text);
        let promotion = match text[squares.len()..].chars().next() {
            Some(letter) => {
                Some(Role::from_letter(letter).filter(|role| Role::PROMOTIONS.contains(role))?)
            }
            None => None,
        };
        let (from, to) =
            squares.split_at(squares.rfind(|letter: char| letter.is_ascii_lowercase())?);
        Some(Self { from: Place::named(from)?, to: Place::named(to)?, promotion })
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn new(from_square: Place, to_square: Place, promotion: Option<Number>) -> PyResult<Self> {
        let role = |Number(number)| {
            let role = Role::PROMOTIONS.into_iter().find(|&role| piece_type(role) as i64 == number);
            role.ok_or_else(|| {
                raise::<InvalidMoveError>(format!("a pawn cannot promote to piece type {number}"))
            })
        };
        Ok(Self { from: from_square, to: to_square, promotion: promotion.map(role).transpose()? })
    }

    /// Reads `e2e4`, `d9d10u` or the null move, `0000`. Ranks count from 1.
    #[staticmethod]
    pub fn from_uci(uci: &str) -> PyResult<Self> {
        let read = if uci == "0000" { Some(Self::NULL) } else { Self::read(uci) };
        read.ok_or_else(|| {
            raise::<InvalidMoveError>(format!(
                "\"{}\" is not a move such as e2e4 or d9d10q",
                excerpt(uci)
            ))
        })
    }

    /// The move that passes the turn. It is false.
    #[staticmethod]
    fn null() -> Self {
        Self::NULL
    }

    /// The square that it leaves.
    #[getter(from_square)]
    fn origin(&self) -> u8 {
        self.from.number()
    }

    /// The square that it goes to.
    #[getter(to_square)]
    fn target(&self) -> u8 {
        self.to.number()
    }

    /// The piece type that a pawn becomes, or `None`.
    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.promotion.map(piece_type)
    }

    /// The move as UCI writes it, with ranks from 1.
    pub fn uci(&self) -> String {
        if *self == Self::NULL {
            return "0000".to_owned();
        }
        let mut text = self.from.name() + &self.to.name();
        text.extend(self.promotion.map(|role| role.letter().to_ascii_lowercase()));
        text
    }

    fn __bool__(&self) -> bool {
        *self != Self::NULL
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.uci())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u8, u8, Option<usize>)) {
        (py.get_type::<Self>(), (self.origin(), self.target(), self.promotion()))
    }
}
