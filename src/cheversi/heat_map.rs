//! Drawing how often each square is attacked, in the terminal and as SVG.

use anstyle::{Ansi256Color, Style};
use shakmaty::{Bitboard, Board, File, Piece, Rank, Square};
use twofold_cheversi::{Count, attackers};

/// From no attackers to six or more: a colour of the 256-colour palette, and one for SVG.
const HEAT: [(u8, &str); 7] = [
    (252, "#d9dde3"),
    (230, "#fff6d1"),
    (229, "#ffe9a0"),
    (221, "#ffd066"),
    (215, "#fcaa52"),
    (209, "#f6824d"),
    (203, "#ea5a4c"),
];
// The first sixteen colours vary with the terminal's theme; these do not.
const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);

const INK: &str = "#20242b";
const SQUARE_SIZE: u32 = 56;
const MARGIN: u32 = 28;
const PICTURE_WIDTH: u32 = 8 * SQUARE_SIZE + 2 * MARGIN;

pub(super) struct HeatMap<'a> {
    pub board: &'a Board,
    pub count: Count,
}

impl HeatMap<'_> {
    /// The board as lines of coloured text, with a star before each `starred` piece. It says the
    /// same without its colours.
    pub fn text(&self, starred: Bitboard) -> String {
        let mut text = String::new();
        for rank in Rank::ALL.into_iter().rev() {
            let squares = File::ALL.map(|file| Square::from_coords(file, rank));
            let cells = squares.map(|square| self.cell(square, starred.contains(square)));
            text += &format!(" {rank} {}\n", cells.concat());
        }
        text + "    " + &File::ALL.map(|file| file.to_string()).join("   ") + "\n"
    }

    /// The board as an SVG document. Pieces are lettered discs, which need no chess font.
    pub fn svg(&self) -> String {
        let (width, height) = (PICTURE_WIDTH, PICTURE_WIDTH + MARGIN);
        let caption = format!("{}: {}", self.count, self.count.score(self.board));
        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke="none" font-family="sans-serif" text-anchor="middle">"#
            ),
            format!("<title>{} ({caption})</title>", self.board),
            format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
        ];
        parts.extend(Square::ALL.into_iter().flat_map(|square| self.svg_square(square)));
        for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
            let (x, y) = centre(Square::from_coords(file, rank));
            parts.push(label((x, width - MARGIN / 2), 14, INK, file));
            parts.push(label((MARGIN / 2, y), 14, INK, rank));
        }
        parts.push(label((width / 2, width + MARGIN / 3), 17, INK, caption));
        parts.join("\n") + "\n</svg>\n"
    }

    /// The attackers of a square, if attacks on it score.
    fn heat(&self, square: Square) -> Option<usize> {
        let scores = self.count.includes_occupied() || !self.board.occupied().contains(square);
        scores.then(|| attackers(self.board, square))
    }

    fn cell(&self, square: Square, is_starred: bool) -> String {
        let heat = self.heat(square);
        let number = heat.map(|heat| heat.to_string()).unwrap_or_default();
        let (content, style) = match self.board.piece_at(square) {
            Some(piece) => (format!("{}{number}", piece.char()), piece_style(piece)),
            None if heat == Some(0) => (".".to_owned(), heat_style(heat)),
            None => (number, heat_style(heat)),
        };
        let star = if is_starred { '*' } else { ' ' };
        format!("{style}{star}{content:<3}{style:#}")
    }

    fn svg_square(&self, square: Square) -> Vec<String> {
        let (x, y) = centre(square);
        let (left, top) = (x - SQUARE_SIZE / 2, y - SQUARE_SIZE / 2);
        let heat = self.heat(square);
        let (_, fill) = shade(heat);
        let mut parts = vec![format!(
            r#"<rect x="{left}" y="{top}" width="{SQUARE_SIZE}" height="{SQUARE_SIZE}" fill="{fill}" stroke="white"/>"#
        )];
        if let Some(piece) = self.board.piece_at(square) {
            let (disc, letter) = piece.color.fold_wb(("white", INK), (INK, "white"));
            parts.push(format!(
                r#"<circle cx="{x}" cy="{y}" r="19" fill="{disc}" stroke="{INK}"/>"#
            ));
            parts.push(label((x, y), 22, letter, piece.role.upper_char()));
            parts.extend(heat.map(|heat| label((x + 21, y + 20), 12, INK, heat)));
        } else {
            parts.extend(heat.map(|heat| label((x, y), 16, INK, heat)));
        }
        parts
    }
}

fn shade(heat: Option<usize>) -> (u8, &'static str) {
    HEAT[heat.unwrap_or(0).min(HEAT.len() - 1)]
}

fn heat_style(heat: Option<usize>) -> Style {
    BLACK.on(Ansi256Color(shade(heat).0))
}

fn piece_style(piece: Piece) -> Style {
    piece.color.fold_wb(BLACK.on(WHITE), WHITE.on(BLACK)).bold()
}

fn centre(square: Square) -> (u32, u32) {
    let middle = |cell: u32| MARGIN + cell * SQUARE_SIZE + SQUARE_SIZE / 2;
    (middle(square.file().into()), middle(square.rank().flip_vertical().into()))
}

fn label((x, y): (u32, u32), size: u32, fill: &str, text: impl std::fmt::Display) -> String {
    // Not every viewer can centre text vertically, so move the baseline instead.
    let baseline = y + size * 3 / 8;
    format!(r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{fill}">{text}</text>"#)
}
