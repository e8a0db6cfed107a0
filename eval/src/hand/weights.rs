//! The weights of the hand evaluation, and their text file.
//!
//! The first line is `twofold-weights 1 WIDTH`, with the board's width. Then each term's name is
//! followed by its `middlegame,endgame` pairs. A term that is left out weighs nothing.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use twofold_rules::{Role, Size, excerpt};

use super::Term;
use super::terms::WEIGHT_COUNT;

const MAGIC_AND_VERSION: &str = "twofold-weights 1";

/// A middlegame and an endgame weight for each feature of one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    size: Size,
    values: [[i32; 2]; WEIGHT_COUNT],
}

/// Why a text does not hold weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct WeightsError {
    line: usize,
    cause: String,
}

impl Weights {
    /// The weights that ship with the engine.
    pub fn built_in(size: Size) -> Arc<Self> {
        const TEXTS: [&str; 2] =
            [include_str!("../../weights/eight.txt"), include_str!("../../weights/ten.txt")];
        static PARSED: [OnceLock<Arc<Weights>>; 2] = [const { OnceLock::new() }; 2];
        let parse =
            || Arc::new(TEXTS[size as usize].parse().expect("the built-in weights are valid"));
        PARSED[size as usize].get_or_init(parse).clone()
    }

    /// Reads a file that `twofold tune` wrote.
    pub fn open(path: &Path) -> io::Result<Self> {
        // Far more than any weights need; it keeps a wrong path from filling the memory.
        const MAX_BYTES: u64 = 1 << 20;
        io::read_to_string(File::open(path)?.take(MAX_BYTES))?.parse().map_err(io::Error::other)
    }

    /// The board that they are for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every pair of weights, in the order of the terms.
    pub fn values(&self) -> &[[i32; 2]] {
        &self.values
    }

    /// The same, to change them.
    pub fn values_mut(&mut self) -> &mut [[i32; 2]] {
        &mut self.values
    }

    /// A piece's worth halfway between the middlegame and the endgame.
    pub fn piece_value(&self, role: Role) -> i32 {
        self.get(Term::Material, role.index()).iter().sum::<i32>() / 2
    }

    #[inline(always)]
    pub(super) fn get(&self, term: Term, index: usize) -> [i32; 2] {
        self.values[term.places().start + index]
    }
}

fn parse_header(line: &str) -> Option<Size> {
    let width: u8 = line
        .trim_start_matches('\u{feff}')
        .strip_prefix(MAGIC_AND_VERSION)?
        .strip_prefix(' ')?
        .trim()
        .parse()
        .ok()?;
    Size::ALL.into_iter().find(|size| size.width() == width)
}

/// Sixteen bits each, so that no sum of them overflows.
fn parse_pair(word: &str) -> Option<[i32; 2]> {
    let (middlegame, endgame) = word.split_once(',')?;
    Some([middlegame.parse::<i16>().ok()?.into(), endgame.parse::<i16>().ok()?.into()])
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let fail = |line, cause| WeightsError { line, cause };
        let size = (text.lines().next().and_then(parse_header)).ok_or_else(|| {
            fail(1, format!("expected \"{MAGIC_AND_VERSION} 8\" or \"{MAGIC_AND_VERSION} 10\""))
        })?;
        let mut weights = Self { size, values: [[0; 2]; WEIGHT_COUNT] };
        let mut words = text
            .lines()
            .zip(1..)
            .skip(1)
            .flat_map(|(text, line)| text.split_whitespace().map(move |word| (word, line)));
        while let Some((name, line)) = words.next() {
            let term = (Term::ALL.iter().find(|term| format!("{term:?}") == name))
                .ok_or_else(|| fail(line, format!("\"{}\" is not a term", excerpt(name))))?;
            for value in &mut weights.values[term.places()] {
                let (word, line) = words.next().unwrap_or(("", line));
                let expected = || {
                    format!(
                        "{name} needs {} pairs such as 12,-3; found \"{}\"",
                        term.places().len(),
                        excerpt(word)
                    )
                };
                *value = parse_pair(word).ok_or_else(|| fail(line, expected()))?;
            }
        }
        Ok(weights)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{MAGIC_AND_VERSION} {}", self.size.width())?;
        for &term in Term::ALL {
            writeln!(formatter, "{term:?}")?;
            let values = &self.values[term.places()];
            let row_length = if Term::PER_PIECE.contains(&term) {
                values.len() / Role::COUNT
            } else {
                values.len()
            };
            for row in values.chunks(row_length) {
                let pairs: Vec<_> = row
                    .iter()
                    .map(|[middlegame, endgame]| format!("{middlegame},{endgame}"))
                    .collect();
                writeln!(formatter, "  {}", pairs.join(" "))?;
            }
        }
        Ok(())
    }
}
