//! A tree of SVG or HTML. Text and attributes are escaped, so they can never become markup.

use std::fmt::Display;
use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesStart, BytesText, Event};

/// An element with its attributes and content.
#[derive(Clone, Debug)]
#[must_use]
pub struct Element {
    tag: BytesStart<'static>,
    content: Vec<Content>,
}

#[derive(Clone, Debug)]
enum Content {
    Element(Element),
    Text(BytesText<'static>),
}

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Xml,
    /// `<p/>` would be an open tag here.
    Html,
}

impl Element {
    /// An empty element.
    pub fn new(name: &'static str) -> Self {
        Self { tag: BytesStart::new(name), content: Vec::new() }
    }

    /// Adds an attribute.
    pub fn set(mut self, name: &'static str, value: impl Display) -> Self {
        self.tag.push_attribute((name, allowed(value).as_str()));
        self
    }

    /// Adds two lengths, to a tenth of a pixel.
    pub fn at(self, across: (&'static str, f64), down: (&'static str, f64)) -> Self {
        let round = |length: f64| (10.0 * length).round() / 10.0;
        self.set(across.0, round(across.1)).set(down.0, round(down.1))
    }

    /// Adds text at the end.
    pub fn text(mut self, text: impl Display) -> Self {
        self.content.push(Content::Text(BytesText::new(&allowed(text)).into_owned()));
        self
    }

    /// Adds markup, a style sheet or a script as it is. It is `'static`, so it cannot be a user's.
    pub fn verbatim(mut self, source: &'static str) -> Self {
        self.content.push(Content::Text(BytesText::from_escaped(source)));
        self
    }

    /// Adds an element at the end.
    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }

    /// Adds elements at the end.
    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.content.extend(children.into_iter().map(Content::Element));
        self
    }

    /// The text of an SVG file with this root.
    pub fn to_svg(&self) -> String {
        self.serialize(Writer::new_with_indent(Vec::new(), b' ', 0), Syntax::Xml) + "\n"
    }

    /// The text of an HTML file with this root.
    pub fn to_html(&self) -> String {
        format!("<!doctype html>\n{}\n", self.serialize(Writer::new(Vec::new()), Syntax::Html))
    }

    fn serialize(&self, mut writer: Writer<Vec<u8>>, syntax: Syntax) -> String {
        self.write(&mut writer, syntax).expect("writing to memory cannot fail");
        String::from_utf8(writer.into_inner()).expect("only strings were written")
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>, syntax: Syntax) -> io::Result<()> {
        if self.content.is_empty() && (syntax == Syntax::Xml || self.tag.name().0 == b"meta") {
            return writer.write_event(Event::Empty(self.tag.borrow()));
        }
        writer.write_event(Event::Start(self.tag.borrow()))?;
        for content in &self.content {
            match content {
                Content::Element(element) => element.write(writer, syntax)?,
                Content::Text(text) => writer.write_event(Event::Text(text.borrow()))?,
            }
        }
        writer.write_event(Event::End(self.tag.to_end()))
    }
}

/// XML forbids most control codes and the last two code points of the basic plane, even escaped.
fn allowed(text: impl Display) -> String {
    let is_forbidden = |letter: char| {
        (letter.is_control() && !matches!(letter, '\t' | '\n' | '\r'))
            || matches!(letter, '\u{fffe}' | '\u{ffff}')
    };
    text.to_string().replace(is_forbidden, "?")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_and_attributes_stay_text() {
        let element = Element::new("p").set("title", "\"><b>").text("</p>\u{1b}\u{ffff}&");
        assert_eq!(element.to_svg(), "<p title=\"&quot;&gt;&lt;b&gt;\">&lt;/p&gt;??&amp;</p>\n");
    }

    #[test]
    fn html_closes_an_empty_element() {
        let head = Element::new("head").children(["meta", "title"].map(Element::new));
        assert_eq!(head.to_html(), "<!doctype html>\n<head><meta/><title></title></head>\n");
    }
}
