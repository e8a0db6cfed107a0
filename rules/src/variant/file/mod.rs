//! Files of variants, in the format of Fairy-Stockfish's `variants.ini`.

mod draft;
mod values;
mod write;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ini_core::{Item, Parser};

use super::{Variant, names};
use crate::excerpt;
use draft::Draft;

const MOST_SECTIONS: usize = 2_000;

/// The games of a file. One that Twofold cannot play spoils no other.
///
/// ```
/// use twofold_rules::VariantFile;
///
/// let text = "[zebras:symchess]\ncustomPiece1 = u:Z\n[bombs:chess]\nblastOnCapture = true";
/// let file = VariantFile::read("mine.ini", text.as_bytes())?;
/// assert_eq!(file.variants().next().unwrap().unicorn(), "Z".parse()?);
/// assert!(file.refusals().next().unwrap().contains("line 4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct VariantFile {
    pub(super) sections: Vec<Section>,
}

#[derive(Clone, Debug)]
pub(super) struct Section {
    pub name: String,
    /// Or why there is none, with the place.
    pub game: Result<Variant, String>,
}

/// Why none of a file can be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum VariantFileError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is over the limit of {} MB", VariantFile::LARGEST >> 20)]
    TooLarge,
    #[error("it is over the limit of {MOST_SECTIONS} variants")]
    TooManySections,
    #[error("line {0}: a variant must begin with a heading such as [mine:symchess], not \"{1}\"")]
    NoHeading(usize, String),
}

/// What is wrong with a section.
#[derive(Clone)]
struct Fault {
    line: usize,
    cause: String,
}

struct Property<'a> {
    line: usize,
    key: &'a str,
    value: Option<&'a str>,
}

/// A section as it is written.
struct Text<'a> {
    line: usize,
    name: String,
    parent: Option<String>,
    is_closed: bool,
    properties: Vec<Property<'a>>,
}

impl VariantFile {
    /// The most bytes that a file may have.
    pub const LARGEST: usize = 1 << 20;

    /// Reads a file from the disk.
    pub fn open(path: &Path) -> Result<Self, VariantFileError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(Self::LARGEST as u64 + 1).read_to_end(&mut bytes)?;
        Self::read(&path.display().to_string(), &bytes)
    }

    /// Reads UTF-8, or what a byte order mark names. Refusals call the file by its `title`.
    pub fn read(title: &str, bytes: &[u8]) -> Result<Self, VariantFileError> {
        if bytes.len() > Self::LARGEST {
            return Err(VariantFileError::TooLarge);
        }
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
        let mut drafts: HashMap<String, (usize, Result<Draft, Fault>)> = HashMap::new();
        let mut sections: Vec<Section> = Vec::new();
        for text in split(&text)? {
            let draft = text.draft(&drafts);
            let mut game = draft.clone().and_then(|draft| draft.build(&text.name, text.line));
            if let Some(place) = sections.iter().position(|earlier| earlier.name == text.name) {
                let earlier = sections.remove(place).game.ok();
                if game.as_ref().is_ok_and(|&game| earlier != Some(game)) {
                    let cause = format!("line {} has defined it otherwise", drafts[&text.name].0);
                    game = Err(Fault { line: text.line, cause });
                }
            }
            let game = game.map_err(|Fault { line, cause }| {
                format!("{title}, line {line}: {} cannot be played: {cause}", excerpt(&text.name))
            });
            sections.push(Section { name: text.name.clone(), game });
            drafts.entry(text.name).or_insert((text.line, draft));
        }
        Ok(Self { sections })
    }

    /// The games that Twofold can play.
    pub fn variants(&self) -> impl Iterator<Item = Variant> {
        self.sections.iter().filter_map(|section| section.game.clone().ok())
    }

    /// The game of this name or why it is refused, if the file has such a section.
    pub fn get(&self, name: &str) -> Option<Result<Variant, String>> {
        let is_named = |section: &&Section| section.name.eq_ignore_ascii_case(name.trim());
        self.sections.iter().find(is_named).map(|section| section.game.clone())
    }

    /// Why it cannot play each of the others.
    pub fn refusals(&self) -> impl Iterator<Item = &str> {
        self.sections.iter().filter_map(|section| section.game.as_ref().err().map(String::as_str))
    }

    /// Takes out the refusals that would keep a built-in game from being found by its name.
    pub fn take_clashes(&mut self) -> Vec<String> {
        let clashes = |section: &mut Section| names::built_in(&section.name).is_some();
        self.sections.extract_if(.., clashes).filter_map(|section| section.game.err()).collect()
    }
}

fn split(text: &str) -> Result<Vec<Text<'_>>, VariantFileError> {
    let mut sections: Vec<Text> = Vec::new();
    for (line, written) in (1..).zip(text.split(['\n', '\r'])) {
        let is_blank = |letter: char| letter.is_whitespace() || letter == '\u{feff}';
        let bare = written.split(['#', ';']).next().unwrap_or_default().trim_matches(is_blank);
        match Parser::new(bare).find(|item| *item != Item::SectionEnd) {
            Some(Item::Section(heading)) => sections.push(Text::new(line, heading, true)),
            Some(Item::Error(heading)) => sections.push(Text::new(line, &heading[1..], false)),
            Some(Item::Property(key, value)) => (sections.last_mut())
                .ok_or_else(|| VariantFileError::NoHeading(line, excerpt(bare)))?
                .properties
                .push(Property {
                    line,
                    key: key.trim(),
                    value: value.map(|value| value.trim().trim_matches('"')),
                }),
            _ => {}
        }
        if sections.len() > MOST_SECTIONS {
            return Err(VariantFileError::TooManySections);
        }
    }
    Ok(sections)
}

impl Text<'_> {
    fn new(line: usize, heading: &str, is_closed: bool) -> Self {
        let mut names = heading.splitn(2, ':').map(|name| name.trim().to_ascii_lowercase());
        let (name, parent) = (names.next().unwrap_or_default(), names.next());
        let parent = parent.filter(|parent| !parent.is_empty());
        Self { line, name, parent, is_closed, properties: Vec::new() }
    }

    fn draft(
        &self,
        earlier: &HashMap<String, (usize, Result<Draft, Fault>)>,
    ) -> Result<Draft, Fault> {
        let refuse = |cause: String| Fault { line: self.line, cause };
        if !self.is_closed {
            return Err(refuse("its heading does not end with \"]\"".to_owned()));
        }
        let parent = match self.parent.as_deref() {
            None => Draft::without_pieces(),
            Some(name) if earlier.contains_key(name) => earlier[name].1.clone()?,
            Some("nocastle") => Draft::of(Variant::TSC),
            Some(name) => names::built_in(name).map(Draft::of).ok_or_else(|| {
                let name = excerpt(name);
                refuse(format!("it inherits from {name}, which is neither built in nor above it"))
            })?,
        };
        parent.with(&self.properties)
    }
}
