//! What each level finds in single positions: free recaptures, and puzzles that people have rated.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::Result;
use twofold_analysis::puzzles::solves;
use twofold_engine::{Control, Engine, Limits, Request, Score, Skill};
use twofold_rules::{Game, Move, Role, Variant};

use crate::puzzles::Puzzle;

const LEVELS: [u8; 8] = [0, 1, 2, 3, 4, 6, 9, 12];
const RECAPTURES_PER_BOARD: usize = 500;
/// A recapture is free if the piece is undefended, and every other move is worse by this much.
const FREE_CENTIPAWNS: i32 = 200;
/// Beyond this a stronger level sees a mate either way, and plays for that.
const DECIDED_CENTIPAWNS: i32 = 1_000;
const PUZZLE_RATINGS: [RangeInclusive<u32>; 3] = [0..=899, 1300..=1600, 1801..=u32::MAX];
const TRIES: usize = 4;

pub fn report(puzzles: &[Puzzle]) -> Result<()> {
    let engine = &mut Engine::new();
    let recaptures = [Variant::TSC, Variant::SYMCHESS].map(|variant| recaptures(engine, variant));
    writeln!(
        io::stdout(),
        "| Level | Recaptures missed, TSC | Symchess | Puzzles solved, under 900 | 1300 to 1600 | Over 1800 |"
    )?;
    writeln!(io::stdout(), "|--:|--:|--:|--:|--:|--:|")?;
    for skill in LEVELS.into_iter().filter_map(Skill::new) {
        write!(io::stdout(), "| {} |", skill.level())?;
        for games in &recaptures {
            let missed =
                percent(games.iter(), |game| !is_recapture(game, choose(engine, game, skill)));
            write!(io::stdout(), " {missed} |")?;
        }
        for ratings in PUZZLE_RATINGS {
            let rated = puzzles.iter().filter(|puzzle| ratings.contains(&puzzle.rating));
            let is_solved =
                |puzzle: &Puzzle| solves(engine, &puzzle.posed(), puzzle.solution(), skill);
            write!(io::stdout(), " {} |", percent(rated, is_solved))?;
        }
        writeln!(io::stdout())?;
    }
    Ok(())
}

fn percent<T>(items: impl Iterator<Item = T> + Clone, holds: impl FnMut(T) -> bool) -> String {
    let tries: Vec<bool> = std::iter::repeat_n(items, TRIES).flatten().map(holds).collect();
    match tries.len() {
        0 => "-".to_owned(),
        all => format!(
            "{:.1}%",
            100.0 * tries.iter().filter(|&&held| held).count() as f64 / all as f64
        ),
    }
}

fn choose(engine: &mut Engine, game: &Game, skill: Skill) -> Move {
    let mut request = Request::new(game.clone(), Limits::default());
    request.skill = skill;
    engine.search(&request, &Control::new(), |_| {}).best.unwrap_or(Move::NULL)
}

fn is_recapture(game: &Game, chosen: Move) -> bool {
    game.moves().last().is_some_and(|last| last.to() == chosen.to())
}

/// From games of a middle level.
fn recaptures(engine: &mut Engine, variant: Variant) -> Vec<Game> {
    let (mut found, mut game) = (Vec::new(), Game::new(variant.start()));
    while found.len() < RECAPTURES_PER_BOARD {
        let chosen = choose(engine, &game, Skill::new(6).unwrap_or_default());
        let is_capture = game.position().captured(chosen).is_some();
        let is_by_piece = game.position().moved_role(chosen) != Role::Pawn;
        game.play(chosen);
        if game.outcome().is_some() {
            game = Game::new(variant.start());
        } else if is_capture && is_by_piece && has_free_recapture(engine, &game) {
            found.push(game.clone());
        }
    }
    found
}

fn has_free_recapture(engine: &mut Engine, game: &Game) -> bool {
    let moves = game.position().legal_moves();
    let is_free = |&chosen: &Move| {
        let replies = game.position().after(chosen).legal_moves();
        is_recapture(game, chosen) && replies.iter().all(|reply| reply.to() != chosen.to())
    };
    if !moves.iter().any(is_free) {
        return false;
    }
    let (recaptures, others) = moves.into_iter().partition(|&chosen| is_recapture(game, chosen));
    let mut best_of = |moves: Vec<Move>| {
        let mut request = Request::new(game.clone(), Limits::default());
        (request.limits.depth, request.root_moves) =
            (Some(8), Some(moves).filter(|moves| !moves.is_empty())?);
        match engine.search(&request, &Control::new(), |_| {}).report.lines[0].score {
            Score::Centipawns(score) => Some(score),
            _ => None,
        }
    };
    best_of(recaptures)
        .filter(|best| best.abs() < DECIDED_CENTIPAWNS)
        .is_some_and(|best| best_of(others).is_some_and(|other| best - other >= FREE_CENTIPAWNS))
}
