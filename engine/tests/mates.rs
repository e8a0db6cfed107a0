//! The mate solver, against brute force and on positions where the rules matter.

use twofold_engine::{Control, Engine, Interrupted, Limits, MateSolver, Report, Request, Score};
use twofold_rules::{AnyPosition, Game, Move, Ranks, Variant};

fn game(variant: Variant, fen: &str, moves: &str) -> Game {
    let mut game = Game::new(AnyPosition::from_fen(variant, fen).unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text, Ranks::FromOne).unwrap());
    }
    game
}

fn go_mate(engine: &mut Engine, game: &Game, moves: u32) -> Report {
    let mut request = Request::new(game.clone(), Limits::default());
    request.limits.mate = Some(moves);
    engine.search(&request, &Control::new(), |_| {}).report
}

fn solver(game: &Game) -> MateSolver {
    MateSolver::new(game, Limits::default(), &Control::new())
}

fn keys(game: &Game, moves: u32) -> Vec<String> {
    let keys = solver(game).keys(moves).unwrap();
    keys.iter().map(|key| game.position().san_line(&key.line, Ranks::FromOne).remove(0)).collect()
}

#[test]
fn a_zugzwang_is_found_on_both_boards() {
    for (variant, fen, key) in [
        (Variant::CHESS, "kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6"),
        (Variant::SYMCHESS, "kbK7/pp8/1P8/10/10/10/10/10/10/R9 w", "Ra8"),
    ] {
        let game = game(variant, fen, "");
        let report = go_mate(&mut Engine::new(), &game, 2);
        let line = game.position().san_line(&report.lines[0].moves, Ranks::FromOne);
        assert_eq!((&*line[0], line.len(), report.lines[0].score), (key, 3, Score::Mate(2)));
        assert_eq!(keys(&game, 2), [key]);
        assert_eq!(go_mate(&mut Engine::new(), &game, 1).no_mate_within, 1);
    }
}

#[test]
fn every_defence_comes_with_its_answers() {
    let game = game(Variant::CHESS, "kbK5/pp6/1P6/8/8/8/8/R7 w", "");
    let key = solver(&game).keys(2).unwrap().remove(0);
    let after = game.position().after(key.line[0]);
    assert_eq!(key.defences.len(), after.legal_moves().len());
    for defence in key.defences {
        let line =
            after.san_line(&[&[defence.reply], &defence.answers[..]].concat(), Ranks::FromOne);
        assert_eq!(line[1..], [if line[0] == "bxa6" { "b7#" } else { "Rxa7#" }]);
    }
    assert_eq!(solver(&Game::new(after)).mated_in(3), Ok(Some(1)));
}

#[test]
fn the_fifty_move_rule_and_the_game_s_repetitions_count() {
    let ladder =
        |clock: u32| game(Variant::CHESS, &format!("7k/8/8/8/8/8/1K6/3RR3 w - - {clock} 80"), "");
    assert_eq!(keys(&ladder(95), 3), keys(&ladder(0), 3));
    assert!(!keys(&ladder(95), 3).is_empty() && keys(&ladder(98), 3).is_empty());

    let fen = "kbK5/pp6/RP6/8/8/8/8/8 b";
    let once = game(Variant::CHESS, fen, "Bc7 Ra1 Bb8");
    let twice = game(Variant::CHESS, fen, "Bc7 Ra1 Bb8 Ra6 Bc7 Ra1 Bb8");
    assert_eq!((keys(&once, 2), keys(&twice, 2)), (vec!["Ra6".to_owned()], vec![]));
}

#[test]
fn a_game_that_is_drawn_already_has_no_mate() {
    let mate_in_one = |clock: u32, moves| {
        game(Variant::CHESS, &format!("7k/8/6K1/8/8/8/8/R7 w - - {clock} 90"), moves)
    };
    assert_eq!(keys(&mate_in_one(99, ""), 1), ["Ra8#"]);
    for drawn in [mate_in_one(100, ""), mate_in_one(0, &"Rb1 Kg8 Ra1 Kh8 ".repeat(2))] {
        let report = go_mate(&mut Engine::new(), &drawn, 1);
        assert_eq!(keys(&drawn, 1), [""; 0]);
        assert_eq!((report.lines[0].score, report.no_mate_within), (Score::Centipawns(0), 1));
    }
    let mated_in = |clock: u32| {
        let fen = format!("7k/p7/P5K1/8/8/8/1p6/1R6 b - - {clock} 90");
        solver(&game(Variant::CHESS, &fen, "")).mated_in(4).unwrap().is_some()
    };
    assert_eq!([mated_in(0), mated_in(100)], [true, false]);
}

