//! The file that holds a game: its start and its moves, as JSON.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use twofold_cheversi::{Game, Puzzle, Score};

use crate::cheversi::report::written;
use crate::saving;

const MAGIC: &str = "twofold-cheversi";
const VERSION: u32 = 1;
/// Far more than any game needs; a larger file is something else.
const LARGEST_FILE: u64 = 1 << 16;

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

/// Reads a game, checking every move as if it were typed.
pub(super) fn load(path: &Path) -> anyhow::Result<Game> {
    read_ours(path).and_then(replay).with_context(|| format!("cannot resume {}", path.display()))
}

/// Writes a game to `path`, where it replaces only a saved game, or else to a new file.
pub(super) fn store(game: &Game, path: Option<PathBuf>) -> anyhow::Result<PathBuf> {
    let text = serde_json::to_string_pretty(&describe(game))? + "\n";
    let Some(path) = path else { return saving::write_numbered("cheversi", "json", &text) };
    if !saving::is_vacant(&path) {
        read_ours(&path).with_context(|| format!("will not replace {}", path.display()))?;
    }
    saving::replace(&path, &text)?;
    Ok(path)
}

fn describe(game: &Game) -> SavedGame {
    SavedGame {
        magic: MAGIC.to_owned(),
        version: VERSION,
        puzzle: match game.puzzle() {
            Puzzle::Doubling(deal) => SavedPuzzle::Doubling { deal: deal.to_string() },
            Puzzle::Maximum => SavedPuzzle::Maximum,
            &Puzzle::Ladder { offset } => SavedPuzzle::Ladder { offset },
        },
        count: game.count().to_string(),
        moves: written(game.moves()),
    }
}

/// Reads a file that has our magic string and a version that we know.
fn read_ours(path: &Path) -> anyhow::Result<Value> {
    ensure!(fs::metadata(path)?.is_file(), "it is not a file");
    let reader = io::BufReader::new(File::open(path)?.take(LARGEST_FILE));
    let json: Value = serde_json::from_reader(reader).context("it is not a saved Cheversi game")?;
    ensure!(json["magic"] == MAGIC, "it is not a saved Cheversi game");
    let version = &json["version"];
    ensure!(
        version == VERSION,
        "its format is version {version}, and this program reads {VERSION}"
    );
    Ok(json)
}

fn replay(json: Value) -> anyhow::Result<Game> {
    let saved: SavedGame = serde_json::from_value(json)?;
    let puzzle = match saved.puzzle {
        SavedPuzzle::Doubling { deal } => Puzzle::Doubling(deal.parse().context("its deal")?),
        SavedPuzzle::Maximum => Puzzle::Maximum,
        SavedPuzzle::Ladder { offset } => Puzzle::Ladder { offset },
    };
    let mut game = Game::new(puzzle, saved.count.parse()?);
    for (number, text) in (1..).zip(&saved.moves) {
        let place = || format!("move {number} ({text:?})");
        game.play(text.parse().with_context(place)?).with_context(place)?;
    }
    Ok(game)
}
