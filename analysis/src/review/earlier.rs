//! Telling what an earlier review wrote from what a person did, and taking it out. Other programs
//! may have joined our comments to others.

use std::collections::HashSet;
use std::ops::Range;

use twofold_rules::pgn::{Line, Ply, Record};
use twofold_rules::pgn::{commands, glyph_sign, renumbered_words, without};
use twofold_rules::{Ranks, Size};

use super::marker::{Marker, sentence_checksum};
use super::{lichess, stored_wording};
use crate::Judgement;

/// No sentence of ours is longer, so a long comment takes little time.
const LONGEST_SENTENCE: usize = 400;

/// A game without what an earlier review has written into it.
pub fn without_review(record: &Record) -> Record {
    let mut record = record.clone();
    remove(&mut record, usize::MAX);
    record
}

/// Clears the summary and the first so many plies of the main line.
pub(super) fn remove(record: &mut Record, plies: usize) {
    let has_markers = !remove_marked(&mut record.main_line.introduction).is_empty();
    let is_ours = record.tags.get("Annotator").is_some_and(|name| name.starts_with("Twofold "));
    let is_lichess = record.tags.get("Annotator").is_some_and(|name| name == "lichess.org");
    for ply in record.main_line.plies.iter_mut().take(plies) {
        if is_ours && !has_markers {
            remove_unmarked(ply);
        }
        if is_lichess || ply.comments.iter().any(|comment| comment.contains("[%eval ")) {
            remove_lichess_verdict(ply);
        }
        remove_scores(&mut ply.comments);
        for marker in remove_marked(&mut ply.comments) {
            ply.glyphs.retain(|&glyph| glyph > 6 || glyph_sign(glyph) != Some(&marker.subject));
        }
        remove_variations(ply, |line, mut comments| {
            let moves: Vec<_> = line.plies.iter().map(|ply| ply.chosen).collect();
            remove_scores(&mut comments);
            matches!(&remove_marked(&mut comments)[..], [marker] if marker.is_for_line(&moves))
                && comments.is_empty()
        });
    }
}

fn remove_lichess_verdict(ply: &mut Ply) {
    if ply.comments.iter().any(|comment| lichess::verdict_in(comment).is_some()) {
        cut(&mut ply.comments, |comment| Vec::from_iter(lichess::verdict_in(comment)));
        ply.glyphs.retain(|glyph| !lichess::GLYPHS.contains(glyph));
    }
}

/// Version 0.1.0 wrote no markers. Its lines have at most eight plies and a score with a depth, and
/// a sign is its own if those scores would have made it give that one.
fn remove_unmarked(ply: &mut Ply) {
    let mut best = None;
    remove_variations(ply, |line, comments| {
        let score = unmarked_expectation(&comments)
            .filter(|_| comments.len() == 1 && line.plies.len() <= 8);
        best = best.or(score);
        score.is_some()
    });
    let Some((best, played)) = best.zip(unmarked_expectation(&ply.comments)) else { return };
    let mut limits = Judgement::ALL.into_iter().zip([0.06, 0.12, 0.20]).rev();
    let given = limits.find(|&(_, least)| (best - played).abs() >= least);
    ply.glyphs.retain(|&glyph| Some(glyph) != given.map(|(judgement, _)| judgement.glyph()));
}

/// White's expectation as version 0.1.0 reckoned it, from a comment such as `[%eval -0.16,12]`.
fn unmarked_expectation(comments: &[String]) -> Option<f64> {
    let (score, _depth) =
        comments.first()?.strip_prefix("[%eval ")?.strip_suffix(']')?.split_once(',')?;
    Some(match score.strip_prefix('#') {
        Some(moves) => f64::from(!moves.starts_with('-')),
        None => 1.0 / (1.0 + 10_f64.powf(-score.parse::<f64>().ok()? / 6.0)),
    })
}

/// `is_ours` is asked about each line that has only moves, and comments on the first of them.
fn remove_variations(ply: &mut Ply, mut is_ours: impl FnMut(&Line, Vec<String>) -> bool) {
    ply.variations.retain(|line| {
        let moves: Vec<_> = line.plies.iter().map(|ply| ply.chosen).collect();
        let mut bare = line.clone();
        let comments = bare.plies.first_mut().map(|first| std::mem::take(&mut first.comments));
        bare != Line::from_moves(&moves)
            || !comments.is_some_and(|comments| is_ours(line, comments))
    });
}

fn remove_scores(comments: &mut Vec<String>) {
    cut(comments, |comment| {
        let scores = commands(comment).filter(|command| command.name == "eval");
        scores.map(|command| command.place).collect()
    });
}

