//! The JSON of `twofold analyze`, as types to serialise. `docs/analysis.md` describes the fields.

mod mate;

use std::collections::BTreeMap;

use serde::Serialize;
use twofold_rules::pgn::Record;
use twofold_rules::{AnyPosition, Color, Move, Ranks, Size};

use crate::{Explanation, Finding, Judgement, Motif, Review, ReviewedMove, WhiteScore};
pub use mate::Mate;

/// The object of type `position`.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "position")]
pub struct Position {
    #[serde(flatten)]
    rules: Rules,
    #[serde(flatten)]
    search: Search,
}

/// The object of type `game`.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "game")]
pub struct Game {
    #[serde(flatten)]
    rules: Rules,
    tags: BTreeMap<String, String>,
    result: String,
    fen: String,
    score: Score,
    expectation: f64,
    summary: crate::Summary,
    story: Vec<String>,
    moves: Vec<PlayedMove>,
}

/// A [`Position`] or a [`Mate`] of a test suite, with how it fared.
#[derive(Clone, Debug, Serialize)]
pub struct SuiteEntry<T = Position> {
    #[serde(flatten)]
    position: T,
    id: Option<String>,
    solved: Option<bool>,
}

/// An object with the place where its game or position was read.
#[derive(Clone, Debug, Serialize)]
pub struct FromFile<T> {
    #[serde(flatten)]
    object: T,
    file: String,
    line: u64,
}

/// The object of type `summary`, which ends a test suite.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(tag = "type", rename = "summary")]
#[non_exhaustive]
pub struct Summary {
    /// The positions that met their goals.
    pub solved: u64,
    /// The positions that had goals.
    pub total: u64,
}

