//! Reviewing a game, and judging a second try at one of its moves.

use std::mem::replace;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_analysis::{Judgement, Performance, Pool, Review, ReviewedMove, Status};
use twofold_rules::Ranks;
use twofold_session::typed_move;

use crate::message::{Place, read_record};
use crate::view::{self, BySide, Evaluation, Step};

#[derive(Deserialize, TS)]
pub struct Subject {
    pgn: String,
}

#[derive(Serialize, TS)]
#[ts(rename = "ReviewProgress")]
pub struct Progress {
    /// How much is done, from 0 to 1.
    share: f64,
    /// The review so far, if it has grown, with only the new verdicts.
    review: Option<GameReview>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GameReview {
    start: Evaluation,
    /// One for each half-move that has been reviewed.
    verdicts: Vec<Verdict>,
    sides: BySide<SideSummary>,
    /// Places in `verdicts`.
    turning_points: Vec<usize>,
    /// Only once the review is whole.
    files: Option<Files>,
}

#[derive(Serialize, TS)]
struct Verdict {
    evaluation: Evaluation,
    judgement: Option<Grade>,
    words: String,
    better: Vec<Step>,
    punishment: Vec<Step>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Judgement")]
enum Grade {
    Inaccuracy,
    Mistake,
    Blunder,
}

#[derive(Serialize, TS)]
struct SideSummary {
    accuracy: Option<u8>,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
}

impl SideSummary {
    fn of(Performance { accuracy, inaccuracies, mistakes, blunders, .. }: Performance) -> Self {
        Self { accuracy, inaccuracies, mistakes, blunders }
    }
}

#[derive(Serialize, TS)]
struct Files {
    html: String,
    pgn: String,
}

impl Subject {
    pub(super) fn review(
        self,
        pool: &Pool,
        mut report: impl FnMut(Progress),
    ) -> Result<GameReview> {
        let mut record = read_record(&self.pgn)?;
        let (mut reported, mut last_done) = (0, 0);
        let watch = |part: &Review, Status { done, total, .. }| {
            if replace(&mut last_done, done) < done {
                let known = replace(&mut reported, part.moves.len());
                let review = (known < reported).then(|| GameReview::of(part, known));
                report(Progress { share: done as f64 / total as f64, review });
            }
        };
        let review = pool.search_game(record.game()).review(&record, watch)?;
        let html = crate::export::html(&record, &review, Ranks::FromOne);
        review.annotate(&mut record);
        Ok(GameReview {
            files: Some(Files { html, pgn: view::pgn(&record) }),
            ..GameReview::of(&review, 0)
        })
    }
}

impl GameReview {
    /// Without the first `known` verdicts.
    fn of(review: &Review, known: usize) -> Self {
        let summary = review.summary();
        Self {
            start: Evaluation::new(review.start_score, review.start_expectation),
            verdicts: review.moves[known..].iter().map(Verdict::of).collect(),
            sides: [summary.white, summary.black].map(SideSummary::of).into(),
            turning_points: summary.turning_points,
            files: None,
        }
    }
}

impl Verdict {
    fn of(reviewed: &ReviewedMove) -> Self {
        let ReviewedMove { position, explanation, .. } = reviewed;
        let (words, better, punishment) =
            explanation.as_ref().map_or_else(Default::default, |why| {
                let punishment = Step::line(&position.after(reviewed.played), &why.punishment);
                (why.words.clone(), Step::line(position, &why.better), punishment)
            });
        Self {
            evaluation: Evaluation::new(reviewed.score, reviewed.expectation),
            judgement: reviewed.judgement.map(|judgement| match judgement {
                Judgement::Inaccuracy => Grade::Inaccuracy,
                Judgement::Mistake => Grade::Mistake,
                Judgement::Blunder => Grade::Blunder,
            }),
            words,
            better,
            punishment,
        }
    }
}

#[derive(Deserialize, TS)]
pub struct Attempt {
    #[serde(flatten)]
    place: Place,
    text: String,
}

#[derive(Serialize, TS)]
pub struct Judged {
    step: Step,
    verdict: Verdict,
}

impl Attempt {
    pub(super) fn judge(self, pool: &Pool) -> Result<Judged> {
        let game = self.place.game()?;
        let chosen =
            typed_move::read_move_only(game.position(), &self.text).map_err(anyhow::Error::msg)?;
        let verdict = Verdict::of(&pool.judge(&game, chosen)?);
        Ok(Judged { step: Step::new(game.position(), chosen), verdict })
    }
}
