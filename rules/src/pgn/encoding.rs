//! Text encodings: the one that a user names, and the one that is guessed.

use std::fmt;
use std::io::{self, Chain, Cursor, Read};
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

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

/// The likeliest encoding of these lines, which are not UTF-8.
pub(super) fn guess(sample: &[u8]) -> Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    // PGN grew up in Europe. Without this hint, no-break spaces pass for Chinese.
    Encoding(detector.guess(Some(b"eu"), Utf8Detection::Deny))
}
