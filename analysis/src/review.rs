//! Judging the moves of a game, and writing the verdicts into its record.

use twofold_rules::pgn::{Line, Ply, Record};
use twofold_rules::{AnyPosition, Move};

use crate::{Finding, WhiteScore};

/// The end of a principal variation is barely searched, and long lines bury the game.
const SHOWN_PLIES: usize = 8;

/// How bad a move was.
#[doc(alias("NAG", "MoveClassification"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Judgement {
    /// From the mildest to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The judgement of a move that loses so much of [`WhiteScore::expectation`].
    fn of_loss(loss: f64) -> Option<Self> {
        let least_losses = Self::ALL.into_iter().zip([0.06, 0.12, 0.20]);
        least_losses.rev().find(|&(_, least)| loss >= least).map(|(judgement, _)| judgement)
    }

    /// The sign that follows the move.
    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The word, in lower case.
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

/// The main line of a game, judged.
///
/// ```
/// use std::ops::ControlFlow;
/// use twofold_analysis::{Analyzer, Judgement, Review, Settings};
/// use twofold_engine::Limits;
/// use twofold_rules::pgn::{Defaults, Reader};
///
/// let pgn = "1. f3 e5 2. g4 Qh4# 0-1";
/// let record = Reader::new(pgn.as_bytes(), Defaults::default()).next().unwrap()?.record;
/// let mut limits = Limits::default();
/// limits.depth = Some(4);
/// let mut analyzer = Analyzer::new(&Settings::new(limits))?;
/// let findings = analyzer.search_game(&record.game(), |_| ControlFlow::Continue(())).unwrap();
/// let review = Review::new(&record, findings);
/// assert_eq!(review.moves[2].judgement, Some(Judgement::Blunder));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("Annotation", "GameAnalysis"))]
#[non_exhaustive]
pub struct Review {
    /// The score before the first move.
    pub start_score: WhiteScore,
    /// The moves in their order.
    pub moves: Vec<ReviewedMove>,
}

/// One move of a [`Review`].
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
    /// The depth of the search that gave that score.
    pub depth: u32,
    /// The verdict, if the move was bad.
    pub judgement: Option<Judgement>,
}

impl Review {
    /// From a finding for the start and one after each move, as `Pool::search_game` gives them.
    pub fn new(record: &Record, findings: Vec<Finding>) -> Self {
        let game = record.game();
        let is_drawn = game.outcome().is_some_and(|outcome| outcome.winner().is_none());
        let mut position = record.start.clone();
        let mut findings = findings.into_iter().peekable();
        let start_score = findings.peek().map_or(LEVEL, |first| best_score(&position, first));
        let mut moves = Vec::new();
        for (number, &played) in (1..).zip(game.moves()) {
            let (Some(finding), Some(reply)) = (findings.next(), findings.peek()) else { break };
            let after = position.after(played);
            // A search looks for a move even where the rules have just drawn the game.
            let draws = is_drawn && number == game.moves().len();
            let score = if draws { LEVEL } else { best_score(&after, reply) };
            let judgement = judge(&position, &finding, played, score);
            let (position, depth) = (std::mem::replace(&mut position, after), reply.report.depth);
            moves.push(ReviewedMove { position, finding, played, score, depth, judgement });
        }
        Self { start_score, moves }
    }

    /// Adds scores, signs and better lines to the record that was reviewed. Nothing is removed.
    pub fn annotate(&self, record: &mut Record) {
        for (reviewed, ply) in self.moves.iter().zip(&mut record.main_line.plies) {
            reviewed.annotate(ply);
        }
    }
}

const LEVEL: WhiteScore = WhiteScore::Centipawns(0);

fn best_score(position: &AnyPosition, finding: &Finding) -> WhiteScore {
    finding.report.lines.first().map_or(LEVEL, |line| WhiteScore::new(line.score, position.turn()))
}

fn judge(
    position: &AnyPosition,
    finding: &Finding,
    played: Move,
    score: WhiteScore,
) -> Option<Judgement> {
    // If the search's own choice turns out badly, it has nothing better to show.
    if played == Move::PASS || finding.best_move() == Some(played) {
        return None;
    }
    let mover = position.turn();
    Judgement::of_loss(best_score(position, finding).expectation(mover) - score.expectation(mover))
}

impl ReviewedMove {
    fn annotate(&self, ply: &mut Ply) {
        let comment = evaluation_comment(self.score, self.depth);
        let has_mated = matches!(self.score, WhiteScore::Mate { moves: 0, .. });
        if !has_mated && !ply.comments.contains(&comment) {
            // It goes first, because other programs read only a move's first score.
            ply.comments.insert(0, comment);
        }
        let Some(judgement) = self.judgement else { return };
        // Keep a sign that an annotator has already given.
        if !ply.glyphs.iter().any(|glyph| (1..=6).contains(glyph)) {
            ply.glyphs.insert(0, judgement.glyph());
        }
        let first_move = |line: &Line| line.plies.first().map(|first| first.chosen);
        for better in self.better_lines() {
            if ply.variations.iter().all(|known| first_move(known) != first_move(&better)) {
                ply.variations.push(better);
            }
        }
    }

    /// The lines that the search ranks and scores above the move played.
    fn better_lines(&self) -> impl Iterator<Item = Line> {
        let (mover, report) = (self.position.turn(), &self.finding.report);
        let rivals =
            report.lines.iter().take_while(|line| line.moves.first() != Some(&self.played));
        rivals.filter_map(move |rival| {
            let score = WhiteScore::new(rival.score, mover);
            let mut line = Line::from_moves(&rival.moves[..rival.moves.len().min(SHOWN_PLIES)]);
            line.plies.first_mut()?.comments.push(evaluation_comment(score, report.depth));
            (score.expectation(mover) > self.score.expectation(mover)).then_some(line)
        })
    }
}

/// The form that Lichess and python-chess read.
fn evaluation_comment(score: WhiteScore, depth: u32) -> String {
    format!("[%eval {},{depth}]", score.to_string().trim_start_matches('+'))
}

#[cfg(test)]
mod tests {
    use twofold_rules::Color;

    use super::*;

    #[test]
    fn a_loss_counts_for_less_in_a_decided_game() {
        let verdict = |before, after| {
            let expectation = |lead| WhiteScore::Centipawns(lead).expectation(Color::White);
            Judgement::of_loss(expectation(before) - expectation(after)).map(Judgement::sign)
        };
        let from_level = [-60, -70, -130, -230].map(|after| verdict(0, after));
        assert_eq!(from_level, [None, Some("?!"), Some("?"), Some("??")]);
        assert_eq!(verdict(1200, 900), None);
    }
}
