//! Judging the moves of a game.

mod annotate;
mod earlier;
mod explanation;
mod judgement;
mod marker;
mod material;
mod stored_wording;
mod summary;

use twofold_rules::pgn::{Record, move_number};
use twofold_rules::{AnyPosition, Color, Game, Move, Ranks};

use crate::{Finding, Pending, Pool, PoolError, Status, WhiteScore};
pub use earlier::without_review;
pub use explanation::Explanation;
pub use judgement::Judgement;
pub use summary::{Performance, Summary};

/// The main line of a game, judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The score before the first move.
    pub start_score: WhiteScore,
    /// White's [expectation](WhiteScore::expected_score) before the first move.
    pub start_expectation: f64,
    /// The moves in their order.
    pub moves: Vec<ReviewedMove>,
}

/// One move of a [`Review`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The position before the move.
    pub position: AnyPosition,
    /// What the search found there.
    pub finding: Finding,
    /// The move of the game.
    pub played: Move,
    /// The score after it.
    pub score: WhiteScore,
    /// White's [expectation](WhiteScore::expected_score) after it.
    pub expectation: f64,
    /// How much of the mover's expectation it gives away, from 0 to 1.
    pub loss: f64,
    /// The depth of the search that gave the score.
    pub depth: u32,
    /// The verdict, if the move was bad.
    pub judgement: Option<Judgement>,
    /// Why it was bad. Every move with a verdict has one.
    pub explanation: Option<Explanation>,
}

impl Review {
    /// From a finding for the start and one after each move, as `Pool::search_game` gives them.
    /// With fewer findings it covers the first moves.
    pub fn new(record: &Record, findings: Vec<Finding>) -> Self {
        let mut builder = Builder::new(record);
        findings.into_iter().for_each(|finding| builder.push(finding));
        builder.review
    }
}

impl Pending {
    /// Reviews the game whose positions are being searched. Meanwhile `watch` gets the progress,
    /// and the review of the first moves as far as they are known.
    pub fn review(
        self,
        record: &Record,
        mut watch: impl FnMut(&Review, Status),
    ) -> Result<Review, PoolError> {
        let mut builder = Builder::new(record);
        self.stream(|ready, status| {
            ready.into_iter().for_each(|finding| builder.push(finding));
            watch(&builder.review, status);
        })?;
        Ok(builder.review)
    }
}

impl Pool {
    /// Judges a legal move of a game's current position.
    pub fn judge(&self, game: &Game, chosen: Move) -> Result<ReviewedMove, PoolError> {
        let mut after = game.clone();
        after.play(chosen);
        let mut findings = self.search_from(&after, game.moves().len()).wait(|_| {})?;
        let before = findings.remove(0);
        Ok(ReviewedMove::play(&mut game.clone(), chosen, before, &findings[0], true))
    }
}

/// A review that grows by a ply with each finding.
struct Builder<'a> {
    record: &'a Record,
    /// The moves that are reviewed.
    game: Game,
    /// The finding for the position after them.
    last: Option<Finding>,
    review: Review,
}

impl<'a> Builder<'a> {
    fn new(record: &'a Record) -> Self {
        let review = Review { start_score: LEVEL, start_expectation: 0.5, moves: Vec::new() };
        Self { record, game: Game::new(record.start.clone()), last: None, review }
    }

    fn push(&mut self, finding: Finding) {
        let (start, plies) = (&self.record.start, &self.record.main_line.plies);
        match (self.last.take(), &plies[self.review.moves.len()..]) {
            (None, _) => {
                let score = best_score(start, &finding);
                self.review.start_score = score;
                self.review.start_expectation = score.expected_score(start, Color::White);
            }
            (Some(before), [ply, later @ ..]) => {
                let (game, is_last) = (&mut self.game, later.is_empty());
                self.review
                    .moves
                    .push(ReviewedMove::play(game, ply.chosen, before, &finding, is_last));
            }
            (Some(_), []) => {}
        }
        self.last = Some(finding);
    }
}

impl ReviewedMove {
    /// The score before the move, with best play.
    pub fn best_score(&self) -> WhiteScore {
        best_score(&self.position, &self.finding)
    }

    /// The move with its number and sign, such as `3... Nf6??`.
    pub fn name(&self, ranks: Ranks) -> String {
        let (position, sign) = (&self.position, self.judgement.map_or("", Judgement::sign));
        format!("{} {}{sign}", move_number(position), position.san(self.played, ranks))
    }

    /// Plays a move, and judges it by the findings before and after it.
    fn play(
        game: &mut Game,
        played: Move,
        finding: Finding,
        reply: &Finding,
        is_last: bool,
    ) -> Self {
        let position = game.position().clone();
        let (mover, best) = (position.turn(), best_score(&position, &finding));
        game.play(played);
        // A search looks for a move even where the rules have just drawn the game.
        let draws = is_last && game.outcome().is_some_and(|outcome| outcome.winner().is_none());
        let score = if draws { LEVEL } else { best_score(game.position(), reply) };
        let score = judgement::equal_mate(game, best, score).unwrap_or(score);
        let mut reviewed = Self {
            expectation: score.expected_score(game.position(), Color::White),
            loss: 0.0,
            depth: reply.report.depth,
            judgement: None,
            explanation: None,
            position,
            finding,
            played,
            score,
        };
        // If the search's own choice turns out badly, it has nothing better to show.
        if played == Move::NULL || reviewed.finding.best_move() == Some(played) {
            return reviewed;
        }
        // Both scores are weighed with the same material, or a capture alone would change the odds.
        let expectation = |score: WhiteScore| score.expected_score(&reviewed.position, mover);
        reviewed.loss = (expectation(best) - expectation(score)).max(0.0);
        reviewed.judgement = Judgement::of(&reviewed.position, best, score, reviewed.loss);
        if reviewed.judgement.is_some() {
            let answer = if draws { &[] } else { reply.best_line() };
            reviewed.explanation = Some(Explanation::new(&reviewed, game, answer));
        }
        reviewed
    }
}

const LEVEL: WhiteScore = WhiteScore::Centipawns(0);

fn best_score(position: &AnyPosition, finding: &Finding) -> WhiteScore {
    finding.report.lines.first().map_or(LEVEL, |line| WhiteScore::new(line.score, position.turn()))
}
