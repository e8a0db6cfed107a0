//! The pieces: the files in `pieces/`, each drawn in a square of 100 units.

use twofold_rules::{Color, Piece, Role};

use crate::Element;

macro_rules! files {
    ($($role:literal),*) => {[$([
        include_str!(concat!("../pieces/white-", $role, ".svg")),
        include_str!(concat!("../pieces/black-", $role, ".svg")),
    ]),*]};
}

/// In the order of [`Role::ALL`] and [`Color::ALL`].
const FILES: [[&str; 2]; Role::COUNT] = files!(
    "pawn",
    "knight",
    "bishop",
    "rook",
    "queen",
    "king",
    "archbishop",
    "chancellor",
    "unicorn",
    "fil"
);

/// A piece as a whole SVG file.
pub fn piece_svg(piece: Piece) -> &'static str {
    FILES[piece.role().index()][piece.color().index()]
}

/// Such as `white-unicorn`.
pub fn piece_name(piece: Piece) -> String {
    format!("{}-{}", piece.color().pick("white", "black"), piece.role().name())
}

/// Definitions of the wanted pieces, which `<use>` can then show by their [names](piece_name).
pub fn piece_symbols(is_wanted: impl Fn(Piece) -> bool) -> Element {
    let symbol = |piece| {
        Element::new("symbol")
            .set("id", piece_name(piece))
            .set("viewBox", "0 0 100 100")
            .verbatim(shapes(piece))
    };
    Element::new("defs").children(all_pieces().filter(|&piece| is_wanted(piece)).map(symbol))
}

/// All the pieces side by side in one SVG file, and their letters from left to right.
pub fn piece_strip() -> (String, String) {
    let placed = all_pieces().zip(0..).map(|(piece, place)| {
        Element::new("g")
            .set("transform", format!("translate({})", 100 * place))
            .verbatim(shapes(piece))
    });
    let strip = Element::new("svg")
        .set("xmlns", "http://www.w3.org/2000/svg")
        .set("viewBox", format!("0 0 {} 100", 100 * all_pieces().count()))
        .children(placed);
    (strip.to_svg(), all_pieces().map(Piece::letter).collect())
}

fn all_pieces() -> impl Iterator<Item = Piece> {
    Role::ALL.into_iter().flat_map(|role| Color::ALL.map(|color| Piece::new(color, role)))
}

/// The file without its root element.
fn shapes(piece: Piece) -> &'static str {
    let inner = piece_svg(piece).split_once('>').and_then(|(_, rest)| rest.rsplit_once("</svg>"));
    inner.expect("a piece is one svg element").0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_piece_has_its_own_file() {
        for piece in all_pieces() {
            let path = format!("{}/pieces/{}.svg", env!("CARGO_MANIFEST_DIR"), piece_name(piece));
            assert_eq!(std::fs::read_to_string(path).unwrap(), piece_svg(piece));
            assert!(shapes(piece).trim_start().starts_with("<g "));
        }
    }

    #[test]
    fn the_strip_has_each_piece_where_its_letter_stands() {
        let (strip, letters) = piece_strip();
        let places: Vec<&str> = strip.split("translate(").skip(1).collect();
        for piece in all_pieces() {
            let place = letters.find(piece.letter()).unwrap();
            assert!(places[place].starts_with(&format!("{})", 100 * place)));
            assert!(places[place].contains(shapes(piece)));
        }
    }
}
