//! An examination in words, which the terminal, the exported page and the browser all show.

use serde::Serialize;

use super::{Estimate, Examination, Mating, MatingPower, PieceValue, Verdict};

/// A part of the report.
#[derive(Clone, Debug, Serialize)]
pub struct Section {
    /// Its heading.
    pub title: &'static str,
    /// What it comes to, or how it was measured.
    pub summary: String,
    /// Each a subject, and what was found of it.
    pub rows: Vec<[String; 2]>,
}

fn row(subject: &str, words: impl Into<String>) -> [String; 2] {
    [subject[..1].to_uppercase() + &subject[1..], words.into()]
}

fn percent(Estimate { value, low, high }: Estimate) -> String {
    format!("{:.1}% ({:.1} to {:.1})", 100.0 * value, 100.0 * low, 100.0 * high)
}

impl Examination {
    /// The whole report. Each interval in it holds the true value 19 times in 20.
    pub fn sections(&self) -> Vec<Section> {
        let mut sections = vec![self.conditions(), self.fairness(), self.opening()];
        if !self.mating.is_empty() {
            sections.extend([self.values(), self.mating()]);
        }
        sections
    }

    fn conditions(&self) -> Section {
        let counts: Vec<String> = self.protection.iter().map(usize::to_string).collect();
        let (counts, sum) = (counts.join(" "), self.protection.iter().sum::<usize>());
        let met = self.conditions.iter().filter(|finding| finding.met).count();
        let rows = self.conditions.iter().map(|finding| match &finding.breach {
            Some(breach) => row("Not met", format!("{}: {breach}", finding.condition)),
            None => row("Met", finding.condition),
        });
        Section {
            title: "Namik Zade's conditions",
            summary: format!(
                "{met} of 4 are met. White's pawns have {counts} protectors, a sum of {sum}."
            ),
            rows: rows.collect(),
        }
    }

    fn fairness(&self) -> Section {
        let found = &self.fairness;
        let verdict = match found.verdict {
            Verdict::NearFair => "Near fair",
            Verdict::Unfair if found.white_score.value > 0.5 => "Unfair, in White's favour",
            Verdict::Unfair => "Unfair, in Black's favour",
            Verdict::Unclear => "Unclear",
        };
        let Estimate { value, low, high } = found.moves;
        Section {
            title: "Fairness",
            summary: format!(
                "{verdict}, by {} games at {} nodes a move. The intervals are 95%.",
                found.games, found.nodes
            ),
            rows: vec![
                row("White's score", percent(found.white_score)),
                row("Draws", percent(found.draws)),
                row("Mean length", format!("{value:.0} moves ({:.0} to {high:.0})", low.max(0.0))),
            ],
        }
    }

    fn opening(&self) -> Section {
        let (best, mate) = (&self.opening, &self.shortest_mate);
        let summary = match best.forced_win {
            Some(side) => format!(
                "{side} has a forced win or a winning lead, by a search of depth {}.",
                best.depth
            ),
            None => format!("A search of depth {} finds no early forced win.", best.depth),
        };
        let bound = format!("there is none within {} half-moves", mate.excluded_plies);
        let shortest = match &mate.line {
            Some(line) if mate.plies == Some(mate.excluded_plies + 1) => {
                format!("{line} (none is shorter)")
            }
            Some(line) => format!("{line} (the shortest found; {bound})"),
            None => format!("none was found, and {bound}"),
        };
        let rows = vec![
            row("Best play", format!("{}: {}", best.score, best.line)),
            row("Shortest mate", shortest),
        ];
        Section { title: "The opening", summary, rows }
    }

    fn values(&self) -> Section {
        let title = "What the pieces are worth";
        let Some(values) = &self.values else {
            return Section {
                title,
                summary: "The games are too few to tell.".to_owned(),
                rows: Vec::new(),
            };
        };
        let worth =
            |PieceValue { piece, worth: Estimate { value, low, high } }: &PieceValue| match *piece
                == values.unit
            {
                true => row(piece, format!("{value:.1}, which sets the scale")),
                false => row(piece, format!("{value:.1} ({low:.1} to {high:.1})")),
            };
        let summary = format!("From the results of {} games with unequal material.", values.games);
        Section { title, summary, rows: values.pieces.iter().map(worth).collect() }
    }

    fn mating(&self) -> Section {
        let figures = |Mating { won, longest_mate, .. }| {
            format!("from {:.1}% of the placements, in at most {} moves", 100.0 * won, longest_mate)
        };
        let power = |&MatingPower { piece, alone, pair }: &MatingPower| match pair {
            None => row(piece, format!("mates alone, {}", figures(alone))),
            Some(pair) if pair.forces_mate => {
                row(piece, format!("mates in a pair but not alone, {}", figures(pair)))
            }
            Some(_) => row(piece, "cannot force mate, alone or in a pair"),
        };
        Section {
            title: "Against a bare king",
            summary: "From endgame tables, with the help of its own king.".to_owned(),
            rows: self.mating.iter().map(power).collect(),
        }
    }
}
