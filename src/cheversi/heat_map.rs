//! A diagram of how often each square is attacked.

use shakmaty::{Bitboard, Board, Square};
use twofold_cheversi::{Count, attackers};
use twofold_rules::{Color, Piece, Role, Size};

use crate::draw::{Cell, Diagram, Mark};

/// Numbers the squares on which attacks score, and puts a star before each `starred` piece.
pub(super) fn heat_map(board: &Board, count: Count, starred: Bitboard) -> Diagram {
    Diagram::new(Size::Eight, |square| {
        let square = Square::ALL[square.index()];
        let scores = count.includes_occupied() || !board.occupied().contains(square);
        let number = scores.then(|| attackers(board, square) as u32);
        Cell {
            piece: board.piece_at(square).and_then(drawn_piece),
            number,
            heat: number.or(Some(0)),
            mark: starred.contains(square).then_some(Mark::Star),
        }
    })
}

fn drawn_piece(piece: shakmaty::Piece) -> Option<Piece> {
    let color = piece.color.fold_wb(Color::White, Color::Black);
    Some(Piece::new(color, Role::from_letter(piece.char())?))
}
