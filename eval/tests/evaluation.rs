//! Tests of the evaluations through their public interface.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use twofold_eval::hand::Weights;
use twofold_eval::network::{Network, NetworkError};
use twofold_eval::{Evaluation, Evaluator, Leaps, Scorer, SimdLevel};
use twofold_rules::{AnyPosition, Leap, Move, MoveKind, Role, Size, Variant, on_board};

fn evaluator(evaluation: Evaluation) -> Evaluator {
    let mut evaluator = Evaluator::default();
    evaluator.select(evaluation);
    evaluator
}

/// A random game that seeks out the moves which change more than one piece, and passes at times.
fn random_game(variant: Variant, seed: u64) -> Vec<(AnyPosition, Move)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut position = match (variant.size(), random.bool()) {
        (_, true) => variant.start(),
        (Size::Eight, _) => {
            AnyPosition::from_fen(variant, "r3k2r/1P1p1p2/8/2P1P3/1p3p2/8/2P3Pp/R3K2R w KQkq")
                .unwrap()
        }
        (Size::Ten, _) => {
            let fen = "2f7/r4k3r/1P1p1p2u1/10/2P1P5/1p3p4/10/2P3P1p1/R4K3R/3A2C3 w KQkq";
            AnyPosition::from_fen(variant, fen).unwrap()
        }
    };
    let mut game = Vec::new();
    while let Some(any_move) = random.choice(position.legal_moves()).filter(|_| game.len() < 120) {
        let special =
            position.legal_moves().into_iter().filter(|found| found.kind() != MoveKind::Plain);
        let chosen = match random.u8(..10) {
            0 if !position.in_check() => Move::NULL,
            1..5 => random.choice(special.collect::<Vec<_>>()).unwrap_or(any_move),
            _ => any_move,
        };
        game.push((position.clone(), chosen));
        position = position.after(chosen);
    }
    game
}

fn with_colors_swapped(position: &AnyPosition) -> AnyPosition {
    let fen = position.fen();
    let ranks: Vec<_> = fen.split(' ').next().unwrap().rsplit('/').collect();
    let swap = |letter: char| {
        if letter.is_uppercase() {
            letter.to_ascii_lowercase()
        } else {
            letter.to_ascii_uppercase()
        }
    };
    let board: String = ranks.join("/").chars().map(swap).collect();
    AnyPosition::from_fen(
        position.variant(),
        &format!("{board} {}", position.turn().pick('b', 'w')),
    )
    .unwrap()
}

