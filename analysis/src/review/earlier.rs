//! Telling what an earlier review wrote from what a person did, and taking it out.
//!
//! The command `[%twofold]` stands before each of our sentences, and holds the move's sign if we
//! gave it. In a variation of ours it holds the number of plies, so a line that a person has
//! lengthened is theirs. Other programs may have joined our comments to others.

use std::ops::Range;

use twofold_rules::pgn::{Line, Ply, Record};

use crate::Judgement;

const MARKER: &str = "twofold";
const EVALUATION: &str = "eval";

pub(super) fn marker(argument: &str) -> String {
    format!("[%{}]", format!("{MARKER} {argument}").trim_end())
}

pub(crate) fn without_review(record: &Record) -> Record {
    let mut record = record.clone();
    remove(&mut record, usize::MAX);
    record
}

/// Clears the summary and the first so many plies of the main line.
pub(super) fn remove(record: &mut Record, plies: usize) {
    let has_markers = !remove_commands(&mut record.main_line.introduction, MARKER).is_empty();
    let is_ours = record.tags.get("Annotator").is_some_and(|name| name.starts_with("Twofold "));
    for ply in record.main_line.plies.iter_mut().take(plies) {
        if is_ours && !has_markers {
            remove_unmarked(ply);
        }
        remove_commands(&mut ply.comments, EVALUATION);
        for sign in remove_commands(&mut ply.comments, MARKER) {
            let given = Judgement::ALL.into_iter().find(|judgement| judgement.sign() == sign);
            ply.glyphs.retain(|&glyph| Some(glyph) != given.map(Judgement::glyph));
        }
        remove_variations(ply, |line, mut comments| {
            remove_commands(&mut comments, EVALUATION);
            remove_commands(&mut comments, MARKER) == [line.plies.len().to_string()]
                && comments.is_empty()
        });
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

/// Takes each `[%name argument]` out, a marker with its sentence, and gives the arguments.
fn remove_commands(comments: &mut Vec<String>, name: &str) -> Vec<String> {
    let mut arguments = Vec::new();
    comments.retain_mut(|comment| {
        let known = arguments.len();
        while let Some((mut place, argument)) = find_command(comment, name) {
            if name == MARKER {
                place.end += sentence_length(&comment[place.end..]);
            }
            let rest = [comment[..place.start].trim(), comment[place.end..].trim()].join(" ");
            *comment = rest.trim().to_owned();
            arguments.push(argument);
        }
        arguments.len() == known || !comment.is_empty()
    });
    arguments
}

fn find_command(comment: &str, name: &str) -> Option<(Range<usize>, String)> {
    comment.match_indices(&format!("[%{name}")).find_map(|(start, opening)| {
        let (argument, _) = comment[start + opening.len()..].split_once(']')?;
        let is_whole_name = argument.chars().next().is_none_or(char::is_whitespace);
        let end = start + opening.len() + argument.len() + 1;
        is_whole_name.then(|| (start..end, argument.trim().to_owned()))
    })
}

/// The length of our sentence at the start of a text, if it is still there.
fn sentence_length(text: &str) -> usize {
    let heading = text.trim_start().split_once(':').map_or("", |(heading, _)| heading);
    let is_ours = ["White", "Black", "Turning points"].contains(&heading)
        || Judgement::ALL.iter().any(|judgement| judgement.title() == heading);
    let mut ends = text.match_indices('.').map(|(place, _)| place + 1);
    let end = ends.find(|&end| text[end..].chars().next().is_none_or(char::is_whitespace));
    end.filter(|_| is_ours).unwrap_or(0)
}
