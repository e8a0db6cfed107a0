//! Choosing the positions of self-play games that an evaluation can learn from.

use std::ops::Range;
use std::path::PathBuf;

use twofold_engine::{ChanceModel, Material};
use twofold_eval::{Evaluator, Leaps, Scorer};
use twofold_rules::{AnyPosition, Size, on_board};

use crate::games_file::{self, DataError, Record};
use crate::{OutcomeModel, chances};

/// One game in this many is held out. Whole games, since positions of one game are much alike.
const HELD_OUT: usize = 40;
/// Held-out games always have the same targets, so that the losses of all runs compare.
const HELD_OUT_FORESIGHT: f32 = 0.95;
/// Beyond this the score comes from a mate or an ending rule, not from the evaluation.
const HIGHEST_SCORE: u16 = 1_800;

/// A position at rest, with the points that the side to move should expect.
pub(crate) struct Sample<'a> {
    pub position: &'a AnyPosition,
    pub target: f32,
    pub is_held_out: bool,
}

/// Self-play games of one board, in memory.
pub struct Corpus {
    size: Size,
    games: Vec<Record>,
    model: OutcomeModel,
}

impl Corpus {
    /// Reads the games of all the files.
    pub fn read(paths: &[PathBuf]) -> Result<Self, DataError> {
        let mut games: Vec<Record> = Vec::new();
        for path in paths {
            let earlier = games.len();
            games_file::read(path, |record| {
                let [first, this] =
                    [games.first().unwrap_or(&record), &record].map(|game| game.start.variant());
                if first.size() != this.size() {
                    return Err(DataError::MixedBoards(path.clone()));
                }
                if Leaps::of(first) != Leaps::of(this) {
                    return Err(DataError::MixedLeaps(path.clone()));
                }
                games.push(record);
                Ok(())
            })?;
            // Threads finish in any order, and that should not change what is learnt.
            games[earlier..].sort_by_key(|record| (record.seed, record.number));
        }
        let size = games.get(HELD_OUT - 1).ok_or(DataError::TooFewGames)?.start.size();
        let model = OutcomeModel::fit(
            games
                .iter()
                .flat_map(labels)
                .filter(|(score, _)| score.unsigned_abs() <= HIGHEST_SCORE),
        );
        Ok(Self { size, games, model })
    }

    /// The board of the games.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How the Unicorn and the Fil leap in all of them.
    pub fn leaps(&self) -> Leaps {
        Leaps::of(self.any_position().variant())
    }

    pub(crate) fn any_position(&self) -> &AnyPosition {
        &self.games[0].start
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// The number of scored positions, at rest or not.
    pub fn positions(&self) -> usize {
        self.games.iter().map(|record| record.plies.len()).sum()
    }

    /// How the scores of these games foretold their results.
    pub fn model(&self) -> OutcomeModel {
        self.model
    }

    /// How the scores and the material of these games foretold wins, draws and losses.
    pub fn chance_model(&self) -> ChanceModel {
        let with_material = |record: &Record| {
            let mut position = record.start.clone();
            let label = move |((score, half_points), &(played, _))| {
                let material = Material::of(&position);
                position = position.after(played);
                (score, material, half_points)
            };
            labels(record).zip(&record.plies).map(label).collect::<Vec<(i16, _, _)>>()
        };
        let all = self.games.iter().flat_map(with_material);
        chances::fit_chances(all.filter(|(score, ..)| score.unsigned_abs() <= HIGHEST_SCORE))
    }

    /// Visits each position that is not in check and whose best move is quiet, unless an ending
    /// rule scored it: the evaluation would learn that rule, and its errors too.
    pub(crate) fn for_each_sample(&self, foresight: f32, visit: impl FnMut(Sample)) {
        self.for_each_sample_of(0..self.games.len(), foresight, visit);
    }

    /// The same, for some of the games.
    pub(crate) fn for_each_sample_of(
        &self,
        games: Range<usize>,
        foresight: f32,
        mut visit: impl FnMut(Sample),
    ) {
        let scorer = Scorer::new(&Evaluator::default(), self.any_position().variant());
        for (index, record) in games.clone().zip(&self.games[games]) {
            let mut position = record.start.clone();
            let is_held_out = index % HELD_OUT == 0;
            let targets =
                self.targets(record, if is_held_out { HELD_OUT_FORESIGHT } else { foresight });
            for (&(played, score), target) in record.plies.iter().zip(targets) {
                let is_at_rest = !position.in_check()
                    && position.captured(played).is_none()
                    && played.promotion().is_none();
                if is_at_rest
                    && score.unsigned_abs() <= HIGHEST_SCORE
                    && !on_board!(&position, position => scorer.is_scored_by_rule(position, score.into()))
                {
                    visit(Sample { position: &position, target, is_held_out });
                }
                position = position.after(played);
            }
        }
    }

    /// The points to expect at each ply: its own score's, blended with the next ply's target
    /// (temporal-difference learning). The result alone is one noisy label for a whole game, which
    /// a network soon learns by heart; the score alone knows no more than a small search does.
    fn targets(&self, record: &Record, foresight: f32) -> Vec<f32> {
        let mut targets: Vec<f32> =
            labels(record).map(|(score, _)| self.model.expected_points(score.into())).collect();
        let mut later =
            labels(record).last().map_or(0.5, |(_, half_points)| f32::from(half_points) / 2.0);
        for target in targets.iter_mut().rev() {
            *target += foresight * (later - *target);
            later = 1.0 - *target;
        }
        targets
    }
}

/// Each ply's score and the game's half points, both for the mover.
fn labels(record: &Record) -> impl Iterator<Item = (i16, u8)> {
    let first = record.start.turn().pick(record.white_half_points, 2 - record.white_half_points);
    record.plies.iter().map(|&(_, score)| score).zip([first, 2 - first].into_iter().cycle())
}
