//! Judging a changed Unicorn or Fil by the most similar leaper that an evaluation knows.

use twofold_rules::{Leap, Role, Variant};

/// The leaps of the Unicorn and the Fil.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaps(pub(crate) [Leap; 2]);

/// A changed leaper, as a multiple of a known one.
#[derive(Clone, Copy)]
pub(crate) struct Likeness {
    pub role: Role,
    pub model: Role,
    mobilities: [i32; 2],
}

impl Leaps {
    /// The inventor's.
    pub const USUAL: Self = Self([Leap::UNICORN, Leap::FIL]);

    /// Those of a game.
    pub fn of(variant: Variant) -> Self {
        Self([variant.unicorn(), variant.fil()])
    }

    fn by_role(self) -> [(Role, Leap); 2] {
        [(Role::Unicorn, self.0[0]), (Role::Fil, self.0[1])]
    }

    /// How to judge each leaper that differs from these.
    pub(crate) fn likenesses(self, wanted: Self) -> impl Iterator<Item = Likeness> {
        let changed = wanted.by_role().into_iter().filter(move |one| !self.by_role().contains(one));
        changed.map(move |(role, leap)| {
            let distance = |&(_, known): &(Role, Leap)| {
                let (one, other) = (leap.mobility(), known.mobility());
                let percent = 100 * one.max(other) / one.min(other);
                (
                    leap != known,
                    leap.is_major() != known.is_major(),
                    leap.is_colorbound() != known.is_colorbound(),
                    percent,
                )
            };
            let knight = (Role::Knight, Leap::KNIGHT);
            let (model, known) = self
                .by_role()
                .into_iter()
                .fold(knight, |best, next| std::cmp::min_by_key(best, next, distance));
            Likeness { role, model, mobilities: [leap.mobility(), known.mobility()] }
        })
    }
}

impl Likeness {
    /// A leaper's worth goes with its mobility.
    pub fn scale(self, models_value: i32) -> i32 {
        models_value * self.mobilities[0] / self.mobilities[1]
    }
}
