//! `web-settings.json`, in which earlier releases kept all but the games.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

const FILE: &str = "web-settings.json";
const RETIRED_FILE: &str = "web-settings.json.migrated";
const MAGIC: &str = "twofold-web-settings";
const VERSION: u32 = 1;

#[derive(Serialize, TS)]
pub struct Released {
    #[ts(type = "Record<string, any>")]
    settings: Map<String, Value>,
}

impl Released {
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE);
        let parse = || {
            let text = match fs::read_to_string(&path) {
                Err(cause) if super::is_absence(cause.kind()) => return Ok(None),
                text => text?,
            };
            let file: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
            ensure!(file["magic"] == MAGIC, "it holds something else");
            let version = &file["version"];
            ensure!(
                version == VERSION,
                "its format is version {version}, and this program reads {VERSION}"
            );
            let settings = file["values"].as_object().cloned().context("it has no values")?;
            Ok(Some(Self { settings }))
        };
        parse().with_context(|| format!("mend or delete {}, which cannot be read", path.display()))
    }
}

pub fn retire(folder: &Path) -> Result<()> {
    match fs::rename(folder.join(FILE), folder.join(RETIRED_FILE)) {
        // Another tab has been quicker.
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome.with_context(|| format!("cannot rename {FILE}")),
    }
}
