//! Drawing boards, in the terminal and as SVG.

mod svg;
pub mod terminal;

use twofold_rules::{AnyPosition, Piece, Size, Square};
use twofold_session::legend;

/// A board as it is to be shown. It need not be a legal position, nor one of chess.
pub struct Diagram {
    size: Size,
    cells: Vec<Cell>,
    /// Whether Black is at the bottom.
    pub is_flipped: bool,
}

/// What one square shows.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub piece: Option<Piece>,
    pub number: Option<u32>,
    /// From 0 to [`HOTTEST`], for a heat map. Without it the square is light or dark.
    pub heat: Option<u32>,
    /// Shown in the terminal only.
    pub mark: Option<Mark>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    LastMove,
    Check,
    /// The piece that the player asked about.
    Origin,
    /// Where that piece can go.
    Target,
    Star,
}

/// Any greater heat looks the same.
pub const HOTTEST: u32 = 6;

/// A colour of the 256-colour palette, and one for SVG. The palette's first sixteen vary with the
/// terminal's theme, so we use none of them.
type Paint = (u8, &'static str);

// Middle tones in the terminal, where white letters and black ones must both stand out.
const LIGHT_SQUARE: Paint = (137, "#eedcbb");
const DARK_SQUARE: Paint = (95, "#b38b66");
const HEAT: [Paint; HOTTEST as usize + 1] = [
    (252, "#d9dde3"),
    (230, "#fff6d1"),
    (229, "#ffe9a0"),
    (221, "#ffd066"),
    (215, "#fcaa52"),
    (209, "#f6824d"),
    (203, "#ea5a4c"),
];

/// The name of a position's game, and who is to move.
pub fn heading(position: &AnyPosition) -> String {
    format!("{}, {} to move", legend::start_name(position), position.turn())
}

/// A position as an SVG picture.
pub fn board_svg(position: &AnyPosition) -> String {
    Diagram::of(position).to_svg(&position.fen(), &heading(position))
}

impl Diagram {
    pub fn new(size: Size, cell: impl Fn(Square) -> Cell) -> Self {
        Self { size, cells: size.squares().map(cell).collect(), is_flipped: false }
    }

    pub fn of(position: &AnyPosition) -> Self {
        let cell = |square| Cell { piece: position.piece_at(square), ..Cell::default() };
        Self::new(position.size(), cell)
    }

    pub fn mark(&mut self, square: Square, mark: Mark) {
        self.cells[square.index()].mark = Some(mark);
    }

    fn cell(&self, square: Square) -> Cell {
        self.cells[square.index()]
    }

    /// The square that is shown in a column from the left and a row from the top.
    fn square_at(&self, column: u8, row: u8) -> Square {
        let last = self.size.width() - 1;
        let (file, rank) =
            if self.is_flipped { (last - column, row) } else { (column, last - row) };
        self.size.square(file, rank)
    }

    fn file_label(&self, column: u8) -> char {
        char::from(b'a' + self.size.file(self.square_at(column, 0)))
    }

    fn rank_label(&self, row: u8) -> u8 {
        self.size.rank(self.square_at(0, row)) + 1
    }

    fn paint(&self, square: Square) -> Paint {
        match self.cell(square).heat {
            Some(heat) => HEAT[heat.min(HOTTEST) as usize],
            None if self.size.is_light(square) => LIGHT_SQUARE,
            None => DARK_SQUARE,
        }
    }
}
