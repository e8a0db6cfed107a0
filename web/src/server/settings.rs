//! The page's settings and work in progress, in one JSON file. Only the page knows what they mean.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};
use twofold_files::NewFile;

const MAGIC: &str = "twofold-web-settings";
const VERSION: u32 = 1;
const LARGEST_FILE: usize = 8 << 20;

pub fn read(path: &Path) -> Result<Map<String, Value>> {
    let parse = || {
        let text = match fs::read_to_string(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Map::new()),
            text => text?,
        };
        let file: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        ensure!(file["magic"] == MAGIC, "it holds something else");
        let version = &file["version"];
        ensure!(
            version == VERSION,
            "its format is version {version}, and this program reads {VERSION}"
        );
        file["values"].as_object().cloned().context("it has no values")
    };
    parse().with_context(|| {
        format!("settings are not kept until you mend or delete {}", path.display())
    })
}

/// Changes one value, so that tabs do not undo each other's. A file that cannot be read stays.
pub fn set(path: &Path, key: String, value: Value) -> Result<()> {
    let mut values = read(path)?;
    values.insert(key, value);
    let text = format!("{:#}\n", json!({ "magic": MAGIC, "version": VERSION, "values": values }));
    let write = || {
        ensure!(text.len() <= LARGEST_FILE, "they are over the limit of 8 MB");
        fs::create_dir_all(path.parent().context("it is in no folder")?)?;
        NewFile::check(path)?.write(text.as_bytes())
    };
    write().with_context(|| format!("settings are not saved in {}", path.display()))
}
