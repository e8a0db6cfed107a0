//! Reviewing a game, opening a stored review, and judging a second try at one of its moves.

use std::mem::replace;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_analysis::puzzles::Miss;
use twofold_analysis::{
    Drawing, Judgement, Merit, Performance, Pool, Review, ReviewedMove, Status, StoredReview,
};
use twofold_rules::pgn::Record;
use twofold_rules::{Ranks, Size};
use twofold_session::typed_move;

use super::puzzles::Lapse;
use crate::message::{Place, read_record};
use crate::remark::Arrow;
use crate::view::{self, BySide, Evaluation, Step};

#[derive(Deserialize, TS)]
pub struct Subject {
    pgn: String,
}

/// One batch of a game's positions.
#[derive(Deserialize, TS)]
pub struct Survey {
    pgn: String,
    batch: usize,
}

#[derive(Serialize, TS)]
pub struct Findings(#[ts(type = "{ key: string, findings: object[] }")] StoredReview);

#[derive(Deserialize, TS)]
pub struct Recollection {
    pgn: String,
    #[ts(type = "object")]
    stored: serde_json::Value,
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
    whole: Option<WholeReview>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Verdict {
    evaluation: Evaluation,
    judgement: Option<Grade>,
    praise: Option<Praise>,
    /// The sentence of either, or of a mate that no move escapes.
    words: String,
    better: Vec<Step>,
    punishment: Vec<Step>,
    /// Whether the punishment wins by a motif, and not just by a better position.
    is_tactic: bool,
    motif: Option<MotifDrawing>,
    /// For an error in a game.
    lapse: Option<Lapse>,
}

/// What the sentence points to, after so many moves of one line.
#[derive(Serialize, TS)]
struct MotifDrawing {
    #[ts(type = "\"better\" | \"punishment\"")]
    line: &'static str,
    plies: usize,
    arrows: Vec<Arrow>,
}

impl MotifDrawing {
    fn of(drawing: &Drawing, size: Size) -> Self {
        Self {
            line: if drawing.is_missed { "better" } else { "punishment" },
            plies: drawing.plies,
            arrows: drawing.marks.iter().map(|&mark| Arrow::of(mark, size)).collect(),
        }
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
enum Praise {
    OnlyMove,
    Sacrifice,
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
struct WholeReview {
    story: Vec<String>,
    html: String,
    pgn: String,
    /// What to keep, to open it again with no search.
    #[ts(type = "object")]
    stored: StoredReview,
}

impl Subject {
    pub(super) fn review(
        self,
        pool: &Pool,
        mut report: impl FnMut(Progress),
    ) -> Result<GameReview> {
        let record = read_record(&self.pgn)?;
        let (mut reported, mut last_done) = (0, 0);
        let watch = |part: &Review, Status { done, total, .. }| {
            if replace(&mut last_done, done) < done {
                let known = replace(&mut reported, part.moves.len());
                let review = (known < reported).then(|| GameReview::of(part, known));
                report(Progress { share: done as f64 / total as f64, review });
            }
        };
        let review = pool.search_game(record.game()).review(&record, watch)?;
        let stored = StoredReview::new(&record, &review);
        Ok(GameReview::whole(record, &review, stored))
    }
}

impl Survey {
    /// Reports the share of the whole game that it has searched.
    pub(super) fn search(
        self,
        pool: &Pool,
        mut report: impl FnMut(f64),
    ) -> Result<Option<Findings>> {
        let record = read_record(&self.pgn)?;
        let (positions, mut last_done) = (record.main_line.plies.len() + 1, 0);
        let watch = |Status { done, .. }| {
            if replace(&mut last_done, done) < done {
                report(done as f64 / positions as f64);
            }
        };
        Ok(StoredReview::of_batch(&record, self.batch, pool, watch)?.map(Findings))
    }
}

impl Recollection {
    /// None unless what was stored is a review of this very game, or of its first moves.
    pub(crate) fn recall(self) -> Result<Option<GameReview>> {
        let record = read_record(&self.pgn)?;
        let Ok(stored) = serde_json::from_value::<StoredReview>(self.stored) else {
            return Ok(None);
        };
        Ok(stored.review(&record).map(|review| {
            match review.moves.len() == record.main_line.plies.len() {
                true => GameReview::whole(record, &review, stored),
                false => GameReview::of(&review, 0),
            }
        }))
    }
}

impl GameReview {
    fn whole(mut record: Record, review: &Review, stored: StoredReview) -> Self {
        let html = crate::export::html(&record, review, Ranks::FromOne);
        review.annotate(&mut record);
        let whole = WholeReview { story: review.story(), html, pgn: view::pgn(&record), stored };
        Self { whole: Some(whole), ..Self::of(review, 0) }
    }

    /// Without the first `known` verdicts.
    fn of(review: &Review, known: usize) -> Self {
        let summary = review.summary();
        let verdict = |index| Verdict::of(&review.moves[index], Lapse::at(review, index));
        Self {
            start: Evaluation::new(review.start_score, review.start_expectation),
            verdicts: (known..review.moves.len()).map(verdict).collect(),
            sides: [summary.white, summary.black].map(SideSummary::of).into(),
            turning_points: summary.turning_points,
            whole: None,
        }
    }
}

impl Verdict {
    fn of(reviewed: &ReviewedMove, lapse: Option<Lapse>) -> Self {
        let (position, explanation) = (&reviewed.position, reviewed.harm());
        let (better, punishment) = explanation.map_or_else(Default::default, |why| {
            let punishment = Step::line(&position.after(reviewed.played), &why.punishment);
            (Step::line(position, &why.better), punishment)
        });
        let drawing = explanation.and_then(|why| why.drawing.as_ref());
        Self {
            evaluation: Evaluation::new(reviewed.score, reviewed.expectation),
            judgement: reviewed.judgement.map(|judgement| match judgement {
                Judgement::Inaccuracy => Grade::Inaccuracy,
                Judgement::Mistake => Grade::Mistake,
                Judgement::Blunder => Grade::Blunder,
            }),
            praise: reviewed.praise.as_ref().map(|praise| match praise.merit {
                Merit::OnlyMove => Praise::OnlyMove,
                Merit::Sacrifice => Praise::Sacrifice,
            }),
            words: reviewed.remark(Ranks::FromOne).map(|(_, words)| words).unwrap_or_default(),
            is_tactic: explanation.is_some_and(|why| !why.motifs.is_empty()),
            motif: drawing.map(|drawing| MotifDrawing::of(drawing, position.size())),
            better,
            punishment,
            lapse,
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
    refutation: Refutation,
}

/// What speaks against the move, for someone who has yet to find a better one.
#[derive(Serialize, TS)]
struct Refutation {
    words: String,
    reply: Option<Step>,
    /// Whether the move wins all the same.
    wins: bool,
}

impl Attempt {
    pub(super) fn judge(self, pool: &Pool) -> Result<Judged> {
        let game = self.place.game()?;
        let chosen =
            typed_move::read_move_only(game.position(), &self.text).map_err(anyhow::Error::msg)?;
        let (reviewed, before) = (pool.judge(&game, chosen)?, game.position());
        let Miss { words, reply, wins, .. } = Miss::of(&reviewed);
        let reply = reply.map(|reply| Step::new(&before.after(chosen), reply));
        Ok(Judged {
            step: Step::new(before, chosen),
            verdict: Verdict::of(&reviewed, None),
            refutation: Refutation { words, reply, wins },
        })
    }
}
