//! The exhaustive searches against brute force, on tasks small enough to list.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shakmaty::{Bitboard, Board, Color, Piece};

use super::*;
use crate::{Count, doubling};

/// The score of every way to fill the slots, with no pruning and no grouping of like pieces.
fn every_score(count: Count, board: &Board, slots: &[Slot], scores: &mut Vec<Score>) {
    let Some((slot, rest)) = slots.split_first() else {
        return scores.push(count.score(board));
    };
    for square in slot.squares & !board.occupied() {
        let mut next = board.clone();
        next.set_piece_at(square, slot.piece);
        every_score(count, &next, rest, scores);
    }
}

/// Version I with some pieces left out: `lifted` white ones go back among `kept` black ones.
fn reduced_deal(seed: u64, lifted: usize, kept: usize) -> (Board, Vec<Piece>) {
    let full = doubling::random_deals(seed).next().unwrap();
    let mut generator = fastrand::Rng::with_seed(seed);
    let mut some = |color, number| {
        generator
            .choose_multiple(full.board().iter().filter(|(_, piece)| piece.color == color), number)
    };
    let (white, black) = (some(Color::White, lifted), some(Color::Black, kept));
    let hand = white.iter().map(|&(_, piece)| piece).collect();
    (white.into_iter().chain(black).collect(), hand)
}

fn any_count() -> impl Strategy<Value = Count> {
    prop::sample::select(&Count::ALL)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        rng_seed: RngSeed::Fixed(2003),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn version_1_agrees_with_brute_force(
        seed: u64, count in any_count(), lifted in 1..=3_usize, kept in 0..=8_usize,
    ) {
        let (deal, hand) = reduced_deal(seed, lifted, kept);
        let board = doubling::without(&deal, Color::White);
        let slot = |&piece| Slot { piece, origin: None, squares: !deal.by_piece(piece) };
        let mut scores = Vec::new();
        every_score(count, &board, &hand.iter().map(slot).collect::<Vec<_>>(), &mut scores);

        let solution = doubling::finish(&deal, &board, hand, count);
        prop_assert_eq!(Some(solution.score), scores.into_iter().max());
        prop_assert_eq!(count.score(&solution.board), solution.score);
    }

    /// Annealing alone would pass the test above. This one checks the bounds, with all eight
    /// pieces on a few squares each: the walk must miss no board at or above its floor.
    #[test]
    fn a_walk_visits_exactly_the_boards_that_reach_its_floor(
        seed: u64, count in any_count(), kept in 0..=8_usize, depth in 0..6,
    ) {
        let (deal, hand) = reduced_deal(seed, 8, kept);
        let board = doubling::without(&deal, Color::White);
        let mut generator = fastrand::Rng::with_seed(!seed);
        let by_role = [(); 7].map(|()| generator.choose_multiple(!board.occupied(), 4));
        let slot = |piece: Piece| {
            let squares: Bitboard = by_role[piece.role as usize].iter().copied().collect();
            Slot { piece, origin: None, squares }
        };
        let task = Task::new(count, board.clone(), hand.into_iter().map(slot));
        let mut expected = Vec::new();
        every_score(count, &board, &task.slots, &mut expected);
        let floor = expected.iter().max().unwrap_or(&0) - depth;
        expected.retain(|&score| score >= floor);

        // Brute force meets each board once for each order of the rooks, bishops and knights.
        const ORDERS: usize = 8;
        let mut visited = Vec::new();
        walk(&task, floor, u64::MAX, &mut |_, score| {
            visited.extend([score; ORDERS]);
            floor
        });
        expected.sort_unstable();
        visited.sort_unstable();
        prop_assert_eq!(visited, expected);
    }
}

#[test]
fn a_walk_that_runs_out_of_nodes_says_so() {
    let (_, hand) = reduced_deal(1, 8, 0);
    let slots = hand.into_iter().map(|piece| Slot { piece, origin: None, squares: Bitboard::FULL });
    for count in Count::ALL {
        let task = Task::new(count, Board::empty(), slots.clone());
        assert!(!walk(&task, 0, 1000, &mut |_, _| 0).is_complete);
    }
}
