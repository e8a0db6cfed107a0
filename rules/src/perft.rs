//! Perft: counting the leaves of the move tree, to test and time the generator.

use fearless_simd::{Level, dispatch};

use crate::{AnyPosition, Color, Eight, Geometry, MoveFilter, Position, Ten};

/// The deepest count that front ends accept; no deeper one would finish.
pub const MAX_PERFT_DEPTH: u32 = 32;

impl AnyPosition {
    /// The number of move sequences of `depth` plies. There is no hash table.
    pub fn perft(&self, depth: u32) -> u64 {
        self.perft_until(depth, &|| false).unwrap_or_default()
    }

    /// The same count, or `None` if it was stopped before it was complete.
    pub fn perft_until(&self, depth: u32, is_stopped: &dyn Fn() -> bool) -> Option<u64> {
        match self {
            Self::Eight(position) => count::<Eight>(position, depth, is_stopped),
            Self::Ten(position) => count::<Ten>(position, depth, is_stopped),
        }
    }
}

fn count<G: Geometry>(
    position: &Position<G>,
    depth: u32,
    is_stopped: &dyn Fn() -> bool,
) -> Option<u64> {
    match depth {
        0 => Some(1),
        1 => Some(position.legal_moves().len() as u64),
        // Nearly all the time is spent in the last two plies, so they use hardware popcount, and
        // are compiled for each colour.
        2 => Some(dispatch!(Level::new(), _ => match position.turn() {
            Color::White => count_two_plies(position, Color::White),
            Color::Black => count_two_plies(position, Color::Black),
        })),
        _ if is_stopped() => None,
        _ => position
            .legal_moves()
            .iter()
            .map(|&next| count(&position.after(next), depth - 1, is_stopped))
            .sum(),
    }
}

#[inline(always)]
fn count_two_plies<G: Geometry>(position: &Position<G>, us: Color) -> u64 {
    let mut moves = crate::MoveList::new();
    position.for_each_move(MoveFilter::All, |_, found| moves.push(found));
    let mut leaves = 0;
    for &next in &moves {
        // `after` would copy the position twice, and a compiler that knows it to be unchanged
        // would copy it word by word.
        let mut child = std::hint::black_box(position).clone();
        child.play_as(us, position.moved_role(next), position.piece_at(next.to()), next);
        leaves += u64::from(child.count_moves());
    }
    leaves
}
