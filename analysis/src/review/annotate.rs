//! Writing a review into a game's record.

use twofold_rules::pgn::{Line, Ply, Record};
use twofold_rules::{Move, Ranks};

use super::earlier;
use super::explanation::shown;
use super::marker::{line_marker, marked_sentences};
use crate::tactics::Course;
use crate::{Review, ReviewedMove, WhiteScore};

impl Review {
    /// Adds the summary, scores, signs, words and lines to the record that was reviewed. They
    /// replace older scores and what an earlier review wrote; all that a person wrote stays.
    pub fn annotate(&self, record: &mut Record) {
        earlier::remove(record, self.moves.len());
        if !self.moves.is_empty() {
            record.main_line.introduction.extend(marked_sentences("", &self.summary_sentences()));
        }
        let plies = &mut record.main_line.plies;
        for (reviewed, ply) in self.moves.iter().zip(plies.iter_mut()) {
            reviewed.annotate(ply);
        }
        for (index, reviewed) in self.moves.iter().enumerate().take(plies.len()) {
            reviewed.add_punishment(&mut plies[index..]);
        }
    }

    /// They name no square, so they hold under either numbering of the ranks.
    fn summary_sentences(&self) -> Vec<String> {
        let summary = self.summary();
        let mut sentences =
            vec![format!("White: {}.", summary.white), format!("Black: {}.", summary.black)];
        let name = |&index: &usize| {
            let position = &self.moves[index].position;
            format!("{}'s move {}", position.turn(), position.fullmove_number())
        };
        let names: Vec<String> = summary.turning_points.iter().map(name).collect();
        sentences
            .extend((!names.is_empty()).then(|| format!("Turning points: {}.", names.join(", "))));
        sentences.extend(self.story());
        sentences
    }
}

impl ReviewedMove {
    fn annotate(&self, ply: &mut Ply) {
        if !matches!(self.score, WhiteScore::Mate { moves: 0, .. }) {
            ply.comments.insert(0, evaluation(self.score, self.depth));
        }
        let Some((title, words)) = self.remark(Ranks::FromOne) else { return };
        // Keep a sign that a person has given.
        let is_signed = ply.glyphs.iter().any(|glyph| (1..=6).contains(glyph));
        let glyph = self.glyph().filter(|_| !is_signed);
        ply.glyphs.splice(..0, glyph);
        let sign = if glyph.is_some() { self.sign() } else { "" };
        ply.comments.extend(marked_sentences(sign, &[format!("{title}: {words}")]));

        let Some(why) = &self.explanation else { return };
        let (mover, report) = (self.position.turn(), &self.finding.report);
        let played = self.score.for_side(mover);
        let rivals =
            report.lines.iter().take_while(|line| line.moves.first() != Some(&self.played));
        for (rank, rival) in rivals.enumerate() {
            if rank == 0 || rival.score > played {
                let score = evaluation(WhiteScore::new(rival.score, mover), report.depth);
                let course = Course::new(&self.position, &rival.moves);
                let moves = if rank == 0 { &why.better } else { &shown(&course, 0) };
                add_variation(ply, moves, &score);
            }
        }
    }

    /// The line branches off where the game leaves it, or at the game's last move. `plies` begin
    /// with this move.
    fn add_punishment(&self, plies: &mut [Ply]) {
        let Some(why) = self.harm() else { return };
        let line = [&[self.played], &why.punishment[..]].concat();
        let shared =
            line.iter().zip(plies.iter()).take_while(|&(&one, ply)| one == ply.chosen).count();
        if shared < line.len() {
            let branch = shared.min(plies.len() - 1);
            add_variation(&mut plies[branch], &line[branch..], "");
        }
    }
}

fn add_variation(ply: &mut Ply, moves: &[Move], comment: &str) {
    let mut line = Line::from_moves(moves);
    let Some(first) = line.plies.first_mut() else { return };
    let is_known = |known: &Line| known.plies.first().is_some_and(|ply| ply.chosen == first.chosen);
    if !ply.variations.iter().any(is_known) {
        let marker = line_marker(moves);
        first.comments.push(format!("{comment} {marker}").trim_start().to_owned());
        ply.variations.push(line);
    }
}

/// The form that Lichess and python-chess read.
fn evaluation(score: WhiteScore, depth: u32) -> String {
    format!("[%eval {},{depth}]", score.to_string().trim_start_matches('+'))
}
