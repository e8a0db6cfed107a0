//! The small board on which a newcomer tries each piece.

use anyhow::{Result, ensure};
use serde::Deserialize;
use ts_rs::TS;
use twofold_rules::{AnyPosition, Ranks, Size, Variant};

use super::start::placement;
use crate::view::{EMPTY, LegalMove};

/// Just wide enough for all of a Unicorn's leaps.
const WIDTH: u8 = 7;

/// One white piece and some black pawns.
#[derive(Deserialize, TS)]
pub struct Lesson {
    board: String,
}

impl Lesson {
    /// The small board is a corner of a Symchess position, so its moves are the real ones. The kings
    /// stand outside it, and Black's has a pawn that shields it from the long diagonal.
    pub(crate) fn moves(self) -> Result<Vec<LegalMove>> {
        let size = Size::Ten;
        let is_inside = |&square: &_| size.file(square) < WIDTH && size.rank(square) < WIDTH;
        ensure!(
            self.board.len() == usize::from(WIDTH * WIDTH),
            "the board has {WIDTH} files and ranks"
        );
        let mut squares = vec![EMPTY; size.area()];
        let mut put =
            |file: u8, rank: u8, letter| squares[usize::from(rank * size.width() + file)] = letter;
        for (square, letter) in size.squares().filter(is_inside).zip(self.board.chars()) {
            put(size.file(square), size.rank(square), letter);
        }
        put(9, 9, 'k');
        put(8, 8, 'p');
        if !self.board.contains('K') {
            put(9, 0, 'K');
        }
        let placement = placement(&String::from_iter(squares), size.width().into())?;
        let position = AnyPosition::from_fen(Variant::SYMCHESS, &format!("{placement} w - - 0 1"))?;
        let is_named_inside =
            |name: &str| size.parse_square(name, Ranks::FromOne).is_some_and(|at| is_inside(&at));
        let mut moves = LegalMove::all(&position);
        moves.retain(|found| is_named_inside(&found.from) && is_named_inside(&found.to));
        Ok(moves)
    }
}
