//! Predicts each value of a block from those of the positions in which one man stands a square
//! away. A value is coded as yes-or-no questions: is it this neighbour's, or that one's?

use twofold_rules::Size;

use super::arithmetic::Coder;
use crate::distance::Distance;

/// The ways in which the neighbours of an entry can agree with each other.
const PATTERNS: usize = 1 << 12;
/// The later questions are rarer, and make do with part of the pattern.
const SHORT_PATTERNS: usize = 1 << 8;
const GUESSES: usize = 8;
const LONGEST_UNARY: usize = 24;

const FIRST_GUESSES: usize = 0;
const LATER_GUESSES: usize = FIRST_GUESSES + 3 * PATTERNS;
const SAME_ROW: usize = LATER_GUESSES + GUESSES * SHORT_PATTERNS;
const RESULT: usize = SAME_ROW + 4;
const DIRECTION: usize = RESULT + 2 * 81;
const STEPS: usize = DIRECTION + 64;
const RAW_BITS: usize = STEPS + 2 * 64 * LONGEST_UNARY;
/// The number of chances in a model.
pub(super) const CONTEXTS: usize = RAW_BITS + 16;

/// A block that is being coded, after a margin that stands in for the neighbours of its first rows.
pub(super) struct Canvas {
    size: Size,
    /// All of them when writing; when reading, draws that the true values replace.
    values: Vec<i16>,
    /// What both sides know of each entry beforehand, and 0 for those that are not coded.
    guide: Vec<i16>,
    /// The least difference between two wins.
    step: i16,
}

impl Canvas {
    /// Distances to mate are guided by legality alone, and all of one result have one parity.
    pub fn for_dtm(size: Size, is_stored: impl Iterator<Item = bool>) -> Self {
        Self::new(size, is_stored.map(i16::from), 2)
    }

    /// Distances to zeroing are guided by those to mate, and are not coded in draws.
    pub fn for_dtz(size: Size, is_stored: impl Iterator<Item = bool>, dtm: &[Distance]) -> Self {
        Self::new(size, is_stored.zip(dtm).map(|(is_stored, dtm)| i16::from(is_stored) * dtm.0), 1)
    }

    fn new(size: Size, entries: impl Iterator<Item = i16>, step: i16) -> Self {
        let mut guide = vec![0; Self::margin(size)];
        guide.extend(entries);
        Self { size, values: vec![0; guide.len()], guide, step }
    }

    fn margin(size: Size) -> usize {
        (usize::from(size.width()) + 1) * size.area()
    }

    pub fn is_empty(&self) -> bool {
        self.guide.iter().all(|&known| known == 0)
    }

    pub fn plane(&mut self) -> &mut [Distance] {
        bytemuck::cast_slice_mut(&mut self.values[Self::margin(self.size)..])
    }

    /// Writes or reads the block. Entries that are not coded get the values of the row before.
    pub fn code(&mut self, coder: &mut impl Coder) {
        match self.size {
            Size::Eight => self.code_rows::<8>(coder),
            Size::Ten => self.code_rows::<10>(coder),
        }
    }

    fn code_rows<const WIDTH: usize>(&mut self, coder: &mut impl Coder) {
        let (area, mut history) = (WIDTH * WIDTH, 0);
        for start in (Self::margin(self.size)..self.values.len()).step_by(area) {
            let (guide, rows) = (&self.guide[start..][..area], &self.values[start - area..]);
            let pairs = guide.iter().zip(rows.iter().zip(&rows[area..]));
            let differs =
                pairs.fold(false, |any, (&known, (old, new))| any | (known != 0) & (old != new));
            let is_coded = guide.iter().fold(0, |any, known| any | known) != 0;
            if !is_coded || !coder.code(SAME_ROW + history, differs) {
                self.values.copy_within(start - area..start, start);
                history = 2 * history % 4;
                continue;
            }
            history = (2 * history + 1) % 4;
            for at in start..start + area {
                self.values[at] = match self.guide[at] {
                    0 => self.values[at - area],
                    _ => self.code_entry::<WIDTH>(coder, at),
                };
            }
        }
    }

