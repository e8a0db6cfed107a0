//! The rules of play, and that the solvers keep them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shakmaty::{Bitboard, Color, Square};
use twofold_cheversi::doubling::{self, Difficulty};
use twofold_cheversi::{Count, FullBoard, Game, Move, Puzzle, Score, Solution, attackers};

const DEAL: &str = "R1K1b2n/r7/8/QqN5/2R1n3/3k4/2Brb3/NB6";

fn after(puzzle: Puzzle, moves: &str) -> Game {
    let mut game = Game::new(puzzle, Count::Attacks);
    moves.split_whitespace().for_each(|word| game.play(word.parse().unwrap()).unwrap());
    game
}

fn replayed(game: &Game, solution: &Solution) -> Game {
    let mut game = game.clone();
    solution.moves.iter().for_each(|&next| game.play(next).unwrap());
    assert!(game.is_over());
    assert_eq!((game.board(), game.score()), (&solution.board, solution.score));
    game
}

/// Every game that is one legal step on, found by offering the rules every pair of squares.
fn successors(game: &Game) -> Vec<Game> {
    let steps =
        game.unmoved().into_iter().flat_map(|from| Square::ALL.map(|to| Move::Step(from, to)));
    let mut game = game.clone();
    let successor = |step| {
        game.play(step).ok()?;
        let next = game.clone();
        game.undo();
        Some(next)
    };
    steps.filter_map(successor).collect()
}

fn final_scores(game: &Game) -> Vec<Score> {
    if game.is_over() {
        vec![game.score()]
    } else {
        successors(game).iter().flat_map(final_scores).collect()
    }
}

#[test]
fn an_illegal_move_gets_its_reason_and_changes_nothing() {
    let doubling = || Puzzle::Doubling(DEAL.parse().unwrap());
    let ladder = || Puzzle::Ladder { offset: 0 };
    for (puzzle, before, wanted, reason) in [
        (doubling(), "", "Qd4", "first choose the colour to lift: white or black"),
        (doubling(), "white", "black", "a colour is lifted only as the first move of Version I"),
        (doubling(), "white", "Rc4", "a white rook was dealt on c4, so none may land there"),
        (doubling(), "white", "rc4", "a white rook was dealt on c4, so none may land there"),
        (doubling(), "white Qc4", "Qd4", "there is no queen in hand"),
        (doubling(), "white", "Qb5", "b5 is occupied, and there are no captures"),
        (
            Puzzle::Maximum,
            "Qd4",
            "d4d5",
            "pieces are placed in this version, as in Qd4, and then stay",
        ),
        (Puzzle::Maximum, "Ka1 Kb1", "kc1", "there is no king in hand"),
        (ladder(), "", "Qd3", "pieces move from square to square in this version, as in e4f4"),
        (ladder(), "", "a2a3", "there is no piece on a2"),
        (ladder(), "e4f4", "f4g4", "the king on f4 has made its move"),
        (ladder(), "", "a1b2", "a rook does not move from a1 to b2"),
        (ladder(), "", "a1a1", "a rook does not move from a1 to a1"),
        (ladder(), "", "f6a1", "the piece on e5 is in the way"),
        (ladder(), "", "a1a8", "a8 is occupied, and there are no captures"),
    ] {
        let mut game = after(puzzle, before);
        let unchanged = game.clone();
        assert_eq!(game.play(wanted.parse().unwrap()).unwrap_err().to_string(), reason);
        assert_eq!(game, unchanged);
    }
}

#[test]
fn a_bad_board_gets_an_error_that_names_the_fault() {
    for (text, fault) in [
        (" ", "the board is empty"),
        ("8/8/8", "8 ranks separated by '/', but this has 3"),
        (&DEAL.replace("r7", "r8"), "rank 7 needs 8 squares but has 9"),
        (&DEAL.replace("r7", "r6"), "rank 7 needs 8 squares but has 7"),
        (&DEAL.replace("r7", "é7"), "rank 7 has 'é'"),
        (&DEAL.replace("r7", "r07"), "rank 7 has '0'"),
        (&DEAL.replace("r7", "rP6"), "a pawn on b7"),
        (&DEAL.replace("r7", "Q7"), "2 white queens instead of 1, 1 black rook instead of 2"),
        (&format!("{DEAL} {DEAL}"), "not the rest of a FEN"),
    ] {
        let error = text.parse::<FullBoard>().unwrap_err().to_string();
        assert!(error.contains(fault), "{text}: {error}");
    }
    assert_eq!(format!("{DEAL} w - - 0 1").parse::<FullBoard>().unwrap().to_string(), DEAL);
}

