//! The one policy on what an output may replace: never an input, and unasked only a picture or a
//! page of its own kind.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use same_file::Handle;

use crate::NewFile;

/// What an output holds.
#[derive(Clone, Copy)]
pub enum Kind {
    /// A picture or a page, by the name of its root element. It is quickly made again, so it may
    /// replace another of its kind.
    Markup(&'static str),
    /// Games, a book, weights or a network. Whatever is there may have taken long to make.
    Data,
}

impl Kind {
    /// A picture.
    pub const SVG: Self = Self::Markup("svg");
}

/// Call this before the work, and `write` on the result after it. `-` is standard input.
pub fn check_output(
    path: &Path,
    kind: Kind,
    inputs: &[PathBuf],
    may_overwrite: bool,
) -> Result<NewFile> {
    if let (Kind::Markup(_), Some(stream)) = (kind, NewFile::stream(path)) {
        return Ok(stream);
    }
    spare_inputs(path, inputs)?;
    let name = path.display();
    ensure!(!is_printed_to(path), "will not replace {name}: this command also prints to it");
    let file = NewFile::check(path)?;
    let objection = match kind {
        _ if may_overwrite || is_vacant(path) => None,
        Kind::Markup(root) if has_root(path, root) => None,
        Kind::Markup(root) => Some(format!("it is not an {} file", root.to_uppercase())),
        Kind::Data => Some("it exists".to_owned()),
    };
    objection.map_or(Ok(file), |objection| {
        bail!("will not replace {name}: {objection}; add --overwrite or --force")
    })
}

/// Refuses an output that is one of the inputs under any name. No flag overrules this.
pub fn spare_inputs(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<()> {
    let Some(written) = handle(output) else { return Ok(()) };
    let is_read =
        inputs.into_iter().any(|input| input_handle(input.as_ref()).as_ref() == Some(&written));
    ensure!(!is_read, "will not replace {}: it is both an input and the output", output.display());
    Ok(())
}

/// Whether the shell sends standard output or standard error to this file, as with `>>`.
pub fn is_printed_to(path: &Path) -> bool {
    let Some(file) = input_handle(path) else { return false };
    [Handle::stdout(), Handle::stderr()].iter().flatten().any(|stream| *stream == file)
}

/// Whether two paths lead to one file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or(false)
}

/// Whether writing to a path would destroy nothing.
pub fn is_vacant(path: &Path) -> bool {
    fs::metadata(path).map_or(true, |found| found.is_file() && found.len() == 0)
}

/// Only ordinary files are compared: opening a pipe could wait for ever.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn input_handle(path: &Path) -> Option<Handle> {
    if path != Path::new("-") {
        return handle(path);
    }
    Handle::stdin().ok().filter(|input| input.as_file().metadata().is_ok_and(|it| it.is_file()))
}

/// Whether the file is XML or HTML whose first element has this name.
fn has_root(path: &Path, root: &str) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    let text = String::from_utf8_lossy(&start).to_ascii_lowercase();
    let Some(tags) = text.trim_start_matches('\u{feff}').trim_start().strip_prefix('<') else {
        return false;
    };
    let first = tags.split('<').find(|tag| !tag.starts_with(['?', '!']));
    read.is_ok() && first.and_then(|tag| tag.split([' ', '>', '\r', '\n']).next()) == Some(root)
}