fn variants() -> impl Strategy<Value = Variant> {
    let changed = ["A", "KNZ"].map(|leap| Variant::SYMCHESS.with_unicorn(leap.parse().unwrap()));
    prop::sample::select(Variant::all().chain(changed).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(2020), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_evaluation_favours_a_color(variant in variants(), seed: u64) {
        for evaluator in Evaluation::ALL.map(evaluator) {
            for (position, _) in random_game(variant, seed) {
                let swapped = with_colors_swapped(&position);
                prop_assert_eq!(evaluator.evaluate(&position), evaluator.evaluate(&swapped), "{}", position.fen());
            }
        }
    }

    #[test]
    fn the_search_and_the_tuner_see_the_same_hand_evaluation(variant in variants(), seed: u64) {
        prop_assume!(variant.has_usual_leaps());
        let (mut scorer, weights) = (Scorer::new(&evaluator(Evaluation::Tuned), variant), Weights::built_in(variant.size()));
        // With so many men no ending rule applies.
        for (position, _) in random_game(variant, seed).into_iter().filter(|(position, _)| position.pieces().count() > 24) {
            prop_assert_eq!(on_board!(&position, board => scorer.evaluate(0, board)), weights.evaluate(&position));
        }
    }

    #[test]
    fn updating_equals_refreshing_at_every_simd_level(variant in variants(), seed: u64) {
        let (reference, mut random) = (evaluator(Evaluation::Network), fastrand::Rng::with_seed(seed));
        for level in SimdLevel::available() {
            let mut evaluator = reference.clone();
            evaluator.use_simd(level);
            let mut scorer = Scorer::new(&evaluator, variant);
            for (ply, (position, chosen)) in random_game(variant, seed).into_iter().enumerate() {
                // Skipping plies makes the scorer catch up over several moves.
                if random.bool() {
                    let updated = on_board!(&position, board => scorer.evaluate(ply, board));
                    prop_assert_eq!(updated, reference.evaluate(&position), "{} at {}", position.fen(), level.name());
                }
                on_board!(&position, board => scorer.note_move(ply, board, chosen));
            }
        }
    }
}

#[test]
fn a_king_may_cross_the_middle_in_every_branch_of_a_tree() {
    fn walk(scorer: &mut Scorer, position: &AnyPosition, ply: usize, reference: &Evaluator) {
        if ply == 3 {
            let updated = on_board!(position, board => scorer.evaluate(ply, board));
            return assert_eq!(updated, reference.evaluate(position), "{}", position.fen());
        }
        for chosen in position.legal_moves() {
            on_board!(position, board => scorer.note_move(ply, board, chosen));
            walk(scorer, &position.after(chosen), ply + 1, reference);
        }
    }
    let reference = evaluator(Evaluation::Network);
    let mut scorer = Scorer::new(&reference, Variant::CHESS);
    for fen in ["3k4/p5P1/8/3Pp3/8/8/P7/R3K3 w Q e6", "4k3/7p/8/8/8/8/P7/3K4 b"] {
        scorer.reset();
        walk(&mut scorer, &AnyPosition::from_fen(Variant::CHESS, fen).unwrap(), 0, &reference);
    }
}

#[test]
fn known_draws_score_zero_and_forced_mates_high() {
    for evaluator in Evaluation::ALL.map(evaluator) {
        let score = |board: &str| {
            evaluator.evaluate(&AnyPosition::from_fen(Variant::SYMCHESS, board).unwrap())
        };
        let with = |men: &str| score(&format!("1k8/10/10/10/10/10/{men}/10/10/5K4"));
        for men in ["3N6", "3B6", "3U6", "3NN5", "3UU5", "P9", "P2B6"] {
            assert_eq!(with(men), 0, "{men}");
        }
        for men in ["3Q6", "3R6", "3C6", "3A6", "3F6", "3BB5", "3BN5"] {
            assert!(with(men) > 1_000, "{men}");
        }
        assert!(with("P3B5") > 100, "this bishop covers the corner");
        assert!(with("3R3b2").abs() < 100);
        assert_eq!(score("10/10/10/10/4k5/4P5/4K5/10/10/10"), 0);
    }
}

#[test]
fn a_unicorn_with_more_leaps_is_worth_more() {
    let value = |betza: &str| {
        let variant = Variant::SYMCHESS.with_unicorn(betza.parse().unwrap());
        Scorer::new(&Evaluator::default(), variant).piece_values()[Role::Unicorn.index()]
    };
    assert!(["G", "C", "N", "KN", "KNCZ"].map(value).is_sorted_by(|less, more| less < more));
}

#[test]
fn a_changed_unicorn_scores_as_the_piece_that_has_its_leap() {
    let evaluator = Evaluator::default();
    let score =
        |variant, fen: &str| evaluator.evaluate(&AnyPosition::from_fen(variant, fen).unwrap());
    let [with_fils, usual] = ["symchess-fil", "symchess"].map(|name| name.parse().unwrap());
    for (variant, leap, letter) in [(with_fils, Leap::FIL, "F"), (usual, Leap::KNIGHT, "N")] {
        let endings = ["3F6", "3FF5", "3FB5", "3F2b3", "3f2R3"].map(|men| {
            format!("1k8/10/10/10/10/10/{men}/10/10/5K4 w")
                .replace('F', letter)
                .replace('f', &letter.to_lowercase())
        });
        let games =
            (0..3).flat_map(|seed| random_game(variant, seed)).map(|(position, _)| position.fen());
        // The usual Unicorns would change too.
        let without_unicorns =
            games.chain(endings).map(|fen| fen.replace('U', "P").replace('u', "p"));
        let fens: Vec<_> =
            without_unicorns.filter(|fen| AnyPosition::from_fen(variant, fen).is_ok()).collect();
        assert!(fens.len() > 50);
        for fen in fens {
            let (men, rest) = fen.split_once(' ').unwrap();
            let renamed = men.replace(letter, "U").replace(&letter.to_lowercase(), "u");
            let changed = Variant::SYMCHESS.with_unicorn(leap);
            assert_eq!(score(changed, &format!("{renamed} {rest}")), score(variant, &fen), "{fen}");
        }
    }
}

#[test]
fn the_network_values_every_leap_and_more_leaps_higher() {
    let evaluator = Evaluator::default();
    let lead = |leap| {
        let fen = "3a2c3/rnb1qkubnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBUQKUBNR/3A2C3 w";
        evaluator
            .evaluate(&AnyPosition::from_fen(Variant::SYMCHESS.with_unicorn(leap), fen).unwrap())
    };
    let leads = ["G", "C", "WN", "KN", "KNCZ"].map(|betza| lead(betza.parse().unwrap()));
    assert!(leads.is_sorted(), "{leads:?}");
    for leap in (1..).map_while(Leap::from_bits) {
        assert!((50..2_500).contains(&lead(leap)), "{leap}: {}", lead(leap));
    }
}

#[test]
fn a_network_keeps_the_leaps_that_it_has_learnt() {
    let variant = Variant::SYMCHESS.with_unicorn("WZ".parse().unwrap());
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("adapted.tfn");
    std::fs::write(&path, Network::built_in(Size::Ten).adapted_to(Leaps::of(variant)).to_bytes())
        .unwrap();
    let (mut own, usual) = (Evaluator::default(), Evaluator::default());
    own.load_network(&path).unwrap();
    for (position, _) in random_game(variant, 1) {
        assert_eq!(own.evaluate(&position), usual.evaluate(&position));
    }
}

#[test]
fn a_damaged_network_is_refused_and_the_built_in_one_stays() {
    let whole = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/networks/ten.tfn")).unwrap();
    assert!(whole.len() < 2_000_000);
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("damaged.tfn");
    let mut evaluator = evaluator(Evaluation::Network);
    let before = evaluator.evaluate(&Variant::SYMCHESS.start());
    let with_byte =
        |place: usize| [&whole[..place], &[!whole[place]], &whole[place + 1..]].concat();
    for (bytes, cause) in [
        (vec![], "not a Twofold network"),
        (whole[..10].to_vec(), "cut short"),
        (whole[..5_001].to_vec(), "checksum"),
        (with_byte(8), "format version"),
        (with_byte(70_000), "checksum"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        assert!(evaluator.load_network(&path).unwrap_err().to_string().contains(cause), "{cause}");
        assert_eq!(evaluator.evaluate(&Variant::SYMCHESS.start()), before);
    }
    assert!(matches!(
        evaluator.load_network(&path.with_extension("absent")),
        Err(NetworkError::Unreadable(_))
    ));
    std::fs::write(&path, &whole).unwrap();
    let network = Network::open(&path).unwrap();
    std::fs::write(&path, network.to_bytes()).unwrap();
    assert!(Network::open(&path).unwrap() == network);
}

#[test]
fn weights_read_back_and_errors_name_their_line() {
    let weights = Weights::built_in(Size::Ten);
    assert_eq!(weights.to_string().replace('\n', "\r\n").parse().as_ref(), Ok(&*weights));
    for (text, message) in [
        ("twofold-weights 2 10", "line 1"),
        ("twofold-weights 1 10\n\nTempi 1,2", "line 3: \"Tempi\""),
        ("twofold-weights 1 8\nPair\n1,2\n3", "line 4: Pair needs 2 pairs"),
    ] {
        assert!(text.parse::<Weights>().unwrap_err().to_string().starts_with(message), "{text}");
    }
}

#[test]
fn only_the_side_that_a_rule_holds_back_is_scored_by_it() {
    let scorer = Scorer::new(&Evaluator::default(), Variant::CHESS);
    let by_rule = |fen, score| {
        let position = AnyPosition::from_fen(Variant::CHESS, fen).unwrap();
        on_board!(&position, position => scorer.is_scored_by_rule(position, score))
    };
    let against_knight = "4k3/4n3/8/8/8/8/3PPP2/R3K3 w";
    assert!(!by_rule(against_knight, 500) && by_rule(against_knight, -50));
    assert!(by_rule("4k3/4b3/8/8/8/8/8/R3K3 w", 20));
    assert!(!by_rule(&Variant::CHESS.start().fen(), 0));
}
