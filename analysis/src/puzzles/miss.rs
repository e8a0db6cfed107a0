//! What is wrong with a try at a puzzle, told without giving the solution away.

use twofold_engine::Score;
use twofold_rules::{Move, Ranks, Role};

use super::solution::WINNING;
use crate::ReviewedMove;
use crate::tactics::material::role_name;

/// A smaller lead, in centipawns, is none to speak of.
const LEVEL: i32 = 50;

/// A move that is not the solution's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Miss {
    /// One sentence, which counts ranks from 1.
    pub words: String,
    /// The opponent's best answer.
    pub reply: Option<Move>,
    /// Whether the move wins all the same, as it may where the solution mates.
    pub wins: bool,
}

impl Miss {
    /// From the review's verdict on the move.
    pub fn of(reviewed: &ReviewedMove) -> Self {
        let (position, reply) = (&reviewed.position, reviewed.reply);
        let score = reviewed.score.for_side(position.turn());
        let after = position.after(reviewed.played);
        let standing = || {
            let Some(reply) = reply else { return "It ends the game in a draw.".to_owned() };
            let taken = after.captured(reply).filter(|&role| role != Role::Pawn);
            let toll = taken.map(|role| format!(", which takes your {},", role_name(role)));
            let (reply, toll) = (after.san(reply, Ranks::FromOne), toll.unwrap_or_default());
            format!("After {reply}{toll} {}.", standing(score))
        };
        let harm = reviewed.explanation.as_ref().filter(|why| why.tells_of_punishment());
        let words = harm.map_or_else(standing, |why| why.words(Ranks::FromOne));
        Self { words, reply, wins: score >= Score::Centipawns(WINNING) }
    }
}

fn standing(score: Score) -> &'static str {
    let reaches = |lead| score >= Score::Centipawns(lead);
    match score {
        _ if reaches(WINNING) => "you are still winning",
        _ if reaches(LEVEL) => "you are better, but no more",
        _ if reaches(-LEVEL) => "the game is about level",
        _ if reaches(-WINNING) => "you are worse",
        _ => "you are losing",
    }
}