/// Takes out the markers, which it gives, and the sentences that are still as we wrote them.
fn remove_marked(comments: &mut Vec<String>) -> Vec<Marker> {
    let markers: Vec<Marker> = comments.iter().flat_map(|text| Marker::all_in(text)).collect();
    let mut checksums: HashSet<u32> =
        markers.iter().flat_map(|marker| marker.checksums.clone()).collect();
    let has_checksums = !checksums.is_empty();
    cut(comments, |comment| {
        let mut places = Vec::new();
        for marker in Marker::all_in(comment) {
            let is_ours = |place: &Range<usize>| {
                !has_checksums && stored_wording::is_ours(&comment[place.clone()], &marker.subject)
            };
            places.extend(sentence_at(comment, marker.place.end).filter(is_ours));
            places.push(marker.place);
        }
        // An editor that hides the marker may have moved it away from its sentence, whose squares
        // are then still numbered as in the file.
        for (start, _) in comment.match_indices(char::is_uppercase) {
            if !checksums.is_empty()
                && let Some(place) = sentence_at(comment, start)
                && [Ranks::FromOne, Ranks::FromZero].into_iter().any(|ranks| {
                    let sentence =
                        renumbered_words(&comment[place.clone()], Size::Ten, ranks, Ranks::FromOne);
                    checksums.remove(&sentence_checksum(&sentence))
                })
            {
                places.push(place);
            }
        }
        places
    });
    markers
}

/// Cuts the chosen places out of each comment. One that has nothing else goes.
fn cut(comments: &mut Vec<String>, mut choose: impl FnMut(&str) -> Vec<Range<usize>>) {
    comments.retain_mut(|comment| {
        let places = choose(comment);
        if places.is_empty() {
            return true;
        }
        *comment = without(comment, places);
        !comment.is_empty()
    });
}

/// From a place to the next full stop that is no decimal point and begins no ellipsis.
fn sentence_at(text: &str, start: usize) -> Option<Range<usize>> {
    let letters = text[start..].char_indices().take(LONGEST_SENTENCE);
    let mut ends = letters.filter(|&(_, letter)| letter == '.').map(|(place, _)| start + place + 1);
    let end = ends.find(|&end| !text[end..].starts_with(|next| matches!(next, '0'..='9' | '.')))?;
    Some(start..end)
}

#[cfg(test)]
mod tests {
    use twofold_rules::pgn::{Defaults, Reader};

    use super::super::marker::{line_marker, marked_sentences};
    use super::*;

    fn read(pgn: &str) -> Record {
        Reader::new(pgn.as_bytes(), Defaults::default()).next().unwrap().unwrap().record
    }

    fn left_of(pgn: &str) -> String {
        let pgn = without_review(&read(pgn)).to_pgn(Ranks::FromOne);
        pgn.split_once("\n\n").unwrap().1.trim().to_owned()
    }

    #[test]
    fn only_the_very_words_of_a_review_are_removed() {
        let ours = "Mistake: Loses a rook.";
        let comment = marked_sentences("?", &[ours.to_owned()]).join(" ");
        let edited =
            |words: &str| left_of(&format!("1. e4? {{{}}} *", comment.replace(ours, words)));
        for theirs in
            ["Mistake: I forgot f7.", "Mistake: Loses a queen.", "Mistake: Loses a rook, alas."]
        {
            assert_eq!(edited(theirs), format!("1. e4 {{{theirs}}} *"));
        }
        assert_eq!(edited("Mistake: Loses\na rook."), "1. e4 *");
        assert_eq!(edited("Oh. Mistake: Loses a rook. Why?"), "1. e4 {Oh. Why?} *");
    }

    #[test]
    fn a_marker_with_no_checksum_claims_only_our_wording() {
        let left = |words| left_of(&format!("1. e4? {{[%twofold ?] {words}}} *"));
        assert_eq!(left("Mistake: Changes the score from +0.10 to -2.00. Hm."), "1. e4 {Hm.} *");
        assert_eq!(left("Mistake: I forgot f7."), "1. e4 {Mistake: I forgot f7.} *");
    }

    #[test]
    fn a_line_with_another_move_is_a_persons() {
        let marker = line_marker(read("1. d4 d5").game().moves());
        assert_eq!(left_of(&format!("1. e4 (1. d4 {{{marker}}} d5) *")), "1. e4 *");
        assert!(left_of(&format!("1. e4 (1. d4 {{{marker}}} f5) *")).ends_with("f5) *"));
    }
}
