//! Choosing the positions of self-play games that an evaluation can learn from.

use std::path::PathBuf;

use twofold_rules::{AnyPosition, Size};

use super::OutcomeModel;
use super::games_file::{self, DataError, Record};

/// One game in this many is held out. Whole games, since positions of one game are much alike.
const HELD_OUT: usize = 40;
/// Beyond this the score comes from a mate or an ending rule, not from the evaluation.
const HIGHEST_SCORE: i16 = 1_800;

/// A position at rest, with what the search and the game made of it for the side to move.
pub(super) struct Sample<'a> {
    pub position: &'a AnyPosition,
    pub score: i16,
    pub half_points: u8,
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
                if games.first().is_some_and(|first| first.start.size() != record.start.size()) {
                    return Err(DataError::MixedBoards(path.clone()));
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
                .filter(|(score, _)| score.unsigned_abs() <= HIGHEST_SCORE as u16),
        );
        Ok(Self { size, games, model })
    }

    /// The board of the games.
    pub fn size(&self) -> Size {
        self.size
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

    /// Visits each position that is not in check and whose best move is quiet.
    pub(super) fn for_each_sample(&self, mut visit: impl FnMut(Sample)) {
        for (index, record) in self.games.iter().enumerate() {
            let mut position = record.start.clone();
            for (&(played, _), (score, half_points)) in record.plies.iter().zip(labels(record)) {
                let is_at_rest = !position.in_check()
                    && position.captured(played).is_none()
                    && played.promotion().is_none();
                if is_at_rest && score.unsigned_abs() <= HIGHEST_SCORE as u16 {
                    visit(Sample {
                        position: &position,
                        score,
                        half_points,
                        is_held_out: index % HELD_OUT == 0,
                    });
                }
                position = position.after(played);
            }
        }
    }
}

/// Each ply's score and the game's half points, both for the mover.
fn labels(record: &Record) -> impl Iterator<Item = (i16, u8)> {
    let first = record.start.turn().pick(record.white_half_points, 2 - record.white_half_points);
    record.plies.iter().map(|&(_, score)| score).zip([first, 2 - first].into_iter().cycle())
}

impl Sample<'_> {
    /// The expected points to learn: the search's opinion, moved towards the game's result.
    pub fn target(&self, model: OutcomeModel, result_weight: f32) -> f32 {
        let expected = model.expected_points(self.score.into());
        expected + result_weight * (f32::from(self.half_points) / 2.0 - expected)
    }
}
