//! Finding the flag that would have made a game readable, by trying it.

use super::draft::Draft;
use super::replay::Stop;
use super::{Defaults, Fault, Line, PieceLetters, ReadError};
use crate::{AnyPosition, Ranks, Size, TscStart, Variant};

/// A reading that gets so many tokens further is no accident, even if the game has a later fault.
const CONVINCING_GAIN: usize = 12;

impl Draft {
    /// The error of a move, which names a flag only if the moves are readable with it.
    pub fn with_advice(&self, stop: Stop, start: &AnyPosition, defaults: &Defaults) -> ReadError {
        let Stop { mut error, unread } = stop;
        let Fault::Move { reading, .. } = &mut error.fault else { return error };
        // 0 if all is read, and otherwise more the earlier it stops.
        let shortfall = |other: &Defaults| {
            let start = self.start(other, &mut Vec::new()).ok()?;
            Some(self.main_line(&start, other).map_or_else(|stop| stop.unread + 1, |_| 0))
        };
        let languages = self.other_letters(defaults).map(|other| (other, 1));
        let others = other_ranks(start, defaults).chain(other_starts(defaults));
        let helpful = languages.chain(others.map(|other| (other, CONVINCING_GAIN))).filter_map(
            |((other, advice), gain)| {
                let left =
                    shortfall(&other).filter(|&left| left == 0 || left + gain <= unread + 1)?;
                Some((left, advice))
            },
        );
        if let Some((_, advice)) = helpful.min_by_key(|&(left, _)| left) {
            *reading += &format!("; {advice}");
        }
        error
    }

    /// Whether the game is also legal, and another, if `P` is the Dutch knight and not a pawn.
    pub fn could_be_dutch(&self, start: &AnyPosition, defaults: &Defaults, read: &Line) -> bool {
        let dutch = || Defaults { piece_letters: PieceLetters::Dutch, ..defaults.clone() };
        defaults.piece_letters == PieceLetters::English
            && self.move_texts().any(|text| text.starts_with(['P', 'p']))
            && self.main_line(start, &dutch()).is_ok_and(|(line, _)| line != *read)
    }

    fn other_letters(&self, defaults: &Defaults) -> impl Iterator<Item = (Defaults, String)> {
        defaults.piece_letters.alternatives(self.move_texts()).map(|piece_letters| {
            let other = Defaults { piece_letters, ..defaults.clone() };
            (other, format!("the moves fit --piece-letters {piece_letters}"))
        })
    }
}

fn other_ranks(
    start: &AnyPosition,
    defaults: &Defaults,
) -> impl Iterator<Item = (Defaults, String)> {
    let numberings = [(Ranks::FromZero, 0), (Ranks::FromOne, 1)].into_iter();
    numberings.filter(|_| start.size() == Size::Ten).map(|(ranks, first)| {
        let other = Defaults { ranks: Some(ranks), ..defaults.clone() };
        (other, format!("the moves fit --ranks {first}"))
    })
}

fn other_starts(defaults: &Defaults) -> impl Iterator<Item = (Defaults, String)> {
    let with = |variant, start| Defaults { variant: Some(variant), start, ..defaults.clone() };
    let variants = Variant::known()
        .into_iter()
        .map(move |variant| (with(variant, None), format!("the moves fit --variant {variant}")));
    let starts = (1..).zip(TscStart::all()).map(move |(number, start)| {
        let advice = format!(
            "for what a file does not say, give --variant, --position or --ranks: \
             the moves fit --variant tsc --position {number}"
        );
        (with(Variant::TSC, Some(start.position())), advice)
    });
    variants.chain(starts)
}
