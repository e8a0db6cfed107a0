//! Judging the moves of a game.

mod annotate;
mod charge;
mod earlier;
mod evidence;
mod explanation;
mod judgement;
mod lichess;
mod marker;
mod phase;
mod positional;
mod praise;
mod stored;
mod stored_wording;
mod story;
mod summary;

use twofold_book::Book;
use twofold_rules::pgn::{Record, move_number};
use twofold_rules::{AnyPosition, Color, Game, Move, Ranks};

use crate::{Finding, Pending, Pool, PoolError, Status, WhiteScore};
pub use earlier::without_review;
pub use explanation::{Drawing, Explanation};
pub use judgement::Judgement;
pub use phase::Phase;
pub(crate) use praise::may_earn_praise;
pub use praise::{Merit, Praise};
pub use stored::StoredReview;
pub use summary::{Performance, PhaseAccuracies, Summary};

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
    /// The finding for the position after them.
    last: Option<Finding>,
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
    /// The search's answer to it, unless it ends the game.
    pub reply: Option<Move>,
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
    /// Set if the move was no error but is mated, and no earlier move has shown how.
    pub forced_mate: Option<Explanation>,
    /// Set if the move was very good.
    pub praise: Option<Praise>,
    /// The stage of the game in which it was made.
    pub phase: Phase,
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
        let ply = game.moves().len();
        let mut findings = self.search_plies(&after, ply..ply + 2).wait(|_| {})?;
        let before = findings.remove(0);
        Ok(ReviewedMove::play(&mut game.clone(), chosen, before, &findings[0], &[], true))
    }
}

/// A review that grows by a ply with each finding.
struct Builder<'a> {
    record: &'a Record,
    /// The moves that are reviewed.
    game: Game,
    review: Review,
}

impl<'a> Builder<'a> {
    fn new(record: &'a Record) -> Self {
        let review =
            Review { start_score: LEVEL, start_expectation: 0.5, moves: Vec::new(), last: None };
        Self { record, game: Game::new(record.start.clone()), review }
    }

    fn push(&mut self, finding: Finding) {
        let (start, plies) = (&self.record.start, &self.record.main_line.plies);
        match (self.review.last.take(), &plies[self.review.moves.len()..]) {
            (None, _) => {
                let score = best_score(start, &finding);
                self.review.start_score = score;
                self.review.start_expectation = score.expected_score(start, Color::White);
            }
            (Some(before), [ply, later @ ..]) => {
                let (game, is_last) = (&mut self.game, later.is_empty());
                let moves = &mut self.review.moves;
                moves.push(ReviewedMove::play(game, ply.chosen, before, &finding, moves, is_last));
            }
            (Some(_), []) => {}
        }
        self.review.last = Some(finding);
    }
}

impl ReviewedMove {
    /// The score before the move, with best play.
    pub fn best_score(&self) -> WhiteScore {
        best_score(&self.position, &self.finding)
    }

    /// The mover's expectation before and after it. Both are weighed with the same material, or a
    /// capture alone would change the odds.
    fn expectations(&self) -> [f64; 2] {
        [self.best_score(), self.score]
            .map(|score| score.expected_score(&self.position, self.position.turn()))
    }

    /// The move with its number and sign, such as `3... Nf6??`.
    pub fn name(&self, ranks: Ranks) -> String {
        let (position, sign) = (&self.position, self.sign());
        format!("{} {}{sign}", move_number(position), position.san(self.played, ranks))
    }

    fn sign(&self) -> &'static str {
        let praise = self.praise.as_ref().map(|praise| praise.merit.sign());
        self.judgement.map(Judgement::sign).or(praise).unwrap_or_default()
    }

    /// The NAG of its judgement or its praise.
    pub fn glyph(&self) -> Option<u8> {
        let praise = self.praise.as_ref().map(|praise| praise.merit.glyph());
        self.judgement.map(Judgement::glyph).or(praise)
    }

    /// Its judgement, its praise or its forced mate, as a title and a sentence.
    pub fn remark(&self, ranks: Ranks) -> Option<(&'static str, String)> {
        let title = self.judgement.map_or("Too late", Judgement::title);
        let harm = self.harm().map(|why| (title, why.words(ranks)));
        harm.or(self.praise.as_ref().map(|praise| (praise.merit.title(), praise.words(ranks))))
    }

    /// What goes wrong after it, whether or not that is its fault.
    pub fn harm(&self) -> Option<&Explanation> {
        self.explanation.as_ref().or(self.forced_mate.as_ref())
    }

    /// Plays a move after the `earlier` ones, and judges it by the findings before and after it.
    fn play(
        game: &mut Game,
        played: Move,
        finding: Finding,
        reply: &Finding,
        earlier: &[Self],
        is_last: bool,
    ) -> Self {
        let position = game.position().clone();
        let best = best_score(&position, &finding);
        game.play(played);
        // A search looks for a move even where the rules have just drawn the game.
        let draws = is_last && game.outcome().is_some_and(|outcome| outcome.winner().is_none());
        let score = if draws { LEVEL } else { best_score(game.position(), reply) };
        let score = judgement::equal_mate(game, best, score).unwrap_or(score);
        let mut reviewed = Self {
            expectation: score.expected_score(game.position(), Color::White),
            loss: 0.0,
            depth: reply.report.depth,
            reply: reply.best_move().filter(|_| !draws),
            judgement: None,
            explanation: None,
            forced_mate: None,
            praise: None,
            phase: Phase::of(&position)
                .max(earlier.last().map_or(Phase::Opening, |last| last.phase)),
            position,
            finding,
            played,
            score,
        };
        let mut book = Book::built_in_from(game.start()).moves(&reviewed.position).into_iter();
        if played == Move::NULL || book.any(|known| known.chosen == played) {
            return reviewed;
        }
        let answer = if draws { &[] } else { reply.best_line() };
        // If the search's own choice turns out badly, it has nothing better to show.
        if reviewed.finding.best_move().is_some_and(|best| best != played) {
            reviewed.judge(game, earlier.last(), answer);
        }
        if reviewed.judgement.is_none() {
            reviewed.praise = Praise::of(&reviewed, earlier, answer);
            reviewed.forced_mate = Explanation::of_forced_mate(&reviewed, earlier, answer);
        }
        reviewed
    }

    fn judge(&mut self, game: &mut Game, previous: Option<&Self>, answer: &[Move]) {
        let [before, after] = self.expectations();
        self.loss = (before - after).max(0.0);
        if Judgement::is_possible(self) {
            let why = Explanation::new(self, previous, game, answer);
            self.judgement = Judgement::of(self, &why);
            self.explanation = self.judgement.map(|_| why);
        }
    }
}

const LEVEL: WhiteScore = WhiteScore::Centipawns(0);

fn best_score(position: &AnyPosition, finding: &Finding) -> WhiteScore {
    finding.report.lines.first().map_or(LEVEL, |line| WhiteScore::new(line.score, position.turn()))
}
