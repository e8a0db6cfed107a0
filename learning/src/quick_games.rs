//! What all games at a few thousand nodes a move share: a small engine, and an early end.

use twofold_engine::{Engine, Score};

use crate::games_file::MAX_PLIES;

/// Both sides' scores must agree for this many plies to end a game early.
const AGREEING_PLIES: usize = 8;
const DRAWN_SCORE: i16 = 10;
const EARLIEST_DRAW: usize = 100;
const MATE_SCORE: i16 = 30_000;

/// How a game is adjudicated.
pub(crate) enum Ending {
    /// The side that made the last move.
    MoverWins,
    Draw,
}

/// An engine for searches of that many nodes.
pub(crate) fn engine_for(nodes: u64) -> Engine {
    let mut engine = Engine::new();
    // Small searches run faster with a table that fits the cache; the default would do too.
    let _ = engine.set_hash_megabytes((nodes / 2_000).clamp(1, 16) as usize);
    engine
}

pub(crate) fn short_score(score: Score) -> i16 {
    match score {
        Score::Centipawns(score) => score as i16,
        Score::Mate(moves) => moves.signum() as i16 * MATE_SCORE,
    }
}

/// Ends a game once each mover's `scores` leave no doubt. With no `won_score`, wins are played out.
pub(crate) fn adjudicate(scores: &[i16], won_score: Option<i16>) -> Option<Ending> {
    let recent = scores.last_chunk::<AGREEING_PLIES>()?;
    let mut for_mover = recent.iter().rev().zip([1, -1].into_iter().cycle());
    if won_score.is_some_and(|won| for_mover.all(|(score, sign)| sign * score >= won)) {
        return Some(Ending::MoverWins);
    }
    let is_level =
        scores.len() >= EARLIEST_DRAW && recent.iter().all(|score| score.abs() <= DRAWN_SCORE);
    (is_level || scores.len() >= MAX_PLIES).then_some(Ending::Draw)
}
