//! Figures that were first computed by an independent program, and classic results.
//!
//! The slow ones are ignored: run them with `cargo test --release -- --ignored --nocapture`.

use serde_json::Value;
use shakmaty::{Bitboard, Color, Square};
use twofold_cheversi::maximum::{self, Problem, Record};
use twofold_cheversi::{Count, FullBoard, Game, Puzzle, Score, doubling, ladder};

fn examples() -> Value {
    serde_json::from_str(include_str!("examples.json")).unwrap()
}

fn board(text: &Value) -> FullBoard {
    text.as_str().unwrap().parse().unwrap()
}

fn ladder_after(moves: &Value) -> Game {
    let mut game = Game::new(Puzzle::Ladder { offset: 0 }, Count::Attacks);
    for word in moves.as_str().unwrap().split(' ') {
        game.play(word.parse().unwrap()).unwrap();
    }
    game
}

/// Proves a maximum, and checks that the board shown for it keeps the rules.
fn proved(problem: Problem) -> Record {
    let record = maximum::prove(problem, &|_| ());
    assert_eq!(problem.count.score(&record.board), record.score);
    let colors = if problem.white_only { 1 } else { 2 };
    assert_eq!(record.board.occupied().count(), 8 * colors);
    for color in Color::ALL.into_iter().take(colors).filter(|_| problem.opposite_bishops) {
        assert_eq!((record.board.by_piece(color.bishop()) & Bitboard::DARK_SQUARES).count(), 1);
    }
    eprintln!(
        "{problem:?}: {} {:?} {} {}",
        record.score, record.best_boards, record.nodes, record.board
    );
    record
}

#[test]
fn the_example_boards_score_as_listed() {
    let examples = examples();
    let boards = examples["boards"].as_array().unwrap();
    for example in boards.iter().chain([&examples["version_3"]["start"]]) {
        for count in Count::ALL {
            assert_eq!(example[count.name()], count.score(board(&example["fen"]).board()));
        }
    }
    let best = &examples["version_2"];
    assert_eq!(best["best"], Count::Attacks.score(board(&best["board"]).board()));
}

#[test]
fn the_example_deals_solve_as_listed() {
    for example in examples()["version_1"].as_array().unwrap() {
        let analysis = doubling::solve(&board(&example["deal"]), Count::Attacks);
        assert_eq!(example["score"], analysis.score);
        assert_eq!(example["best_white"], analysis.white.score);
        assert_eq!(example["best_black"], analysis.black.score);
        assert_eq!(example["winnable"], analysis.is_winnable());
    }
}

#[test]
fn the_example_sequences_win_and_trap() {
    let examples = &examples()["version_3"];
    let equal = ladder_after(&examples["equal_count"]);
    assert!(equal.is_won());
    assert_eq!(equal.score(), 112);

    let dead_end = ladder_after(&examples["dead_end"]);
    assert_eq!(dead_end.trapped(), Square::B7.into());
    let advice = dead_end.advise();
    assert!(advice.proven && advice.solution.is_none());
}

#[test]
fn the_other_counts_peak_at_188_48_and_64() {
    for (count, most) in [(Count::AttacksAll, 188), (Count::Squares, 48), (Count::SquaresAll, 64)] {
        assert_eq!(proved(Problem { count, ..Problem::default() }).score, most);
        assert_eq!(Game::new(Puzzle::Maximum, count).goal(), most);
    }
}

#[test]
fn opposite_bishops_cost_attacks_all_one_point() {
    let problem = Problem { count: Count::AttacksAll, opposite_bishops: true, white_only: false };
    assert_eq!(proved(problem).score, 187);
}

#[test]
fn eight_pieces_make_100_moves_and_attack_63_or_64_squares() {
    let most = |count, opposite_bishops| {
        proved(Problem { count, opposite_bishops, white_only: true }).score
    };
    assert_eq!(most(Count::Attacks, false), 100);
    assert_eq!(most(Count::SquaresAll, true), 63);
    assert_eq!(most(Count::SquaresAll, false), 64);
}

#[test]
fn version_3_reaches_every_count_from_45_to_152() {
    for goal in 45..=152 {
        let mut game = Game::new(Puzzle::Ladder { offset: goal - 112 }, Count::Attacks);
        let solution = game.advise().solution.unwrap_or_else(|| panic!("{goal} was not found"));
        solution.moves.into_iter().for_each(|step| game.play(step).unwrap());
        assert!(game.is_over());
        assert_eq!(game.score(), goal);
    }
}

#[test]
#[ignore = "slow"]
fn version_3_reaches_nothing_above_152() {
    // No board at all counts more than 169.
    for goal in 153..=169 {
        let advice = ladder::solve(Count::Attacks, goal - 112);
        assert!(advice.proven && advice.solution.is_none(), "{goal}: {advice:?}");
    }
}

#[test]
#[ignore = "slow"]
fn the_maximum_is_169_on_8_boards() {
    let record = proved(Problem::default());
    assert_eq!((record.score, record.best_boards), (169, Some(8)));
    assert_eq!(Game::new(Puzzle::Maximum, Count::Attacks).goal(), record.score);
}

#[test]
#[ignore = "slow"]
fn the_maximum_with_opposite_bishops_is_168() {
    assert_eq!(proved(Problem { opposite_bishops: true, ..Problem::default() }).score, 168);
}

#[test]
#[ignore = "slow"]
fn a_random_deal_can_seldom_be_won() {
    const DEALS: usize = 10_000_000;
    let (mut sum, mut sum_of_squares) = (0.0, 0.0);
    let mut winnable: Vec<(Score, FullBoard)> = Vec::new();
    for deal in doubling::random_deals(1).take(DEALS) {
        let score = Count::Attacks.score(deal.board());
        sum += f64::from(score);
        sum_of_squares += f64::from(score * score);
        if doubling::can_reach(&deal, Count::Attacks, 2 * score) {
            winnable.push((score, deal));
        }
    }
    let mean = sum / DEALS as f64;
    let deviation = (sum_of_squares / DEALS as f64 - mean * mean).sqrt();
    let percent = 100.0 * winnable.len() as f64 / DEALS as f64;
    let (highest, deal) = winnable.iter().max_by_key(|(score, _)| score).unwrap();
    eprintln!("mean {mean}, deviation {deviation}, {percent}% winnable, up to {highest}: {deal}");
    assert_eq!(format!("{mean:.1} {deviation:.1} {percent:.2}"), "95.5 8.8 0.42");
    assert!(*highest <= 80);
}
