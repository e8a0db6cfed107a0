//! A diagram as an SVG picture. Pieces are lettered discs, which need no chess font.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Result};

use super::Diagram;

const INK: &str = "#20242b";
const SQUARE_SIZE: u32 = 56;
const MARGIN: u32 = 28;

impl Diagram {
    /// Draws the board into a file. The `title` is for screen readers.
    pub fn write_svg(&self, path: &Path, title: &str, caption: &str) -> Result<()> {
        std::fs::write(path, self.svg(&escape(title), &escape(caption)))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn svg(&self, title: &str, caption: &str) -> String {
        let width = u32::from(self.size.width()) * SQUARE_SIZE + 2 * MARGIN;
        let height = width + MARGIN;
        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke="none" font-family="sans-serif" text-anchor="middle">"#
            ),
            format!("<title>{title} ({caption})</title>"),
            format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
        ];
        for line in 0..self.size.width() {
            parts.extend((0..self.size.width()).flat_map(|column| self.svg_square(column, line)));
            parts.push(label((middle(line), width - MARGIN / 2), 14, INK, self.file_label(line)));
            parts.push(label((MARGIN / 2, middle(line)), 14, INK, self.rank_label(line)));
        }
        parts.push(label((width / 2, width + MARGIN / 3), 17, INK, caption));
        parts.join("\n") + "\n</svg>\n"
    }

    fn svg_square(&self, column: u8, row: u8) -> Vec<String> {
        let square = self.square_at(column, row);
        let (cell, (_, fill)) = (self.cell(square), self.paint(square));
        let (x, y) = (middle(column), middle(row));
        let (left, top) = (x - SQUARE_SIZE / 2, y - SQUARE_SIZE / 2);
        let border = if cell.heat.is_some() { "white" } else { "none" };
        let mut parts = vec![format!(
            r#"<rect x="{left}" y="{top}" width="{SQUARE_SIZE}" height="{SQUARE_SIZE}" fill="{fill}" stroke="{border}"/>"#
        )];
        if let Some(piece) = cell.piece {
            let (disc, letter) = piece.color().pick(("white", INK), (INK, "white"));
            parts.push(format!(
                r#"<circle cx="{x}" cy="{y}" r="19" fill="{disc}" stroke="{INK}"/>"#
            ));
            parts.push(label((x, y), 22, letter, piece.role().letter()));
            parts.extend(cell.number.map(|number| label((x + 21, y + 20), 12, INK, number)));
        } else {
            parts.extend(cell.number.map(|number| label((x, y), 16, INK, number)));
        }
        parts
    }
}

/// The middle of a column or row.
fn middle(line: u8) -> u32 {
    MARGIN + u32::from(line) * SQUARE_SIZE + SQUARE_SIZE / 2
}

fn label((x, y): (u32, u32), size: u32, fill: &str, text: impl Display) -> String {
    // Not every viewer can centre text vertically, so move the baseline instead.
    let baseline = y + size * 3 / 8;
    format!(r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{fill}">{text}</text>"#)
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
