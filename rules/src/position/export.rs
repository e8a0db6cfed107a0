//! Handing an 8x8 position to shakmaty, whose Polyglot keys and tablebases need its own type.

use shakmaty::{CastlingMode, Chess, PositionError, Setup};

use super::Position;
use crate::{Geometry, Size, Square};

impl<G: Geometry> Position<G> {
    /// The same position for shakmaty. `None` on 10x10, and for the few composed positions that
    /// shakmaty refuses.
    pub fn to_shakmaty(&self) -> Option<Chess> {
        if G::SIZE != Size::Eight {
            return None;
        }
        let convert = |square: Square| shakmaty::Square::new(square.index() as u32);
        let mut setup = Setup::empty();
        for square in self.occupied() {
            let piece = shakmaty::Piece::from_char(self.piece_at(square)?.letter())?;
            setup.board.set_piece_at(convert(square), piece);
        }
        setup.turn = self.turn.pick(shakmaty::Color::White, shakmaty::Color::Black);
        setup.castling_rights = self.castling_rooks.into_iter().map(convert).collect();
        setup.ep_square = self.en_passant.map(convert);
        setup.halfmoves = self.halfmove_clock.into();
        (setup.position(CastlingMode::Chess960))
            .or_else(PositionError::ignore_too_much_material)
            .or_else(PositionError::ignore_impossible_check)
            .ok()
    }
}
