//! Counting attacks square by square.

use crate::{AnyPosition, Bitboard, Color, Role, Square, Variant, on_board};

/// A number of attacks for each square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Influence {
    attacks: Vec<u32>,
    /// How many placements of a piece were counted.
    placements: u32,
}

impl Influence {
    /// Namik Zade's total influence: how many squares one white piece of each of these roles would
    /// attack *from* each square, with nothing in its way.
    pub fn on_empty_board(variant: Variant, roles: &[Role]) -> Self {
        let size = variant.size();
        let attacks = on_board!(variant.start(), position => {
            let reach = |role, from| position.attacks(Color::White, role, from, Bitboard::EMPTY);
            let total = |from| roles.iter().map(|&role| reach(role, from).count()).sum();
            size.squares().map(total).collect()
        });
        Self { attacks, placements: (size.area() * roles.len()) as u32 }
    }

    /// How many of a position's pieces of these roles, of either side, attack each square.
    pub fn in_position(position: &AnyPosition, roles: &[Role]) -> Self {
        let mut influence = Self { attacks: vec![0; position.size().area()], placements: 0 };
        for (from, piece) in position.pieces().filter(|(_, piece)| roles.contains(&piece.role())) {
            influence.placements += 1;
            on_board!(position, position => {
                for target in position.attacks(piece.color(), piece.role(), from, position.occupied()) {
                    influence.attacks[target.index()] += 1;
                }
            });
        }
        influence
    }

    /// The number for a square of this board.
    pub fn at(&self, square: Square) -> u32 {
        self.attacks[square.index()]
    }

    /// How many squares a piece attacks on average, if there is any piece.
    pub fn mean_mobility(&self) -> Option<f64> {
        let total: u32 = self.attacks.iter().sum();
        (self.placements > 0).then(|| f64::from(total) / f64::from(self.placements))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Leap, Size};

    fn mean(variant: Variant, role: Role) -> f64 {
        Influence::on_empty_board(variant, &[role]).mean_mobility().unwrap()
    }

    #[test]
    fn mean_mobility_has_the_published_figures() {
        assert_eq!(mean(Variant::SYMCHESS, Role::Knight), 5.76);
        assert_eq!(mean(Variant::SYMCHESS, Role::Unicorn), 5.04);
        assert_eq!(mean(Variant::SYMCHESS.with_unicorn(Leap::KNIGHT), Role::Unicorn), 5.76);
        assert_eq!(mean(Variant::CHESS, Role::Knight), 5.25);
        assert_eq!(mean(Variant::CHESS, Role::Queen), 22.75);
    }

    #[test]
    fn total_influence_is_highest_in_the_centre_and_lowest_in_the_corners() {
        let map = Influence::on_empty_board(Variant::SYMCHESS, &Role::ALL[1..=8]);
        // N, B, R, Q, K, A, C and U.
        let corner = 2 + 9 + 18 + 27 + 3 + 11 + 20 + 2;
        let centre = 8 + 17 + 18 + 35 + 8 + 25 + 26 + 8;
        assert_eq!(map.at(Size::Ten.square(9, 0)), corner);
        assert_eq!(map.at(Size::Ten.square(4, 5)), centre);
        assert!(Size::Ten.squares().all(|square| (corner..=centre).contains(&map.at(square))));
    }

    #[test]
    fn in_a_position_pieces_block_and_both_sides_count() {
        let start = Variant::CHESS.start();
        let map = Influence::in_position(&start, &Role::ALL);
        let rank = |rank| (0..8).map(|file| map.at(Size::Eight.square(file, rank))).collect();
        let expected = [vec![2, 2, 3, 2, 2, 3, 2, 2], vec![0; 8], vec![1, 1, 1, 4, 4, 1, 1, 1]];
        assert_eq!([2, 3, 6].map::<_, Vec<u32>>(rank), expected);
        assert_eq!(Influence::in_position(&start, &[Role::Knight]).mean_mobility(), Some(3.0));
        assert_eq!(Influence::in_position(&start, &[Role::Fil]).mean_mobility(), None);
    }
}
