//! The command `[%twofold]`, which says what a review wrote.
//!
//! It stands before each of our sentences, and holds the move's sign if we gave it. In a variation
//! of ours it holds the number of plies. It also holds checksums, so that words or moves that a
//! person has changed are theirs. Stored reviews may have none.

use std::ops::Range;

use twofold_rules::Move;
use twofold_rules::pgn::commands;

const NAME: &str = "twofold";

/// A marker in a comment.
pub(super) struct Marker {
    pub place: Range<usize>,
    /// A sign, a number of plies, or nothing.
    pub subject: String,
    pub checksums: Vec<u32>,
}

impl Marker {
    pub fn all_in(comment: &str) -> impl Iterator<Item = Self> {
        commands(comment).filter(|command| command.name == NAME).map(|command| {
            let mut parts = command.argument.split('#').map(str::trim);
            let subject = parts.next().unwrap_or_default().to_owned();
            let checksums =
                parts.filter_map(|digits| u32::from_str_radix(digits, 16).ok()).collect();
            Self { place: command.place, subject, checksums }
        })
    }

    /// Whether it was written for a variation with just these moves.
    pub fn is_for_line(&self, moves: &[Move]) -> bool {
        self.subject == moves.len().to_string()
            && self.checksums.iter().all(|&checksum| checksum == line_checksum(moves))
    }
}

/// A comment for each sentence. Their checksums get one of their own, so that a sentence of
/// ordinary length fits one line of the file.
pub(super) fn marked_sentences(sign: &str, sentences: &[String]) -> Vec<String> {
    let checksums: Vec<u32> = sentences.iter().map(|text| sentence_checksum(text)).collect();
    let marked = sentences.iter().map(|sentence| format!("{} {sentence}", marker(sign, &[])));
    marked.chain([marker("", &checksums)]).collect()
}

pub(super) fn line_marker(moves: &[Move]) -> String {
    marker(&moves.len().to_string(), &[line_checksum(moves)])
}

fn marker(subject: &str, checksums: &[u32]) -> String {
    let checksums: String = checksums.iter().map(|checksum| format!(" #{checksum:08x}")).collect();
    format!("[%{}{checksums}]", format!("{NAME} {subject}").trim_end())
}

/// Other programs may break the sentence into lines.
pub(super) fn sentence_checksum(sentence: &str) -> u32 {
    crc32fast::hash(sentence.split_whitespace().collect::<Vec<_>>().join(" ").as_bytes())
}

fn line_checksum(moves: &[Move]) -> u32 {
    let bytes = |played: &Move| {
        let promotion = played.promotion().map_or(0, |role| role.letter() as u8);
        [played.from().index() as u8, played.to().index() as u8, promotion]
    };
    crc32fast::hash(&moves.iter().flat_map(bytes).collect::<Vec<u8>>())
}