#[test]
fn a_winnable_deal_has_the_margin_of_its_difficulty() {
    let levels =
        [(Difficulty::Easy, 16..=169), (Difficulty::Medium, 6..=15), (Difficulty::Hard, 0..=5)];
    for (seed, (difficulty, margins)) in (0..6).zip(levels.into_iter().cycle()) {
        let deal = doubling::winnable_deal(seed, Count::Attacks, difficulty).unwrap();
        let game = Game::new(Puzzle::Doubling(deal), Count::Attacks);
        let end = replayed(&game, &game.advise().solution.unwrap());
        assert!(end.is_won() && margins.contains(&(end.score() - end.goal())));
    }
}

#[test]
fn a_square_that_nothing_can_attack_does_not_stall_version_1() {
    let deal = "RNBQKBNR/8/8/8/8/qk6/nrr5/bbn5".parse().unwrap();
    assert_eq!(doubling::solve(&deal, Count::SquaresAll).white.score, 63);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(2003),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_heat_of_the_squares_adds_up_to_every_count(seed: u64) {
        let deal = doubling::random_deals(seed).next().unwrap();
        let board = deal.board();
        let heat = |square| Color::ALL.map(|color| board.attacks_to(square, color, board.occupied()).count());
        let total = |squares: Bitboard, cap: usize| -> usize {
            squares.into_iter().map(|square| attackers(board, square).min(cap)).sum()
        };
        for square in Square::ALL {
            prop_assert_eq!(attackers(board, square), heat(square).iter().sum::<usize>());
        }
        let (empty, all) = (!board.occupied(), Bitboard::FULL);
        let totals = [total(empty, 16), total(all, 16), total(empty, 1), total(all, 1)];
        prop_assert_eq!(Count::ALL.map(|count| count.score(board) as usize), totals);
    }

    #[test]
    fn version_1_solutions_replay_legally(seed: u64, count in prop::sample::select(&Count::ALL)) {
        let deal = doubling::random_deals(seed).next().unwrap();
        let analysis = doubling::solve(&deal, count);
        let best = analysis.best().score;
        prop_assert!(doubling::can_reach(&deal, count, best) && !doubling::can_reach(&deal, count, best + 1));
        let game = Game::new(Puzzle::Doubling(deal), count);
        replayed(&game, &analysis.white);
        replayed(&game, &analysis.black);
    }

    #[test]
    fn version_3_solutions_replay_legally(count in prop::sample::select(&Count::ALL), offset in -20..=20) {
        let is_distinct = matches!(count, Count::Squares | Count::SquaresAll);
        let offset = if is_distinct { offset / 5 } else { offset };
        let game = Game::new(Puzzle::Ladder { offset }, count);
        let solution = game.advise().solution.unwrap();
        prop_assert_eq!(solution.moves.len(), 16);
        prop_assert_eq!(replayed(&game, &solution).score(), game.score() + offset);
    }

    #[test]
    fn version_3_advice_agrees_with_brute_force(seed: u64, count in prop::sample::select(&Count::ALL)) {
        let mut generator = fastrand::Rng::with_seed(seed);
        let mut opening = Game::new(Puzzle::Ladder { offset: 0 }, count);
        let start = opening.score();
        for _ in 0..13 {
            opening = generator.choice(successors(&opening)).unwrap_or(opening);
        }
        let reachable = final_scores(&opening);
        let mut goals = vec![start, opening.score()];
        goals.extend(reachable.iter().min().into_iter().flat_map(|&least| [least - 1, least]));
        goals.extend(reachable.iter().max().into_iter().flat_map(|&most| [most - 1, most, most + 1]));
        for goal in goals {
            let mut game = Game::new(Puzzle::Ladder { offset: goal - start }, count);
            opening.moves().for_each(|step| game.play(step).unwrap());
            let advice = game.advise();
            prop_assert!(advice.proven);
            prop_assert_eq!(advice.solution.is_some(), reachable.contains(&goal));
            prop_assert!(advice.solution.is_none_or(|solution| replayed(&game, &solution).is_won()));
        }
    }

    #[test]
    fn no_text_makes_a_parser_panic(text in "[a-h1-9KQRBNkqp/ @é-]{0,40}") {
        if let Ok(parsed) = text.parse::<Move>() {
            prop_assert_eq!(parsed.to_string().parse::<Move>().unwrap(), parsed);
        }
        prop_assert!(text.parse::<FullBoard>().is_err());
    }
}
