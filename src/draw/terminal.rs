//! A diagram as coloured text, which says the same without its colours.

use anstyle::{Ansi256Color, AnsiColor, Style};
use twofold_rules::Square;

use super::{Cell, Diagram, Mark};

pub const PRAISE: Style = AnsiColor::Green.on_default().bold();
// Yellow cannot be read on a light terminal.
pub const WARNING: Style = AnsiColor::Magenta.on_default().bold();
pub const REFUSAL: Style = AnsiColor::Red.on_default().bold();

const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);

impl Mark {
    /// What stands before and after the square's content.
    pub fn signs(self) -> (char, char) {
        match self {
            Self::LastMove => ('[', ']'),
            Self::Check => ('!', '!'),
            Self::Origin => ('<', '>'),
            Self::Target => ('(', ')'),
            Self::Star => ('*', ' '),
        }
    }

    fn background(self) -> Option<u8> {
        match self {
            Self::LastMove => Some(67),
            Self::Check => Some(160),
            Self::Origin => Some(28),
            Self::Target => Some(65),
            Self::Star => None,
        }
    }
}

impl Diagram {
    /// The board as lines of text, with any `notes` beside its rows from the top.
    pub fn text(&self, notes: &[String]) -> String {
        let places = || 0..self.size.width();
        let cell_width = if self.cells.iter().any(|cell| cell.number.is_some()) { 4 } else { 3 };
        let mut text = String::new();
        for row in places() {
            text += &format!("{:>2} ", self.rank_label(row));
            text.extend(
                places().map(|column| self.cell_text(self.square_at(column, row), cell_width)),
            );
            if let Some(note) = notes.get(usize::from(row)).filter(|note| !note.is_empty()) {
                text += &format!("   {note}");
            }
            text.push('\n');
        }
        let files: String =
            places().map(|column| format!("{:<cell_width$}", self.file_label(column))).collect();
        format!("{text}    {}\n", files.trim_end())
    }

    fn cell_text(&self, square: Square, width: usize) -> String {
        let cell = self.cell(square);
        let number = cell.number.map(|number| number.to_string()).unwrap_or_default();
        let content = match cell {
            Cell { piece: Some(piece), .. } => format!("{}{number}", piece.letter()),
            Cell { number: Some(1..), .. } => number,
            Cell { mark: Some(_), .. } => " ".to_owned(),
            Cell { .. } => ".".to_owned(),
        };
        let (before, after) = cell.mark.map_or((' ', ' '), Mark::signs);
        let (text, style) = (format!("{before}{content}{after}"), self.style(square));
        format!("{style}{text:<width$.width$}{style:#}")
    }

    fn style(&self, square: Square) -> Style {
        let cell = self.cell(square);
        let ground =
            Ansi256Color(cell.mark.and_then(Mark::background).unwrap_or(self.paint(square).0));
        match (cell.piece.map(|piece| piece.color()), cell.heat) {
            (Some(color), Some(_)) => color.pick(BLACK.on(WHITE), WHITE.on(BLACK)).bold(),
            (Some(color), None) => color.pick(WHITE, BLACK).on(ground).bold(),
            (None, Some(_)) => BLACK.on(ground),
            (None, None) if cell.mark.is_some() => WHITE.on(ground),
            // The dot of an empty square is needed only when there is no colour.
            (None, None) => ground.on(ground),
        }
    }
}
