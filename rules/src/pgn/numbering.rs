//! How a game numbers ten ranks: finding it out, and saying it in a comment.

use super::draft::Draft;
use super::lexer::Token;
use super::replay::Replayed;
use super::spelling::Spelling;
use super::{Defaults, Notice, Record};
use crate::{AnyPosition, Ranks, Size};

/// How XBoard begins the diagram that it puts before the moves.
const XBOARD_DIAGRAM: &str = "--------------";

fn statement(ranks: Ranks) -> &'static str {
    match ranks {
        Ranks::FromZero => "Ranks are numbered from 0 to 9, as in XBoard.",
        Ranks::FromOne => "Ranks are numbered from 1 to 10.",
    }
}

/// Other programs may have broken the comment into lines.
fn stated_in(comment: &str) -> Option<Ranks> {
    let is_stated = |&ranks: &Ranks| comment.split_whitespace().eq(statement(ranks).split(' '));
    [Ranks::FromZero, Ranks::FromOne].into_iter().find(is_stated)
}

/// A comment as it is to be written, so that one on the numbering stays true.
pub(super) fn restated(comment: &str, ranks: Ranks) -> &str {
    stated_in(comment).map_or(comment, |_| statement(ranks))
}

impl Record {
    /// Gives a game on ten ranks a first comment that says how they are numbered, unless it has
    /// one. [`to_pgn`](Self::to_pgn) words it for the numbering that it writes.
    pub fn state_numbering(&mut self) {
        let comments = &mut self.main_line.introduction;
        if self.start.size() == Size::Ten && comments.iter().all(|text| stated_in(text).is_none()) {
            comments.insert(0, statement(Ranks::FromZero).to_owned());
        }
    }

    /// Takes that comment away, for a reader who sees no file.
    pub fn forget_numbering(&mut self) {
        self.main_line.introduction.retain(|text| stated_in(text).is_none());
    }
}

impl Draft {
    /// The tree of moves, in the numbering that the user, the file or the moves themselves give.
    pub fn main_line(&self, start: &AnyPosition, defaults: &Defaults) -> Replayed {
        let spelling = Spelling::of(self.move_texts(), defaults.piece_letters);
        let replay = |ranks| self.replay(start, ranks, spelling);
        let only_way = (start.size() == Size::Eight).then_some(Ranks::FromOne);
        if let Some(ranks) = only_way.or(defaults.ranks).or_else(|| self.marked_ranks()) {
            return replay(ranks);
        }
        match (replay(Ranks::FromOne), replay(Ranks::FromZero)) {
            // Variations have no say, or one slip in them would shift every move of the game.
            (Ok((line, mut notices)), Ok(zero)) => {
                notices.extend((line != zero.0).then_some(Notice::BothNumberings));
                Ok((line, notices))
            }
            (Ok(read), _) | (_, Ok(read)) => Ok(read),
            // The numbering that got further is the likelier one, and so is its error.
            (Err(one), Err(zero)) => Err(if zero.unread < one.unread { zero } else { one }),
        }
    }

    fn marked_ranks(&self) -> Option<Ranks> {
        let introduction = || {
            self.movetext.iter().map_while(|next| match &next.token {
                Token::Comment(text) => Some(text),
                _ => None,
            })
        };
        let is_xboards = self.known_tag("VariantMen").is_some()
            || introduction().next().is_some_and(|first| first.starts_with(XBOARD_DIAGRAM));
        match self.known_tag("FirstRank") {
            Some(("1", _)) => Some(Ranks::FromOne),
            Some(("0", _)) => Some(Ranks::FromZero),
            _ => introduction()
                .find_map(|text| stated_in(text))
                .or(is_xboards.then_some(Ranks::FromZero)),
        }
    }
}
