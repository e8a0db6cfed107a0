//! Where a position stands in its table.
//!
//! A *row* has an entry for each square of the black king. A *block* has a row for each square of
//! the last man, and a *group* has all the blocks for one square of the white king. Illegal
//! positions keep their entries: that makes rows bitboards, and costs nothing in a file.

use twofold_rules::{Color, Role, Size, Square};

use crate::Ending;
use crate::diagram::Diagram;
use crate::symmetry::{Folding, Symmetry};

/// The squares of all but the black king: one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub king: Square,
    /// In the order of the ending's name. With three men the second means nothing.
    pub men: [Square; 2],
}

impl Placement {
    /// The placement of an oriented diagram.
    #[inline]
    pub fn of(diagram: &Diagram) -> Self {
        let last = diagram.men.len() - 1;
        Self { king: diagram.kings[0], men: [diagram.men[0].1, diagram.men[last].1] }
    }

    #[inline]
    pub fn with(mut self, slot: usize, square: Square) -> Self {
        self.men[slot] = square;
        self
    }
}

/// The layout of one table.
#[derive(Clone)]
pub(crate) struct Index {
    pub size: Size,
    pub ending: Ending,
    pub folding: &'static Folding,
    squares: Vec<Square>,
    /// What the square of each man counts in the number of a row.
    strides: [usize; 2],
    has_twins: bool,
}

impl Index {
    pub fn new(ending: &Ending, size: Size) -> Self {
        Self {
            size,
            ending: ending.clone(),
            folding: Folding::get(size, ending.has_pawns()),
            squares: size.squares().collect(),
            strides: if ending.men() == 3 { [1, 0] } else { [size.area(), 1] },
            has_twins: matches!(ending.pieces(), [first, second] if first == second),
        }
    }

    #[inline]
    pub fn rows_per_group(&self) -> usize {
        self.strides[0] * self.size.area()
    }

    pub fn blocks_per_group(&self) -> usize {
        self.strides[0]
    }

    pub fn block_count(&self) -> usize {
        self.folding.kings.len() * self.blocks_per_group()
    }

    /// The number of a row within its group.
    #[inline]
    pub fn row_in_group(&self, men: [Square; 2]) -> usize {
        men[0].index() * self.strides[0] + men[1].index() * self.strides[1]
    }

    /// The block of a row, and the place in it of the row's first entry.
    #[inline]
    pub fn split(&self, row: usize) -> (usize, usize) {
        let area = self.size.area();
        (row / area, row % area * area)
    }

    /// The placement of a row, numbered through the whole table.
    pub fn placement(&self, row: usize) -> Placement {
        let square = |stride: usize| self.squares[row / stride.max(1) % self.size.area()];
        let king = self.folding.kings[row / self.rows_per_group()];
        Placement { king, men: self.strides.map(square) }
    }

    /// The first row that equals the placement by a symmetry, and that symmetry.
    #[inline]
    pub fn locate(&self, placement: Placement) -> (usize, &'static Symmetry) {
        let fold = self.folding.fold(placement.king);
        let row_under = |symmetry: &'static Symmetry| {
            let [first, second] = placement.men.map(|square| symmetry.apply(square));
            let men =
                if self.has_twins && second < first { [second, first] } else { [first, second] };
            (fold.group * self.rows_per_group() + self.row_in_group(men), symmetry)
        };
        let rows = fold.symmetries.iter().map(row_under);
        rows.min_by_key(|&(row, _)| row).expect("every square has a symmetry that folds it")
    }

    /// Whether the men stand on different squares, and no pawn on the first or last rank.
    pub fn is_possible(&self, Placement { king, men }: Placement) -> bool {
        let mut pieces = self.ending.pieces().iter().zip(men);
        (self.ending.men() == 3 || men[0] != men[1])
            && pieces.all(|(piece, square)| {
                square != king
                    && (piece.role() != Role::Pawn || !self.is_end(self.size.rank(square)))
            })
    }

    /// Whether a table keeps the values of a row that [`Index::locate`] has given. To halve the
    /// files, most with Black to move are left to a search of one ply. Those stay that a capture
    /// or promotion can lead to, since the generator looks up millions of them.
    pub fn is_kept(&self, turn: Color, placement: Placement) -> bool {
        let last = self.size.width() - 1;
        let may_be_promoted = |square| match self.ending.has_pawns() {
            true => self.size.rank(square) == last,
            false => self.is_end(self.size.rank(square)) || self.is_end(self.size.file(square)),
        };
        let mut men = self.ending.pieces().iter().zip(placement.men);
        turn == Color::White
            || self.ending.men() == 3
            || !self.ending.is_symmetric()
                && men
                    .any(|(piece, square)| piece.color() == Color::White && may_be_promoted(square))
    }

    fn is_end(&self, line: u8) -> bool {
        line == 0 || line == self.size.width() - 1
    }

    /// The position of one entry.
    pub fn diagram(&self, placement: Placement, black_king: Square, turn: Color) -> Diagram {
        let men = self.ending.pieces().iter().copied().zip(placement.men).collect();
        Diagram { kings: [placement.king, black_king], men, turn }
    }
}
