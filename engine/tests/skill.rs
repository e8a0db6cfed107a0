//! How a weakened engine plays. Its errors are drawn from a fixed seed, but any change to the search
//! draws them anew, so each bound is far from what is usual.

use std::collections::HashSet;

use twofold_engine::{Control, Engine, Limits, Request, Skill};
use twofold_rules::{AnyPosition, Color, Game, Move, Outcome, Ranks, Variant};

const TRIES: usize = 200;

fn seeded_engine(seed: usize) -> Engine {
    fastrand::seed(seed as u64);
    Engine::new()
}

fn level(level: u8) -> Skill {
    Skill::new(level).unwrap()
}

fn game(variant: Variant, fen: &str, moves: &str) -> Game {
    let start =
        if fen.is_empty() { Ok(variant.start()) } else { AnyPosition::from_fen(variant, fen) };
    let mut game = Game::new(start.unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text, Ranks::FromOne).unwrap());
    }
    game
}

fn choose(engine: &mut Engine, game: &Game, skill: Skill) -> Move {
    let mut request = Request::new(game.clone(), Limits::default());
    request.skill = skill;
    request.limits.nodes = (skill == Skill::FULL).then_some(3_000);
    engine.search(&request, &Control::new(), |_| {}).best.unwrap()
}

/// How often in `TRIES` the move's SAN has this in it. No try learns from those before.
fn finds(game: &Game, skill: Skill, wanted: &str) -> usize {
    let san =
        |seed| game.position().san(choose(&mut seeded_engine(seed), game, skill), Ranks::FromOne);
    (0..TRIES).map(san).filter(|san| san.contains(wanted)).count()
}

fn play_out(mut game: Game, skills: [Skill; 2], seed: usize) -> Game {
    let engine = &mut seeded_engine(seed);
    while game.outcome().is_none() {
        game.play(choose(engine, &game, skills[game.position().turn().index()]));
    }
    game
}

#[test]
fn levels_are_evenly_spaced_ratings() {
    let ratings: Vec<_> = (0..=20).map(|number| level(number).elo()).collect();
    assert_eq!(
        [ratings[0], ratings[3], ratings[19], ratings[20]],
        [Some(800), Some(1070), Some(2510), None]
    );
    let nearest = |elo| Skill::from_elo(elo).map(Skill::level);
    assert_eq!([799, 844, 845, 2510, 2511].map(nearest), [None, Some(0), Some(1), Some(19), None]);
    assert_eq!(Skill::new(21), None);
}

#[test]
fn even_level_0_sees_a_new_attack_on_its_queen() {
    let attacked = game(Variant::CHESS, "", "e4 e5 Nf3 Qf6 Nc3 Qg6 d3 Qg4 h3");
    assert!(finds(&attacked, level(0), "Q") > TRIES * 9 / 10);
}

#[test]
fn every_level_takes_back() {
    let traded = [
        (game(Variant::CHESS, "", "e4 e5 d4 exd4 Qxd4 Qf6 Nc3 Qxd4 Nf3 Qxe4+"), "xe4"),
        (game(Variant::CHESS, "", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"), "xc6"),
        (game(Variant::SYMCHESS, "", "e5 e6 Uf5 a7 Uxg8"), "xg8"),
    ];
    for (game, recapture) in &traded {
        for number in [0, 3, 6] {
            let found = finds(game, level(number), recapture);
            assert!(found >= TRIES - 6, "level {number} plays {recapture} {found} times");
        }
    }
}

#[test]
fn a_beginner_sees_a_plain_mate_and_misses_a_quiet_sacrifice() {
    let back_rank = game(Variant::CHESS, "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w", "");
    assert_eq!(finds(&back_rank, level(3), "Rd8#"), TRIES);
    let morphys_problem = game(Variant::CHESS, "kbK5/pp6/1P6/8/8/8/8/R7 w", "");
    assert!(finds(&morphys_problem, level(3), "Ra6") < TRIES / 10);
    assert!(finds(&morphys_problem, level(16), "Ra6") > TRIES * 9 / 10);
}

#[test]
fn from_level_3_king_and_queen_mate_within_25_moves() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w", "7K/8/8/8/3k4/8/8/7Q w", "Q7/8/8/8/8/4k3/8/K7 w"] {
        for number in [3, 8] {
            let played = play_out(game(Variant::CHESS, fen, ""), [level(number), Skill::FULL], 0);
            assert_eq!(played.outcome(), Some(Outcome::Checkmate { winner: Color::White }));
            assert!(played.moves().len() < 50, "{fen} takes {} plies", played.moves().len());
        }
    }
}

#[test]
fn a_far_higher_level_wins_on_each_board_and_with_another_unicorn() {
    let zebra = Variant::SYMCHESS.with_unicorn("Z".parse().unwrap());
    for variant in [Variant::TSC, Variant::SYMCHESS, zebra] {
        let games: Vec<_> = (0..6)
            .map(|seed| play_out(game(variant, "", ""), [level(0), level(9)], seed))
            .collect();
        let is_won =
            |game: &&Game| game.outcome() == Some(Outcome::Checkmate { winner: Color::Black });
        assert!(games.iter().filter(is_won).count() >= 4, "{variant}");
        let different: HashSet<_> = games.iter().map(|game| game.position().fen()).collect();
        assert_eq!(different.len(), games.len());
    }
}
