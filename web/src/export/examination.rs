//! An examination as one web page.

use twofold_analysis::examine::{Examination, Section};
use twofold_drawing::{Element, piece_name, piece_symbols, rectangle};
use twofold_rules::{AnyPosition, Square};
use twofold_session::legend::unfamiliar_pieces;

use super::{head, part};

/// One self-contained HTML page, with the start and the game's variant file.
pub fn examination_html(start: &AnyPosition, examination: &Examination) -> String {
    let variant = start.variant();
    let title = format!("An examination of {variant}");
    let legend = unfamiliar_pieces(start).into_iter().map(|entry| Element::new("li").text(entry));
    let figure = Element::new("figure").children([
        diagram(start),
        Element::new("ul").children(legend),
        Element::new("code").text(start.fen()),
    ]);
    let file = (!variant.is_built_in()).then(|| {
        let heading = Element::new("h2").text("Its variant file");
        Element::new("section").children([heading, Element::new("pre").text(variant.to_ini())])
    });
    let findings =
        part("div", "findings").children(examination.sections().into_iter().map(section));
    let body = Element::new("body").children([
        Element::new("h1").text(&title),
        Element::new("main").children([figure, findings.children(file)]),
        Element::new("footer").text(concat!(
            "Examined by Twofold ",
            env!("CARGO_PKG_VERSION"),
            "."
        )),
    ]);
    let head = head(&title, include_str!("../../export/examination.css"));
    Element::new("html").set("lang", "en").children([head, body]).to_html()
}

fn section(Section { title, summary, rows }: Section) -> Element {
    let row = |[subject, words]: [String; 2]| {
        [Element::new("dt").text(subject), Element::new("dd").text(words)]
    };
    Element::new("section").children([
        Element::new("h2").text(title),
        Element::new("p").text(summary),
        Element::new("dl").children(rows.into_iter().flat_map(row)),
    ])
}

fn diagram(start: &AnyPosition) -> Element {
    let (size, width) = (start.size(), start.size().width());
    let corner =
        |square: Square| (f64::from(size.file(square)), f64::from(width - 1 - size.rank(square)));
    let squares = size.squares().map(|square| {
        rectangle(corner(square), (1.0, 1.0))
            .set("class", if size.is_light(square) { "light" } else { "dark" })
    });
    let pieces = start.pieces().map(|(square, piece)| {
        let (x, y) = corner(square);
        let picture = Element::new("use").set("href", format!("#{}", piece_name(piece)));
        picture.at(("x", x), ("y", y)).at(("width", 1.0), ("height", 1.0))
    });
    Element::new("svg")
        .set("viewBox", format!("0 0 {width} {width}"))
        .set("role", "img")
        .set("aria-label", "The start")
        .child(piece_symbols(|piece| start.pieces().any(|(_, placed)| placed == piece)))
        .children(squares)
        .children(pieces)
}