    #[inline(always)]
    fn code_entry<const WIDTH: usize>(&self, coder: &mut impl Coder, at: usize) -> i16 {
        let (area, reach) = (WIDTH * WIDTH, WIDTH * WIDTH * WIDTH + WIDTH);
        let [values, guide] = [&self.values, &self.guide].map(|plane| &plane[at - reach..=at]);
        let (value, known) =
            (|back: usize| values[reach - back], |back: usize| guide[reach - back]);
        // The black king, or else the last man, stands one square to the west or to the south.
        let [west, south, man_west, man_south] = [1, WIDTH, area, WIDTH * area];
        let pattern = [
            value(west) == value(south),
            value(man_west) == value(west),
            value(man_west) == value(man_south),
            value(west) == value(man_west + west),
            value(south) == value(man_west + south),
            value(west) == value(man_south + west),
            value(south) == value(man_south + south),
            value(man_west) == value(south),
            known(0) == known(man_west),
            known(0) == known(west),
            known(0) == known(south),
            known(0) == known(man_south),
        ];
        let pattern = pattern.iter().rev().fold(0, |bits, &bit| 2 * bits + usize::from(bit));
        let shifted = |from: usize, by: i16| value(from).wrapping_add(by);
        let actual = value(0);
        if coder.code(FIRST_GUESSES + pattern, actual == value(man_west)) {
            return value(man_west);
        }
        let guesses: [i16; GUESSES] = [
            value(man_west),
            value(west),
            value(man_south),
            value(south),
            match self.step {
                1 => shifted(west, known(0).wrapping_sub(known(west))),
                _ => shifted(man_west, value(west).wrapping_sub(value(man_west + west))),
            },
            match self.step {
                1 => shifted(man_west, known(0).wrapping_sub(known(man_west))),
                _ => shifted(man_south, value(south).wrapping_sub(value(man_south + south))),
            },
            value(south - 1),
            value(man_south - man_west),
        ];
        for number in 1..GUESSES {
            let guess = guesses[number];
            let context = match number {
                1 | 2 => FIRST_GUESSES + number * PATTERNS + pattern,
                _ => LATER_GUESSES + number * SHORT_PATTERNS + pattern % SHORT_PATTERNS,
            };
            if !guesses[..number].contains(&guess) && coder.code(context, actual == guess) {
                return guess;
            }
        }
        self.code_surprise(coder, actual, known(0), &guesses)
    }

    /// Codes a value that no guess has hit: its result, then how far it is from a guess.
    fn code_surprise(
        &self,
        coder: &mut impl Coder,
        actual: i16,
        known: i16,
        guesses: &[i16; GUESSES],
    ) -> i16 {
        let results =
            guesses[..4].iter().fold(0, |all, guess| 3 * all + (guess.signum() + 1) as usize);
        let sign = if self.step == 1 {
            known.signum()
        } else if coder.code(RESULT + 2 * results, actual == 0) {
            return 0;
        } else if coder.code(RESULT + 2 * results + 1, actual > 0) {
            1
        } else {
            -1
        };
        let quickest = if sign > 0 { Distance::win(1) } else { Distance::MATED };
        let alike = || guesses[..4].iter().copied().filter(|guess| guess.signum() == sign);
        let base = alike().next().unwrap_or(quickest.0);
        let lean = alike().map(|guess| i32::from(guess) - i32::from(base)).sum::<i32>()
            / i32::from(self.step);
        let context = usize::from(sign > 0) * 32
            + alike().count().min(2) * 9
            + (lean.clamp(-4, 4) + 4) as usize;
        let is_above = coder.code(DIRECTION + context, actual > base);
        let (step, mut value) = (if is_above { self.step } else { -self.step }, base);
        let first = STEPS + (2 * context + usize::from(is_above)) * LONGEST_UNARY;
        for count in 0..LONGEST_UNARY {
            if !guesses.contains(&value) && coder.code(first + count, actual == value) {
                return value;
            }
            value = value.wrapping_add(step);
        }
        let plies = Distance(actual).plies();
        let bit = |place: usize| {
            u32::from(coder.code(RAW_BITS + place, plies >> place & 1 == 1)) << place
        };
        sign * Distance::win((0..13).map(bit).sum()).0
    }
}
