//! Which weights a position uses: its piece-square features, and its output bucket.

use twofold_rules::{Color, Piece, Size, Square};

/// How many outputs there are to choose from.
pub const OUTPUT_BUCKETS: usize = 4;

/// The number of features on a board.
pub const fn feature_count(size: Size) -> usize {
    2 * size.roles().len() * size.area()
}

/// One side's perspective: the board from its end, mirrored by its king's half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    color: Color,
    is_mirrored: bool,
}

impl Perspective {
    pub(super) const COUNT: usize = 4;

    /// That of the side whose king stands there.
    #[inline(always)]
    pub fn new(size: Size, color: Color, king: Square) -> Self {
        Self { color, is_mirrored: size.file(king) >= size.width() / 2 }
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        2 * self.color.index() + usize::from(self.is_mirrored)
    }
}

/// The feature that a piece sets. Features go by role, then own before enemy, then square.
#[inline(always)]
pub fn feature_index(size: Size, perspective: Perspective, piece: Piece, square: Square) -> usize {
    static SEEN: [[[u8; Square::SLOTS]; 4]; 2] =
        [seen_squares(Size::Eight), seen_squares(Size::Ten)];
    let seen = SEEN[size as usize][perspective.index()][square.index()];
    (piece.index() ^ perspective.color.index()) * size.area() + usize::from(seen)
}

/// Where each square lies in White's plain and mirrored view, then in Black's.
const fn seen_squares(size: Size) -> [[u8; Square::SLOTS]; 4] {
    let (width, mut table, mut index) = (size.width(), [[0; Square::SLOTS]; 4], 0);
    while index < size.area() {
        let (file, rank) = (index as u8 % width, index as u8 / width);
        let (far_file, far_rank) = (width - 1 - file, width - 1 - rank);
        table[0][index] = rank * width + file;
        table[1][index] = rank * width + far_file;
        table[2][index] = far_rank * width + file;
        table[3][index] = far_rank * width + far_file;
        index += 1;
    }
    table
}

/// The bucket for a position with that many men, kings included.
#[inline(always)]
pub fn output_bucket(size: Size, men: usize) -> usize {
    let at_start = match size {
        Size::Eight => 32,
        Size::Ten => 44,
    };
    (men.saturating_sub(1) * OUTPUT_BUCKETS / at_start).min(OUTPUT_BUCKETS - 1)
}
