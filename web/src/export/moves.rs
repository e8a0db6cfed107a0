//! The page's list of moves. Each is a button that carries the board after it.

use twofold_analysis::{
    Drawing, Explanation, Judgement, Review, ReviewedMove, WhiteScore, without_review,
};
use twofold_drawing::Element;
use twofold_rules::pgn::{
    Line, Mark, MarkColor, MarkedComment, Ply, Record, glyph_sign, move_number,
};
use twofold_rules::{AnyPosition, Color, Move, Ranks, Size};

use super::part;
use crate::remark::words_of;
use crate::view::Diagram;

pub(super) fn list(record: &Record, review: &Review, ranks: Ranks) -> Element {
    let (writer, line) = (Writer { ranks }, without_review(record).main_line);
    let start =
        scored(board(&record.start).text("Start"), review.start_score, review.start_expectation);
    let mut rows =
        vec![marked(start.set("data-name", "Start"), record.start.size(), &line.introduction)];
    rows.extend(comments(&line.introduction));
    let mut position = record.start.clone();
    for (index, ply) in line.plies.iter().enumerate() {
        rows.extend(writer.main_move(&position, ply, review.moves.get(index)));
        position = position.after(ply.chosen);
    }
    rows.extend(comments(&line.afterword));
    let ending = record.game().outcome().map_or_else(String::new, |outcome| format!("{outcome}, "));
    rows.push(part("p", "ending").text(format!("{ending}{}", record.result)));
    part("section", "line").set("id", "moves").set("aria-label", "Moves").children(rows)
}

struct Writer {
    ranks: Ranks,
}

impl Writer {
    /// A move of the game, followed by all that is said about it.
    fn main_move(
        &self,
        position: &AnyPosition,
        ply: &Ply,
        reviewed: Option<&ReviewedMove>,
    ) -> Vec<Element> {
        let sign = signs(ply, reviewed.and_then(ReviewedMove::glyph));
        let button = self.button(position, ply.chosen, &sign, true);
        let mut button =
            marked(button, position.size(), said_of(ply)).set("data-side", position.turn());
        let mut note = None;
        if let Some(reviewed) = reviewed {
            button = scored(button, reviewed.score, reviewed.expectation);
            if let Some((title, sentence)) = reviewed.remark(self.ranks) {
                let words = format!("{title}. {sentence}");
                let unblamed = if reviewed.praise.is_some() { "good" } else { "forced" };
                let kind = reviewed.judgement.map_or(unblamed, Judgement::name);
                button = button.set("data-verdict", kind).set("data-words", &words);
                note =
                    Some(part("div", &format!("note {kind}")).child(Element::new("p").text(words)));
            }
            if let Some(why) = reviewed.harm() {
                button = button.set("data-review", first_sight(why));
                note = note.map(|note| note.children(self.lines(reviewed, why)));
            }
        }
        [button].into_iter().chain(note).chain(self.remarks(position, ply)).collect()
    }

    /// The better line and the punishment.
    fn lines(&self, reviewed: &ReviewedMove, why: &Explanation) -> impl Iterator<Item = Element> {
        let (position, name) = (&reviewed.position, format!("Better ({})", reviewed.best_score()));
        let line = |moves: &[Move], is_missed: bool| {
            let mut line = Line::from_moves(moves);
            if let Some(Drawing { plies: plies @ 1.., marks, .. }) =
                why.drawing.as_ref().filter(|drawing| drawing.is_missed == is_missed)
            {
                let drawn = MarkedComment { prose: String::new(), marks: marks.clone() };
                line.plies[plies - 1].comments.push(drawn.join(position.size(), Ranks::FromOne));
            }
            line
        };
        let better = self.side_line(&name, position, &line(&why.better, true));
        let after = position.after(reviewed.played);
        let punishment = self.side_line("Best reply", &after, &line(&why.punishment, false));
        better.into_iter().chain(punishment.map(|line| line.set("data-follows", true)))
    }

    /// A person's comments and variations.
    fn remarks(&self, position: &AnyPosition, ply: &Ply) -> Vec<Element> {
        let variations =
            ply.variations.iter().filter_map(|line| self.side_line("", position, line));
        comments(&ply.comments).chain(variations).collect()
    }

