//! Playing below full strength, as people do. A weaker player thinks less, fails to see moves
//! (`visibility`), and misjudges those that they see (`habits`). `handicap` puts that into a search.

mod habits;
mod handicap;
mod visibility;

pub(crate) use handicap::{Handicap, Vantage};

use std::ops::RangeInclusive;

use twofold_rules::Size;

/// How well the engine plays: at a rating, or at full strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Skill(Option<u16>);

const LOWEST_ELO: u16 = 800;
const ELO_PER_LEVEL: u16 = 90;
const TOP_LEVEL: u8 = 20;

/// What a player of some rating can do.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Ability {
    /// The search ends with the iteration that passes this many nodes, on the 8x8 board. Unlike
    /// time, that is the same on any machine.
    nodes: f32,
    /// The obscurity of a move that is seen half the time.
    sight: f32,
    /// The standard deviation of the misjudgement of a move, in centipawns.
    misjudgement: f32,
}

/// By rising rating; those between are interpolated. Those at 1400, 1800 and 2200 match
/// Stockfish 15.1. When the network changes, measure them again with `make ladder`.
const ABILITIES: [(u16, Ability); 9] = [
    // Level 0 on its worst day.
    (650, Ability { nodes: 1.0, sight: 1.5, misjudgement: 250.0 }),
    (800, Ability { nodes: 1.0, sight: 2.4, misjudgement: 170.0 }),
    (980, Ability { nodes: 45.0, sight: 4.0, misjudgement: 90.0 }),
    (1180, Ability { nodes: 150.0, sight: 5.7, misjudgement: 74.0 }),
    (1400, Ability { nodes: 500.0, sight: 7.6, misjudgement: 54.0 }),
    (1800, Ability { nodes: 2_150.0, sight: 11.8, misjudgement: 28.0 }),
    (2000, Ability { nodes: 4_600.0, sight: 18.0, misjudgement: 17.0 }),
    (2200, Ability { nodes: 16_000.0, sight: 32.0, misjudgement: 5.0 }),
    (2510, Ability { nodes: 60_000.0, sight: 50.0, misjudgement: 2.0 }),
];

/// The large board has twice the moves to search.
const TEN_BREADTH: f32 = 2.0;
/// The better player wins more often on it, so its levels climb only this far up the table.
const TEN_CLIMB: f32 = 0.9;

impl Skill {
    /// No handicap.
    pub const FULL: Self = Self(None);
    /// The ratings of the levels below the top.
    pub const ELO: RangeInclusive<u16> =
        LOWEST_ELO..=LOWEST_ELO + (TOP_LEVEL as u16 - 1) * ELO_PER_LEVEL;

    /// The skill of a level from 0 to 20.
    pub fn new(level: u8) -> Option<Self> {
        match level {
            TOP_LEVEL => Some(Self::FULL),
            _ => Self::from_elo(LOWEST_ELO + u16::from(level) * ELO_PER_LEVEL),
        }
    }

    /// The skill of a rating within [`Skill::ELO`].
    pub fn from_elo(elo: u16) -> Option<Self> {
        Self::ELO.contains(&elo).then_some(Self(Some(elo)))
    }

    /// The nearest level.
    pub fn level(self) -> u8 {
        self.0
            .map_or(TOP_LEVEL, |elo| ((elo - LOWEST_ELO + ELO_PER_LEVEL / 2) / ELO_PER_LEVEL) as u8)
    }

    /// Its rating. Full strength has none, since it depends on the machine and the time.
    pub fn elo(self) -> Option<u16> {
        self.0
    }

    /// `form` is in rating points above the usual.
    fn ability(self, size: Size, form: i16) -> Option<Ability> {
        let (breadth, climb) =
            if size == Size::Ten { (TEN_BREADTH, TEN_CLIMB) } else { (1.0, 1.0) };
        let today = self.0?.saturating_add_signed(form).min(*Self::ELO.end());
        let elo = LOWEST_ELO
            .saturating_add_signed((climb * (f32::from(today) - f32::from(LOWEST_ELO))) as i16);
        let pair = ABILITIES.windows(2).find(|pair| elo <= pair[1].0)?;
        let [(low, weaker), (high, stronger)] = [pair[0], pair[1]];
        let share = f32::from(elo.saturating_sub(low)) / f32::from(high - low);
        let geometric = |from: f32, to: f32| from * (to / from).powf(share);
        Some(Ability {
            nodes: breadth * geometric(weaker.nodes, stronger.nodes),
            sight: weaker.sight + share * (stronger.sight - weaker.sight),
            misjudgement: geometric(weaker.misjudgement, stronger.misjudgement),
        })
    }
}
