//! A reviewed game as one web page. All of its text is written here; `replay.js` only shows the
//! chosen move, on the same board as the page's.

mod examination;
mod moves;

use twofold_analysis::graph::{Plot, player, title};
use twofold_analysis::{Judgement, Performance, Review, Summary};
use twofold_drawing::{Element, piece_name, piece_strip, piece_symbols};
use twofold_rules::pgn::Record;
use twofold_rules::{Color, Leap, Piece, Ranks, Role, Size, Variant, excerpt};

pub use examination::examination_html;

/// The page may load nothing at all.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src blob:";

/// Joined, and without their imports, they are one module.
const SCRIPTS: [&str; 10] = [
    include_str!("../../page/board/elements.js"),
    include_str!("../../page/board/piece-set.js"),
    include_str!("../../page/board/squares.js"),
    include_str!("../../page/board/arrows.js"),
    include_str!("../../page/board/keyboard.js"),
    include_str!("../../page/board/pieces.js"),
    include_str!("../../page/board/pointer.js"),
    include_str!("../../page/board/promotion.js"),
    include_str!("../../page/board/board.js"),
    include_str!("../../export/replay.js"),
];

/// One self-contained HTML page that replays a reviewed game, for someone who has no Twofold.
/// Names and comments stay text.
pub fn html(record: &Record, review: &Review, ranks: Ranks) -> String {
    let head = head(&title(record), include_str!("../../export/style.css"));
    let summary = review.summary();
    let panel = part("div", "panel").children([
        scorecard(record, &summary),
        course(review, &summary, ranks),
        moves::list(record, review, ranks),
    ]);
    let body = Element::new("body").children([
        header(record),
        Element::new("main").children([stage(record, ranks), panel]),
        footer(record),
        script(),
    ]);
    Element::new("html").set("lang", "en").children([head, body]).to_html()
}

fn head(title: &str, style: &'static str) -> Element {
    let meta = |key, name, content| Element::new("meta").set(key, name).set("content", content);
    Element::new("head").children([
        Element::new("meta").set("charset", "utf-8"),
        meta("http-equiv", "Content-Security-Policy", POLICY),
        meta("name", "viewport", "width=device-width, initial-scale=1"),
        Element::new("title").text(title),
        Element::new("style")
            .verbatim(include_str!("../../page/styles/palette.css"))
            .verbatim(include_str!("../../page/board/board.css"))
            .verbatim(style),
    ])
}

fn script() -> Element {
    let lines = SCRIPTS.into_iter().flat_map(|source| source.split_inclusive('\n'));
    let script = Element::new("script").set("type", "module");
    lines.filter(|line| !line.starts_with("import ")).fold(script, Element::verbatim)
}

fn part(name: &'static str, class: &str) -> Element {
    Element::new(name).set("class", class)
}

fn header(record: &Record) -> Element {
    let known = |tag| record.tags.get(tag).map(|value| value.trim_end_matches(['?', '.']).trim());
    let tags = ["Event", "Site", "Date"].into_iter().filter_map(known);
    let mut facts = vec![game_name(record.start.variant()).to_owned()];
    facts.extend(tags.filter(|value| !matches!(*value, "" | "-")).map(excerpt));
    let [white, black] = Color::ALL.map(|color| Element::new("bdi").text(player(record, color)));
    let result = part("span", "result").text(record.result.to_string().replace("1/2", "½"));
    let heading = Element::new("h1").child(white).text(" – ").child(black).text(" ").child(result);
    Element::new("header").children([heading, Element::new("p").text(facts.join(" · "))])
}

fn game_name(variant: Variant) -> &'static str {
    match variant {
        Variant::CHESS => "Chess",
        Variant::CHESS960 => "Chess960",
        Variant::TSC => "Total Symmetry Chess",
        _ if variant.is_built_in() => "Symchess",
        _ => variant.name(),
    }
}

/// The board, its buttons, and the place for what is said about the move on it.
fn stage(record: &Record, ranks: Ranks) -> Element {
    let size = record.start.size();
    let (strip, letters) = piece_strip();
    let board = Element::new("div")
        .set("id", "board")
        .set("data-strip", strip)
        .set("data-letters", letters)
        .set("data-first-rank", &size.square_name(size.square(0, 0), ranks)[1..]);
    let buttons = [
        ("first", "To the start", "M6 5v14M18 5l-8 7 8 7"),
        ("back", "One move back", "M15 5l-8 7 8 7"),
        ("forward", "One move forward", "M9 5l8 7-8 7"),
        ("last", "To the end", "M18 5v14M6 5l8 7-8 7"),
        ("flip", "Turn the board", "M8 19V5L4 9M16 5v14l4-4"),
    ];
    let button = |(id, name, path)| {
        let icon = Element::new("svg").set("viewBox", "0 0 24 24");
        (Element::new("button").set("id", id).set("title", name).set("aria-label", name))
            .child(icon.child(Element::new("path").set("d", path)))
    };
    part("div", "stage").children([
        part("div", "table").children([Element::new("div").set("id", "bar"), board]),
        Element::new("noscript").text("The board needs JavaScript."),
        Element::new("p").set("id", "caption").set("aria-live", "polite"),
        Element::new("nav").children(buttons.map(button)),
    ])
}

