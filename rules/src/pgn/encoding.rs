//! Text encodings: the one that a user names, and the one that is guessed.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, Chain, Cursor, Read};
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::PieceLetters;
use crate::excerpt;

/// A text encoding, by any name that a browser knows: `utf-8`, `windows-1251`, `latin2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// A name that belongs to no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown encoding \"{0}\"; try one such as utf-8, windows-1250, windows-1251 or koi8-r")]
pub struct UnknownEncoding(String);

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        let found = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        found.map(Self).ok_or_else(|| UnknownEncoding(excerpt(name)))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.0.name())
    }
}

impl Encoding {
    pub(super) fn decode(self, bytes: &[u8]) -> String {
        self.0.decode_without_bom_handling(bytes).0.into_owned()
    }
}

pub(super) type Transcoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// Turns UTF-16 or the named encoding into UTF-8, and lets any other bytes through.
pub(super) fn transcode<R: Read>(
    mut input: R,
    named: Option<Encoding>,
) -> io::Result<Transcoder<R>> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    // PGN and EPD begin with ASCII, so a zero byte gives away UTF-16 that has no mark.
    let unmarked = match start[..] {
        [1..=255, 0] => Some(encoding_rs::UTF_16LE),
        [0, 1..=255] => Some(encoding_rs::UTF_16BE),
        _ => None,
    };
    Ok(DecodeReaderBytesBuilder::new()
        .encoding(named.map(|named| named.0).or(unmarked))
        .bom_override(true)
        .utf8_passthru(named.is_none())
        .build(Cursor::new(start).chain(input)))
}

/// Guesses the encoding of the lines that are not UTF-8.
pub(super) struct Guesser {
    detector: Box<EncodingDetector>,
    high_bytes: BTreeSet<u8>,
    letters: PieceLetters,
}

impl Guesser {
    pub fn new(letters: PieceLetters) -> Self {
        let detector = Box::new(EncodingDetector::new(Iso2022JpDetection::Deny));
        Self { detector, high_bytes: BTreeSet::new(), letters }
    }

    pub fn feed(&mut self, line: &[u8]) {
        self.detector.feed(line, false);
        self.detector.feed(b"\n", false);
        self.high_bytes.extend(line.iter().filter(|byte| !byte.is_ascii()));
    }

    /// PGN's standard encoding is Latin-1, and one odd letter, such as the `ø` of Tromsø, is too
    /// little to overrule it. The detector takes such an expectation as a country's domain.
    pub fn guess(&self) -> Encoding {
        let guess = |domain| Encoding(self.detector.guess(domain, Utf8Detection::Deny));
        if self.letters == PieceLetters::Russian {
            return guess(Some(b"ru"));
        }
        let (western, free) = (guess(Some(b"fr")), guess(None));
        let is_disputed = |&&byte: &&u8| western.decode(&[byte]) != free.decode(&[byte]);
        if self.high_bytes.iter().filter(is_disputed).count() > 1 { free } else { western }
    }
}
