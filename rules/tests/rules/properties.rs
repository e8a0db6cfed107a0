//! Seeded property tests over random games.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shakmaty::{CastlingMode, Position as _};
use twofold_rules::{AnyPosition, MoveFilter, MoveKind, MoveList, Ranks, Size, Variant, on_board};

use crate::naive::Grid;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2006),
        failure_persistence: None,
        ..Default::default()
    }
}

/// The positions of a random game, from a start of the variant or a position of the perft suite.
fn random_game(variant: Variant, seed: u64) -> impl Iterator<Item = AnyPosition> {
    let mut random = fastrand::Rng::with_seed(seed);
    let prefix = format!("{variant};");
    let suite =
        include_str!("../data/perft.txt").lines().filter_map(|line| line.strip_prefix(&prefix));
    let mut starts: Vec<_> = suite
        .map(|line| AnyPosition::from_fen(variant, line.split(';').next().unwrap()).unwrap())
        .collect();
    starts.extend(variant.starts());
    let next =
        move |position: &AnyPosition| Some(position.after(random.choice(position.legal_moves())?));
    std::iter::successors(fastrand::Rng::with_seed(!seed).choice(starts), next).take(120)
}

fn variants(size: Option<Size>) -> impl Strategy<Value = Variant> {
    let fits = |variant: &Variant| size.is_none_or(|size| size == variant.size());
    prop::sample::select(Variant::all().filter(fits).collect::<Vec<_>>())
}

fn sorted_moves(position: &AnyPosition) -> Vec<String> {
    let write = |&found| position.variant().coordinates(found, Ranks::FromOne);
    let mut moves: Vec<_> = position.legal_moves().iter().map(write).collect();
    moves.sort();
    moves
}

const UNICORNS: [(&str, &[(i32, i32)]); 4] = [
    ("C", &[(1, 3)]),
    ("HG", &[(3, 0), (3, 3)]),
    ("DAZ", &[(2, 0), (2, 2), (2, 3)]),
    ("KN", &[(1, 0), (1, 1), (1, 2)]),
];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn quiet_checks_are_the_quiet_moves_that_check(variant in variants(None), seed: u64) {
        for position in random_game(variant, seed) {
            let (mut found, mut expected) = (HashSet::new(), HashSet::new());
            on_board!(&position, board => {
                board.for_each_quiet_check(&board.check_squares(), |_, check| {
                    found.insert(check);
                });
                board.for_each_move(MoveFilter::Quiet, |_, quiet| {
                    if quiet.kind() != MoveKind::Castle && board.after(quiet).in_check() {
                        expected.insert(quiet);
                    }
                });
            });
            found.retain(|check| check.kind() != MoveKind::Castle);
            prop_assert_eq!(found, expected, "{}", position.fen());
        }
    }

    #[test]
    fn eight_agrees_with_shakmaty(variant in variants(Some(Size::Eight)), seed: u64) {
        let mode = CastlingMode::from_chess960(variant == Variant::CHESS960);
        for position in random_game(variant, seed) {
            let oracle = position.to_shakmaty().unwrap();
            let mut expected: Vec<_> = oracle.legal_moves().iter().map(|found| found.to_uci(mode).to_string()).collect();
            expected.sort();
            prop_assert_eq!(sorted_moves(&position), expected, "{}", position.fen());
            prop_assert_eq!(position.is_insufficient_material(), oracle.is_insufficient_material());
            for found in oracle.legal_moves() {
                let ours = position.parse_move(&found.to_uci(mode).to_string(), Ranks::FromOne).unwrap();
                let san = shakmaty::san::SanPlus::from_move(oracle.clone(), found);
                prop_assert_eq!(position.san(ours, Ranks::FromOne), san.to_string());
            }
        }
    }

    #[test]
    fn ten_agrees_with_the_naive_generator(variant in variants(Some(Size::Ten)), unicorn in 0..UNICORNS.len(), seed: u64) {
        let (betza, leaps) = UNICORNS[unicorn];
        let promotions = if variant.name() == "symchess-fil" { "qcarbnf" } else { "qcarbnu" };
        for position in random_game(variant, seed) {
            // Another Unicorn may find the waiting side in check.
            let changed = AnyPosition::from_fen(variant.with_unicorn(betza.parse().unwrap()), &position.fen());
            let Ok(position) = changed else { continue };
            let expected = Grid::new(&position.fen(), leaps, promotions).moves();
            prop_assert_eq!(sorted_moves(&position), expected, "{} with {}", position.fen(), betza);
        }
    }

    /// Equality covers the keys, so this also compares incremental with recomputed ones.
    #[test]
    fn a_fen_gives_the_same_position_back(variant in variants(None), seed: u64) {
        for position in random_game(variant, seed) {
            let reread = AnyPosition::from_fen_with_repairs(variant, &position.fen());
            prop_assert_eq!(reread, Ok((position, vec![])));
        }
    }

    #[test]
    fn a_written_move_reads_back(variant in variants(None), seed: u64) {
        for position in random_game(variant, seed).step_by(5) {
            for found in position.legal_moves() {
                for ranks in [Ranks::FromZero, Ranks::FromOne] {
                    prop_assert_eq!(position.parse_move(&position.san(found, ranks), ranks), Ok(found));
                    prop_assert_eq!(position.parse_move(&variant.coordinates(found, ranks), ranks), Ok(found));
                }
            }
        }
    }

    #[test]
    fn exactly_the_legal_moves_unpack(variant in variants(None), seed: u64) {
        for position in random_game(variant, seed).step_by(15) {
            let mut legal = position.legal_moves();
            legal.sort_by_key(|found| found.pack());
            prop_assert_eq!((0..=u16::MAX).filter_map(|packed| position.unpack(packed)).collect::<MoveList>(), legal);
        }
    }

    #[test]
    fn noisy_and_quiet_moves_are_all_the_moves(variant in variants(None), seed: u64) {
        for position in random_game(variant, seed) {
            let is_noisy = |&found: &_| position.captured(found).is_some() || found.promotion().is_some();
            let expected: (Vec<_>, Vec<_>) = position.legal_moves().into_iter().partition(is_noisy);
            let mut generated = (vec![], vec![]);
            on_board!(&position, board => board.for_each_move(MoveFilter::Noisy, |_, found| generated.0.push(found)));
            on_board!(&position, board => board.for_each_move(MoveFilter::Quiet, |_, found| generated.1.push(found)));
            prop_assert_eq!(generated, expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_damaged_fen_is_refused_or_playable(
        variant in variants(None),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[pnbrqkacufPNBRQKACUF0-9/ wé-]{0,2}"), 1..5),
    ) {
        let mut letters: Vec<String> = variant.start().fen().chars().map(String::from).collect();
        for (place, replacement) in edits {
            *place.get_mut(&mut letters) = replacement;
        }
        match AnyPosition::from_fen(variant, &letters.concat()) {
            Ok(position) => prop_assert_eq!(position.perft(2), position.legal_moves().iter().map(|&found| position.after(found).perft(1)).sum::<u64>()),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }

    #[test]
    fn any_text_is_a_legal_move_or_an_error(variant in variants(None), text in "[a-kNBKUOxé=+0-9()-]{0,7}|\\PC{0,5}") {
        let position = variant.start();
        if let Ok(found) = position.parse_move(&text, Ranks::FromOne) {
            prop_assert!(position.legal_moves().contains(&found));
        }
    }
}
