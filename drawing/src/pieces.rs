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
    let all =
        Role::ALL.into_iter().flat_map(|role| Color::ALL.map(|color| Piece::new(color, role)));
    let symbol = |piece| {
        Element::new("symbol")
            .set("id", piece_name(piece))
            .set("viewBox", "0 0 100 100")
            .verbatim(shapes(piece))
    };
    Element::new("defs").children(all.filter(|&piece| is_wanted(piece)).map(symbol))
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
        for piece in
            Role::ALL.into_iter().flat_map(|role| Color::ALL.map(|side| Piece::new(side, role)))
        {
            let path = format!("{}/pieces/{}.svg", env!("CARGO_MANIFEST_DIR"), piece_name(piece));
            assert_eq!(std::fs::read_to_string(path).unwrap(), piece_svg(piece));
            assert!(shapes(piece).trim_start().starts_with("<g "));
        }
    }
}