fn scorecard(record: &Record, summary: &Summary) -> Element {
    let side = |(color, played): (Color, Performance)| {
        let accuracy = played.accuracy.map_or("–".to_owned(), |share| format!("{share}%"));
        let counts = Judgement::ALL.map(|judgement| {
            let class = if played.count(judgement) > 0 { judgement.name() } else { "" };
            part("li", class).text(played.count_in_words(judgement))
        });
        Element::new("div").children([
            part("h2", color.pick("white", "black")).text(player(record, color)),
            part("p", "accuracy").child(Element::new("b").text(accuracy)).text(" accuracy"),
            Element::new("ul").children(counts),
        ])
    };
    let sides = [(Color::White, summary.white), (Color::Black, summary.black)];
    part("section", "scorecard").children(sides.map(side))
}

/// The graph, the turning points, and the game in a few sentences.
fn course(review: &Review, summary: &Summary, ranks: Ranks) -> Element {
    let plot = Plot { review, ranks, left: 8.0, right: 472.0, top: 8.0, bottom: 102.0 };
    let cursor = Element::new("path")
        .set("id", "cursor")
        .set("d", format!("M0 {}V{}", plot.top, plot.bottom))
        .set("data-left", plot.left)
        .set("data-span", plot.right - plot.left);
    let graph = Element::new("svg")
        .set("id", "graph")
        .set("viewBox", "0 0 480 110")
        .set("role", "img")
        .set("aria-label", "White's expected share of the point after each move")
        .children(plot.areas())
        .child(cursor)
        .children(plot.marks());
    let link = |&index: &usize| {
        let reviewed = &review.moves[index];
        part("button", reviewed.judgement.map_or("", Judgement::name))
            .set("data-ply", index + 1)
            .text(reviewed.name(ranks))
    };
    let points = (!summary.turning_points.is_empty()).then(|| {
        part("p", "turning")
            .text("Turning points")
            .children(summary.turning_points.iter().map(link))
    });
    let story = part("p", "story").text(review.story().join(" "));
    part("section", "course").child(graph).children(points).child(story)
}

/// Tells a newcomer how the unusual pieces move.
fn footer(record: &Record) -> Element {
    let variant = record.start.variant();
    let leaps = |leap, usual, words: &str| match leap == usual {
        true => words.to_owned(),
        false => format!("leaps as {leap} in Betza's notation"),
    };
    let unicorn =
        leaps(variant.unicorn(), Leap::UNICORN, "leaps three squares one way and one across");
    let fil = leaps(
        variant.fil(),
        Leap::FIL,
        "moves as a king, or leaps two squares straight or diagonally",
    );
    let powers = [
        (Role::Archbishop, "moves as a bishop or a knight"),
        (Role::Chancellor, "moves as a rook or a knight"),
        (Role::Unicorn, &unicorn),
        (Role::Fil, &fil),
    ];
    let is_used = |role| record.start.size() == Size::Ten && record.start.may_have(role);
    let entries = powers.into_iter().filter(|&(role, _)| is_used(role)).map(|(role, power)| {
        let name = piece_name(Piece::new(Color::White, role));
        let icon = Element::new("svg").child(Element::new("use").set("href", format!("#{name}")));
        Element::new("li").child(icon).text(format!(
            "The {} ({}) {power}.",
            role.name(),
            role.letter()
        ))
    });
    let credit = concat!(
        "Reviewed by Twofold ",
        env!("CARGO_PKG_VERSION"),
        ". Scores are in pawns, from White's side. The arrow keys step through the moves."
    );
    let symbols = piece_symbols(|piece| {
        powers.iter().any(|&(role, _)| is_used(role) && piece == Piece::new(Color::White, role))
    });
    Element::new("footer")
        .child(part("svg", "symbols").set("aria-hidden", true).child(symbols))
        .children([Element::new("ul").children(entries), Element::new("p").text(credit)])
}
