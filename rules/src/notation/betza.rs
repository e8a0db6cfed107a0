//! The moves that XBoard must be taught, in Betza's notation.

use crate::{AnyPosition, Color, Leap, Variant, on_board};

impl Variant {
    /// The Fil's move.
    pub fn fil_in_betza(self) -> String {
        if self.fil() == Leap::FIL { "KAD".to_owned() } else { self.fil().to_string() }
    }
}

impl AnyPosition {
    /// A king's move, with the files that it goes in castling: `KisO3`, or `KilO2irO4` where left
    /// and right differ as its owner sees them. Each `j` puts the rook one file in from the edge.
    pub fn king_in_betza(&self, color: Color) -> String {
        let Some(castling) = self.variant().castling() else { return "K".to_owned() };
        let home = if self.may_castle(color) { self } else { &self.variant().start() };
        let (size, king) = (self.size(), home.king(color));
        let rooks: Vec<_> = on_board!(home, home => (home.castling_rooks() & home.side(color)).into_iter().collect());
        let [west, east] = [(0, 0), (1, size.width() - 1)].map(|(wing, edge)| {
            let rook = rooks.iter().find(|&&rook| usize::from(rook > king) == wing);
            let inset = rook.map_or(0, |&rook| size.file(rook).abs_diff(edge));
            (inset, castling.targets[color.index()][wing].abs_diff(size.file(king)))
        });
        let (left, right) = color.pick((west, east), (east, west));
        let ways = if left == right { vec![("s", left)] } else { vec![("l", left), ("r", right)] };
        let words = |(way, (inset, files)): (&str, (u8, u8))| {
            (files > 0).then(|| format!("i{way}{}O{files}", "j".repeat(inset.into())))
        };
        format!("K{}", ways.into_iter().filter_map(words).collect::<String>())
    }
}
