//! Writing a position as a FEN.

use crate::square::file_letter;
use crate::{Bitboard, Color, Geometry, Piece, Position, Ranks, Role, Size, Square};

impl Size {
    /// The first field of a FEN, for any men at all.
    pub fn fen_placement(self, piece_at: impl Fn(Square) -> Option<Piece>) -> String {
        let squares: Vec<_> = self.squares().map(piece_at).collect();
        let run = |run: &[Option<Piece>]| {
            run[0].map_or_else(|| run.len().to_string(), |piece| piece.letter().to_string())
        };
        let rank = |rank: &[Option<Piece>]| -> String {
            rank.chunk_by(|left, right| left.is_none() && right.is_none()).map(run).collect()
        };
        squares.chunks(self.width().into()).rev().map(rank).collect::<Vec<_>>().join("/")
    }
}

impl<G: Geometry> Position<G> {
    /// The position as a FEN. The en passant square is given only if the capture is legal.
    pub fn fen(&self) -> String {
        let en_passant =
            self.en_passant().map(|square| G::SIZE.square_name(square, Ranks::FromOne));
        format!(
            "{} {} {} {} {} {}",
            G::SIZE.fen_placement(|square| self.piece_at(square)),
            self.turn().pick('w', 'b'),
            self.fen_castling(),
            en_passant.as_deref().unwrap_or("-"),
            self.halfmove_clock(),
            self.fullmove_number(),
        )
    }

    fn fen_castling(&self) -> String {
        let mut field = String::new();
        for color in Color::ALL {
            let rooks: Vec<Square> =
                (self.castling_rooks() & self.side(color)).into_iter().collect();
            for &rook in rooks.iter().rev() {
                let letter = self.castling_letter(color, rook);
                field.push(color.pick(letter.to_ascii_uppercase(), letter));
            }
        }
        if field.is_empty() { "-".to_owned() } else { field }
    }

    /// `k` or `q` name the outermost rook; an inner one of Chess960 goes by its file.
    fn castling_letter(&self, color: Color, rook: Square) -> char {
        let king = self.king(color);
        let beyond = G::ray(king, rook) & !G::ray(rook, king) & !Bitboard::single(rook);
        if (beyond & self.pieces(color, Role::Rook)).any() {
            file_letter(G::SIZE.file(rook))
        } else if rook > king {
            'k'
        } else {
            'q'
        }
    }
}
