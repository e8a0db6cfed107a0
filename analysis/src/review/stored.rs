//! What the searches of a review found, in a form to store. The verdicts and words are made anew
//! from it, so they are always those of the running version.

use serde::{Deserialize, Serialize};
use twofold_engine::{Bound, Line, Report, Score};
use twofold_rules::pgn::Record;
use twofold_rules::{AnyPosition, Ranks};

use crate::tactics::Course;
use crate::{Finding, Review};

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
        let variant = record.start.variant();
        let rules = crc32fast::hash(format!("{} {}", variant.name(), variant.unicorn()).as_bytes());
        let mix =
            |key: u64, position: &AnyPosition| key.wrapping_mul(0x100_0000_01b3) ^ position.key();
        format!("{:016x}", main_line(record).positions.iter().fold(rules.into(), mix))
    }

    /// From the whole review of this game.
    pub fn new(record: &Record, review: &Review) -> Self {
        let stored = |(finding, position): (&Finding, &AnyPosition)| {
            let coordinates = |&played| position.variant().coordinates(played, Ranks::FromOne);
            StoredFinding {
                depth: finding.report.depth,
                score: finding.report.lines[0].score.into(),
                line: finding.best_line().iter().map(coordinates).collect::<Vec<_>>().join(" "),
                runner_up: finding.runner_up.map(StoredScore::from),
            }
        };
        let findings = review.moves.iter().map(|reviewed| &reviewed.finding).chain(&review.last);
        Self {
            key: Self::key(record),
            findings: findings.zip(&main_line(record).positions).map(stored).collect(),
        }
    }

    /// The review again, with no search. None if it is of another game, or damaged.
    pub fn review(&self, record: &Record) -> Option<Review> {
        let positions = main_line(record).positions;
        if self.key != Self::key(record) || self.findings.len() != positions.len() {
            return None;
        }
        let findings =
            self.findings.iter().zip(&positions).map(|(stored, position)| stored.finding(position));
        Some(Review::new(record, findings.collect::<Option<_>>()?))
    }
}

impl StoredFinding {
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

fn main_line(record: &Record) -> Course {
    Course::new(&record.start, record.game().moves())
}
