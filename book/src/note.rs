//! What a book knows of a move besides its weight, in the form in which it is stored.

use serde::{Deserialize, Serialize};
use twofold_engine::Score;
use twofold_rules::Move;

use crate::{BookMove, Results};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Note {
    score: StoredScore,
    appeal: u8,
    is_deep_choice: bool,
    results: Option<Results>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum StoredScore {
    #[default]
    Unknown,
    Centipawns(i16),
    Mate(i16),
}

impl Note {
    pub fn of(known: &BookMove) -> Self {
        let narrow = |value: i32| value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let score = match known.score {
            None => StoredScore::Unknown,
            Some(Score::Centipawns(lead)) => StoredScore::Centipawns(narrow(lead)),
            Some(Score::Mate(moves)) => StoredScore::Mate(narrow(moves)),
        };
        let BookMove { appeal, is_deep_choice, results, .. } = *known;
        Self { score, appeal, is_deep_choice, ..Self::of_games(results) }
    }

    pub fn of_games(results: Results) -> Self {
        Self { results: (results.games() > 0).then_some(results), ..Self::default() }
    }

    pub fn score(self) -> Option<Score> {
        match self.score {
            StoredScore::Unknown => None,
            StoredScore::Centipawns(lead) => Some(Score::Centipawns(lead.into())),
            StoredScore::Mate(moves) => Some(Score::Mate(moves.into())),
        }
    }

    pub fn on(self, chosen: Move, weight: u16) -> BookMove {
        let Self { appeal, is_deep_choice, results, .. } = self;
        let results = results.unwrap_or_default();
        BookMove { chosen, weight, score: self.score(), appeal, is_deep_choice, results }
    }
}
