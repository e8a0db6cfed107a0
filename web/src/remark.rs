//! The comments at one place of a game, parted into what a person reads, draws, and never sees.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_rules::pgn::{Mark, MarkColor, MarkedComment};
use twofold_rules::pgn::{commands, without};
use twofold_rules::{Ranks, Size};

/// How XBoard begins and ends the diagram that it puts before the moves.
const DIAGRAM_RULE: &str = "--------------";

#[derive(Default)]
pub struct Remark {
    words: Vec<String>,
    marks: Vec<Mark>,
    /// An engine's score, depth and time, as XBoard and Cute Chess write them.
    score: Option<String>,
    /// Such as `[%clk 0:05:00]`, each with its name.
    commands: Vec<(String, String)>,
    diagram: Option<String>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Remark")]
pub struct RemarkView {
    words: String,
    marks: Vec<Arrow>,
    score: Option<String>,
}

/// From a square to itself it is a ring.
#[derive(Deserialize, Serialize, TS)]
pub struct Arrow {
    from: String,
    to: String,
    color: String,
}

impl Arrow {
    pub fn of(mark: Mark, size: Size) -> Self {
        let [from, to] = [mark.from, mark.to].map(|at| size.square_name(at, Ranks::FromOne));
        Self { from, to, color: mark.color.name().to_owned() }
    }
}

impl Remark {
    pub fn read(comments: &[String], size: Size) -> Self {
        let mut remark = Self::default();
        for comment in comments {
            let text = comment.trim();
            if text.starts_with(DIAGRAM_RULE)
                && text.ends_with(DIAGRAM_RULE)
                && text.contains(" to play")
            {
                remark.diagram = Some(comment.clone());
                continue;
            }
            let prose = remark.take_commands(text, size);
            let (score, words) = split_score(&prose).filter(|_| remark.score.is_none()).unzip();
            remark.score = remark.score.or(score.map(str::to_owned));
            remark.words.push(words.unwrap_or(&prose).to_owned());
        }
        remark
    }

    /// A command or score that is typed among the words takes the place of its namesakes.
    pub fn with_words(mut self, text: &str, size: Size) -> Self {
        let typed: Vec<&str> = commands(text).map(|command| command.name).collect();
        self.commands.retain(|(name, _)| !typed.contains(&&**name));
        self.score = self.score.filter(|_| split_score(text.trim_start()).is_none());
        self.words = vec![self.take_commands(text, size)];
        self
    }

    /// Each part is a comment of its own, so that two tabs can change one each.
    pub fn into_comments(self, size: Size) -> Vec<String> {
        let commands: Vec<String> = self.commands.into_iter().map(|(_, text)| text).collect();
        let marks =
            MarkedComment { prose: String::new(), marks: self.marks }.join(size, Ranks::FromOne);
        let hidden = self.diagram.into_iter().chain(self.score).chain([commands.join(" "), marks]);
        hidden.chain(self.words).filter(|comment| !comment.is_empty()).collect()
    }

    pub fn view(self, size: Size) -> RemarkView {
        let words: Vec<String> = self.words.into_iter().filter(|text| !text.is_empty()).collect();
        RemarkView {
            words: words.join(" "),
            marks: self.marks.into_iter().map(|mark| Arrow::of(mark, size)).collect(),
            score: self.score,
        }
    }

    /// Gives the words that are left.
    fn take_commands(&mut self, text: &str, size: Size) -> String {
        let MarkedComment { prose, marks } = MarkedComment::split(text, size, Ranks::FromOne);
        for mark in marks {
            self.marks.retain(|old| (old.from, old.to) != (mark.from, mark.to));
            self.marks.push(mark);
        }
        let found: Vec<_> = commands(&prose).map(|command| (command.name, command.place)).collect();
        let texts = found.iter().map(|(name, place)| ((*name).into(), prose[place.clone()].into()));
        self.commands.extend(texts);
        without(&prose, found.into_iter().map(|(_, place)| place).collect())
    }
}

/// What a person reads of a comment.
pub fn words_of(comment: &str) -> String {
    let text = without(comment, commands(comment).map(|command| command.place).collect());
    split_score(&text).map_or(&*text, |(_, words)| words).to_owned()
}

/// The comments with another drawing, and otherwise as they are.
pub fn redrawn(comments: &[String], arrows: &[Arrow], size: Size) -> Vec<String> {
    let mark = |arrow: &Arrow| {
        let [from, to] =
            [&arrow.from, &arrow.to].map(|name| size.parse_square(name, Ranks::FromOne));
        let color = MarkColor::ALL.into_iter().find(|color| color.name() == arrow.color)?;
        Some(Mark { color, from: from?, to: to? })
    };
    let drawing =
        MarkedComment { prose: String::new(), marks: arrows.iter().filter_map(mark).collect() };
    let prose = comments.iter().map(|text| MarkedComment::split(text, size, Ranks::FromOne).prose);
    prose.chain([drawing.join(size, Ranks::FromOne)]).filter(|text| !text.is_empty()).collect()
}

/// Parts `+0.18/6 0.2` or `-M5/9 1.1s, Black mates` into the figures and any words after them.
fn split_score(text: &str) -> Option<(&str, &str)> {
    let is_number = |text: &str| {
        text.starts_with(|first: char| first.is_ascii_digit())
            && text.chars().all(|letter| letter.is_ascii_digit() || ".:".contains(letter))
    };
    let mut words = text.split(' ').map(|word| word.trim_end_matches(','));
    let first = words.next()?;
    let (score, depth) = first.trim_start_matches(['+', '-']).split_once('/')?;
    let is_pawns = score.split_once('.').is_some_and(|(_, hundredths)| hundredths.len() == 2);
    let is_score = score.strip_prefix('M').map_or(is_pawns && is_number(score), is_number);
    let time = words.next().filter(|time| {
        is_number(time.trim_end_matches('s')) && text[first.len()..].starts_with(' ')
    });
    let (figures, rest) = text.split_at(first.len() + time.map_or(0, |time| time.len() + 1));
    (is_score && is_number(depth)).then(|| (figures, rest.trim_start_matches([',', ' '])))
}
