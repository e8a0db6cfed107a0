//! The games that need no file.

use super::{Castling, Definition};
use crate::Role::{Archbishop, Bishop, Chancellor, Fil, Knight, Queen, Rook};
use crate::{Leap, Role, Size};

pub(super) const CHESS: Definition = Definition {
    name: "chess",
    size: Size::Eight,
    start: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    castling: Some(Castling::usual(Size::Eight)),
    king_files: Some([4, 4]),
    promotions: &[Queen, Knight, Rook, Bishop],
    unicorn: Leap::UNICORN,
    fil: Leap::FIL,
};

pub(super) const CHESS960: Definition = Definition { name: "chess960", king_files: None, ..CHESS };

pub(super) const TSC: Definition = Definition {
    name: "tsc",
    start: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1",
    castling: None,
    ..CHESS
};

pub(super) const SYMCHESS: Definition = Definition {
    name: "symchess",
    size: Size::Ten,
    start: "3a2c3/rnbuqkubnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBUQKUBNR/3A2C3 w KQkq - 0 1",
    castling: Some(Castling::usual(Size::Ten)),
    king_files: Some([5, 5]),
    promotions: &[Queen, Chancellor, Archbishop, Knight, Rook, Bishop, Role::Unicorn],
    ..CHESS
};

pub(super) static ALL: [Definition; 10] = [
    CHESS,
    CHESS960,
    TSC,
    SYMCHESS,
    Definition {
        name: "symchess-central",
        start: "3c2a3/rnbukqubnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBUQKUBNR/3A2C3 w KQkq - 0 1",
        castling: Some(Castling { rank: 1, targets: [[2, 8], [1, 7]] }),
        king_files: Some([5, 4]),
        ..SYMCHESS
    },
    Definition {
        name: "symchess-trenholme",
        start: "2a4c2/runbqkbnur/pppppppppp/10/10/10/10/PPPPPPPPPP/RUNBQKBNUR/2A4C2 w KQkq - 0 1",
        ..SYMCHESS
    },
    Definition {
        name: "symchess-i",
        start: "3a2c3/urnbqkbnru/pppppppppp/10/10/10/10/PPPPPPPPPP/URNBQKBNRU/3A2C3 w - - 0 1",
        castling: None,
        ..SYMCHESS
    },
    Definition {
        name: "symchess-ii",
        start: "2a4c2/rnubqkbunr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNUBQKBUNR/2A4C2 w KQkq - 0 1",
        ..SYMCHESS
    },
    Definition {
        name: "symchess-fil",
        start: "3a2c3/rnbfqkfbnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBFQKFBNR/3A2C3 w KQkq - 0 1",
        promotions: &[Queen, Chancellor, Archbishop, Knight, Rook, Bishop, Fil],
        ..SYMCHESS
    },
    Definition {
        name: "symchess-super",
        start: "2af2fc2/rbnuqkunbr/pppppppppp/10/10/10/10/PPPPPPPPPP/RBNUQKUNBR/2AF2FC2 w KQkq - 0 1",
        promotions: &Role::PROMOTIONS,
        ..SYMCHESS
    },
];
