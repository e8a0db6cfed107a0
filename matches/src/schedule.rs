//! Who plays whom in each game, and which games a shard plays.
//!
//! In a round every pairing plays one opening twice, with colours swapped. Games are numbered
//! round by round, so a longer match begins with the games of a shorter one.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use twofold_rules::excerpt;

use crate::MatchError;

/// One of several parts of a match, written `I/N` with I from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The only part of an undivided match.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Which part this is, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many parts there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Shards take whole rounds, so that a pair is played on one machine.
    fn takes(self, round: u64) -> bool {
        round % u64::from(self.count) == u64::from(self.number - 1)
    }
}

impl FromStr for Shard {
    type Err = MatchError;

    fn from_str(text: &str) -> Result<Self, MatchError> {
        let numbers = text.split_once('/').map(|(number, count)| (number.parse(), count.parse()));
        match numbers {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(MatchError::Setting(format!(
                "\"{}\" is no shard: write I/N with I from 1 to N",
                excerpt(text)
            ))),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = MatchError;

    fn try_from(text: String) -> Result<Self, MatchError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

/// One game's place in the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScheduledGame {
    pub game: u64,
    pub round: u64,
    pub pairing: usize,
    /// Whether this is the pair's second game, in which the pairing's first engine has Black.
    pub is_reversed: bool,
    /// The engines with White and with Black.
    pub engines: [usize; 2],
}

impl ScheduledGame {
    /// Whether this is one of its pairing's first `games`.
    pub fn is_among(self, games: u32) -> bool {
        2 * self.round + u64::from(self.is_reversed) < u64::from(games)
    }
}

#[derive(Clone)]
pub(crate) struct Schedule {
    pub pairings: Vec<[usize; 2]>,
}

impl Schedule {
    /// For two engines or more. In a gauntlet the first plays each of the others.
    pub fn new(engines: usize, is_gauntlet: bool) -> Self {
        let firsts = 0..if is_gauntlet { 1 } else { engines };
        let meetings = |first| (first + 1..engines).map(move |second| [first, second]);
        Self { pairings: firsts.flat_map(meetings).collect() }
    }

    pub fn scheduled(&self, game: u64) -> ScheduledGame {
        let (pair, is_reversed) = (game / 2, game % 2 == 1);
        let pairings = self.pairings.len() as u64;
        let pairing = (pair % pairings) as usize;
        let [first, second] = self.pairings[pairing];
        let engines = if is_reversed { [second, first] } else { [first, second] };
        ScheduledGame { game, round: pair / pairings, pairing, is_reversed, engines }
    }

    /// A shard's games, in order, when each pairing plays `games`.
    pub fn games_of(&self, games: u32, shard: Shard) -> impl Iterator<Item = ScheduledGame> + Send {
        let per_round = 2 * self.pairings.len() as u64;
        (0..u64::from(games.div_ceil(2)))
            .filter(move |&round| shard.takes(round))
            .flat_map(move |round| round * per_round..(round + 1) * per_round)
            .map(|game| self.scheduled(game))
            .filter(move |scheduled| scheduled.is_among(games))
    }

    /// How many games [`Self::games_of`] gives.
    pub fn length(&self, games: u32, shard: Shard) -> u64 {
        let whole_rounds = u64::from(games / 2);
        let own_rounds =
            whole_rounds.saturating_sub(u64::from(shard.number - 1)).div_ceil(shard.count.into());
        let odd_game = u64::from(games % 2 == 1 && shard.takes(whole_rounds));
        (2 * own_rounds + odd_game) * self.pairings.len() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_swap_colours() {
        let engines = |schedule: Schedule| -> Vec<_> {
            schedule.games_of(2, Shard::WHOLE).map(|scheduled| scheduled.engines).collect()
        };
        assert_eq!(engines(Schedule::new(3, true)), [[0, 1], [1, 0], [0, 2], [2, 0]]);
        assert_eq!(engines(Schedule::new(3, false))[4..], [[1, 2], [2, 1]]);
    }

    #[test]
    fn shards_share_out_every_game_once() {
        let schedule = Schedule::new(3, false);
        for (games, count) in (1..12).flat_map(|games| (1..8).map(move |count| (games, count))) {
            let mut played = Vec::new();
            for shard in (1..=count).map(|number| Shard { number, count }) {
                let own: Vec<_> = schedule.games_of(games, shard).collect();
                assert_eq!(own.len() as u64, schedule.length(games, shard));
                played.extend(own);
            }
            played.sort_by_key(|scheduled| scheduled.game);
            assert_eq!(played.len() as u32, 3 * games);
            assert!(played.into_iter().eq(schedule.games_of(games, Shard::WHOLE)));
        }
        for text in ["0/2", "3/2", "1/0", "1", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
