//! How well a side's pawns are protected: Namik Zade's test of a setup.

use crate::{AnyPosition, Color, Role, Size, Square, on_board};

/// A pawn with the pieces that protect it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GuardedPawn {
    /// Where it stands.
    pub square: Square,
    /// The pieces of its own side that attack its square, pinned or not, and not through others.
    pub protectors: Vec<Square>,
}

/// The protectors of each pawn of one side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PawnProtection {
    size: Size,
    pawns: Vec<GuardedPawn>,
}

impl PawnProtection {
    /// Looks at one side of a position.
    pub fn of(position: &AnyPosition, color: Color) -> Self {
        let size = position.size();
        let mut pawns: Vec<GuardedPawn> = on_board!(position, position => {
            let guarded = |square| {
                let own = position.attackers(square, position.occupied()) & position.side(color);
                GuardedPawn { square, protectors: own.into_iter().collect() }
            };
            position.pieces(color, Role::Pawn).into_iter().map(guarded).collect()
        });
        pawns.sort_by_key(|pawn| size.file(pawn.square));
        Self { size, pawns }
    }

    /// The pawns, from the a-file.
    pub fn pawns(&self) -> &[GuardedPawn] {
        &self.pawns
    }

    /// The number of each pawn's protectors, from the a-file.
    pub fn counts(&self) -> Vec<usize> {
        self.pawns.iter().map(|pawn| pawn.protectors.len()).collect()
    }

    /// Whether every pawn has a protector.
    pub fn is_complete(&self) -> bool {
        self.pawns.iter().all(|pawn| !pawn.protectors.is_empty())
    }

    /// Whether every pawn has a twin on the other wing, on its rank, with as many protectors.
    pub fn is_symmetric(&self) -> bool {
        let size = self.size;
        self.pawns.iter().all(|pawn| {
            let mirrored_file = size.width() - 1 - size.file(pawn.square);
            let mirrored = size.square(mirrored_file, size.rank(pawn.square));
            let twin = self.pawns.iter().find(|other| other.square == mirrored);
            twin.is_some_and(|twin| twin.protectors.len() == pawn.protectors.len())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn every_symchess_setup_has_its_known_protection() {
        for (name, expected) in [
            ("symchess", [2, 1, 1, 4, 3, 3, 4, 1, 1, 2]),
            ("symchess-central", [2, 1, 1, 4, 3, 3, 4, 1, 1, 2]),
            ("symchess-trenholme", [2, 1, 1, 2, 5, 5, 2, 1, 1, 2]),
            ("symchess-i", [1, 1, 2, 2, 5, 5, 2, 2, 1, 1]),
            ("symchess-ii", [1, 1, 1, 3, 4, 4, 3, 1, 1, 1]),
            ("symchess-fil", [1, 1, 2, 4, 4, 4, 4, 2, 1, 1]),
        ] {
            for color in Color::ALL {
                let start = name.parse::<Variant>().unwrap().start();
                let protection = PawnProtection::of(&start, color);
                assert_eq!(protection.counts(), expected, "{name}, {color}");
                assert!(protection.is_symmetric() && protection.is_complete());
            }
        }
    }

    #[test]
    fn symmetry_and_completeness_are_judged_apart() {
        for (ranks, expected, is_symmetric, is_complete) in [
            ("8/P6P/4K3", vec![0, 0], true, false),
            ("8/3PP3/3RK3", vec![2, 1], false, true),
            ("7P/P7/4K3", vec![0, 0], false, false),
            ("P7/1P6/1K6", vec![1, 1], false, true),
        ] {
            let fen = format!("4k3/8/8/8/8/{ranks} w - - 0 1");
            let position = AnyPosition::from_fen(Variant::CHESS, &fen).unwrap();
            let found = PawnProtection::of(&position, Color::White);
            assert_eq!(found.counts(), expected, "{fen}");
            assert_eq!((found.is_symmetric(), found.is_complete()), (is_symmetric, is_complete));
        }
    }
}
