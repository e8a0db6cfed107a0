//! A game's scores as an SVG picture.

use twofold_rules::pgn::{Record, move_number};
use twofold_rules::{Color, Ranks, excerpt};

use crate::{Judgement, Review, ReviewedMove, WhiteScore};

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 380.0;
const LEFT: f64 = 60.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 64.0;
const BOTTOM: f64 = HEIGHT - 56.0;
const LABELLED_PAWNS: [i32; 7] = [-6, -3, -1, 0, 1, 3, 6];

/// The scores along the main line, with a mark on each bad move. White's share of each column is
/// its [`WhiteScore::expectation`].
pub fn graph(record: &Record, review: &Review, ranks: Ranks) -> String {
    let plot = Plot { review, ranks };
    let name = |tag, unknown| record.tags.get(tag).filter(|name| *name != "?").unwrap_or(unknown);
    let (white, black) = (excerpt(name("White", "White")), excerpt(name("Black", "Black")));
    let title = escaped(&format!("{white} – {black}, {}", record.result));
    let parts = [
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="12" fill="#222" stroke="none">"##
        ),
        format!("<title>{title}</title>"),
        format!(r##"<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>"##),
        format!(r#"<text x="{LEFT}" y="28" font-size="17">{title}</text>"#),
        label(LEFT, 50.0, "start", "Score in pawns, from White's side"),
        plot.areas(),
        score_axis(),
        plot.move_axis(),
        plot.marks(),
        legend(),
        "</svg>\n".to_owned(),
    ];
    parts.join("\n")
}

struct Plot<'a> {
    review: &'a Review,
    ranks: Ranks,
}

impl Plot<'_> {
    /// Where the position after so many plies stands.
    fn x(&self, plies: usize) -> f64 {
        LEFT + (RIGHT - LEFT) * plies as f64 / self.review.moves.len().max(1) as f64
    }

    /// Each move with the place of the position after it.
    fn placed_moves(&self) -> impl Iterator<Item = (f64, &ReviewedMove)> {
        (1..).map(|plies| self.x(plies)).zip(&self.review.moves)
    }

    fn areas(&self) -> String {
        let start = self.review.start_score;
        let last = self.review.moves.last().map_or(start, |last| last.score);
        let inner = self.placed_moves().map(|(x, reviewed)| (x, reviewed.score));
        let curve = [(LEFT, start)].into_iter().chain(inner).chain([(RIGHT, last)]);
        let points: String = curve.map(|(x, score)| format!("{x:.1},{:.1} ", y(score))).collect();
        let frame =
            format!(r#"x="{LEFT}" y="{TOP}" width="{}" height="{}""#, RIGHT - LEFT, BOTTOM - TOP);
        format!(
            r##"<rect {frame} fill="#45484d"/>
<polygon points="{points}{RIGHT},{BOTTOM} {LEFT},{BOTTOM}" fill="#f2f0ea"/>
<rect {frame} fill="none" stroke="#45484d"/>"##
        )
    }

    fn move_axis(&self) -> String {
        const MOST_LABELS: usize = 16;
        let whole_moves = self.review.moves.len() / 2;
        let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|step| step * 10_usize.pow(power)));
        let step = steps.find(|step| whole_moves / step <= MOST_LABELS).unwrap_or(1);
        let tick = |(x, reviewed): (f64, &ReviewedMove)| {
            let number = reviewed.position.fullmove_number();
            (reviewed.position.turn() == Color::White && (number as usize).is_multiple_of(step))
                .then(|| {
                    format!(r##"<path d="M{x:.1} {BOTTOM}v5" stroke="#45484d"/>"##)
                        + &label(x, BOTTOM + 19.0, "middle", &number.to_string())
                })
        };
        let ticks: String = self.placed_moves().filter_map(tick).collect();
        ticks + &label(f64::midpoint(LEFT, RIGHT), BOTTOM + 40.0, "middle", "Move")
    }

    fn marks(&self) -> String {
        let marked = |(x, reviewed): (f64, &ReviewedMove)| {
            let ReviewedMove { position, played, score, judgement, .. } = reviewed;
            let (judgement, name) = ((*judgement)?, position.san(*played, self.ranks));
            let tip = format!("{} {name}{} {score}", move_number(position), judgement.sign());
            Some(format!("<g><title>{tip}</title>{}</g>\n", mark(x, y(*score), judgement)))
        };
        self.placed_moves().filter_map(marked).collect()
    }
}

fn y(score: WhiteScore) -> f64 {
    BOTTOM - (BOTTOM - TOP) * score.expectation(Color::White)
}

fn score_axis() -> String {
    let rule = |pawns: i32| {
        let level = y(WhiteScore::Centipawns(100 * pawns));
        let (width, text) =
            if pawns == 0 { (1.2, "0".to_owned()) } else { (0.4, format!("{pawns:+}")) };
        format!(r##"<path d="M{LEFT} {level:.1}H{RIGHT}" stroke="#999" stroke-width="{width}"/>"##)
            + &label(LEFT - 8.0, level + 4.0, "end", &text)
    };
    let mates = [TOP, BOTTOM].map(|level| label(LEFT - 8.0, level + 4.0, "end", "mate"));
    LABELLED_PAWNS.map(rule).concat() + &mates.concat()
}

fn legend() -> String {
    let item = |(judgement, x): (Judgement, f64)| {
        let text = format!("{} {}", judgement.sign(), judgement.name());
        mark(x, 46.0, judgement) + &label(x + 11.0, 50.0, "start", &text)
    };
    Judgement::ALL.into_iter().zip([RIGHT - 290.0, RIGHT - 175.0, RIGHT - 80.0]).map(item).collect()
}

/// Marks differ in size too, for those who cannot tell the colours apart.
fn mark(x: f64, y: f64, judgement: Judgement) -> String {
    let (radius, color) = match judgement {
        Judgement::Inaccuracy => (3.5, "#4aa3df"),
        Judgement::Mistake => (5.0, "#f0a020"),
        Judgement::Blunder => (6.5, "#d93030"),
    };
    format!(r##"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{color}" stroke="#fff"/>"##)
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
}

/// XML forbids the last two code points of the basic plane, even escaped.
fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{fffe}', '\u{ffff}'], "?")
}
