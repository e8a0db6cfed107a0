//! What the searches of a review found, in a form to store. The verdicts and words are made anew
//! from it, so they are always those of the running version.

use serde::{Deserialize, Serialize};
use twofold_engine::{Bound, Line, Report, Score};
use twofold_rules::pgn::Record;
use twofold_rules::{AnyPosition, Ranks};

use crate::batch::POSITIONS_PER_BATCH;
use crate::tactics::Course;
use crate::{Finding, Pool, PoolError, Review, Status};

/// The findings for each position of one game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredReview {
    /// Names the game.
    key: String,
    findings: Vec<StoredFinding>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredFinding {
    depth: u32,
    score: StoredScore,
    /// In coordinates, with spaces between.
    line: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    runner_up: Option<StoredScore>,
}

/// For the side to move.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredScore {
    Cp(i16),
    Mate(i16),
}

impl StoredReview {
    /// Sixteen hexadecimal digits that only a game's rules, start and main line decide.
    pub fn key(record: &Record) -> String {
        key(&main_line(record))
    }

    /// From the whole review of this game.
    pub fn new(record: &Record, review: &Review) -> Self {
        let findings = review.moves.iter().map(|reviewed| &reviewed.finding).chain(&review.last);
        Self::from_ply(&main_line(record), 0, findings)
    }

    /// Searches one of a game's batches of positions, for engines that share no memory. The
    /// findings of all batches, joined in order, are those of the game. None past the last.
    pub fn of_batch(
        record: &Record,
        batch: usize,
        pool: &Pool,
        watch: impl FnMut(Status),
    ) -> Result<Option<Self>, PoolError> {
        let (positions, first) = (main_line(record), batch.saturating_mul(POSITIONS_PER_BATCH));
        if first >= positions.len() {
            return Ok(None);
        }
        let plies = first..positions.len().min(first + POSITIONS_PER_BATCH);
        let findings = pool.search_plies(&record.game(), plies).wait(watch)?;
        Ok(Some(Self::from_ply(&positions, first, findings.iter())))
    }

    fn from_ply<'a>(
        positions: &[AnyPosition],
        first: usize,
        findings: impl Iterator<Item = &'a Finding>,
    ) -> Self {
        let stored = |(finding, position)| StoredFinding::new(finding, position);
        Self {
            key: key(positions),
            findings: findings.zip(&positions[first..]).map(stored).collect(),
        }
    }

    /// The review again, with no search, as far as there are findings. None if it is of another
    /// game, or damaged.
    pub fn review(&self, record: &Record) -> Option<Review> {
        let positions = main_line(record);
        if self.key != key(&positions) || !(1..=positions.len()).contains(&self.findings.len()) {
            return None;
        }
        let findings =
            self.findings.iter().zip(&positions).map(|(stored, position)| stored.finding(position));
        Some(Review::new(record, findings.collect::<Option<_>>()?))
    }
}

impl StoredFinding {
    fn new(finding: &Finding, position: &AnyPosition) -> Self {
        let coordinates = |&played| position.variant().coordinates(played, Ranks::FromOne);
        Self {
            depth: finding.report.depth,
            score: finding.report.lines[0].score.into(),
            line: finding.best_line().iter().map(coordinates).collect::<Vec<_>>().join(" "),
            runner_up: finding.runner_up.map(StoredScore::from),
        }
    }

    fn finding(&self, start: &AnyPosition) -> Option<Finding> {
        let (mut position, mut moves) = (start.clone(), Vec::new());
        for text in self.line.split_whitespace() {
            let played = position
                .parse_move(text, Ranks::FromOne)
                .ok()
                .filter(|played| position.legal_moves().contains(played))?;
            position = position.after(played);
            moves.push(played);
        }
        let line = Line { score: self.score.into(), bound: Bound::Exact, moves };
        let report = Report::of_line(start, self.depth, line);
        Some(Finding { report, tablebase: None, runner_up: self.runner_up.map(Score::from) })
    }
}

impl From<Score> for StoredScore {
    fn from(score: Score) -> Self {
        match score {
            Score::Centipawns(lead) => Self::Cp(lead as i16),
            Score::Mate(moves) => Self::Mate(moves as i16),
        }
    }
}

impl From<StoredScore> for Score {
    fn from(score: StoredScore) -> Self {
        match score {
            StoredScore::Cp(lead) => Self::Centipawns(lead.into()),
            StoredScore::Mate(moves) => Self::Mate(moves.into()),
        }
    }
}

fn main_line(record: &Record) -> Vec<AnyPosition> {
    let moves: Vec<_> = record.main_line.plies.iter().map(|ply| ply.chosen).collect();
    Course::new(&record.start, &moves).positions
}

fn key(positions: &[AnyPosition]) -> String {
    let variant = positions[0].variant();
    let rules =
        crc32fast::hash(format!("{} {}", variant.descriptor(), variant.unicorn()).as_bytes());
    let mix = |key: u64, position: &AnyPosition| key.wrapping_mul(0x100_0000_01b3) ^ position.key();
    format!("{:016x}", positions.iter().fold(rules.into(), mix))
}
