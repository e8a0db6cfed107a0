//! A position of few men, reduced to what a table is indexed by.

use arrayvec::ArrayVec;
use twofold_rules::{Color, Geometry, Piece, Position, Role, Size, Square};

use crate::ending::{naming_order, opposite};
use crate::{Ending, MAX_MEN};

/// The kings, the other men and the side to move; no rights and no clock.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    pub kings: [Square; 2],
    pub men: ArrayVec<(Piece, Square), 2>,
    pub turn: Color,
}

impl Diagram {
    /// None with too many men.
    pub fn of<G: Geometry>(position: &Position<G>) -> Option<Self> {
        if position.occupied().count() as usize > MAX_MEN {
            return None;
        }
        let squares = position.occupied() ^ position.role(Role::King);
        let men =
            squares.into_iter().filter_map(|square| Some((position.piece_at(square)?, square)));
        let kings = Color::ALL.map(|color| position.king(color));
        Some(Self { kings, men: men.collect(), turn: position.turn() })
    }

    pub fn ending(&self) -> Ending {
        Ending::new(self.men.iter().map(|&(piece, _)| piece))
    }

    /// Brings the colours and the order of the men to those of the table, and says whether the
    /// colours were swapped.
    pub fn orient(&mut self, size: Size) -> bool {
        let ending = self.ending();
        let must_flip =
            ending.is_black_stronger() || ending.is_symmetric() && self.turn == Color::Black;
        if must_flip {
            self.flip(size);
        }
        self.men.sort_by_key(|&(piece, _)| naming_order(piece));
        must_flip
    }

    /// Swaps the colours and turns the board over, which keeps the result.
    pub fn flip(&mut self, size: Size) {
        let mirror = |square| size.relative(Color::Black, square);
        self.kings = [mirror(self.kings[1]), mirror(self.kings[0])];
        for (piece, square) in &mut self.men {
            (*piece, *square) = (opposite(*piece), mirror(*square));
        }
        self.turn = !self.turn;
    }

    pub fn fen(&self, size: Size) -> String {
        let kings =
            Color::ALL.map(|color| (Piece::new(color, Role::King), self.kings[color.index()]));
        let letter = |square| {
            let man = kings.iter().chain(&self.men).find(|&&(_, place)| place == square);
            man.map(|(piece, _)| piece.letter())
        };
        let rank_text = |rank| {
            let letters: Vec<_> =
                (0..size.width()).map(|file| letter(size.square(file, rank))).collect();
            let runs = letters.chunk_by(|left, right| left.or(*right).is_none());
            runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from)).collect()
        };
        let ranks: Vec<String> = (0..size.width()).rev().map(rank_text).collect();
        format!("{} {} - - 0 1", ranks.join("/"), self.turn.pick('w', 'b'))
    }
}