    fn side_line(&self, name: &str, start: &AnyPosition, line: &Line) -> Option<Element> {
        let mut parts: Vec<_> =
            (!name.is_empty()).then(|| Element::new("b").text(name)).into_iter().collect();
        parts.extend(comments(&line.introduction));
        let (mut position, mut is_interrupted) = (start.clone(), true);
        let mut introduction = &line.introduction[..];
        for ply in &line.plies {
            let is_numbered = is_interrupted || position.turn() == Color::White;
            let button = self.button(&position, ply.chosen, &signs(ply, None), is_numbered);
            let said = std::mem::take(&mut introduction).iter().chain(said_of(ply));
            parts.push(marked(button, position.size(), said));
            let remarks = self.remarks(&position, ply);
            is_interrupted = !remarks.is_empty();
            parts.extend(remarks);
            position = position.after(ply.chosen);
        }
        parts.extend(comments(&line.afterword));
        (!line.plies.is_empty()).then(|| part("div", "line").children(parts))
    }

    fn button(
        &self,
        position: &AnyPosition,
        played: Move,
        sign: &str,
        is_numbered: bool,
    ) -> Element {
        let (number, name) = (move_number(position), position.san(played, self.ranks) + sign);
        let mut button =
            board(&position.after(played)).set("data-name", format!("{number} {name}"));
        if played != Move::NULL {
            button = button.set("data-move", squares(played));
        }
        button.children(is_numbered.then(|| Element::new("span").text(number))).text(name)
    }
}

fn board(position: &AnyPosition) -> Element {
    let button = part("button", "move").set("data-board", Diagram::of(position).board);
    match position.in_check() {
        true => button.set("data-check", position.king(position.turn()).index()),
        false => button,
    }
}

fn scored(button: Element, score: WhiteScore, expectation: f64) -> Element {
    // The move's name already says that it mates.
    let is_over = matches!(score, WhiteScore::Mate { moves: 0, .. });
    let text = if is_over { String::new() } else { score.to_string() };
    button
        .child(Element::new("small").text(&text))
        .set("data-score", text)
        .set("data-share", format!("{expectation:.3}"))
}

fn squares(played: Move) -> String {
    format!("{} {}", played.from().index(), played.to().index())
}

/// What follows a move's name: the review's sign or else the author's, and the other glyphs.
fn signs(ply: &Ply, given: Option<u8>) -> String {
    let (own, others): (Vec<u8>, Vec<u8>) =
        ply.glyphs.iter().filter(|&&glyph| glyph != 0).partition(|glyph| (1..=6).contains(*glyph));
    let first = given.or(own.first().copied());
    let sign = |glyph| glyph_sign(glyph).map_or_else(|| format!("${glyph}"), str::to_owned);
    let others = others.into_iter().map(|glyph| format!(" {}", sign(glyph)));
    first.map(sign).into_iter().chain(others).collect()
}

/// The comments about the position after a move. Those after its variations come back to it.
fn said_of(ply: &Ply) -> impl Iterator<Item = &String> {
    ply.comments.iter().chain(ply.variations.iter().flat_map(|line| &line.afterword))
}

/// Adds the arrows and squares that these comments draw.
fn marked<'a>(
    button: Element,
    size: Size,
    comments: impl IntoIterator<Item = &'a String>,
) -> Element {
    let drawn = |comment: &String| MarkedComment::split(comment, size, Ranks::FromOne).marks;
    let marks: Vec<Mark> = comments.into_iter().flat_map(drawn).collect();
    if marks.is_empty() { button } else { button.set("data-marks", marks_text(&marks)) }
}

/// The better move, the reply, and the motif if it is near enough to be seen from here.
fn first_sight(why: &Explanation) -> String {
    let arrow = |line: &[Move], color| {
        line.first().map(|first| Mark { color, from: first.from(), to: first.to() })
    };
    let arrows = [arrow(&why.better, MarkColor::Green), arrow(&why.punishment, MarkColor::Red)];
    let near = why.drawing.iter().filter(|drawing| drawing.plies <= 1);
    let motif = near.flat_map(|drawing| drawing.marks.iter().copied());
    marks_text(&arrows.into_iter().flatten().chain(motif).collect::<Vec<_>>())
}

fn marks_text(marks: &[Mark]) -> String {
    let text = |Mark { color, from, to }: &Mark| {
        format!("{} {} {}", color.name(), from.index(), to.index())
    };
    marks.iter().map(text).collect::<Vec<_>>().join(",")
}

fn comments(comments: &[String]) -> impl Iterator<Item = Element> {
    let words = comments.iter().map(|comment| words_of(comment));
    words.filter(|text| !text.is_empty()).map(|text| part("p", "comment").text(text))
}
