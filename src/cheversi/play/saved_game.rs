//! The file that holds a game: its start and its moves, as JSON.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use twofold_cheversi::{Game, Puzzle, Score};

use crate::cheversi::report::written;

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

/// Writes a game so that a failure leaves any earlier file whole. It replaces only a saved game.
pub(super) fn store(game: &Game, path: &Path) -> anyhow::Result<()> {
    let is_free = fs::metadata(path).map_or(true, |found| found.is_file() && found.len() == 0);
    if !is_free {
        read_ours(path).with_context(|| format!("will not replace {}", path.display()))?;
    }
    let text = serde_json::to_string_pretty(&describe(game))? + "\n";
    write_atomically(path, &text).with_context(|| format!("cannot write {}", path.display()))
}

/// A name in the current folder that no file has.
pub(super) fn unused_name() -> PathBuf {
    let names = (1_u64..).map(|number| PathBuf::from(format!("cheversi-{number}.json")));
    names.into_iter().find(|name| !name.exists()).expect("the numbers outlast any folder")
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

fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let flushed = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    drop(file);
    flushed.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| {
        // The first failure is the one to report.
        let _ = fs::remove_file(&draft);
    })
}
