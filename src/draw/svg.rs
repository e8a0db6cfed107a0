//! A diagram as an SVG picture. It holds its own pieces, so it needs no chess font.

use twofold_drawing::{Element, circle, label, picture, piece_name, piece_symbols, rectangle};

use super::Diagram;

const SQUARE: f64 = 56.0;
const MARGIN: f64 = 28.0;

impl Diagram {
    /// The text of an SVG file. The `title` is for screen readers.
    pub fn to_svg(&self, title: &str, caption: &str) -> String {
        let lines = 0..self.size.width();
        let width = f64::from(self.size.width()) * SQUARE + 2.0 * MARGIN;
        let squares = lines.clone().flat_map(|row| lines.clone().map(move |column| (column, row)));
        let coordinates = lines.clone().flat_map(|line| {
            let file = label((middle(line), width - MARGIN / 2.0), 14, self.file_label(line));
            [file, label((MARGIN / 2.0, middle(line)), 14, self.rank_label(line))]
        });
        picture(width as u32, (width + MARGIN) as u32, &format!("{title} ({caption})"))
            .child(piece_symbols(|piece| self.cells.iter().any(|cell| cell.piece == Some(piece))))
            .children(squares.flat_map(|(column, row)| self.svg_square(column, row)))
            .children(coordinates)
            .child(label((width / 2.0, width + MARGIN / 3.0), 17, caption))
            .to_svg()
    }

    fn svg_square(&self, column: u8, row: u8) -> Vec<Element> {
        let square = self.square_at(column, row);
        let (cell, (_, fill)) = (self.cell(square), self.paint(square));
        let (x, y) = (middle(column), middle(row));
        let (left, top) = (x - SQUARE / 2.0, y - SQUARE / 2.0);
        let border = if cell.heat.is_some() { "white" } else { "none" };
        let ground =
            rectangle((left, top), (SQUARE, SQUARE)).set("fill", fill).set("stroke", border);
        let mut parts = vec![ground];
        let Some(piece) = cell.piece else {
            parts.extend(cell.number.map(|number| label((x, y), 16, number)));
            return parts;
        };
        // A piece shrinks to leave a corner for the number.
        let side = if cell.number.is_some() { 0.86 * SQUARE } else { SQUARE };
        let shown = Element::new("use").set("xlink:href", format!("#{}", piece_name(piece)));
        parts.push(shown.at(("x", left), ("y", top)).at(("width", side), ("height", side)));
        parts.extend(cell.number.map(|number| label((x + 19.0, y + 20.0), 12, number)));
        // Pointing at a piece names it, for readers who have never met a Chancellor.
        let name = Element::new("title").text(format!("{} {}", piece.color(), piece.role().name()));
        parts.push(circle((x, y), SQUARE / 2.0).set("fill-opacity", 0).child(name));
        parts
    }
}

/// The middle of a column or row.
fn middle(line: u8) -> f64 {
    MARGIN + (f64::from(line) + 0.5) * SQUARE
}
