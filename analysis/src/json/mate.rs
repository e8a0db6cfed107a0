//! The JSON of `twofold analyze --mate`.

use serde::Serialize;
use twofold_engine::{Defence, MateKey};
use twofold_rules::{AnyPosition, Move, Ranks};

use super::{Line, Rules, uci};
use crate::{Solution, WhiteScore};

/// The object of type `mate`.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "mate")]
pub struct Mate {
    #[serde(flatten)]
    rules: Rules,
    fen: String,
    within: u32,
    nodes: u64,
    keys: Option<Vec<Key>>,
}

#[derive(Clone, Debug, Serialize)]
struct Key {
    #[serde(flatten)]
    name: Name,
    mate: u32,
    line: Line,
    defences: Vec<Reply>,
}

#[derive(Clone, Debug, Serialize)]
struct Reply {
    #[serde(flatten)]
    name: Name,
    mate: u32,
    answers: Vec<Name>,
}

#[derive(Clone, Debug, Serialize)]
struct Name {
    san: String,
    uci: String,
}

impl Mate {
    /// `ranks` numbers the moves in SAN.
    pub fn new(position: &AnyPosition, solution: &Solution, ranks: Ranks) -> Self {
        let keys = |keys: &Vec<_>| keys.iter().map(|key| Key::new(position, key, ranks)).collect();
        Self {
            rules: Rules::of(position),
            fen: position.fen(),
            within: solution.within,
            nodes: solution.nodes,
            keys: solution.keys.as_ref().ok().map(keys),
        }
    }
}

impl Key {
    fn new(position: &AnyPosition, key: &MateKey, ranks: Ranks) -> Self {
        let after = position.after(key.line[0]);
        let score = WhiteScore::Mate { winner: position.turn(), moves: key.moves };
        Self {
            name: Name::new(position, key.line[0], ranks),
            mate: key.moves,
            line: Line::new(position, &key.line, score, ranks),
            defences: key
                .defences
                .iter()
                .map(|defence| Reply::new(&after, defence, ranks))
                .collect(),
        }
    }
}

impl Reply {
    fn new(position: &AnyPosition, defence: &Defence, ranks: Ranks) -> Self {
        let after = position.after(defence.reply);
        Self {
            name: Name::new(position, defence.reply, ranks),
            mate: defence.moves,
            answers: defence
                .answers
                .iter()
                .map(|&answer| Name::new(&after, answer, ranks))
                .collect(),
        }
    }
}

impl Name {
    fn new(position: &AnyPosition, chosen: Move, ranks: Ranks) -> Self {
        Self { san: position.san(chosen, ranks), uci: uci(position, chosen) }
    }
}
