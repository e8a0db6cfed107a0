//! Twofold's pieces, and the writer behind all of its pictures and pages.
//!
//! ```
//! use twofold_drawing::{Element, picture};
//!
//! let svg = picture(80, 20, "A name").child(Element::new("text").set("y", 15).text("<me> & you"));
//! assert!(svg.to_svg().contains(r#"<text y="15">&lt;me&gt; &amp; you</text>"#));
//! ```

mod element;
mod pieces;

use std::fmt::Display;

pub use element::Element;
pub use pieces::{piece_name, piece_strip, piece_svg, piece_symbols};

/// The colour of text and outlines.
pub(crate) const INK: &str = "#20242b";

/// The root of an SVG file, on white. The `title` is for screen readers.
pub fn picture(width: u32, height: u32, title: &str) -> Element {
    Element::new("svg")
        .set("xmlns", "http://www.w3.org/2000/svg")
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set("width", width)
        .set("height", height)
        .set("viewBox", format!("0 0 {width} {height}"))
        .set("font-family", "sans-serif")
        .set("text-anchor", "middle")
        .set("fill", INK)
        .set("stroke", "none")
        .child(Element::new("title").text(title))
        .child(rectangle((0.0, 0.0), (width.into(), height.into())).set("fill", "white"))
}

/// A rectangle with its top left corner at a point.
pub fn rectangle((x, y): (f64, f64), (width, height): (f64, f64)) -> Element {
    Element::new("rect").at(("x", x), ("y", y)).at(("width", width), ("height", height))
}

/// A circle around a point.
pub fn circle((x, y): (f64, f64), radius: f64) -> Element {
    Element::new("circle").at(("cx", x), ("cy", y)).set("r", radius)
}

/// Text whose middle is level with a point.
pub fn label((x, y): (f64, f64), size: u32, text: impl Display) -> Element {
    // Not every viewer can centre text vertically, so move the baseline instead.
    let baseline = y + f64::from(size) * 0.36;
    Element::new("text").at(("x", x), ("y", baseline)).set("font-size", size).text(text)
}
