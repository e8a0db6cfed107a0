//! The evaluation's hand-written ending rules, against the tables.

use fastrand::Rng;
use twofold_engine::{Control, Engine, Limits, Request, Score};
use twofold_eval::{Evaluation, Evaluator, Scorer};
use twofold_rules::{AnyPosition, Color, Game, Variant, on_board};

use crate::built;
use crate::sampling::{letters, place};

/// Random positions of an ending; `arrange` may move the men, which are in the order of its name.
fn positions(
    variant: Variant,
    name: &str,
    count: usize,
    arrange: impl Fn(&mut [usize]),
) -> Vec<AnyPosition> {
    let (letters, mut random) = (letters(&name.parse().unwrap()), Rng::with_seed(7));
    let attempt = || {
        let mut squares: Vec<_> =
            letters.iter().map(|_| random.usize(..variant.size().area())).collect();
        arrange(&mut squares);
        place(variant, &letters, &squares, ["w", "b"][random.usize(..2)])
    };
    std::iter::repeat_with(attempt).flatten().take(count).collect()
}

/// The hand evaluation's score for White.
fn score(position: &AnyPosition) -> i32 {
    let mut evaluator = Evaluator::default();
    evaluator.select(Evaluation::Tuned);
    position.turn().pick(1, -1) * evaluator.evaluate(position)
}

#[test]
fn a_corner_fortress_cannot_be_broken() {
    let (_folder, tables) = built("KBPvK KPPvK --variant tsc");
    for name in ["KBPvK", "KPPvK"] {
        let near_corner = |squares: &mut [usize]| {
            squares[2] |= 7;
            squares[3] |= 0b100_100;
        };
        let mut positions = positions(Variant::TSC, name, 20_000, near_corner);
        positions
            .retain(|position| on_board!(position, board => Scorer::is_corner_fortress(board)));
        assert!(positions.len() > 300);
        for position in positions {
            assert_eq!(tables.probe(&position).unwrap().wdl, 0, "{}", position.fen());
        }
    }
}

#[test]
fn a_blocked_pawn_draws_short_of_the_last_rank() {
    let (_folder, tables) = built("KPvK");
    let in_front = |squares: &mut [usize]| {
        squares[1] %= 80;
        squares[2] = squares[1] + 10;
    };
    for position in positions(Variant::SYMCHESS, "KPvK", 3_000, in_front) {
        assert_eq!(
            (score(&position), tables.probe(&position).unwrap().wdl),
            (0, 0),
            "{}",
            position.fen()
        );
    }
}

#[test]
fn endings_that_are_won_are_not_called_drawish() {
    let (_folder, tables) = built("KBUvK KFvKN");
    for (name, least_score) in [("KBUvK", 1_500), ("KFvKN", 150)] {
        let mut positions = positions(Variant::SYMCHESS, name, 500, |_| {});
        positions.retain(|position| {
            position.turn() == Color::White && !position.is_insufficient_material()
        });
        let is_right = |position: &&AnyPosition| {
            (score(position) > least_score) == (tables.probe(position).unwrap().wdl == 2)
        };
        let right = positions.iter().filter(is_right).count();
        assert!(right * 100 > positions.len() * 95, "{name}: {right} of {}", positions.len());
    }
}

#[test]
fn the_search_knows_the_wrong_bishop_and_the_wrong_unicorn() {
    for (variant, fen) in [
        (Variant::TSC, "7k/8/8/8/8/7P/2B5/2K5 w"),
        (Variant::SYMCHESS, "9k/10/10/10/10/10/9P/10/2U7/2K7 w"),
    ] {
        let mut limits = Limits::default();
        limits.nodes = Some(400_000);
        let request = Request::new(Game::new(AnyPosition::from_fen(variant, fen).unwrap()), limits);
        let report = Engine::new().search(&request, &Control::new(), |_| {}).report;
        assert_eq!(report.lines[0].score, Score::Centipawns(0), "{fen}");
    }
}
