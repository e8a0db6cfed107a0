//! A record's identity: a shelf and a file name, which cannot lead anywhere else.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Error, Result, ensure};
use serde::Deserialize;
use ts_rs::TS;
use twofold_rules::excerpt;

const LARGEST_GAME_MEGABYTES: u64 = 10;
/// A record may hold a file of games in Base64.
const LARGEST_RECORD_MEGABYTES: u64 = 16;

/// A folder of the data folder.
#[derive(Clone, Copy)]
pub enum Shelf {
    /// PGN files.
    Games,
    /// Everything else, as JSON.
    Records,
    /// What has been deleted from the others.
    Bin,
}

impl Shelf {
    pub const ALL: [Self; 3] = [Self::Games, Self::Records, Self::Bin];

    pub fn name(self) -> &'static str {
        ["games", "records", "bin"][self as usize]
    }
}

/// It reads and prints as `games/club.pgn`.
#[derive(Deserialize, TS)]
#[serde(try_from = "String")]
#[ts(type = "string")]
pub struct Id {
    shelf: Shelf,
    name: String,
}

impl Id {
    pub fn new(shelf: Shelf, name: &str) -> Option<Self> {
        let is_plain = Path::new(name).file_name() == Some(OsStr::new(name))
            // Windows reads what follows a colon as a stream of the file.
            && !(cfg!(windows) && name.contains(':'));
        let is_at_home = match shelf {
            Shelf::Games => is_game(name),
            Shelf::Records => name.ends_with(".json"),
            Shelf::Bin => is_game(name) || name.ends_with(".json"),
        };
        (is_plain && is_at_home).then(|| Self { shelf, name: name.to_owned() })
    }

    pub fn shelf(&self) -> Shelf {
        self.shelf
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn check_size(&self, bytes: u64) -> Result<()> {
        let most =
            if is_game(&self.name) { LARGEST_GAME_MEGABYTES } else { LARGEST_RECORD_MEGABYTES };
        ensure!(bytes <= most << 20, "it is over the limit of {most} MB");
        Ok(())
    }
}

fn is_game(name: &str) -> bool {
    name.to_lowercase().ends_with(".pgn")
}

impl TryFrom<String> for Id {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let parse = || {
            let (shelf, name) = text.split_once('/')?;
            Self::new(Shelf::ALL.into_iter().find(|known| known.name() == shelf)?, name)
        };
        parse().with_context(|| format!("no record can be called \"{}\"", excerpt(&text)))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.shelf.name(), self.name)
    }
}