/// A score from White's side: `{"cp": 25}` or `{"mate": -3, "winner": "black"}`.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
#[allow(missing_docs, reason = "the example says it")]
pub enum Score {
    Centipawns { cp: i32 },
    Mate { mate: i64, winner: &'static str },
}

#[derive(Clone, Debug, Serialize)]
struct Rules {
    variant: &'static str,
    unicorn: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Search {
    fen: String,
    depth: u32,
    nodes: u64,
    lines: Vec<Line>,
    tablebase: Option<Tablebase>,
}

#[derive(Clone, Debug, Serialize)]
struct Line {
    score: Score,
    san: Vec<String>,
    uci: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Tablebase {
    wdl: i8,
    dtz: i32,
}

/// One of the `moves` of a [`Game`].
#[derive(Clone, Debug, Serialize)]
pub struct PlayedMove {
    number: u32,
    color: &'static str,
    san: String,
    uci: String,
    score: Score,
    expectation: f64,
    judgement: Option<&'static str>,
    explanation: Option<String>,
    better: Option<Line>,
    punishment: Option<Line>,
    motifs: Vec<&'static str>,
    missed_motifs: Vec<&'static str>,
    praise: Option<Praise>,
    forced_mate: Option<ForcedMate>,
    before: Search,
}

#[derive(Clone, Debug, Serialize)]
struct Praise {
    kind: &'static str,
    explanation: String,
}

#[derive(Clone, Debug, Serialize)]
struct ForcedMate {
    explanation: String,
    line: Line,
}

impl Position {
    /// `ranks` numbers the moves in SAN.
    pub fn new(position: &AnyPosition, finding: &Finding, ranks: Ranks) -> Self {
        Self { rules: Rules::of(position), search: Search::new(position, finding, ranks) }
    }
}

impl Game {
    /// `ranks` numbers the moves in SAN.
    pub fn new(record: &Record, review: &Review, ranks: Ranks) -> Self {
        Self {
            rules: Rules::of(&record.start),
            tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            result: record.result.to_string(),
            fen: record.start.fen(),
            score: Score::new(review.start_score),
            expectation: rounded(review.start_expectation),
            summary: review.summary(),
            story: review.story(),
            moves: review.moves.iter().map(|reviewed| PlayedMove::new(reviewed, ranks)).collect(),
        }
    }
}

impl<T> SuiteEntry<T> {
    /// `solved` is `None` for a position without a goal.
    pub fn new(position: T, id: Option<String>, solved: Option<bool>) -> Self {
        Self { position, id, solved }
    }
}

impl<T> FromFile<T> {
    /// Lines count from 1.
    pub fn new(object: T, file: &str, line: u64) -> Self {
        Self { object, file: file.to_owned(), line }
    }
}

impl Score {
    /// The form of a score.
    pub fn new(score: WhiteScore) -> Self {
        match score {
            WhiteScore::Centipawns(cp) => Self::Centipawns { cp },
            WhiteScore::Mate { winner, moves } => {
                let moves = i64::from(moves);
                Self::Mate { mate: winner.pick(moves, -moves), winner: color_name(winner) }
            }
        }
    }
}

impl Rules {
    fn of(position: &AnyPosition) -> Self {
        let variant = position.variant();
        let unicorn = (variant.size() == Size::Ten).then(|| variant.unicorn().to_string());
        Self { variant: variant.name(), unicorn }
    }
}

impl Search {
    fn new(position: &AnyPosition, finding: &Finding, ranks: Ranks) -> Self {
        let Finding { report, tablebase, .. } = finding;
        let lines = report.lines.iter().map(|line| {
            Line::new(position, &line.moves, WhiteScore::new(line.score, position.turn()), ranks)
        });
        Self {
            fen: position.fen(),
            depth: report.depth,
            nodes: report.nodes,
            lines: lines.collect(),
            tablebase: tablebase.as_ref().map(|found| Tablebase { wdl: found.wdl, dtz: found.dtz }),
        }
    }
}

impl Line {
    fn new(position: &AnyPosition, moves: &[Move], score: WhiteScore, ranks: Ranks) -> Self {
        Self {
            score: Score::new(score),
            san: position.san_line(moves, ranks),
            uci: moves.iter().map(|&chosen| uci(position, chosen)).collect(),
        }
    }
}

impl PlayedMove {
    /// `ranks` numbers the moves in SAN.
    pub fn new(reviewed: &ReviewedMove, ranks: Ranks) -> Self {
        let (position, why) = (&reviewed.position, reviewed.explanation.as_ref());
        let names = |motifs: &[Motif]| motifs.iter().map(|motif| motif.name()).collect();
        let punishment = |why: &Explanation| {
            Line::new(&position.after(reviewed.played), &why.punishment, reviewed.score, ranks)
        };
        Self {
            number: position.fullmove_number(),
            color: color_name(position.turn()),
            san: position.san(reviewed.played, ranks),
            uci: uci(position, reviewed.played),
            score: Score::new(reviewed.score),
            expectation: rounded(reviewed.expectation),
            judgement: reviewed.judgement.map(Judgement::name),
            explanation: why.map(|why| why.words(ranks)),
            better: why.map(|why| Line::new(position, &why.better, reviewed.best_score(), ranks)),
            punishment: why.map(punishment),
            motifs: reviewed.harm().map_or_else(Vec::new, |why| names(&why.motifs)),
            missed_motifs: why.map_or_else(Vec::new, |why| names(&why.missed_motifs)),
            praise: (reviewed.praise.as_ref()).map(|praise| Praise {
                kind: praise.merit.name(),
                explanation: praise.words(ranks),
            }),
            forced_mate: (reviewed.forced_mate.as_ref())
                .map(|why| ForcedMate { explanation: why.words(ranks), line: punishment(why) }),
            before: Search::new(position, &reviewed.finding, ranks),
        }
    }
}

fn rounded(expectation: f64) -> f64 {
    (10_000.0 * expectation).round() / 10_000.0
}

fn uci(position: &AnyPosition, chosen: Move) -> String {
    position.variant().coordinates(chosen, Ranks::FromOne)
}

fn color_name(color: Color) -> &'static str {
    color.pick("white", "black")
}
