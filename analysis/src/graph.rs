//! A game's course as an SVG picture.

use twofold_drawing::{Element, circle, label, picture, rectangle};
use twofold_rules::pgn::Record;
use twofold_rules::{Color, Ranks, excerpt};

use crate::{Judgement, Review, ReviewedMove};

const WIDTH: u32 = 900;
const HEIGHT: u32 = 380;
const BLACKS_SHARE: &str = "#45484d";
const WHITES_SHARE: &str = "#f2f0ea";

/// The main line as an SVG file, with a mark on each bad move. White's share of each column is its
/// [expectation](crate::WhiteScore::expected_score).
pub fn svg(record: &Record, review: &Review, ranks: Ranks) -> String {
    let (right, bottom) = (f64::from(WIDTH) - 24.0, f64::from(HEIGHT) - 56.0);
    let plot = Plot { review, ranks, left: 60.0, right, top: 64.0, bottom };
    let (title, summary) = (title(record), review.summary());
    let accuracies = [summary.white.accuracy, summary.black.accuracy];
    let subtitle = match accuracies {
        [Some(white), Some(black)] => format!(". Accuracy: White {white}%, Black {black}%"),
        _ => String::new(),
    };
    let heading = |y, size, text| label((plot.left, y), size, text).set("text-anchor", "start");
    picture(WIDTH, HEIGHT, &title)
        .child(heading(22.0, 17, title))
        .child(heading(46.0, 12, format!("White's expected share of the point{subtitle}")))
        .children(plot.areas())
        .children(plot.share_axis())
        .children(plot.move_axis())
        .children(plot.marks())
        .children(legend(right))
        .to_svg()
}

/// Such as `Ann – Bob, 1-0`.
pub fn title(record: &Record) -> String {
    let [white, black] = Color::ALL.map(|color| player(record, color));
    format!("{white} – {black}, {}", record.result)
}

/// A player's name, or else the colour's.
pub fn player(record: &Record, color: Color) -> String {
    let tag = color.to_string();
    excerpt(record.tags.get(&tag).filter(|name| !matches!(name.trim(), "" | "?")).unwrap_or(&tag))
}

/// A review, and the rectangle in which it is drawn.
#[allow(missing_docs, reason = "the names say it")]
pub struct Plot<'a> {
    pub review: &'a Review,
    pub ranks: Ranks,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Plot<'_> {
    /// The two sides' shares, and the line of equality.
    pub fn areas(&self) -> [Element; 3] {
        let Self { left, right, top, bottom, review, .. } = *self;
        let last = review.moves.last().map_or(review.start_expectation, |last| last.expectation);
        let inner = self.placed_moves().map(|(x, reviewed)| (x, reviewed.expectation));
        let curve = [(left, review.start_expectation)].into_iter().chain(inner);
        let corners = curve.chain([(right, last), (right, 0.0), (left, 0.0)]);
        let points: Vec<_> =
            corners.map(|(x, share)| format!("{x:.1},{:.1}", self.y(share))).collect();
        [
            rectangle((left, top), (right - left, bottom - top))
                .set("fill", BLACKS_SHARE)
                .set("stroke", BLACKS_SHARE),
            Element::new("polygon").set("points", points.join(" ")).set("fill", WHITES_SHARE),
            self.rule(0.5, 1.2),
        ]
    }

    /// A dot for each bad move.
    pub fn marks(&self) -> impl Iterator<Item = Element> {
        self.placed_moves().filter_map(|(x, reviewed)| {
            let judgement = reviewed.judgement?;
            let tip = format!("{} {}", reviewed.name(self.ranks), reviewed.score);
            let point = (x, self.y(reviewed.expectation));
            Some(mark(point, judgement).child(Element::new("title").text(tip)))
        })
    }

    fn y(&self, whites_share: f64) -> f64 {
        self.bottom - (self.bottom - self.top) * whites_share
    }

    /// Each move with the place of the position after it.
    fn placed_moves(&self) -> impl Iterator<Item = (f64, &ReviewedMove)> {
        let step = (self.right - self.left) / self.review.moves.len().max(1) as f64;
        (1..).map(move |plies| self.left + step * f64::from(plies)).zip(&self.review.moves)
    }

    fn rule(&self, share: f64, width: f64) -> Element {
        let path = format!("M{} {:.1}H{}", self.left, self.y(share), self.right);
        Element::new("path").set("d", path).set("stroke", "#999").set("stroke-width", width)
    }

    fn share_axis(&self) -> impl Iterator<Item = Element> {
        let labels = [0, 25, 50, 75, 100].map(|percent| {
            let point = (self.left - 8.0, self.y(f64::from(percent) / 100.0));
            label(point, 12, format!("{percent}%")).set("text-anchor", "end")
        });
        [0.25, 0.75].map(|share| self.rule(share, 0.4)).into_iter().chain(labels)
    }

    fn move_axis(&self) -> impl Iterator<Item = Element> {
        const MOST_LABELS: usize = 16;
        let (whole_moves, bottom) = (self.review.moves.len() / 2, self.bottom);
        let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|step| step * 10_usize.pow(power)));
        let step = steps.find(|step| whole_moves / step <= MOST_LABELS).unwrap_or(1);
        let tick = move |(x, reviewed): (f64, &ReviewedMove)| {
            let number = reviewed.position.fullmove_number();
            let line = Element::new("path").set("d", format!("M{x:.1} {bottom}v5"));
            (reviewed.position.turn() == Color::White && (number as usize).is_multiple_of(step))
                .then(|| [line.set("stroke", BLACKS_SHARE), label((x, bottom + 15.0), 12, number)])
        };
        let name = label((f64::midpoint(self.left, self.right), bottom + 36.0), 12, "Move");
        self.placed_moves().filter_map(tick).flatten().chain([name])
    }
}

fn legend(right: f64) -> impl Iterator<Item = Element> {
    let places = [right - 290.0, right - 175.0, right - 80.0];
    Judgement::ALL.into_iter().zip(places).flat_map(|(judgement, x)| {
        let text = format!("{} {}", judgement.sign(), judgement.name());
        [mark((x, 46.0), judgement), label((x + 11.0, 46.0), 12, text).set("text-anchor", "start")]
    })
}

/// Marks differ in size too, for those who cannot tell the colours apart.
fn mark(point: (f64, f64), judgement: Judgement) -> Element {
    let (radius, color) = match judgement {
        Judgement::Inaccuracy => (3.5, "#4aa3df"),
        Judgement::Mistake => (5.0, "#f0a020"),
        Judgement::Blunder => (6.5, "#d93030"),
    };
    circle(point, radius).set("fill", color).set("stroke", "#fff")
}
