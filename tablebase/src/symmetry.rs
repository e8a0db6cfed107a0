//! The symmetries of the board, which bring the white king into one corner of it.

use std::sync::OnceLock;

use twofold_rules::{Size, Square};

/// A reflection or rotation of the board.
pub(crate) struct Symmetry {
    images: [Square; Square::SLOTS],
    origins: [Square; Square::SLOTS],
}

impl Symmetry {
    /// The bits of `number` choose to mirror the files, to mirror the ranks and to swap the two.
    fn new(size: Size, number: u8) -> Self {
        let corner = size.square(0, 0);
        let mut symmetry = Self { images: [corner; _], origins: [corner; _] };
        let mirror = |line, bit: u8| if number & bit == 0 { line } else { size.width() - 1 - line };
        for square in size.squares() {
            let (file, rank) = (mirror(size.file(square), 1), mirror(size.rank(square), 2));
            let image =
                if number & 4 == 0 { size.square(file, rank) } else { size.square(rank, file) };
            symmetry.images[square.index()] = image;
            symmetry.origins[image.index()] = square;
        }
        symmetry
    }

    #[inline]
    pub fn apply(&self, square: Square) -> Square {
        self.images[square.index()]
    }

    #[inline]
    pub fn undo(&self, square: Square) -> Square {
        self.origins[square.index()]
    }
}

/// How a square of the white king is brought to one of those that a table holds.
pub(crate) struct Fold {
    /// The place of that square in [`Folding::kings`].
    pub group: usize,
    /// Two if the king is on a long diagonal, else one. The identity comes first, if it fits.
    pub symmetries: Vec<Symmetry>,
}

/// Pawns allow only the mirror of the files; without them all eight symmetries hold.
pub(crate) struct Folding {
    /// The squares of the white king that a table holds: half the board, or a triangle from a1.
    pub kings: Vec<Square>,
    folds: Vec<Fold>,
}

impl Folding {
    pub fn get(size: Size, has_pawns: bool) -> &'static Self {
        static FOLDINGS: [[OnceLock<Folding>; 2]; 2] =
            [const { [const { OnceLock::new() }; 2] }; 2];
        FOLDINGS[size as usize][usize::from(has_pawns)].get_or_init(|| Self::new(size, has_pawns))
    }

    fn new(size: Size, has_pawns: bool) -> Self {
        let all = || (0..if has_pawns { 2 } else { 8 }).map(|number| Symmetry::new(size, number));
        let symmetries: Vec<Symmetry> = all().collect();
        let lowest = |king| symmetries.iter().map(|each| each.apply(king)).fold(king, Square::min);
        let kings: Vec<Square> = size.squares().filter(|&king| lowest(king) == king).collect();
        let fold = |king| Fold {
            group: kings.partition_point(|&held| held < lowest(king)),
            symmetries: all().filter(|symmetry| symmetry.apply(king) == lowest(king)).collect(),
        };
        Self { folds: size.squares().map(fold).collect(), kings }
    }

    #[inline]
    pub fn fold(&self, king: Square) -> &Fold {
        &self.folds[king.index()]
    }

    /// How many squares of the white king a group stands for.
    pub fn weight(&self, group: usize) -> u64 {
        self.folds.iter().filter(|fold| fold.group == group).count() as u64
    }
}