#[test]
fn a_limit_ends_the_proof_and_nothing_unproven_is_claimed() {
    let mut request = Request::new(Game::new(Variant::SYMCHESS.start()), Limits::default());
    (request.limits.mate, request.limits.nodes) = (Some(30), Some(150_000));
    let result = Engine::new().search(&request, &Control::new(), |_| {});
    assert!(result.best.is_some() && result.report.nodes < 160_000);
    assert!((1..5).contains(&result.report.no_mate_within));
    let mut solver = MateSolver::new(&request.game, request.limits, &Control::new());
    assert_eq!(solver.keys(30), Err(Interrupted));
}

fn mates_by_brute_force(position: &AnyPosition, attack: Move, moves: u32) -> bool {
    let next = position.after(attack);
    let loses = |&reply: &Move| {
        let next = next.after(reply);
        next.legal_moves().iter().any(|&answer| mates_by_brute_force(&next, answer, moves - 1))
    };
    match &next.legal_moves()[..] {
        [] => next.in_check(),
        replies => moves > 1 && replies.iter().all(loses),
    }
}

/// A few men of any kind, crowded around the defender's corner so that mates are common.
fn random_position(variant: Variant, random: &mut fastrand::Rng) -> Option<AnyPosition> {
    let width = usize::from(variant.size().width());
    let letters = if width == 8 { "PPNBRQ" } else { "PPNBRQACUF" };
    let mut rows = vec![vec!['.'; width]; width];
    for man in 0..random.usize(4..8) {
        let letter = random.choice(letters.chars().collect::<Vec<_>>())?;
        let letter = *['k', 'K', letter, letter]
            .get(man)
            .unwrap_or(&[letter, letter.to_ascii_lowercase()][man % 2]);
        let reach = if man == 0 { 2 } else { 6 };
        rows[random.usize(..reach)][random.usize(..reach)] = letter;
    }
    let row = |row: &Vec<char>| {
        (1..=width).rev().fold(String::from_iter(row), |text, gap| {
            text.replace(&".".repeat(gap), &gap.to_string())
        })
    };
    let board = rows.iter().map(row).collect::<Vec<_>>().join("/");
    AnyPosition::from_fen(variant, &format!("{board} w")).ok()
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let mut engine = Engine::new();
    for variant in [Variant::CHESS, Variant::SYMCHESS] {
        let (mut random, mut by_length) = (fastrand::Rng::with_seed(12), [0; 4]);
        for position in
            std::iter::repeat_with(|| random_position(variant, &mut random)).flatten().take(60)
        {
            let length = |key| {
                Some(((1..=3).find(|&moves| mates_by_brute_force(&position, key, moves))?, key))
            };
            let mut expected: Vec<_> =
                position.legal_moves().into_iter().filter_map(length).collect();
            expected.sort_by_key(|&(moves, _)| moves);
            let game = Game::new(position.clone());
            let found: Vec<_> =
                solver(&game).keys(3).unwrap().iter().map(|key| (key.moves, key.line[0])).collect();
            assert_eq!(found, expected, "{}", position.fen());

            let report = go_mate(&mut engine, &game, 3);
            let Some(&(shortest, _)) = expected.first() else {
                assert_eq!(report.no_mate_within, 3, "{}", position.fen());
                by_length[0] += 1;
                continue;
            };
            let line = &report.lines[0];
            assert_eq!(line.score, Score::Mate(shortest as i32), "{}", position.fen());
            assert!(expected.contains(&(shortest, line.moves[0])));
            let end = line.moves.iter().fold(position, |position, &played| position.after(played));
            assert!(end.in_check() && end.legal_moves().is_empty());
            by_length[shortest as usize] += 1;
        }
        assert!(by_length.iter().all(|&count| count > 0), "{by_length:?}");
    }
}
