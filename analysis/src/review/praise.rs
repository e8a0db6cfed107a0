//! The rare moves that earn a mark: the only move, and the sound sacrifice.

use twofold_engine::Score;
use twofold_rules::{AnyPosition, Game, Move, Ranks};

use super::explanation::Sentence;
use crate::tactics::board::Board;
use crate::tactics::material::{Gain, pawns};
use crate::tactics::{Course, Reasons};
use crate::{Finding, ReviewedMove, WhiteScore};

/// The least that the next best move must give away.
const ONLY_MOVE_GAP: f64 = 0.18;
/// A side that expects this much is holding the game, and with the next it is winning.
const HOLDING: f64 = 0.42;
const WINNING: f64 = 0.72;
/// A side that expects this much wins whatever it gives up.
const CRUSHING: f64 = 0.95;
/// A sacrifice may seem so much worse than the best move, since two searches never quite agree.
const DOUBT_CENTIPAWNS: i32 = 25;

/// Why a move was very good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merit {
    /// `!`: no other move holds, or wins.
    OnlyMove,
    /// `!!`: it offers material, and is best.
    Sacrifice,
}

/// A merit, with its words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Praise {
    /// Its kind.
    pub merit: Merit,
    words: Sentence,
}

impl Merit {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["onlyMove", "sacrifice"][self as usize]
    }

    /// Its name before a sentence.
    pub fn title(self) -> &'static str {
        ["Only move", "Sacrifice"][self as usize]
    }

    /// The NAG that PGN has for it.
    pub fn glyph(self) -> u8 {
        [1, 3][self as usize]
    }

    pub(crate) fn sign(self) -> &'static str {
        ["!", "!!"][self as usize]
    }
}

impl Praise {
    /// One sentence, such as `Offers the queen on b8, and it mates in 2.`
    pub fn words(&self, ranks: Ranks) -> String {
        self.words.text(ranks)
    }

    /// `earlier` are the moves before it, and `answer` is the search's line after it.
    pub(super) fn of(
        reviewed: &ReviewedMove,
        earlier: &[ReviewedMove],
        answer: &[Move],
    ) -> Option<Self> {
        let line = Course::new(&reviewed.position, &[&[reviewed.played], answer].concat());
        // One idea gets one mark, however many moves it takes.
        let goes_on = earlier.iter().nth_back(1).is_some_and(|own| own.praise.is_some());
        let (merit, words) = match sacrifice(reviewed, &line) {
            Some(words) => (Merit::Sacrifice, words),
            None => (Merit::OnlyMove, only_move(reviewed).filter(|_| !goes_on)?),
        };
        let words = format!("{words}{}.", outcome(reviewed, &line));
        Some(Self { merit, words: Sentence(words, reviewed.position.size()) })
    }
}

/// Whether a move of a game's current position is worth a search of its rivals.
pub fn may_earn_praise(game: &Game, finding: &Finding, played: Move) -> bool {
    let position = game.position();
    let score = WhiteScore::new(finding.report.lines[0].score, position.turn());
    finding.best_move() == Some(played)
        && score.expected_score(position, position.turn()) >= HOLDING
        && !is_obvious(position, game.moves().last().copied(), played)
}

/// Whether anyone would find this move: it takes back or takes what is loose, promotes, mates, or
/// is one of a few.
fn is_obvious(position: &AnyPosition, previous: Option<Move>, played: Move) -> bool {
    let after = position.after(played);
    let takes = position.captured(played).is_some();
    let takes_mover = previous.is_some_and(|previous| previous.to() == played.to());
    position.in_check()
        || position.legal_moves().len() <= 3
        || takes && position.exchange(played) >= i32::from(!takes_mover)
        || played.promotion().is_some()
        || after.legal_moves().is_empty()
}

fn expectation(reviewed: &ReviewedMove, score: WhiteScore) -> f64 {
    score.expected_score(&reviewed.position, reviewed.position.turn())
}

fn runner_up(reviewed: &ReviewedMove) -> Option<WhiteScore> {
    Some(WhiteScore::new(reviewed.finding.runner_up?, reviewed.position.turn()))
}

fn only_move(reviewed: &ReviewedMove) -> Option<String> {
    let other = expectation(reviewed, runner_up(reviewed)?);
    let own =
        expectation(reviewed, reviewed.score).min(expectation(reviewed, reviewed.best_score()));
    let is_flight = reviewed.position.danger(reviewed.played.from()) > 0
        && reviewed.position.captured(reviewed.played).is_none();
    let deed = match own {
        _ if own - other < ONLY_MOVE_GAP || is_flight => return None,
        WINNING.. if other < WINNING - 0.08 => "wins",
        HOLDING.. if other < 1.0 - WINNING => "holds",
        _ => return None,
    };
    Some(format!("No other move {deed}"))
}

fn sacrifice(reviewed: &ReviewedMove, line: &Course) -> Option<String> {
    let (mover, best, score) = (line.side(), reviewed.best_score(), reviewed.score);
    let is_chosen = reviewed.finding.best_move() == Some(reviewed.played);
    let is_best = match (best.for_side(mover), score.for_side(mover)) {
        (Score::Centipawns(best), Score::Centipawns(own)) => own + DOUBT_CENTIPAWNS >= best,
        (best, own) => own >= best,
    };
    let other = if is_chosen { runner_up(reviewed)? } else { best };
    let is_needed = expectation(reviewed, other) < CRUSHING
        || (score.is_forced_win(mover) && !other.is_forced_win(mover));
    if !(is_chosen || is_best) || !is_needed || expectation(reviewed, score) < HOLDING {
        return None;
    }
    let (square, after) = (reviewed.played.to(), &line.positions[1]);
    // A piece that is merely traded, at the cost of a pawn, is not given up.
    let least_cost = if line.captures(0) { 1 } else { 2 };
    let is_offered =
        after.worth(square) > 1 && -reviewed.position.exchange(reviewed.played) >= least_cost;
    // A piece is not offered if every way to take it loses as much at once.
    let deficit =
        after.worth(square) - reviewed.position.captured(reviewed.played).map_or(0, pawns);
    let keeps_it = |capture: Move| {
        let then = after.after(capture);
        let mut replies =
            then.legal_moves().into_iter().filter(|&reply| then.captured(reply).is_some());
        replies.all(|reply| then.exchange(reply) < deficit + i32::from(reply.to() == square))
    };
    let is_real =
        after.legal_moves().into_iter().filter(|reply| reply.to() == square).any(keeps_it);
    (is_offered && is_real).then(|| format!("Offers the {}", after.man(square)))
}

/// What the line goes on to prove, as the end of a sentence.
fn outcome(reviewed: &ReviewedMove, line: &Course) -> String {
    let mover = line.side();
    if let Some(moves) = reviewed.score.mate_by(mover) {
        return format!(", and it mates in {}", moves + 1);
    }
    let gain = Gain::of(line, mover).filter(|gain| gain.pawns() > 1 && gain.plies <= 8);
    let reasons =
        gain.map(|gain| Reasons::for_gain(&line.part(0, gain.plies), 0)).unwrap_or_default();
    let sight = reasons.sight.filter(|_| !reasons.motifs.is_empty());
    sight.map_or(String::new(), |sight| format!(": {}", line.tell(&sight)))
}
