//! The format of a saved game: its start and its moves, as JSON.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{BoardError, Game, IllegalMove, NotAMove, Puzzle, Score, UnknownCount};

const MAGIC: &str = "twofold-cheversi";
const VERSION: u32 = 1;
/// Far more than any game needs; a larger file is something else.
pub const LARGEST_FILE: usize = 1 << 16;

/// Why some bytes are not a game that can be continued.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LoadError {
    #[error("it is not a saved Cheversi game: {0}")]
    NotJson(serde_json::Error),
    #[error("it is not a saved Cheversi game")]
    NotOurs,
    #[error("its format is version {0}, and this program reads {VERSION}")]
    Version(Value),
    #[error("{0}")]
    Field(serde_json::Error),
    #[error("its deal: {0}")]
    Deal(BoardError),
    #[error("{0}")]
    Count(UnknownCount),
    #[error("move {number} ({text:?}): {cause}")]
    Unreadable { number: usize, text: String, cause: NotAMove },
    #[error("move {number} ({text:?}): {cause}")]
    Illegal { number: usize, text: String, cause: IllegalMove },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedGame {
    magic: String,
    version: u32,
    puzzle: SavedPuzzle,
    count: String,
    moves: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum SavedPuzzle {
    Doubling { deal: String },
    Maximum,
    Ladder { offset: Score },
}

/// The text of a saved game.
pub fn write(game: &Game) -> String {
    let saved = SavedGame {
        magic: MAGIC.to_owned(),
        version: VERSION,
        puzzle: match game.puzzle() {
            Puzzle::Doubling(deal) => SavedPuzzle::Doubling { deal: deal.to_string() },
            Puzzle::Maximum => SavedPuzzle::Maximum,
            &Puzzle::Ladder { offset } => SavedPuzzle::Ladder { offset },
        },
        count: game.count().to_string(),
        moves: game.moves().map(|played| played.to_string()).collect(),
    };
    serde_json::to_string_pretty(&saved).expect("strings and numbers always serialise") + "\n"
}

/// Reads a saved game, and checks every move as if it were typed.
pub fn read(bytes: &[u8]) -> Result<Game, LoadError> {
    let saved: SavedGame = serde_json::from_value(parse(bytes)?).map_err(LoadError::Field)?;
    let puzzle = match saved.puzzle {
        SavedPuzzle::Doubling { deal } => Puzzle::Doubling(deal.parse().map_err(LoadError::Deal)?),
        SavedPuzzle::Maximum => Puzzle::Maximum,
        SavedPuzzle::Ladder { offset } => Puzzle::Ladder { offset },
    };
    let mut game = Game::new(puzzle, saved.count.parse().map_err(LoadError::Count)?);
    for (number, text) in (1..).zip(saved.moves) {
        match text.parse() {
            Ok(played) => {
                game.play(played).map_err(|cause| LoadError::Illegal { number, text, cause })?
            }
            Err(cause) => return Err(LoadError::Unreadable { number, text, cause }),
        }
    }
    Ok(game)
}

fn parse(bytes: &[u8]) -> Result<Value, LoadError> {
    if bytes.len() > LARGEST_FILE {
        return Err(LoadError::NotOurs);
    }
    // Windows editors may add a byte order mark.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let json: Value = serde_json::from_slice(bytes).map_err(LoadError::NotJson)?;
    if json["magic"] != MAGIC {
        Err(LoadError::NotOurs)
    } else if json["version"] != VERSION {
        Err(LoadError::Version(json["version"].clone()))
    } else {
        Ok(json)
    }
}
